// Package inline decides which calls the built-in compiler inlines. The default
// rules are modelled on those of HotSpot's C2, and a plan's policy goes on top.
package inline

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/profile"
	"github.com/coldcall/coldcall/internal/plan"
)

// Policy is a plan's part in the decisions of one run.
type Policy struct {
	plan *plan.Plan
	// MatureAt is the count of calls and back edges from which a method's profile is trusted.
	MatureAt int64
	// Forced names the methods to treat as if they had @ForceInline.
	Forced []string

	sites []siteChoice
}

type siteChoice struct {
	asked, deopts bool
	action        plan.Action
}

// Reset readies the policy for a run of the program under p.
func (p *Policy) Reset(program *bc.Program, chosen *plan.Plan) {
	*p = Policy{plan: chosen, sites: append(p.sites[:0], make([]siteChoice, len(program.Sites))...)}
}

// IsMature reports whether the compiler trusts these counts.
func (p *Policy) IsMature(counters profile.Counters) bool {
	return counters.Invocations()+counters.BackEdges() >= p.MatureAt
}

// DeoptsAt reports whether the plan forces a deoptimization at the site.
func (p *Policy) DeoptsAt(site *bc.Site) bool { return p.choice(site).deopts }

func (p *Policy) choice(site *bc.Site) *siteChoice {
	choice := &p.sites[site.ID]
	if !choice.asked && site.Name != (plan.Site{}) {
		*choice = siteChoice{asked: true, deopts: p.plan.DeoptsAt(site.Name), action: p.plan.Decide(site.Name)}
	}
	return choice
}

// Decisions lists the plan's departures from the baseline at the sites that compilations have reached.
func (p *Policy) Decisions(program *bc.Program) []plan.Decision {
	var decisions []plan.Decision
	add := func(d plan.Decision) {
		if !slices.Contains(decisions, d) {
			decisions = append(decisions, d)
		}
	}
	for id, choice := range p.sites {
		site := program.Sites[id]
		if choice.action != plan.Baseline && (site.Virtual || site.Callee.Native == nil) {
			add(plan.Decision{Site: site.Name, Action: choice.action})
		}
		if choice.deopts {
			add(plan.Decision{Site: site.Name, Action: plan.Deopt})
		}
	}
	return decisions
}
