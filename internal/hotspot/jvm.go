package hotspot

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

// How often the watchdog looks at a JVM that keeps coldcall waiting. A JVM's
// threads cannot be read once it has ended, so one that is to end is watched closely.
const (
	stepPoll = 250 * time.Millisecond
	endPoll  = 40 * time.Millisecond
)

// reportTime is how long a JVM may take to write the report of a stuck compiler.
const reportTime = 20 * time.Second

// errStopped means that a JVM has ended, or was killed for passing a limit. Its ending says which.
var errStopped = errors.New("the JVM has stopped")

// jvm is a running JVM, with a folder of its own for its crash reports.
type jvm struct {
	process *proc.Process
	// pipe is nil unless the JVM runs the worker.
	pipe *jdk.Pipe
	// dir is its working folder, which lies within root.
	root, dir string
	// stdout and stderr are the program's, and log has the JVM's own messages.
	stdout, stderr, log *capture
	// details is nil unless the JVM runs with LogCompilation.
	details *jvmlog.Follower
	meter   *meter
	dog     watchdog
	// overrun is the limit that the JVM was killed for, if any.
	overrun target.End
	// examined means that coldcall made its compiler crash, to learn where that was stuck.
	examined bool
}

// launch is how a JVM is to be started.
type launch struct {
	args   []string
	memory int64
	// serves means that the main class is the worker.
	serves bool
	// detailed means that args turn LogCompilation on.
	detailed bool
	// inputs are the user's files that its working folder shows, or nil.
	inputs *inputs
}

// start starts a JVM that lives until it is closed.
func (t *Target) start(l launch) (*jvm, error) {
	root, err := os.MkdirTemp(t.scratch.path, "jvm")
	if err != nil {
		return nil, err
	}
	j := &jvm{root: root, dog: watchdog{slowness: t.slowness}}
	if err := j.spawn(t.jdk, l); err != nil {
		j.close()
		return nil, err
	}
	j.meter = newMeter(j.process.Pid())
	if l.detailed {
		j.details = jvmlog.Follow(j.dir, j.process.Pid())
	}
	return j, nil
}

func (j *jvm) spawn(kit *jdk.JDK, l launch) (err error) {
	if j.dir, err = l.inputs.stage(filepath.Join(j.root, "run")); err != nil {
		return err
	}
	for i, stream := range []**capture{&j.stdout, &j.stderr, &j.log} {
		if *stream, err = newCapture(filepath.Join(j.root, strconv.Itoa(i))); err != nil {
			return err
		}
	}
	// A JVM has two streams for three kinds of output. The worker moves the program's
	// standard error to a file. A plain program keeps it, and the JVM's log moves.
	options, stderr := []string{worker.StderrOption(j.stderr.file.Name())}, j.log
	if !l.serves {
		options, stderr = logFileOptions(j.log.file.Name()), j.stderr
	}
	cmd := kit.Command(append(options, l.args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = j.dir, j.stdout.file, stderr.file
	// The locale decides how a JVM reads its arguments and the names of class files.
	cmd.Env = append(cmd.Env, "LC_ALL=C.UTF-8")
	limits := proc.Limits{Time: lifetime, Memory: l.memory}
	if !l.serves {
		j.process, err = proc.Start(context.Background(), cmd, limits)
		return err
	}
	if j.pipe, err = jdk.Serve(context.Background(), cmd, limits); err == nil {
		j.process = j.pipe.Process
	}
	return err
}

func (j *jvm) close() {
	if j.process != nil {
		j.process.Kill()
	}
	if j.pipe != nil {
		j.pipe.Close()
	}
	if j.meter != nil {
		j.meter.close()
	}
	if j.details != nil {
		j.details.Close()
	}
	j.stdout.close()
	j.stderr.close()
	j.log.close()
	os.RemoveAll(j.root)
}

// watch starts the watchdog's account of a run.
func (j *jvm) watch(l limits) {
	j.dog = watchdog{limits: l, slowness: j.dog.slowness, last: j.meter.read()}
}

// await waits for the JVM to end. It returns errStopped, unless ctx ends first.
func (j *jvm) await(ctx context.Context) error {
	ticker := time.NewTicker(endPoll)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-j.process.Done():
			return errStopped
		case <-ticker.C:
			j.patrol(endPoll, false)
		}
	}
}

// call sends the worker a step, and waits for its answer or for errStopped.
func (j *jvm) call(ctx context.Context, step jdk.Message, compiling bool) (jdk.Message, error) {
	if j.pipe.Send(step) != nil {
		return nil, j.await(ctx)
	}
	for {
		tick, cancel := context.WithTimeout(ctx, stepPoll)
		answer, err := j.pipe.Receive(tick)
		cancel()
		switch {
		case err == nil && j.overrun == "":
			j.meter.markStarted()
			j.dog.charge(j.read(compiling))
			j.dog.endStep()
			return answer, nil
		case err == nil, errors.Is(err, jdk.ErrEnded):
			return nil, j.await(ctx)
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		}
		j.patrol(stepPoll, compiling)
	}
}

func (j *jvm) read(compiling bool) reading {
	return reading{usage: j.meter.read(), logSize: j.log.size(), compiling: compiling}
}

// patrol kills the JVM if it has passed a limit in the interval that just went by.
func (j *jvm) patrol(interval time.Duration, compiling bool) {
	r := j.read(compiling)
	if r.total == j.dog.last.total && j.meter.isAsleep() {
		r.asleep = interval
	}
	j.dog.charge(r)
	overrun := cmp.Or(j.flood(), j.dog.overrun())
	if overrun == "" || j.overrun != "" {
		return
	}
	j.overrun = overrun
	if j.examined = overrun == target.CompileTimedOut && j.dog.limits.examines && j.meter.crashCompiler(); j.examined {
		time.AfterFunc(reportTime, func() { j.process.Kill() })
	} else {
		j.process.Kill()
	}
}

func (j *jvm) takeDetails() string {
	if j.details == nil {
		return ""
	}
	return j.details.Take()
}

// flood returns the end of a JVM that has printed too much, or "".
func (j *jvm) flood() target.End {
	switch {
	case j.stdout.size() > target.MaxOutput, j.stderr.size() > maxLog:
		return target.Flooded
	case j.log.size() <= maxLog:
		return ""
	case j.dog.compilers > j.dog.program:
		// It is the log of compilations without end, which says nothing of the program's result.
		return target.CompileTimedOut
	}
	return target.Flooded
}
