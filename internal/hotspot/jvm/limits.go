package jvm

import (
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

const (
	// slowCompilation is the Brief limit on one compilation.
	slowCompilation = 5 * time.Second
	// compilationsPerRun bounds all of a run's compilations, in limits on one.
	compilationsPerRun = 6
	// A campaign's usual check compiles for a twentieth of hastyCompilation. The few that
	// pass it would take half of the campaign's time if each got the Brief limit.
	hastyCompilation, hastyRun = time.Second, 2 * time.Second
	// startAllowance is what a new JVM may spend before its program does anything.
	startAllowance = time.Second
	// maxLog bounds the JVM's log in a run, and the program's standard error with its stack frames.
	maxLog = 256 << 20
	// baseMemory is what a JVM may have resident besides a heap that the user asks for.
	baseMemory = 4 << 30
	// lifetime is a backstop in elapsed time. The watchdog is the real limit.
	lifetime = 24 * time.Hour
)

// Limits bounds one run, in CPU time on a product build at the usual speed.
// Time that the program spends asleep counts as its own.
type Limits struct {
	Program, Compilation time.Duration
	// compilations bounds them all together, if it is not 0.
	compilations time.Duration
	// Examines means that a compiler which passes its limit is asked where it is before it is killed.
	Examines bool
}

func InterpreterLimits(patience target.Patience) Limits {
	switch patience {
	case target.Brief:
		return Limits{Program: time.Second, Compilation: slowCompilation}
	case target.Normal:
		return Limits{Program: 10 * time.Second, Compilation: slowCompilation}
	}
	return Limits{Program: 30 * time.Second, Compilation: slowCompilation}
}

// CompiledLimits leaves room for what profiling and deoptimizing add to the
// longest time that the interpreter has taken, which is 0 if it has not run.
func CompiledLimits(patience target.Patience, interpreted time.Duration) Limits {
	if interpreted == 0 {
		interpreted = InterpreterLimits(patience).Program / 10
	}
	switch patience {
	case target.Brief:
		return Limits{Program: 2*time.Second + 10*interpreted, Compilation: slowCompilation}
	case target.Normal:
		return Limits{Program: 5*time.Second + 20*interpreted, Compilation: 4 * slowCompilation}
	}
	return Limits{Program: 15*time.Second + 40*interpreted, Compilation: 18 * slowCompilation, Examines: true}
}

// Hasty returns the limits with those of target.RunOptions.Hasty on the compiler.
func (l Limits) Hasty() Limits {
	l.Compilation, l.compilations = hastyCompilation, hastyRun
	return l
}
