package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/proc"
)

const (
	// stepLimit bounds a warm-up, a compilation or a measurement.
	stepLimit   = 2 * time.Minute
	lifeLimit   = 12 * time.Hour
	memoryLimit = 2 << 30
	outputFile  = "output.log"
	// mostOutput bounds what is read of the JVM's output at once.
	mostOutput = 64 << 20
)

// jvm is a running harness. It serves one goroutine.
type jvm struct {
	pipe   *jdk.Pipe
	folder string
	// output is what the JVM itself prints. A file, unlike a pipe, is complete when a reply comes.
	output   *os.File
	answered bool
	library  map[string]*classfile.Class
}

func (l *Lab) startJVM(ctx context.Context, moreClasses string, flags []string) (_ *jvm, err error) {
	j := &jvm{library: map[string]*classfile.Class{}}
	if j.folder, err = os.MkdirTemp(l.folder, "jvm-"); err != nil {
		return nil, err
	}
	sink, err := os.Create(filepath.Join(j.folder, outputFile))
	if err != nil {
		return nil, err
	}
	defer sink.Close()
	if j.output, err = os.Open(sink.Name()); err != nil {
		return nil, err
	}
	classPath := slices.Concat([]string{l.harness}, l.program.classPath[1:])
	if moreClasses != "" {
		classPath = append(classPath, moreClasses)
	}
	cmd := l.jdk.Command(slices.Concat(jdk.WhiteBoxOptions(l.support), []string{"-Djava.io.tmpdir=" + j.folder}, flags,
		[]string{"-cp", strings.Join(classPath, string(os.PathListSeparator)), "coldcall.lab.Lab"})...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = j.folder, sink, sink
	if j.pipe, err = jdk.Serve(ctx, cmd, proc.Limits{Time: lifeLimit, Memory: memoryLimit}); err != nil {
		return nil, errors.Join(err, j.output.Close())
	}
	// The first answer tells a flag that the JVM rejects from a program that ends it.
	if _, err := j.call(ctx, jdk.Message{"class", ""}); err != nil {
		j.close()
		return nil, err
	}
	j.answered = true
	return j, nil
}

// interpreterFlags keeps those of the user's flags that a program can notice.
func interpreterFlags(user []string) []string {
	flags := slices.DeleteFunc(slices.Clone(user), func(flag string) bool { return strings.HasPrefix(flag, "-XX:") })
	return append(flags, "-Xint")
}

func (j *jvm) close() {
	j.pipe.Close()
	_ = j.output.Close()       // It was only read.
	_ = os.RemoveAll(j.folder) // Lab.Close tries again, and reports a failure.
}

func (j *jvm) call(ctx context.Context, step jdk.Message) (jdk.Message, error) {
	limited, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	reply, err := j.pipe.Call(limited, step)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, jdk.ErrEnded):
		return nil, j.whyEnded()
	case errors.Is(err, context.DeadlineExceeded):
		return nil, model.BadInput("the step %q took over %v: lower the warm-up, or have the driver do less", step[0], stepLimit)
	case err != nil:
		return nil, err
	case len(reply) == 0 || reply[0] != "ok":
		return nil, fmt.Errorf("the JVM failed at the step %q: %s", step[0], strings.Join(reply, ": "))
	}
	return reply[1:], nil
}

func (j *jvm) perform(ctx context.Context, steps ...jdk.Message) error {
	for _, step := range steps {
		if _, err := j.call(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (j *jvm) whyEnded() error {
	exit := j.pipe.Wait()
	if report, err := hserr.Collect(j.folder); err == nil && !report.OutOfMemory {
		return fmt.Errorf("%w: %s, in %s", model.ErrCrashed, report.Problem, report.Thread)
	}
	switch {
	case exit.Code < 0:
		return fmt.Errorf("the JVM %s", jdk.Ending(exit))
	case j.answered:
		return model.BadInput("the program ended the JVM, with status %d: the driver must return", exit.Code)
	}
	return model.BadInput("the JVM did not start: %s", strings.TrimSpace(j.newOutput()))
}

// newOutput returns what the JVM has printed since the last call.
func (j *jvm) newOutput() string {
	text, _ := io.ReadAll(io.LimitReader(j.output, mostOutput)) // A short log shows as a missing compilation.
	return string(text)
}

func (j *jvm) measure(ctx context.Context) (bytes int64, digest string, err error) {
	reply, err := j.call(ctx, jdk.Message{"measure"})
	if err != nil {
		return 0, "", err
	}
	bytes, err = strconv.ParseInt(reply[0], 10, 64)
	return max(0, bytes), reply[1], err
}

// libraryClass returns a class of the JDK or the class path, or nil. Without
// one, a tree only lacks some detail.
func (j *jvm) libraryClass(ctx context.Context, name string) *classfile.Class {
	class, known := j.library[name]
	if !known {
		if reply, err := j.call(ctx, jdk.Message{"class", name}); err == nil {
			class, _ = classfile.ParseCode([]byte(reply[0]))
		}
		j.library[name] = class
	}
	return class
}
