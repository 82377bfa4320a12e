package oracle

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// miscompiled is a program that goes wrong when all of some roots are compiled.
type miscompiled struct{ culprits []string }

func (miscompiled) Interpret(context.Context, Plan, target.RunOptions) (Outcome, error) {
	return Outcome{End: target.Finished, Stdout: "right"}, nil
}

func (m miscompiled) Run(_ context.Context, p Plan, _ target.RunOptions) (Outcome, Trace, error) {
	outcome := Outcome{End: target.Finished, Stdout: "wrong"}
	if slices.ContainsFunc(m.culprits, func(root string) bool { return !slices.Contains(p.Roots, root) }) {
		outcome.Stdout = "right"
	}
	return outcome, Trace{Compiled: len(p.Roots), Roots: p.Roots}, nil
}

func (miscompiled) Close() {}

func TestNarrowingKeepsTheRootsAtFault(t *testing.T) {
	tested := *open(t, Config{})
	tested.space.InProcess = false
	p := Plan{Compiler: plan.C2, Trigger: plan.OnDemand, Explicit: true, Roots: strings.Fields("t0 t1 t10 t11 t2 t3 t4")}
	for culprits, want := range map[string]string{"t0": "t0", "t11": "t11", "t0 t1": "t0 t1", "t1 t2": "t0 t1 t2 t3", "t0 t11": "t0 t1 t10 t11 t2 t3 t4"} {
		subject := &Subject{target: &tested, loaded: miscompiled{strings.Fields(culprits)}, generated: true, repeatable: true, references: map[plan.History]Outcome{}}
		failed, err := subject.Check(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		narrow, result, err := subject.Narrow(t.Context(), p, failed)
		if got := strings.Join(narrow.Roots, " "); err != nil || got != want || result.Verdict != WrongResult {
			t.Errorf("with %s at fault: roots %s, %s, %v", culprits, got, result.Verdict, err)
		}
	}
}
