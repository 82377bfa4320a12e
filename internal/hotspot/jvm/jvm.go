package jvm

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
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

// ErrStopped means that a JVM has ended, or was killed for passing a limit. Its ending says which.
var ErrStopped = errors.New("the JVM has stopped")

// JVM is a running JVM, with a folder of its own for its crash reports.
type JVM struct {
	Process *proc.Process
	// pipe is nil unless the JVM runs the worker.
	pipe *jdk.Pipe
	// dir is its working folder, which lies within root.
	root, dir string
	// stdout and stderr are the program's, and log has the JVM's own messages.
	stdout, stderr, log *capture
	// blocks has the coverage agent's log.
	blocks *capture
	// details is nil unless the JVM runs with LogCompilation.
	details  *jvmlog.Follower
	meter    *meter
	watchdog watchdog
	// overrun is the limit that the JVM was killed for, if any.
	overrun target.End
	// examined means that coldcall made its compiler crash, to learn where that was stuck.
	examined bool

	// A pool knows a worker by key, its command line, and counts its Runs.
	key  string
	born time.Time
	Runs int
}

func (j *JVM) Close() {
	if j.Process != nil {
		j.Process.Kill()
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
	j.blocks.close()
	os.RemoveAll(j.root)
}

// Watch starts the watchdog's account of a run.
func (j *JVM) Watch(l Limits) {
	j.watchdog.last = j.meter.read()
	j.WatchFromLastStep(l)
}

// WatchFromLastStep is far cheaper than Watch, and as good for a worker that has just answered.
func (j *JVM) WatchFromLastStep(l Limits) {
	j.watchdog = watchdog{limits: l, slowness: j.watchdog.slowness, last: j.watchdog.last}
}

// Spent is the CPU time of a run.
type Spent struct {
	Program, Compilers time.Duration
	// Slow means that one compilation passed the Brief limit.
	Slow bool
}

// Spent returns the account since the JVM was last told to watch.
func (j *JVM) Spent() Spent {
	w := &j.watchdog
	return Spent{w.program, w.compilers, w.passes(w.longest, slowCompilation)}
}

// await waits for the JVM to end. It returns ErrStopped, unless ctx ends first.
func (j *JVM) await(ctx context.Context) error {
	ticker := time.NewTicker(endPoll)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-j.Process.Done():
			return ErrStopped
		case <-ticker.C:
			j.enforceLimits(endPoll, false)
		}
	}
}

func (j *JVM) read(compiling bool) reading {
	return reading{usage: j.meter.read(), logSize: j.log.size(), compiling: compiling}
}

// enforceLimits kills the JVM if it has passed a limit in the interval that just went by.
func (j *JVM) enforceLimits(interval time.Duration, compiling bool) {
	r := j.read(compiling)
	if r.total == j.watchdog.last.total && j.meter.isAsleep() {
		r.asleep = interval
	}
	j.watchdog.charge(r)
	overrun := cmp.Or(j.flood(), j.watchdog.overrun())
	if overrun == "" || j.overrun != "" {
		return
	}
	j.overrun = overrun
	if j.examined = overrun == target.CompileTimedOut && j.watchdog.limits.Examines && j.meter.crashCompiler(); j.examined {
		time.AfterFunc(reportTime, func() { j.Process.Kill() })
	} else {
		j.Process.Kill()
	}
}

// Log returns what the JVM has printed since the last call.
func (j *JVM) Log() string { return j.log.take(maxLog) }

// Blocks returns the watched blocks that its compilers have reached since the last call.
func (j *JVM) Blocks() []target.Block { return coverage.Blocks(j.blocks.take(maxLog)) }

// OutputSize returns how much of its standard output and its log lies on disk.
func (j *JVM) OutputSize() (stdout, log int64) { return j.stdout.size(), j.log.size() }

// ClearOutput drops all that the JVM has printed.
func (j *JVM) ClearOutput() error {
	return errors.Join(j.stdout.clear(), j.stderr.clear(), j.log.clear(), j.blocks.clear())
}

// Details returns what LogCompilation has written since the last call.
func (j *JVM) Details() string {
	if j.details == nil {
		return ""
	}
	return j.details.Take()
}

// flood returns the end of a JVM that has printed too much, or "".
func (j *JVM) flood() target.End {
	switch {
	case j.stdout.size() > target.MaxOutput, j.stderr.size() > maxLog:
		return target.Flooded
	case j.log.size() <= maxLog:
		return ""
	case j.watchdog.compilers > j.watchdog.program:
		// It is the log of compilations without end, which says nothing of the program's result.
		return target.CompileTimedOut
	}
	return target.Flooded
}
