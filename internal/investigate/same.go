package investigate

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// mayRepeat is false for a failure that stays without the marked one's narrowest optimization.
func mayRepeat(f, marked *oracle.Finding) bool {
	switch {
	case marked.Placed():
		return false
	case f.Blame == nil || marked.Blame == nil || len(marked.Blame.Switches) == 0:
		return true
	}
	return slices.Contains(f.Blame.Switches, marked.Blame.Switches[0])
}

// sameProgram reports whether f is a marked finding's own program, as found or minimized, and needs what that does.
func sameProgram(marked, f *oracle.Finding) bool {
	small, shape := marked.Smallest(), java.Shape(f.Case.Program.Source)
	return (shape == java.Shape(marked.Case.Program.Source) || shape == java.Shape(small.Case.Program.Source)) &&
		f.Blame != nil && small.Blame != nil && slices.Equal(f.Blame.Switches, small.Blame.Switches)
}

// sameBug compares two minimized forms.
func sameBug(marked, f *oracle.Finding) bool {
	if marked.Blame == nil || f.Blame == nil {
		return false
	}
	// Beside a narrow optimization, what is left of a generated program is mostly chance.
	if f.Case.Token != "" && f.Blame.Narrow {
		return needs(marked, nil) == needs(f, nil)
	}
	constructs := f.Blame.Constructs
	if !f.Reduction.Complete {
		constructs = ConstructsOf(f)
	}
	// Not every finding records its constructs, and a reproducer's driver may add to those in its source.
	recorded := marked.Reduction.Complete && needs(marked, marked.Blame.Constructs) == needs(f, constructs)
	return recorded || needs(marked, ConstructsOf(marked)) == needs(f, constructs)
}

// needs is the fullest signature: every optimization that the failure needs, what it throws, and the constructs.
func needs(f *oracle.Finding, constructs []string) string {
	full := *f
	full.Case.Token, full.Blame = "", &finding.Blame{Switches: f.Blame.Switches, Constructs: constructs}
	return oracle.Sign(&full)
}

// Repeats reports whether a program fails under one more plan for the same optimizations
// as it did in the finding. That takes a few runs, where confirming and blaming it again take dozens.
func Repeats(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding, p oracle.Plan, result oracle.Result) (bool, error) {
	switch {
	case p.Compiler != f.Case.Plan.Compiler || !result.SameFailure(f) || result.Actual.Exception != f.Actual.Exception:
		return false, nil
	case f.Placed():
		return true, nil
	case f.Blame == nil:
		return result.Actual.Stdout == f.Actual.Stdout, nil
	}
	var others []plan.Switch
	for _, sw := range target.Space().SwitchesOf(p.Compiler) {
		if !slices.Contains(f.Blame.Switches, sw.Name) {
			others = append(others, sw)
		} else if fails, err := subject.Fails(ctx, p.Without(sw), f); fails || err != nil {
			return false, err
		}
	}
	if result.Actual.Stdout == f.Actual.Stdout && f.Actual.Stdout != f.Expected.Stdout {
		return true, nil
	}
	return subject.Fails(ctx, p.Without(others...), f)
}
