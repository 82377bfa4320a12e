package external

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// memoryLimit bounds all of a command's processes together.
	memoryLimit = 16 << 30
	printedSize = 4 << 10
	// A command that is stalled works for stallWork, and then stands still for stallPause.
	stallWork, stallPause = 4 * time.Millisecond, 20 * time.Millisecond
)

// start is one run of a command.
type start struct {
	command           target.Command
	options, commands []string
	// reader is nil for a run that compiles nothing.
	reader *logReader
	// stalled makes the command six times as slow, as waiting for a compiler does.
	stalled bool
}

// harness is the way in which a command gets its flags and gives its results.
type harness interface {
	// prepare returns the process for JVM options. Files that the JVMs write belong in dir.
	prepare(options []string, dir string) (*exec.Cmd, error)
	// collect adds the tests and the crashes.
	collect(run *target.CommandRun, dir string) error
}

func (h *Commands) harnessOf(s start, at *place) harness {
	if len(s.command.JtregTests) > 0 {
		return &jtreg{jdk: h.jvms.JDK, command: s.command, work: filepath.Join(at.dir, "jtreg"), interpreted: s.reader == nil}
	}
	return &plain{jdk: h.jvms.JDK, command: s.command}
}

func (h *Commands) run(ctx context.Context, at *place, s start) (run target.CommandRun, err error) {
	dir, err := os.MkdirTemp(at.dir, "run")
	if err != nil {
		return run, err
	}
	defer os.RemoveAll(dir)
	// A file has room for the thousands of commands of a plan that is written out.
	commandFile := filepath.Join(dir, "commands")
	if err := os.WriteFile(commandFile, []byte("quiet\n"+strings.Join(s.commands, "\n")+"\n"), 0o600); err != nil {
		return run, err
	}
	options := slices.Concat(jvmlog.FileOptions(filepath.Join(escaped(dir), logPrefix+"%p.log")), []string{"-XX:+IgnoreUnrecognizedVMOptions",
		"-XX:CompileCommandFile=" + commandFile, "-XX:+PrintCompilation", "-XX:+PrintInlining", "-XX:-CreateCoredumpOnCrash"}, s.options)
	harness := h.harnessOf(s, at)
	cmd, err := harness.prepare(options, dir)
	if err != nil {
		return run, err
	}
	if run, err = execute(ctx, cmd, s); err != nil {
		return run, err
	}
	if err := harness.collect(&run, dir); err != nil {
		return run, err
	}
	slices.SortStableFunc(run.Tests, func(a, b target.TestResult) int { return strings.Compare(a.Name, b.Name) })
	return run, readLogs(&run, dir, h.jvms.JDK, s.reader)
}

// escaped keeps a JVM from reading a percent sign in a folder's name as its own.
func escaped(dir string) string { return strings.ReplaceAll(dir, "%", "%%") }

func execute(ctx context.Context, cmd *exec.Cmd, s start) (run target.CommandRun, err error) {
	stdout, printed, began := &head{}, jdk.NewTail(printedSize), time.Now()
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.command.Dir, io.MultiWriter(stdout, printed), printed
	process, err := proc.Start(ctx, cmd, proc.Limits{Time: s.command.TimeLimit, Memory: memoryLimit, Family: true})
	if err != nil && ctx.Err() == nil {
		return run, badinput.Errorf("cannot start %s in %s: %w", s.command.Argv[0], s.command.Dir, err)
	} else if err != nil {
		return run, err
	}
	if s.stalled {
		stall(process)
	}
	exit := process.Wait()
	run = target.CommandRun{End: target.Finished, Exit: exit.Code, Stdout: stdout.text.String(), Printed: printed.String(), Elapsed: time.Since(began)}
	switch run.Trace.CompilerCPU = exit.CPU; {
	case ctx.Err() != nil:
		return run, context.Cause(ctx)
	case errors.Is(exit.Cause, proc.ErrTimeLimit):
		run.End = target.TimedOut
	case exit.Cause != nil, exit.Signal == syscall.SIGKILL:
		run.End = target.Exhausted
	case exit.Code < 0:
		run.Exit = 128 + int(exit.Signal)
	}
	return run, nil
}

// stall returns when the process has ended. A signal to a group that has just ended is lost, and does no harm.
func stall(process *proc.Process) {
	for {
		select {
		case <-process.Done():
			return
		case <-time.After(stallWork):
			_ = process.SignalGroup(syscall.SIGSTOP)
			time.Sleep(stallPause)
			_ = process.SignalGroup(syscall.SIGCONT)
		}
	}
}

// head keeps what is written to it, up to a byte past target.MaxOutput.
type head struct{ text bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	h.text.Write(p[:min(len(p), target.MaxOutput+1-h.text.Len())])
	return len(p), nil
}
