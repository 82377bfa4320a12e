package gen

import (
	"slices"
	"strings"
)

const callCost = 2

// method is what a caller needs to know of a method.
type method struct {
	name   string
	result typ
	params []variable
	// modifiers defaults to static.
	modifiers string
	// cost bounds the work of one call, whatever its arguments.
	cost int
}

// definition is a static method with its place among the members.
type definition struct {
	method
	member int
}

func callShapes() []shape {
	return []shape{
		{always, 3, (*generator).callStatement},
		{recursion, 3, (*generator).recurse},
		{callChains, 3, (*generator).callChain},
		{callChains, 2, (*generator).sizedCall},
	}
}

func callForms() []form {
	return []form{
		{always, 3, typ.isPrimitive, notPlain, (*generator).call},
		{statics, 2, typ.isPrimitive, notPlain, func(g *generator, t typ, depth int) string { return g.passedThrough(t, g.expr(t, depth)) }},
	}
}

// compose returns a method's text, with write as its body. It may be called
// while another method is half written, and takes its budget from there.
func (g *generator) compose(m *method, implicit []variable, write func()) string {
	caller := g.body
	budget := caller.allowance()
	if caller.acc.name != "" || caller.callDepth > 0 {
		budget = budget * 2 / 3
	}
	g.body = &body{
		budget: budget, trips: 1, result: m.result, vars: slices.Clone(implicit),
		callDepth: caller.callDepth + 1, guarded: caller.guarded,
	}
	m.params = slices.Clone(m.params)
	declared := make([]string, len(m.params))
	for i := range m.params {
		p := &m.params[i]
		if p.name == "" {
			p.name = g.name(p.typ.stem())
			p.fixed = p.fixed || g.Chance(50)
		}
		declared[i] = string(p.typ) + " " + p.name
	}
	g.vars = append(g.vars, m.params...)
	header := strings.Fields(code("%s %s %s", m.modifiers, m.result, m.name))
	g.block(invocation(strings.Join(header, " "), declared...), write)
	m.cost = g.spent + callCost
	text := string(g.text)
	g.body = caller
	return text
}

// define adds a static method to Main.
func (g *generator) define(m method, write func()) method {
	if m.modifiers == "" {
		m.modifiers = "static"
	}
	text := g.compose(&m, nil, write)
	g.defined = append(g.defined, definition{m, len(g.members)})
	g.members = append(g.members, indent(text))
	return m
}

// invoke pays for a call of m and returns it.
func (g *generator) invoke(m method, args ...string) string {
	g.spend(m.cost)
	return invocation(m.name, args...)
}

// mayDefine reports whether there is room for another method below this one.
func (g *generator) mayDefine() bool {
	return !g.plain && g.room > 0 && g.callDepth < maxCallDepth && g.allowance() >= 10
}

// call returns a call of a new method, or of one that has other callers and so another profile.
func (g *generator) call(t typ, depth int) string {
	if m, ok := g.affordable(g.methods, t); ok && (!g.mayDefine() || g.Chance(scaled(g.style.Sharing, 20, 70))) {
		return g.invoke(m, g.arguments(m.params, depth)...)
	}
	if !g.mayDefine() {
		return ""
	}
	m, args := g.newCallee(t, depth)
	return g.invoke(m, args...)
}

// affordable picks one of the methods that return a t and fit the budget.
func (g *generator) affordable(methods []method, t typ) (method, bool) {
	suited := Keep(methods, func(m method) bool { return g.fits(m.result, t) && m.cost <= g.allowance() })
	if len(suited) == 0 {
		return method{}, false
	}
	return Pick(g.Random, suited...), true
}

func (g *generator) arguments(params []variable, depth int) []string {
	args := make([]string, len(params))
	for i, p := range params {
		switch {
		case p.nullable:
			args[i] = g.nullable(p.typ, depth)
		case p.typ.isRef():
			args[i] = g.expr(p.typ, depth)
		default:
			args[i] = g.operand(p.typ, depth)
		}
	}
	return args
}

// newCallee makes a method that works on some of the caller's variables, and on
// constants and new objects that only inlining lets it see as such.
func (g *generator) newCallee(t typ, depth int) (method, []string) {
	g.room--
	params, args := g.passedVariables(g.Between(1, 3))
	for range g.Below(3) {
		p := variable{typ: g.anyType()}
		p.nullable = p.typ.isRef() && g.uses(nulls, 50)
		params = append(params, p)
		args = append(args, g.arguments([]variable{p}, min(depth, 1))...)
	}
	m := method{name: g.unique("m"), result: t, params: params}
	if g.uses(locks, 10) {
		m.modifiers = "static synchronized"
	}
	m = g.define(m, g.calleeBody)
	g.methods = append(g.methods, m)
	return m, args
}

// passedVariables returns up to count different variables, as parameters and as arguments.
func (g *generator) passedVariables(count int) (params []variable, args []string) {
	for range count {
		if v, ok := g.find(func(v variable) bool { return !slices.Contains(args, v.name) }); ok {
			params = append(params, variable{typ: v.typ, nullable: v.nullable})
			args = append(args, v.name)
		}
	}
	return params, args
}

// calleeBody is most often small enough for any inliner.
func (g *generator) calleeBody() {
	if g.result != tVoid && g.Chance(40) {
		g.line("return %s;", bare(g.expr(g.result, g.Between(1, 2))))
		return
	}
	g.accumulate(g.fewStatements)
}

func (g *generator) callStatement() {
	t := Pick(g.Random, tVoid, tInt, g.acc.typ, g.acc.typ)
	switch text := g.call(t, 1); {
	case text == "":
		g.simpleStatement()
	case t == tVoid:
		g.line("%s;", text)
	default:
		g.gather(text)
	}
}

