package gen

import "strings"

// lambdaCost is what a call of an unknown tOp is charged. A lambda's own budget
// is below it, so no lambda can afford to call another, or to recurse.
const lambdaCost = 24

func dispatchForms() []form {
	return []form{
		{hierarchy, 8, typ.isWord, notPlain, (*generator).virtualCall},
		{locks, 1, typ.isWord, notPlain, (*generator).virtualCall},
		{lambdas, 6, typ.isNumeric, notPlain, (*generator).lambdaCall},
	}
}

func (g *generator) virtualStatement() { g.gather(g.virtualCall(g.acc.typ, g.Below(2))) }

// virtualCall has one, two or many receivers, as its receiver's expression has.
func (g *generator) virtualCall(t typ, depth int) string {
	m, ok := g.affordable(g.virtuals, t)
	if g.mayDefine() && (!ok || g.Chance(25)) {
		m, ok = g.newVirtual(t), true
	}
	if !ok {
		return convert(g.exactly(tItem, depth)+".value()", tInt, t)
	}
	receiver := g.expr(tBase, depth+1)
	if v, ok := g.find(func(v variable) bool { return g.fits(v.typ, tItem) && g.usable(v) }); ok && g.Chance(55) {
		receiver = v.name
	} else if g.Chance(35) {
		receiver = g.exactly(tItem, depth+1)
	}
	return receiver + "." + g.invoke(m, g.arguments(m.params, depth)...)
}

// newVirtual adds a method to tItem, and gives it a body in tBase or by
// default, and in some subclasses.
func (g *generator) newVirtual(t typ) method {
	g.room--
	family := method{name: g.unique("act"), result: t, params: []variable{{name: "p", typ: tInt}}}
	declared := "int p"
	if g.Chance(50) {
		extra := variable{name: "q", typ: g.anyType()}
		family.params = append(family.params, extra)
		declared += code(", %s q", extra.typ)
	}
	byDefault := g.Chance(25)
	if byDefault {
		g.itemMethods = append(g.itemMethods, code("default %s %s(%s) { return value() + p; }\n", t, family.name, declared))
	} else {
		g.itemMethods = append(g.itemMethods, code("%s %s(%s);\n", t, family.name, declared))
	}
	family.cost = 2 * callCost
	for _, c := range g.classes {
		if c.parent == "" && !byDefault || c.parent != "" && g.Chance(70) {
			family.cost = max(family.cost, g.override(c, family))
		}
	}
	g.virtuals = append(g.virtuals, family)
	return family
}

// override gives c its own body for m, and returns that body's cost.
func (g *generator) override(c *class, m method) int {
	m.modifiers = "public"
	if g.uses(locks, 50) {
		m.modifiers += " synchronized"
	}
	inherited := m
	inherited.name = "super." + m.name
	text := g.compose(&m, []variable{{name: "this", typ: c.name, fixed: true}}, func() {
		if c.parent != "" && inherited.cost <= g.allowance() && g.Chance(25) {
			g.line("return %s + %s;", g.invoke(inherited, g.arguments(m.params, 0)...), g.expr(m.result, 1))
			return
		}
		g.calleeBody()
	})
	c.methods = append(c.methods, text)
	return m.cost
}

func (g *generator) lambdaCall(t typ, depth int) string {
	if g.allowance() < lambdaCost {
		return ""
	}
	g.spend(lambdaCost)
	return convert(invocation(g.exactly(tOp, depth+1)+".apply", g.operand(tInt, depth)), tInt, t)
}

// lambda returns a tOp.
func (g *generator) lambda() string {
	param := variable{name: g.name("x"), typ: tInt, fixed: true}
	value := g.lambdaBody([]variable{param}, func() string { return g.expr(tInt, g.Between(1, 2)) })
	return code("((%s) %s -> %s)", tOp, param.name, value)
}

// lambdaBody returns an expression that may capture the fixed variables in scope.
func (g *generator) lambdaBody(params []variable, build func() string) string {
	outer := g.body
	inner := &body{budget: lambdaCost - 1, trips: 1, names: outer.names, callDepth: outer.callDepth + 1}
	inner.vars = Keep(outer.vars, func(v variable) bool {
		return v.fixed && !v.counter && v.typ != tOp && !strings.ContainsAny(v.name, ".[")
	})
	inner.vars = append(inner.vars, params...)
	g.body = inner
	value := build()
	g.body, outer.names = outer, inner.names
	return bare(value)
}
