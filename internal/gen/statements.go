package gen

import "slices"

// sinkField gathers what void methods compute.
const sinkField = "sink"

func basicShapes() []shape {
	return []shape{
		{always, 3, (*generator).compute},
		{always, 2, (*generator).declareLocal},
		{always, 2, (*generator).update},
		{always, 2, (*generator).branch},
		{always, 1, (*generator).leaveEarly},
		{idioms, 10, (*generator).compute},
		{intrinsics, 6, (*generator).compute},
		{intrinsics, 2, func(g *generator) { g.attempt(g.compute) }},
		{floats, 2, (*generator).compute},
		{floats, 1, (*generator).computeOnPaths},
		{intrinsics, 2, (*generator).computeOnPaths},
		{divisions, 3, (*generator).compute},
		{statics, 8, (*generator).updateStatic},
		{volatiles, 3, (*generator).updateStatic},
		{coldPaths, 4, (*generator).coldPath},
		{coldPaths, 1, (*generator).pause},
	}
}

func (g *generator) statement() { g.apart(12, g.anyStatement) }

func (g *generator) anyStatement() {
	if g.cramped() {
		g.simpleStatement()
		return
	}
	g.room--
	// A test's own statements are mostly about its program's features, so that no small test is wasted.
	if g.callDepth == 1 && g.nesting == 1 && g.featured.total() > 0 && g.Chance(80) {
		g.featured.draw(g.Random).write(g)
		return
	}
	g.shapes.draw(g.Random).write(g)
}

func (g *generator) simpleStatement() {
	Pick(g.Random, g.update, g.update, g.store, func() { g.gather(g.expr(g.acc.typ, 1)) })()
}

// statements writes count statements, and then observes what they declared.
func (g *generator) statements(count int) {
	known := len(g.vars)
	for range count {
		g.statement()
	}
	for _, v := range slices.Clone(g.vars[known:]) {
		if g.Chance(80) {
			g.observe(v)
		}
	}
}

// fewStatements fills a nested block.
func (g *generator) fewStatements() { g.statements(Pick(g.Random, 1, 1, 1, 2, 2, 3)) }

// accumulate writes a method's statements between the start and the return of its accumulator.
func (g *generator) accumulate(write func()) {
	if g.result != tInt && g.result != tLong {
		g.acc = g.sink()
		write()
		if g.result != tVoid && g.result != "" {
			g.line("return %s;", bare(g.expr(g.result, 2)))
		}
		return
	}
	g.acc = variable{name: "acc", typ: g.result}
	g.line("%s acc = %d;", g.result, g.Below(3))
	write()
	g.line("return acc;")
}

func (g *generator) sink() variable {
	v := variable{name: sinkField, typ: tLong}
	if g.first(sinkField) {
		g.fields = append(g.fields, "static long "+sinkField+";")
		g.statics = append(g.statics, static{variable: v})
	}
	return v
}

// gather folds an integer into the accumulator, in a way that loses none of it.
func (g *generator) gather(value string) {
	g.line("%s %s %s;", g.acc.name, Pick(g.Random, "+=", "+=", "+=", "^=", "-="), bare(value))
}

// gatherAs folds a primitive of any type into the accumulator.
func (g *generator) gatherAs(t typ, value string) {
	switch {
	case t == tBoolean:
		g.gather(code("(%s ? %d : %d)", value, g.Between(1, 99), g.Below(2)))
	case t.bits() > g.acc.typ.bits():
		g.gather(invocation(string(t.box())+".hashCode", value))
	default:
		g.gather(bitsOf(t, value))
	}
}

// bitsOf returns an integer that tells all values of a primitive apart, but for those of NaN.
func bitsOf(t typ, value string) string {
	switch t {
	case tBoolean:
		return code("(%s ? 1 : 0)", value)
	case tFloat:
		return invocation("Float.floatToIntBits", value)
	case tDouble:
		return invocation("Double.doubleToLongBits", value)
	}
	return value
}

// observe makes the result depend on a variable, without letting an object escape.
func (g *generator) observe(v variable) {
	if v.typ.isRef() {
		g.spend(minLength)
		g.gather(g.summary(v))
		return
	}
	g.gatherAs(v.typ, v.name)
}

func (g *generator) compute() {
	t := g.numberType()
	g.gatherAs(t, g.expr(t, g.Between(1, 3)))
}

