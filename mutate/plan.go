package mutate

import (
	"slices"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/plan"
)

// leastMatureWarmup is a little over the passes after which C2 prunes a branch.
const leastMatureWarmup = 48

// Plan returns the token's plan among those that the space offers.
func Plan(token Token, space Space) plan.Plan {
	d := dice{seed: plan.Hash(plan.Hash(token.Seed, "plan") + token.PlanSeed), rethrown: rethrownGroups(token)}
	p := drawPlan(d, token.Policy, drawCompiler(d, space), space)
	program := dice{seed: token.Seed}
	drawHistory(&p, d, program)
	if token.PlanSeed < 2 && !space.InProcess && d.throw(historyGroup, "likeliest").percent(75) {
		makeLikeliest(&p, program, program.throw(historyGroup, "mature first").percent(30) == (token.PlanSeed == 0))
	}
	// One tree for all the tests costs twice as much as theirs, and reaches less that is new.
	if !space.InProcess && token.Catalogue == 0 && p.Warmup > 0 && d.throw(rootsGroup, "driver").percent(2) {
		p.Scope = plan.Driver
	}
	// A JVM keeps these for life, so all of a program's plans share them.
	machine := dice{seed: plan.Hash(token.Seed%plan.Machines, "machine")}
	if len(space.Collectors) > 0 {
		p.Collector = pickEarly(machine.throw(compilerGroup, "collector"), space.Collectors)
	}
	p.Settings = append(p.Settings, drawLasting(machine, p, space)...)
	if token.Catalogue != 0 {
		spareLibrary(&p)
		if d.throw(settingsGroup, "linear").percent(90) {
			dropKnobs(&p, space, func(k plan.Knob) bool { return k.Quadratic })
		}
	}
	if gen.HasVectors(token.Mix) && program.throw(settingsGroup, "narrow vectors").percent(20) {
		narrowVectors(&p, space)
	}
	return p
}

// makeLikeliest is for a program's first two plans, which may be its only ones. Most failures show at a method's entry, with each
// shape whole again after its cuts. A mature profile has a compiler speculate. Without one it compiles every branch, and inlines only what is forced.
func makeLikeliest(p *plan.Plan, program dice, mature bool) {
	p.Profile, p.Warmup, p.LazyInit, p.OSR = plan.Immature, immatureWarmup(program), false, false
	if mature {
		p.Profile, p.Warmup = plan.Mature, matureWarmup(program)
	}
	if p.Policy == plan.Stress {
		p.Rates.Inline, p.Rates.Refuse = 100-p.Rates.Late, 0
	}
}

func immatureWarmup(program dice) int {
	return pick(program.throw(historyGroup, "immature"), 1, 1, 2, 3, 8, 20)
}

func matureWarmup(program dice) int {
	return pick(program.throw(historyGroup, "mature"), leastMatureWarmup, leastMatureWarmup, leastMatureWarmup, 64, 100)
}

func dropKnobs(p *plan.Plan, space Space, drop func(plan.Knob) bool) {
	p.Settings = slices.DeleteFunc(p.Settings, func(s plan.Setting) bool {
		return slices.ContainsFunc(space.Knobs, func(k plan.Knob) bool { return k.Name == s.Name && drop(k) })
	})
}

// narrowVectors gives up the CPU's newest vector instructions, without which a compiler has other code for most
// operations. It takes the place of the other settings that need a JVM of their own, so that one JVM serves all such plans.
func narrowVectors(p *plan.Plan, space Space) {
	for _, knob := range space.Knobs {
		if knob.Name == plan.VectorLevel && suits(knob, *p) && len(space.Collectors) > 0 {
			dropKnobs(p, space, func(k plan.Knob) bool { return k.Lasting })
			p.Settings, p.Collector = append(p.Settings, plan.Setting{Name: knob.Name, Value: knob.Values[len(knob.Values)-1]}), space.Collectors[0]
		}
	}
}

// spareLibrary keeps a plan from compiling the same trees again and again, where the library makes them ten times
// as large, and from stopping at the first of the library's classes that is not loaded.
func spareLibrary(p *plan.Plan) {
	if p.LazyInit = false; p.Profile == plan.NoProfile {
		p.Profile, p.Warmup = plan.Immature, 1
	}
	if p.Warmup = min(p.Warmup, leastMatureWarmup); p.Scope == plan.AllMethods {
		p.Scope = plan.SomeMethods
	}
	for i, s := range p.Settings {
		if s.Name == plan.Recompilations {
			p.Settings[i].Value = "2"
		}
	}
}

// drawPlan draws all but the trigger, the history and the collector.
func drawPlan(d dice, policy Policy, compiler plan.Compiler, space Space) plan.Plan {
	p := plan.Plan{
		Seed:     uint64(d.throw(decisionsGroup, "seed")),
		Policy:   policy,
		Compiler: compiler,
		OSR:      d.throw(rootsGroup, "osr").percent(10),
		Scope:    drawScope(d),
		Rates:    drawRates(d, policy, space),
	}
	p.Control = drawControl(d, p, space)
	p.Settings = drawSettings(d, p, space, func(knob plan.Knob) int { return knob.Percent })
	return p
}

