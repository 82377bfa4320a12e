package mutate

import "github.com/coldcall/coldcall/internal/plan"

// CommandPlan returns plan number index for a command that starts JVMs. Plan 0 is the target's own behaviour.
// A command that is scoped compiles little, and so can afford to compile it sooner.
func CommandPlan(index int, seed uint64, policy Policy, space Space, scoped bool) plan.Plan {
	if index <= 0 {
		return FilePlan(0, seed, policy, space)
	}
	d, compiler := dice{seed: plan.Hash(plan.Hash(seed, "command plan") + uint64(index))}, extremeCompiler(space, false)
	if index > 2 {
		compiler = drawCompiler(d, space)
	}
	p := drawPlan(d, policy, compiler, space)
	p.Trigger, p.Scope, p.OSR, p.Control, p.Untiered = plan.Threshold, plan.AllMethods, false, plan.Command, compiler == plan.C2
	p.Rates.Inline, p.Rates.Late, p.Rates.Deopt = p.Rates.Inline+p.Rates.Late, 0, 0
	if index == 1 && policy == plan.Stress {
		p.Rates.Inline, p.Rates.Refuse = 100, 0
	}
	if p.Warmup = pick(d.throw(historyGroup, "threshold"), 200, 500, 1000, 3000); scoped {
		p.Warmup = pick(d.throw(historyGroup, "threshold"), 0, 20, 50, 200, 1000)
	}
	if p.Warmup == 0 {
		p.Trigger = plan.FirstCall
	}
	// Many commands choose a collector themselves, and two keep a JVM from starting.
	if index > 1 && len(space.Collectors) > 0 && d.throw(compilerGroup, "own collector").percent(50) {
		p.Collector = pickEarly(d.throw(compilerGroup, "collector"), space.Collectors)
	}
	// The trees of real code are large, and only a worker compiles again or deoptimizes on demand.
	dropKnobs(&p, space, func(k plan.Knob) bool {
		return k.Name == plan.Recompilations || k.Quadratic && d.throw(settingsGroup, "linear "+k.Name).percent(75)
	})
	return p
}
