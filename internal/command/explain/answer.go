package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/target"
)

// Answer is the refusal that matters most in a tree.
type Answer struct {
	Site
	// Limit is the setting behind it, if one is.
	Limit *target.Limit `json:"limit,omitempty"`
	// BytesPerCall is what stays allocated because of it.
	BytesPerCall float64 `json:"bytes_per_call"`
}

// answerOf takes the refusal that keeps the most bytes allocated, and else the nearest one that can be changed. It returns nil if there is none.
func answerOf(sites []Site, allocations []target.Allocation, limits []target.Limit) (best *Answer) {
	rank := func(a *Answer) []float64 {
		limited := 0.0
		if a.Limit != nil {
			limited = 1
		}
		return []float64{a.BytesPerCall, -float64(a.Depth), limited, float64(a.Size)}
	}
	for _, site := range sites {
		if site.Inlined || site.Pruned {
			continue
		}
		a := &Answer{Site: site}
		for _, allocation := range allocations {
			if slices.ContainsFunc(allocation.Escapes, func(e target.Escape) bool { return e.Subject == site.Callee }) {
				a.BytesPerCall += allocation.BytesPerCall
			}
		}
		if at := slices.IndexFunc(limits, func(l target.Limit) bool { return l.Reason == site.Reason }); at >= 0 {
			a.Limit = &limits[at]
		}
		if canChange := !strings.HasPrefix(site.Advice, "nothing"); (canChange || a.BytesPerCall > 0) && (best == nil || slices.Compare(rank(a), rank(best)) > 0) {
			best = a
		}
	}
	return best
}

func (a *Answer) lines() string {
	if a == nil {
		return "No call that ran was refused for a reason that you can change.\n"
	}
	cost, limit := "", "none on size or depth; the decision rests on the profile or on the code"
	if a.BytesPerCall > 0 {
		cost = fmt.Sprintf(", which keeps %s bytes a call allocated", study.Bytes(a.BytesPerCall))
	}
	if a.Limit != nil {
		limit = fmt.Sprintf("%s=%d", a.Limit.Name, a.Limit.Value)
	}
	return fmt.Sprintf("What matters: %s is %s%s.\nIts limit: %s.\nThe remedy: %s.\n", a.label(), study.Decision(a.ObservedCall), cost, limit, a.Advice)
}