// drawCompiler favours the optimizing compilers, where most bugs are.
func drawCompiler(d dice, space Space) plan.Compiler {
	var weighted []plan.Compiler
	for _, compiler := range space.Compilers {
		weighted = append(weighted, slices.Repeat([]plan.Compiler{compiler}, compilerWeight(compiler))...)
	}
	if len(weighted) == 0 {
		return plan.Builtin
	}
	return pick(d.throw(compilerGroup, "compiler"), weighted...)
}

func compilerWeight(compiler plan.Compiler) int {
	switch compiler {
	case plan.C1:
		return 1
	case plan.Graal:
		return 8
	}
	return 4
}

// drawHistory takes its warm-up counts from the program's dice, so that the
// program's plans share a few histories and with them their references.
func drawHistory(p *plan.Plan, d, program dice) {
	p.Trigger = plan.OnDemand
	p.Profile = pick(d.throw(historyGroup, "profile"),
		plan.NoProfile, plan.NoProfile, plan.Immature, plan.Immature, plan.Immature, plan.Immature,
		plan.Mature, plan.Mature, plan.Mature, plan.Polluted)
	switch p.Profile {
	case plan.NoProfile:
		p.LazyInit = d.throw(historyGroup, "lazy").percent(35)
	case plan.Immature:
		p.Warmup = immatureWarmup(program)
		p.LazyInit = program.throw(historyGroup, "lazy immature").percent(30)
	default:
		p.Warmup = matureWarmup(program)
		p.LazyInit = program.throw(historyGroup, "lazy mature").percent(30)
	}
}

// drawScope adds inner methods to the tests in a quarter of the plans: as roots they
// are compiled without their callers' constants, and they need no more warm-up.
// All methods at once cost several times as much, and show little else.
func drawScope(d dice) plan.Scope {
	switch roll := d.throw(rootsGroup, "scope"); {
	case roll.percent(1):
		return plan.AllMethods
	case roll.percent(25):
		return plan.SomeMethods
	}
	return plan.Tests
}

func drawRates(d dice, policy Policy, space Space) plan.Rates {
	var rates plan.Rates
	if policy == plan.Stress {
		rates = pick(d.throw(decisionsGroup, "rates"),
			plan.Rates{Inline: 100},
			plan.Rates{Inline: 100},
			plan.Rates{Inline: 100},
			plan.Rates{Inline: 90, Refuse: 10},
			plan.Rates{Inline: 90, Refuse: 10},
			plan.Rates{Inline: 70, Refuse: 25},
			plan.Rates{Inline: 75, Late: 20, Refuse: 5},
			plan.Rates{Inline: 45, Late: 50, Refuse: 5},
			plan.Rates{Inline: 50, Late: 15, Refuse: 15},
			plan.Rates{Late: 100},
		)
		// A JVM compiles twice to delay chosen calls, and only once under its own flags for that.
		if !space.InProcess && d.throw(decisionsGroup, "early").percent(60) {
			rates.Inline, rates.Late = rates.Inline+rates.Late, 0
		}
		rates.LibraryBytes = pick(d.throw(decisionsGroup, "library"), 300, 300, 600, 600, 1200, 2500)
	}
	rates.Deopt = pick(d.throw(decisionsGroup, "deopt"), 0, 0, 0, 0, 0, 0, 5, 20, 50, 100)
	return rates
}

// drawControl mostly keeps the finest control for the plans that inline late, since it compiles a root twice.
func drawControl(d dice, p plan.Plan, space Space) plan.Control {
	for _, offer := range space.Controls {
		if offer.Compiler == p.Compiler && slices.Index(offer.Controls, plan.Directive) > 0 &&
			p.Rates.Late == 0 && d.throw(decisionsGroup, "control").percent(90) {
			return plan.Directive
		}
	}
	return plan.Finest
}

// drawSettings turns each knob that suits the plan with the chance, in percent,
// that share gives it. It leaves out those that last for a JVM's life.
func drawSettings(d dice, p plan.Plan, space Space, share func(plan.Knob) int) []plan.Setting {
	var settings []plan.Setting
	for _, knob := range space.Knobs {
		if !knob.Lasting && suits(knob, p) && d.throw(settingsGroup, "turn "+knob.Name).percent(share(knob)) {
			settings = append(settings, drawValue(d, knob))
		}
	}
	return settings
}

// drawLasting turns at most one lasting knob, since each set of them needs a JVM of its own.
func drawLasting(d dice, p plan.Plan, space Space) []plan.Setting {
	for _, knob := range space.Knobs {
		if knob.Lasting && d.throw(settingsGroup, "turn "+knob.Name).percent(knob.Percent) {
			if !suits(knob, p) {
				break
			}
			return []plan.Setting{drawValue(d, knob)}
		}
	}
	return nil
}

func suits(knob plan.Knob, p plan.Plan) bool {
	return len(knob.Values) > 0 &&
		(knob.Compiler == "" || knob.Compiler == p.Compiler) &&
		(knob.Kind != plan.InlineLimit || p.Policy == plan.Stress)
}

func drawValue(d dice, knob plan.Knob) plan.Setting {
	return plan.Setting{Name: knob.Name, Value: pick(d.throw(settingsGroup, "value "+knob.Name), knob.Values...)}
}
