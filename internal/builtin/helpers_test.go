package builtin_test

import (
	"testing"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func start(t testing.TB, faults ...string) (*builtin.Target, target.Runner) {
	t.Helper()
	target, err := builtin.New(faults)
	if err != nil {
		t.Fatal(err)
	}
	return target, target.NewRunner()
}

func load(t testing.TB, runner target.Runner, program target.Program) target.Loaded {
	t.Helper()
	loaded, err := runner.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// both runs a plan in the interpreter and compiled.
func both(t testing.TB, loaded target.Loaded, p plan.Plan, how target.RunOptions) (interpreted, compiled target.Outcome, trace target.Trace) {
	t.Helper()
	interpreted, err := loaded.Interpret(t.Context(), p, how)
	if err != nil {
		t.Fatal(err)
	}
	compiled, trace, err = loaded.Run(t.Context(), p, how)
	if err != nil {
		t.Fatal(err)
	}
	return interpreted, compiled, trace
}
