package vm_test

import (
	"testing"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/vm"
)

func start(t testing.TB, faults ...string) (*vm.Target, model.Runner) {
	t.Helper()
	target, err := vm.New(faults)
	if err != nil {
		t.Fatal(err)
	}
	return target, target.NewRunner()
}

func load(t testing.TB, runner model.Runner, program model.Program) model.Loaded {
	t.Helper()
	loaded, err := runner.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// both runs a plan in the interpreter and compiled.
func both(t testing.TB, loaded model.Loaded, p plan.Plan, how model.RunOptions) (interpreted, compiled model.Outcome, trace model.Trace) {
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
