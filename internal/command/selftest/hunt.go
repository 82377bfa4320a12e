package selftest

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// hunt counts one policy's checks up to the first confirmed failure.
type hunt struct {
	policy                  plan.Policy
	budget, checks, foundAt int
}

func (h *hunt) goesOn() bool { return h.foundAt == missed && h.checks < h.budget }

// pursue runs the hunts side by side, since loading a program costs more than checking it.
func pursue(ctx context.Context, checker *oracle.Checker, space oracle.Space, seed uint64, hunts []*hunt) error {
	for ; slices.ContainsFunc(hunts, (*hunt).goesOn); seed++ {
		switch err := tryProgram(ctx, checker, space, seed, hunts); {
		case badinput.Is(err):
			for _, h := range hunts {
				h.checks += plansPerProgram
			}
		case err != nil:
			return err
		}
	}
	return nil
}

func tryProgram(ctx context.Context, checker *oracle.Checker, space oracle.Space, seed uint64, hunts []*hunt) error {
	program, err := mutate.Program(mutate.NewToken(seed, space.Dialect, hunts[0].policy))
	if err != nil {
		return err
	}
	subject, err := checker.Load(ctx, program, oracle.Options{Generated: true})
	if err != nil {
		return err
	}
	defer subject.Close()
	for _, h := range hunts {
		token := mutate.NewToken(seed, space.Dialect, h.policy)
		for token.PlanSeed = 0; token.PlanSeed < plansPerProgram && h.goesOn(); token.PlanSeed++ {
			failed, err := fails(ctx, subject, mutate.Plan(token, space))
			if err != nil {
				return err
			}
			if h.checks++; failed {
				h.foundAt = h.checks
			}
		}
	}
	return nil
}

func fails(ctx context.Context, subject *oracle.Subject, p plan.Plan) (bool, error) {
	result, err := subject.Check(ctx, p)
	if err != nil || !result.Verdict.Failed() {
		return false, err
	}
	f, err := subject.Confirm(ctx, p, result)
	return f != nil && f.Kind.IsBug(), err
}
