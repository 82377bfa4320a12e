package ctw

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
)

const (
	sizeKnob = "MaxInlineSize"
	lateKnob = "AlwaysIncrementalInline"
	// trapPercent is high because, with no profile, a trap limit is what keeps a compiler from cutting code out.
	trapPercent = 50
)

// pass is one round of one compiler over all the classes.
type pass struct {
	settings *Settings
	round    int
	// space has the pass's compiler alone, and the knobs that its plans may turn.
	space plan.Space
	// fixed holds the settings that each of its plans has.
	fixed []plan.Setting
}

func passes(settings *Settings, space plan.Space) []pass {
	var all []pass
	for round := range settings.Rounds {
		for _, compiler := range space.Compilers {
			p := pass{settings: settings, round: round, space: plan.Space{Compilers: []plan.Compiler{compiler}, InProcess: space.InProcess}}
			if settings.InlineSize > 0 {
				p.fixed = []plan.Setting{{Name: sizeSetting(space, compiler), Value: strconv.Itoa(settings.InlineSize)}}
			}
			// Some mistakes show only when a callee meets a caller that is already optimized.
			if round%2 == 1 && settings.Policy != plan.Default && slices.ContainsFunc(space.Knobs, func(k plan.Knob) bool { return k.Name == lateKnob && k.Compiler == compiler }) {
				p.fixed = append(p.fixed, plan.Setting{Name: lateKnob, Value: "true"})
			}
			if settings.Policy == plan.Stress {
				p.space.Collectors, p.space.Knobs = space.Collectors, stressKnobs(space, compiler)
			}
			all = append(all, p)
		}
	}
	return all
}

func isSizeKnob(knob plan.Knob) bool { return strings.HasSuffix(knob.Name, sizeKnob) }

func sizeSetting(space plan.Space, compiler plan.Compiler) string {
	if i := slices.IndexFunc(space.Knobs, func(k plan.Knob) bool { return k.Compiler == compiler && isSizeKnob(k) }); i >= 0 {
		return space.Knobs[i].Name
	}
	return sizeKnob
}

// stressKnobs leaves the size limit to the user, since it multiplies the cost of a run.
func stressKnobs(space plan.Space, compiler plan.Compiler) []plan.Knob {
	var knobs []plan.Knob
	for _, knob := range space.Knobs {
		if knob.Kind == plan.TrapLimit {
			knob.Percent = max(knob.Percent, trapPercent)
		}
		if knob.Compiler == compiler && !isSizeKnob(knob) {
			knobs = append(knobs, knob)
		}
	}
	return knobs
}

// planFor draws a plan from the seed, the round and a name alone.
func (p pass) planFor(name string) plan.Plan {
	s := p.settings
	drawn := mutate.Plan(plan.Token{Seed: plan.Hash(s.Seed, "world", strconv.Itoa(p.round), name), Policy: s.Policy, PlanSeed: 1}, p.space)
	drawn.Rates.Deopt = 0
	return plan.Plan{
		Seed: drawn.Seed, Policy: s.Policy, Compiler: drawn.Compiler, Collector: drawn.Collector,
		Trigger: plan.OnDemand, Profile: plan.NoProfile, LazyInit: s.NoInit, OSR: drawn.OSR && s.Policy == plan.Stress,
		Rates: drawn.Rates, Settings: append(drawn.Settings, p.fixed...), Flags: s.Flags,
	}
}
