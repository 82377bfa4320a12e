// Package jvm starts, watches, limits and ends JVMs, and keeps idle workers for reuse.
package jvm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

// Launcher starts one JDK's JVMs. It is safe for concurrent use.
type Launcher struct {
	JDK *jdk.JDK
	// support and WorkerClasses are folders of classes.
	support, WorkerClasses string
	// Slowness returns the factor by which this JDK's time limits are stretched.
	Slowness func() float64
	scratch  *scratch
	// accepted maps each list of user flags that the JVM has taken to the compilers that it leaves.
	accepted sync.Map
}

// NewLauncher builds the worker for a JDK, unless it is in the cache.
func NewLauncher(ctx context.Context, kit *jdk.JDK) (l *Launcher, err error) {
	l = &Launcher{JDK: kit}
	l.Slowness = sync.OnceValue(l.measureSlowness)
	if l.support, err = kit.Support(ctx); err != nil {
		return nil, err
	}
	if l.WorkerClasses, err = kit.Helper(ctx, worker.Sources()); err != nil {
		return nil, err
	}
	if l.scratch, err = newScratch(); err != nil {
		return nil, err
	}
	return l, nil
}

// Scratch returns a temporary folder that Close removes.
func (l *Launcher) Scratch() string { return l.scratch.path }

func (l *Launcher) Close() error { return l.scratch.remove() }

// Launch is how a JVM is to be started.
type Launch struct {
	Args   []string
	memory int64
	// serves means that the main class is the worker.
	serves bool
	// Detailed means that Args turn LogCompilation on.
	Detailed bool
	// Probed means that Args load the coverage agent.
	Probed bool
	// Inputs are the user's files that its working folder shows, or nil.
	Inputs *Inputs
}

// Start starts a JVM that lives until it is closed.
func (l *Launcher) Start(how Launch) (*JVM, error) {
	root, err := os.MkdirTemp(l.scratch.path, "jvm")
	if err != nil {
		return nil, err
	}
	j := &JVM{root: root, born: time.Now(), watchdog: watchdog{slowness: l.Slowness}}
	if err := j.spawn(l.JDK, how); err != nil {
		j.Close()
		return nil, err
	}
	j.meter = newMeter(j.Process.Pid())
	if how.Detailed {
		j.details = jvmlog.Follow(j.dir, j.Process.Pid())
	}
	return j, nil
}

func (j *JVM) spawn(kit *jdk.JDK, how Launch) (err error) {
	if j.dir, err = how.Inputs.stage(filepath.Join(j.root, "run")); err != nil {
		return err
	}
	for i, stream := range []**capture{&j.stdout, &j.stderr, &j.log, &j.blocks} {
		if *stream, err = newCapture(filepath.Join(j.root, strconv.Itoa(i))); err != nil {
			return err
		}
	}
	// A JVM has two streams for three kinds of output. The worker moves the program's
	// standard error to a file. A plain program keeps it, and the JVM's log moves.
	options, stderr := []string{worker.StderrOption(j.stderr.file.Name())}, j.log
	if !how.serves {
		options, stderr = jvmlog.FileOptions(j.log.file.Name()), j.stderr
	}
	cmd := kit.Command(append(options, how.Args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = j.dir, j.stdout.file, stderr.file
	// The locale decides how a JVM reads its arguments and the names of class files.
	cmd.Env = append(cmd.Env, "LC_ALL=C.UTF-8")
	if how.Probed {
		cmd.Env = append(cmd.Env, coverage.Environ(j.blocks.file.Name(), !how.serves)...)
	}
	limits := proc.Limits{Time: lifetime, Memory: how.memory}
	if !how.serves {
		j.Process, err = proc.Start(context.Background(), cmd, limits)
		return err
	}
	if j.pipe, err = jdk.Serve(context.Background(), cmd, limits); err == nil {
		j.Process = j.pipe.Process
	}
	return err
}

// Result is what one attempt at a run gives.
type Result struct {
	Outcome target.Outcome
	Spent   Spent
	Blocks  []target.Block
	// Log has a plain JVM's own messages. Printed has both its streams, if its status is not 0.
	Log, Printed string
}

// RunPlain runs a JVM that is no worker to its end.
func (l *Launcher) RunPlain(ctx context.Context, how Launch, bounds Limits) (Result, error) {
	j, err := l.Start(how)
	if err != nil {
		return Result{}, err
	}
	defer j.Close()
	bounds.Program += startAllowance
	j.Watch(bounds)
	if err := j.await(ctx); !errors.Is(err, ErrStopped) {
		return Result{}, err
	}
	r := Result{Log: jvmlog.FileText(j.Log()), Spent: j.Spent(), Blocks: j.Blocks()}
	if r.Outcome, err = j.Ending(); r.Outcome.Exit != 0 {
		j.stdout.taken, j.stderr.taken = 0, 0
		r.Printed = j.stdout.take(target.MaxOutput) + j.stderr.take(target.MaxOutput)
	}
	return r, err
}
