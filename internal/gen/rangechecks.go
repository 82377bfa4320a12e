package gen

import "github.com/coldcall/coldcall/internal/plan"

func rangeCheckShapes() []shape {
	return []shape{
		{rangeChecks, 8, (*generator).checkedLoop},
		{rangeChecks, 4, (*generator).neighbourAccesses},
		{rangeChecks, 4, (*generator).overrunningLoop},
	}
}

// offsetBy writes "base + offset" the way that a person would.
func offsetBy(base string, offset int) string {
	switch {
	case offset > 0:
		return code("%s + %d", base, offset)
	case offset < 0:
		return code("%s - %d", base, -offset)
	}
	return base
}

// checkedLoop tests a linear function of its counter against a range, as an
// array access or by hand. Such tests are hoisted, or split the loop in three.
func (g *generator) checkedLoop() {
	array := g.longArray(Pick(g.Random, g.elements...))
	offset := g.declare(variable{typ: tInt, fixed: true}, Pick(g.Random, g.operand(tInt, 1), code("%s & 15", g.atom(tInt)), code("%s %% 8", g.atom(tInt))))
	loop := Pick(g.Random, g.countedLoop, g.countedLoop, g.countedLoop, g.edgeLoop, g.windowLoop, g.fueledLoop)
	sometimes := func(check func()) { g.when(Pick(g.Random, g.condition, g.seldom)(), check) }
	g.attempt(func() {
		loop(func() {
			i := g.vars[len(g.vars)-1]
			for range g.Between(1, 3) {
				g.perhaps(35, sometimes, func() { g.rangeCheck(array, i, offset) })
			}
			g.statements(Pick(g.Random, 0, 0, 1))
		})
	})
}

func (g *generator) rangeCheck(array, i, offset variable) {
	index := i.name
	if g.Chance(45) {
		index = code("%s * %s", i.name, Pick(g.Random, "2", "3", "4", "-1", "-2", g.constant(tInt)))
	}
	switch g.Below(5) {
	case 0, 1:
		index += " + " + offset.name
	case 2:
		index = offset.name + " - " + index
	}
	index = "(" + offsetBy(index, Pick(g.Random, 0, 0, 1, -1, g.Below(20))) + ")"
	limit := Pick(g.Random, array.name+".length", g.constant(i.typ), offset.name)
	element := variable{name: code("%s[%s]", array.name, bare(convert(index, i.typ, tInt))), typ: array.typ.element()}
	access := Pick(g.Random, func() { g.observe(element) }, func() { g.change(element) })
	switch roll := g.Below(10); {
	case roll < 2:
		g.when(code("%s %s %s", index, g.relation(), limit), Pick(g.Random, g.simpleStatement, g.jump))
	case roll < 4:
		g.when(code("%s >= 0 && %[1]s < %s.length", index, array.name), access)
	case roll < 7 && g.dialect >= plan.Java17, roll < 6 && g.dialect >= plan.Java11 && i.typ == tInt:
		g.gatherAs(i.typ, invocation("Objects.checkIndex", index, limit))
	default:
		access()
	}
}

// neighbourAccesses uses indexes at constant distances, whose checks a compiler merges.
func (g *generator) neighbourAccesses() {
	array := g.some(Pick(g.Random, g.elements...).array())
	base := g.declare(variable{typ: tInt, fixed: true}, Pick(g.Random, g.expr(tInt, 1), code("%s & 3", g.atom(tInt)), code("%s %% 5", g.atom(tInt))))
	g.attempt(func() {
		for range g.Between(2, 5) {
			index := offsetBy(base.name, g.Between(-2, 4))
			if g.Chance(12) {
				index = code("%s + %s", base.name, g.constant(tInt))
			}
			element := variable{name: code("%s[%s]", array.name, index), typ: array.typ.element()}
			Pick(g.Random, g.observe, g.change)(element)
			if g.Chance(20) {
				g.leaveEarly()
			}
		}
	})
	g.observe(array)
}

// overrunningLoop covers a whole array, and on some inputs goes just past an end of it.
func (g *generator) overrunningLoop() {
	const usualLength = 10
	array := g.some(Pick(g.Random, g.elements...).array())
	i, stride := variable{name: g.name("i"), typ: tInt}, Pick[int64](g.Random, 1, 1, 1, 2, 3)
	ends := []string{"0", "0"}
	ends[g.Below(2)] = g.declare(variable{typ: tInt, fixed: true}, code("%s ? 1 : 0", Pick(g.Random, g.rare, g.seldom)())).name
	first, last := code("0 - %s", ends[0]), code("%s.length - 1 + %s", array.name, ends[1])
	if !array.fixed {
		last = g.declare(variable{typ: tInt, fixed: true}, last).name
	}
	header := Pick(g.Random, forHeader(i, first, "<=", last, stride), forHeader(i, first, "<", last+" + 1", stride), forHeader(i, last, ">=", first, -stride))
	g.attempt(func() {
		g.repeat(header, usualLength, []variable{i}, func() {
			Pick(g.Random, g.observe, g.change)(variable{name: code("%s[%s]", array.name, i.name), typ: array.typ.element()})
			g.gather(i.name)
		})
	})
}
