package mutate

import (
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
)

// corner is a region of the plan space. The dice choose a plan within it.
type corner struct {
	trigger plan.Trigger
	profile plan.Profile
	warmup  int
	// quick asks for the least optimizing compiler, and not the most.
	quick bool
	// inner leaves out the outermost methods as roots, whose code would inline and so hide the others.
	inner bool
	// inlining fixes the policy and the rates, unless it is drawnInlining.
	inlining inlining
	// knobs is the kind that is turned more often than usual.
	knobs plan.KnobKind
	// collector indexes the space's collectors.
	collector int
}

type inlining int

const (
	drawnInlining inlining = iota
	ownInlining
	coldInlining
	fullInlining
)

// corners lists the regions that a file visits first, each far from those before it.
func corners() []corner {
	return []corner{
		{trigger: plan.Threshold, inlining: ownInlining, knobs: plan.Tuning},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 1, inlining: fullInlining, inner: true},
		{trigger: plan.OnDemand, profile: plan.NoProfile, inlining: fullInlining, inner: true, collector: 1},
		{trigger: plan.Threshold, warmup: 1, inlining: fullInlining, inner: true},
		{trigger: plan.OnDemand, profile: plan.Polluted, warmup: 100, inner: true, knobs: plan.Tuning},
		{trigger: plan.Threshold, inlining: coldInlining, collector: 1, knobs: plan.Tuning},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 2, inlining: fullInlining, inner: true},
		{trigger: plan.Threshold, knobs: plan.StressFlag, inner: true},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 3, inlining: fullInlining, inner: true},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 8, inlining: fullInlining, inner: true, collector: 1},
		{trigger: plan.OnDemand, profile: plan.Mature, warmup: 100, knobs: plan.StressFlag},
		{trigger: plan.Threshold, warmup: 100, inlining: fullInlining, inner: true, knobs: plan.Tuning},
		{trigger: plan.OnDemand, profile: plan.NoProfile, quick: true},
		{trigger: plan.OnDemand, profile: plan.Polluted, warmup: 100, knobs: plan.Tuning, collector: 1},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 20, inlining: fullInlining, inner: true},
		{trigger: plan.Threshold, warmup: 2, inlining: coldInlining, inner: true, collector: 2},
		{trigger: plan.OnDemand, profile: plan.Immature, warmup: 1, inner: true, knobs: plan.TrapLimit},
		{trigger: plan.FirstCall, knobs: plan.StressFlag, inner: true, collector: 1},
		{trigger: plan.Threshold, warmup: 2000, knobs: plan.TrapLimit, collector: 3},
		{trigger: plan.FirstCall, inlining: ownInlining},
	}
}

// FilePlan returns plan number index for a user's program. Plan 0 is the
// target's own behaviour. Then each compiler works alone, as an engineer would first try it:
// with -Xcomp, and with -Xbatch. The next ones visit the most different corners of
// the space, and later rounds visit them again with more left to the seed.
func FilePlan(index int, seed uint64, policy Policy, space Space) plan.Plan {
	d := dice{seed: plan.Hash(plan.Hash(seed, "file plan") + uint64(index))}
	if index <= 0 {
		return plan.Plan{Seed: d.seed, Policy: plan.Default, Compiler: extremeCompiler(space, false), Trigger: plan.Threshold}
	}
	alone := slices.Compact([]plan.Compiler{extremeCompiler(space, true), extremeCompiler(space, false)})
	for _, compiler := range space.Compilers {
		if !slices.Contains(alone, compiler) {
			alone = append(alone, compiler)
		}
	}
	if n := index - 1; n < 2*len(alone) {
		p := plan.Plan{Seed: d.seed, Policy: plan.Default, Compiler: alone[n%len(alone)], Trigger: plan.FirstCall}
		if n >= len(alone) {
			p.Trigger, p.Untiered = plan.Threshold, p.Compiler == plan.C2 || p.Compiler == plan.Graal
		}
		return p
	}
	index -= 2 * len(alone)
	all := corners()
	c, round := all[(index-1)%len(all)], (index-1)/len(all)
	compiler := extremeCompiler(space, c.quick)
	if round > 0 {
		compiler = drawCompiler(d, space)
		c.collector += pick(d.throw(compilerGroup, "collector"), 0, 0, 0, 1, round)
		c.inlining = pick(d.throw(decisionsGroup, "inlining"), c.inlining, c.inlining, drawnInlining)
	}
	p := drawPlan(d, c.inlining.within(policy), compiler, space)
	p.Trigger, p.Profile, p.Warmup = c.trigger, c.profile, c.warmup
	p.Scope = plan.AllMethods
	if c.inner {
		p.Scope = plan.Tests
	}
	if round > 0 {
		p.Scope = pick(d.throw(rootsGroup, "few"), p.Scope, p.Scope, plan.SomeMethods)
	}
	if c.inlining == fullInlining && p.Policy == plan.Stress {
		p.Rates, p.Control = plan.Rates{Inline: 100}, plan.Finest
	}
	if len(space.Collectors) > 0 {
		p.Collector = space.Collectors[c.collector%len(space.Collectors)]
	}
	p.Settings = drawSettings(d, p, space, func(knob plan.Knob) int {
		switch {
		case knob.Kind == c.knobs:
			return min(3*knob.Percent, 50)
		case round > 0:
			return knob.Percent
		}
		return 0
	})
	if round > 0 && p.Trigger != plan.OnDemand {
		p.Settings = append(p.Settings, drawLasting(d, p, space)...)
	}
	return p
}

// within returns the policy for this inlining, which is never bolder than the user's.
func (i inlining) within(limit Policy) Policy {
	switch {
	case i == ownInlining:
		return plan.Default
	case i == coldInlining && limit == plan.Stress:
		return plan.Cold
	}
	return limit
}

// extremeCompiler returns the space's most optimizing compiler, or its least.
func extremeCompiler(space Space, least bool) plan.Compiler {
	if len(space.Compilers) == 0 {
		return plan.Builtin
	}
	byWeight := func(a, b plan.Compiler) int { return compilerWeight(a) - compilerWeight(b) }
	if least {
		return slices.MinFunc(space.Compilers, byWeight)
	}
	return slices.MaxFunc(space.Compilers, byWeight)
}