// computeOnPaths has one value on several paths, which a compiler may share, hoist or sink by what it costs.
func (g *generator) computeOnPaths() {
	t := g.numberType()
	g.plain = true // A value with no call and no effect costs little, however often it stands.
	value := g.expr(t, 2)
	g.plain = false
	if g.Chance(40) {
		t, value = tDouble, invocation("Math.sqrt", g.atom(t))
	}
	use := func() { g.gatherAs(t, value) }
	g.when(g.condition(), func() { g.perhaps(30, g.countedLoop, use) })
	if g.Chance(60) {
		g.block("else", use)
	}
	g.perhaps(50, func(write func()) { g.when(g.condition(), write) }, use)
}

func (g *generator) declareLocal() {
	v := variable{typ: g.anyType(), fixed: g.Chance(30)}
	if v.typ.isRef() && g.uses(nulls, 50) {
		v.nullable = true
		g.declare(v, g.nullable(v.typ, 2))
		return
	}
	g.declare(v, g.expr(v.typ, 2))
}

// update assigns a local variable.
func (g *generator) update() {
	if v, ok := g.find(func(v variable) bool { return !v.fixed }); ok {
		g.change(v)
	} else {
		g.gather(g.expr(g.acc.typ, 1))
	}
}

func (g *generator) updateStatic() {
	if t := g.anyType(); t.isRef() && t != tOp {
		g.change(g.assignableStatic(t))
		return
	}
	v := g.staticOf(g.numberType())
	g.episode([]variable{v}, func() { g.gatherAs(v.typ, v.name) })
}

func (g *generator) assignableStatic(t typ) variable {
	if v := g.staticOf(t); !v.fixed {
		return v
	}
	return g.staticOf(tInt)
}

// change writes an assignment to a variable, a field or an element.
func (g *generator) change(v variable) {
	g.lastAtom = v.name
	switch {
	case v.nullable:
		g.assign(v.name, g.nullable(v.typ, 1))
	case !v.typ.isNumeric() || g.Chance(50):
		g.assign(v.name, g.operandOrReference(v.typ))
	case g.Chance(20):
		g.line("%s%s;", v.name, Pick(g.Random, "++", "--"))
	case v.typ.isReal():
		g.line("%s %s %s;", v.name, Pick(g.Random, "+=", "-=", "*="), bare(g.operand(v.typ, 1)))
	default:
		op := Pick(g.Random, "+=", "+=", "+=", "-=", "*=", "^=", "|=", "&=", "<<=", ">>=", ">>>=")
		g.line("%s %s %s;", v.name, op, bare(g.operand(v.typ.promoted(), 1)))
	}
}

func (g *generator) operandOrReference(t typ) string {
	if !t.isRef() && g.Chance(20) {
		return g.constant(t)
	}
	return g.expr(t, g.Between(1, 2))
}

func (g *generator) branch() {
	condition := g.condition()
	g.when(condition, g.fewStatements)
	switch g.Below(5) {
	case 0, 1:
		g.block("else", g.fewStatements)
	case 2:
		// The same test again invites a compiler to merge or split the two.
		g.simpleStatement()
		g.when(condition, g.fewStatements)
	}
}

func (g *generator) coldPath() {
	g.when(g.rare(), Pick(g.Random, g.simpleStatement, g.callStatement, g.callStatement, g.escape, g.fewStatements))
}

// rareCall is taken too seldom to count as hot, and yet both before and after compilation.
func (g *generator) rareCall() {
	g.when(g.sometimes(), Pick(g.Random, g.callStatement, func() { g.outline(nil, func([]variable) { g.fewStatements() }) }))
}

// leaveEarly writes a break, a continue or a return that is seldom taken.
func (g *generator) leaveEarly() {
	condition := g.seldom()
	switch {
	case g.loop != nil && g.Chance(80):
		g.when(condition, g.jump)
	case g.result == tVoid:
		g.when(condition, func() { g.line("return;") })
	case g.result == g.acc.typ:
		g.when(condition, func() { g.line("return %s + %s;", g.acc.name, g.leaf(g.result)) })
	case g.result != "":
		g.when(condition, func() { g.line("return %s;", bare(g.expr(g.result, 1))) })
	default:
		g.when(condition, g.simpleStatement)
	}
}

// seldom returns a condition that is false most of the time.
func (g *generator) seldom() string {
	switch t := g.wordType(); g.Below(5) {
	case 0:
		return g.rare()
	case 1:
		return code("(%s == %s)", g.expr(t, 1), g.constant(t))
	case 2:
		return code("((%s & 7) == %d)", g.atom(t), g.Below(8))
	case 3:
		return g.sometimes()
	}
	return code("(%s && %s)", g.condition(), g.atom(tBoolean))
}
