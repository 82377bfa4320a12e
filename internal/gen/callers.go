package gen

import (
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/plan"
)

const (
	// callerBudget leaves room for a test in a short loop.
	callerBudget = 1000
	// A test with more library calls than maxReusedLibraryCalls is too dear to compile again.
	maxReusedLibraryCalls = 3
)

// writeCallers adds roots that call the finished tests from other surroundings. A few lines then give the compiler
// all of a test anew: with constants, narrow ranges, aliases and new objects for its parameters, in a loop, or next to another.
// It sees none of that unless it inlines the test, which its own heuristics seldom do.
func (g *generator) writeCallers() {
	for range len(g.reusable) * Pick(g.Random, 0, 0, 1, 1, 2, 3) / 2 {
		g.room, g.body = 2, &body{budget: callerBudget, trips: 1}
		params := []variable{{typ: tInt}, {typ: g.numberType()}}
		m := g.define(method{name: plan.TestPrefix + strconv.Itoa(len(g.tests)), result: tLong, params: params}, func() {
			g.accumulate(func() { g.apart(12, g.callTests) })
		})
		driver := &body{trips: 1, indent: 1}
		call := func() { g.hashCall(driver, m, g.input(m.params[0].typ, "n"), g.input(m.params[1].typ, "n")) }
		if m.cost > callerBudget/2 {
			// An odd period meets each of the turns in which the test makes a rare call.
			driver.when(code("n %% 3 == %d", g.Below(3)), call)
		} else {
			call()
		}
		g.tests = append(g.tests, string(driver.text))
	}
}

// callTests writes a caller's body.
func (g *generator) callTests() {
	first := Pick(g.Random, g.reusable...)
	second := Pick(g.Random, first, Pick(g.Random, g.reusable...))
	known := len(g.vars)
	g.declareArguments(first)
	call := func(test method) func() {
		return func() { g.perhaps(20, g.attempt, func() { g.gather(g.invoke(test, g.knownArguments(test)...)) }) }
	}
	switch roll := g.Below(10); {
	case roll < 3 || first.cost+second.cost > g.allowance():
		call(first)()
	case roll < 6:
		g.loopAround(first.cost, call(first))
	case roll < 8:
		call(first)()
		g.perhaps(30, func(write func()) { g.when(g.condition(), write) }, call(second))
	case roll < 9 || !g.has(locks):
		g.when(g.condition(), call(first))
		g.block("else", call(second))
	default:
		g.synchronize(g.some(tBase).name, call(first))
	}
	for _, v := range slices.Clone(g.vars[known:]) {
		if g.Chance(70) {
			g.observe(v)
		}
	}
}

// declareArguments makes the objects that a test gets. Most are new, so that none need escape once it is inlined.
func (g *generator) declareArguments(test method) {
	for _, p := range test.params {
		switch roll := g.Below(10); {
		case !p.typ.isRef() || p.typ == tOp:
		case roll < 6:
			g.allocate(p.typ)
		case roll < 8:
			g.declare(variable{typ: p.typ}, g.merge(p.typ, g.fresh(p.typ, 0), Pick(g.Random, g.fresh, g.expr)(p.typ, 0)))
		default:
			g.declare(variable{typ: p.typ}, g.staticOf(p.typ).name)
		}
	}
}

// knownArguments are those of which a compiler can learn much, at once or late.
func (g *generator) knownArguments(test method) []string {
	args := make([]string, len(test.params))
	for i, p := range test.params {
		counter, inLoop := g.find(func(v variable) bool { return v.counter })
		switch roll := g.Below(10); {
		case p.typ.isRef():
			args[i] = g.arguments([]variable{p}, 0)[0]
		case inLoop && p.typ.isNumeric() && g.Chance(45):
			args[i] = convert(counter.name, counter.typ, p.typ)
		case roll < 4:
			args[i] = g.constant(p.typ)
		case roll < 5:
			args[i] = g.late(p.typ, 0)
		case roll < 7 && p.typ.isWord():
			args[i] = g.narrowed(p.typ, 0)
		case roll < 8 && p.typ.isNumeric():
			args[i] = convert(g.acc.name, g.acc.typ, p.typ)
		default:
			args[i] = g.atom(p.typ)
		}
	}
	return args
}

// loopAround writes a loop of any form with as many trips as a body of this cost can afford.
func (g *generator) loopAround(cost int, write func()) {
	budget := g.budget
	g.budget = g.spent + costPerTrip*min(g.allowance()/cost, 12)
	Pick(g.Random, g.countedLoop, g.countedLoop, g.countedLoop, g.whileLoop, g.narrowLoop, g.edgeLoop, g.windowLoop)(write)
	g.budget = budget
}
