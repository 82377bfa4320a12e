package jvm

import (
	"cmp"
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

// usage is the CPU time of a JVM so far. A JVM that does not name its threads,
// as 8 does not, has none for compilers.
type usage struct{ total, compilers time.Duration }

// watchdog charges one run's CPU time to the program or to the compiler. It
// never looks at the clock, so a loaded machine changes no verdict.
type watchdog struct {
	limits Limits
	// slowness says how many times slower than usual this JVM is. It is dear,
	// and is asked only once a limit is passed.
	slowness func() float64

	last    usage
	logSize int64

	program, compilers time.Duration
	// current is the time of the compilation that is under way, and longest the most that one took.
	current, longest time.Duration
}

// reading is what the watchdog learns in one look at the JVM.
type reading struct {
	usage
	// asleep is the time since the last look for which no thread wanted to run.
	asleep  time.Duration
	logSize int64
	// compiling means that the worker waits for compilations and does nothing else.
	compiling bool
}

func (w *watchdog) charge(r reading) {
	spent, compilers := r.total-w.last.total, r.compilers-w.last.compilers
	if r.compiling && r.compilers == 0 {
		compilers = spent
	}
	// A compilation logs its start, so a log that has grown means that the last one has ended.
	if r.logSize != w.logSize {
		w.current = 0
	}
	w.last, w.logSize = r.usage, r.logSize
	w.compilers += compilers
	w.current += compilers
	w.program += spent - compilers
	if r.compiling {
		w.current += r.asleep
	} else {
		w.program += r.asleep
	}
	w.longest = max(w.longest, w.current)
}

// endStep is called between the worker's steps, when no compilation is under way.
func (w *watchdog) endStep() { w.current = 0 }

// overrun returns the limit that the run has passed, or "".
func (w *watchdog) overrun() target.End {
	switch {
	case w.passes(w.current, w.limits.Compilation), w.passes(w.compilers, cmp.Or(w.limits.compilations, compilationsPerRun*w.limits.Compilation)):
		return target.CompileTimedOut
	case w.passes(w.program, w.limits.Program):
		return target.TimedOut
	}
	return ""
}

func (w *watchdog) passes(spent, limit time.Duration) bool {
	return spent > limit && float64(spent) > float64(limit)*w.slowness()
}