// outlines reports whether the next piece of a shape should move into a callee.
func (g *generator) outlines() bool {
	return !g.plain && g.callDepth <= maxCallDepth && g.Chance(scaled(g.style.Outlining, 10, 55))
}

// perhapsOutlined writes a piece of a shape here or in a callee. The piece
// sees its subjects under the names that they have where it stands.
func (g *generator) perhapsOutlined(subjects []variable, write func(subjects []variable)) {
	if g.outlines() {
		g.outline(subjects, write)
	} else {
		write(subjects)
	}
}

func (g *generator) outline(subjects []variable, write func(subjects []variable)) {
	params, args := g.passedVariables(1)
	for _, v := range subjects {
		args = append(args, v.name)
		v.name, v.fixed = "", true
		params = append(params, v)
	}
	m := g.define(method{name: g.unique("m"), result: tVoid, params: params}, func() {
		g.focus = slices.Clone(g.vars[len(g.vars)-len(subjects):])
		g.accumulate(func() { write(g.focus) })
	})
	g.line("%s;", g.invoke(m, args...))
}

// recurse writes a method that calls itself a few levels deep, whatever its arguments.
func (g *generator) recurse() {
	levels, fan := Pick(g.Random, 1, 3, 3, 7), 1
	calls := levels + 1
	if levels <= 3 && g.Chance(30) {
		fan, calls = 2, 2<<levels
	}
	if g.allowance() < 12*calls || !g.mayDefine() {
		g.simpleStatement()
		return
	}
	params, args := g.passedVariables(2)
	m := method{name: g.unique("recurse"), result: g.acc.typ, params: slices.Insert(params, 0, variable{name: "depth", typ: tInt, fixed: true})}
	m = g.define(m, func() {
		g.trips = calls
		g.when(code("depth <= 0 || depth > %d", levels), func() { g.line("return %s;", bare(g.expr(g.result, 1))) })
		g.accumulate(func() {
			for range fan {
				g.statements(g.Below(2))
				g.gather(invocation(m.name, slices.Insert(g.arguments(params, 1), 0, "depth - 1")...))
			}
			g.statements(g.Below(2))
		})
	})
	g.methods = append(g.methods, m)
	depth := Pick(g.Random, code("%d", g.Between(1, levels)), code("%s & %d", g.atom(tInt), levels))
	g.gather(g.invoke(m, slices.Insert(args, 0, depth)...))
}

// callChain reaches a method through forwarders, about as many as inliners allow.
func (g *generator) callChain() {
	links := Pick(g.Random, 2, 3, 5, 8, 10, 14, 16)
	if !g.mayDefine() || g.allowance() < 6*links {
		g.simpleStatement()
		return
	}
	m, args := g.newCallee(g.acc.typ, 1)
	for range links {
		next := m
		m = g.define(method{name: g.unique("link"), result: next.result, params: next.params}, func() {
			var names []string
			for _, p := range next.params {
				names = append(names, p.name)
			}
			g.line("return %s%s;", g.invoke(next, names...), Pick(g.Random, "", "", " + 1", " * 3"))
		})
	}
	g.methods = append(g.methods, m)
	g.gather(g.invoke(m, args...))
}

// sizedCall calls a method that is padded to about one of the inliners' size limits.
func (g *generator) sizedCall() {
	const bytesPerStep = 8
	steps := Pick(g.Random, 35, 35, 70, 100, 325)/bytesPerStep + g.Between(-3, 1)
	if !g.mayDefine() || g.allowance() < 2*steps {
		g.simpleStatement()
		return
	}
	params, args := g.passedVariables(2)
	m := g.define(method{name: g.unique("padded"), result: tInt, params: params}, func() {
		g.accumulate(func() {
			g.statement()
			for range steps {
				g.line("acc = acc * %d + %d;", 2*g.Between(3, 60)+1, g.Between(6, 127))
			}
		})
	})
	g.methods = append(g.methods, m)
	g.gather(g.invoke(m, args...))
}

// passedThrough returns a value by way of a callee that does something else first.
func (g *generator) passedThrough(t typ, value string) string {
	if g.plain || g.callDepth >= maxCallDepth {
		return value
	}
	m := g.define(method{name: g.unique("m"), result: t, params: []variable{{name: "p", typ: t, fixed: true, nullable: t.isRef()}}}, func() {
		g.acc = g.sink()
		Pick(g.Random, func() { g.effectOn(g.acc) }, g.simpleStatement, g.deoptPoint)()
		g.line("return p;")
	})
	return g.invoke(m, value)
}

// sharedCall calls one method from several places with different kinds of argument,
// so that each caller inlines it with a profile that the others made.
func (g *generator) sharedCall() {
	if len(g.shared) == 0 || g.Chance(30) {
		param := variable{name: "p", typ: Pick(g.Random, tObject, tObject, g.referenceType()), fixed: true, nullable: true}
		g.shared = append(g.shared, g.define(method{name: g.unique("m"), result: tInt, params: []variable{param}}, func() {
			g.accumulate(func() {
				if g.focus = []variable{param}; param.typ == tObject {
					g.narrow(param)
				} else {
					g.observeAll(param)
				}
			})
		}))
	}
	for range g.Between(1, 3) {
		if m, ok := g.affordable(g.shared, tInt); ok && m.params[0].typ == tObject {
			g.gather(g.invoke(m, Pick(g.Random, g.anyObject(0), g.expr(tBase, 1))))
		} else if ok {
			g.gather(g.invoke(m, g.nullable(m.params[0].typ, 1)))
		}
	}
}
