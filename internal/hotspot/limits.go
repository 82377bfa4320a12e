package hotspot

import (
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

const (
	// slowCompilation is the Brief limit on one compilation.
	slowCompilation = 5 * time.Second
	// compilationsPerRun bounds all of a run's compilations, in limits on one.
	compilationsPerRun = 6
	// startAllowance is what a new JVM may spend before its program does anything.
	startAllowance = time.Second
	// maxLog bounds the JVM's log in a run, and the program's standard error with its stack frames.
	maxLog = 256 << 20
	// baseMemory is what a JVM may have resident besides a heap that the user asks for.
	baseMemory = 4 << 30
	// lifetime is a backstop in elapsed time. The watchdog is the real limit.
	lifetime = 24 * time.Hour
)

// limits bounds one run, in CPU time on a product build at the usual speed.
// Time that the program spends asleep counts as its own.
type limits struct {
	program, compilation time.Duration
	// examines means that a compiler which passes its limit is asked where it is before it is killed.
	examines bool
}

func interpreterLimits(patience target.Patience) limits {
	switch patience {
	case target.Brief:
		return limits{program: time.Second, compilation: slowCompilation}
	case target.Normal:
		return limits{program: 10 * time.Second, compilation: slowCompilation}
	}
	return limits{program: 30 * time.Second, compilation: slowCompilation}
}

// compiledLimits leaves room for what profiling and deoptimizing add to the
// longest time that the interpreter has taken, which is 0 if it has not run.
func compiledLimits(patience target.Patience, interpreted time.Duration) limits {
	if interpreted == 0 {
		interpreted = interpreterLimits(patience).program / 10
	}
	switch patience {
	case target.Brief:
		return limits{program: 2*time.Second + 10*interpreted, compilation: slowCompilation}
	case target.Normal:
		return limits{program: 5*time.Second + 20*interpreted, compilation: 4 * slowCompilation}
	}
	return limits{program: 15*time.Second + 40*interpreted, compilation: 18 * slowCompilation, examines: true}
}
