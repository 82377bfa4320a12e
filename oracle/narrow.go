package oracle

import (
	"cmp"
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
)

// Narrow halves the roots of a plan that gave a wrong result, for as long as one half gives one too. The runs that
// blame and confirm it then compile little else than the code at fault. It returns the last plan that failed, and its result.
func (s *Subject) Narrow(ctx context.Context, p Plan, failed Result) (Plan, Result, error) {
	if failed.Verdict != WrongResult || p.Trigger != plan.OnDemand || s.target.space.InProcess {
		return p, failed, nil
	}
	defer s.carefully()()
	// A generated test comes before those that call it, and fails with less.
	roots := slices.SortedFunc(slices.Values(failed.Trace.Roots), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	for halved := true; halved && len(roots) > 1; {
		halved = false
		for half := range slices.Chunk(roots, (len(roots)+1)/2) {
			fewer := p.Clone()
			fewer.Scope, fewer.Roots = plan.AllMethods, half
			result, err := s.checkExactly(ctx, fewer)
			if err != nil {
				return p, failed, err
			}
			if halved = result.Verdict == WrongResult && result.Trace.MadeCode(); halved {
				p, failed, roots = fewer, result, half
				break
			}
		}
	}
	return p, failed, nil
}
