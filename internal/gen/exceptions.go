package gen

func exceptionShapes() []shape {
	return []shape{
		{exceptions, 8, (*generator).tryStatement},
		{exceptions, 2, (*generator).throwStatement},
		{exceptions, 5, (*generator).unwind},
		{exceptions, 5, (*generator).effectsBetweenTraps},
		{divisions, 2, (*generator).effectsBetweenTraps},
		{nulls, 3, (*generator).effectsBetweenTraps},
		{divisions, 2, (*generator).tryStatement},
		{nulls, 2, (*generator).tryStatement},
	}
}

// kindOf provides a method that tells exceptions apart by class alone: their
// messages and traces may differ once code is compiled.
func (g *generator) kindOf() string {
	return g.provide("kind", `static int kind(Throwable e) {
    return e instanceof NullPointerException ? 101
        : e instanceof IndexOutOfBoundsException ? 103
        : e instanceof ArithmeticException ? 107
        : e instanceof ClassCastException ? 109
        : e instanceof ArrayStoreException ? 113 : 127;
}`)
}

// guard writes a try block, within which operations dare to throw.
func (g *generator) guard(write func()) {
	outer := g.guarded
	g.guarded = true
	g.block("try", write)
	g.guarded = outer
}

func (g *generator) catchAs(class string) {
	e := g.name("e")
	g.block(code("catch (%s %s)", class, e), func() { g.gather(invocation(g.kindOf(), e)) })
}

// attempt writes code that may well throw, and counts what it throws.
func (g *generator) attempt(write func()) {
	g.guard(write)
	g.catchAs("RuntimeException")
}

func (g *generator) tryStatement() {
	g.guard(func() {
		g.fewStatements()
		if g.uses(exceptions, 50) {
			g.throwStatement()
			g.simpleStatement()
		}
	})
	if g.Chance(40) {
		class := Pick(g.Random, "ArithmeticException", "NullPointerException", "IllegalStateException",
			"ArrayIndexOutOfBoundsException | ClassCastException")
		g.block(code("catch (%s %s)", class, g.name("e")), g.fewStatements)
	}
	if g.uses(exceptions, 30) {
		e := g.name("e")
		g.block(code("catch (%s %s)", g.failure(), e), func() { g.gather(e + ".code") })
	}
	withFinally := g.Chance(25)
	if !withFinally || g.Chance(80) {
		g.catchAs("RuntimeException")
	}
	if withFinally {
		g.block("finally", Pick(g.Random, g.simpleStatement, g.simpleStatement, g.fewStatements))
	}
}

// failure provides the program's own exception, which carries a value.
func (g *generator) failure() string {
	return g.provide("Failure", `static class Failure extends RuntimeException {
    final int code;
    Failure(int code) { this.code = code; }
}`)
}

// throwStatement throws now and then, often from a callee's frame.
func (g *generator) throwStatement() {
	guarded := g.guarded
	g.perhapsOutlined(nil, func([]variable) {
		condition := g.seldom
		if guarded && g.Chance(50) {
			condition = g.condition
		}
		g.when(condition(), func() { g.line("throw %s;", g.throwable()) })
	})
}

func (g *generator) throwable() string {
	switch g.Below(4) {
	case 0:
		return "new IllegalStateException()"
	case 1:
		return invocation("new "+g.failure(), g.expr(tInt, 1))
	}
	return g.provideField("FAILURE", code("static final %s %%s = new %[1]s(17);", g.failure()))
}

// unwind throws through some frames, and through their locks and finally blocks.
func (g *generator) unwind() {
	g.attempt(func() {
		g.throwFrom(g.Between(1, 3))
		g.simpleStatement()
	})
}

func (g *generator) throwFrom(frames int) {
	if frames == 0 {
		Pick(g.Random, g.throwStatement, g.throwStatement, g.mayTrap)()
		return
	}
	g.outline(nil, func([]variable) {
		deeper := func() { g.throwFrom(frames - 1) }
		switch g.Below(4) {
		case 0:
			g.block("try", deeper)
			g.block("finally", g.simpleStatement)
		case 1:
			g.synchronize(g.some(tBase).name, deeper)
		default:
			deeper()
		}
		g.simpleStatement()
	})
}

// effectsBetweenTraps alternates stores with operations that may throw. Each
// store must happen exactly once, and only if nothing before it threw.
func (g *generator) effectsBetweenTraps() {
	counter := g.staticOf(g.wordType())
	if g.has(allocations) {
		counter = variable{name: g.some(tBase).name + ".x", typ: tInt}
	}
	g.attempt(func() {
		for range g.Between(1, 3) {
			g.effectOn(counter)
			g.mayTrap()
		}
		g.effectOn(counter)
	})
	g.observe(counter)
}

func (g *generator) effectOn(v variable) {
	if g.Chance(50) {
		g.line("%s++;", v.name)
	} else {
		g.assign(v.name, g.operand(v.typ, 0))
	}
}

// mayTrap writes an operation that throws on some inputs. Its result may go unused.
func (g *generator) mayTrap() {
	failing := Pick(g.Random, g.seldom, g.rare)()
	var value string
	switch g.Below(4) {
	case 0:
		array := g.some(g.elements[0].array())
		value = convert(code("%s[%s ? %s : %s]", array.name, failing, Pick(g.Random, "-1", array.name+".length"), g.index(array)), g.elements[0], tInt)
	case 1:
		value = code("(%s ? null : %s)%s", failing, g.exactly(tBase, 0), Pick(g.Random, ".x", ".value()", ".tag()"))
	default:
		divisor := Pick(g.Random, code("(%s ? 0 : %s)", failing, g.divisor(tInt)), g.atom(tInt), code("(%s & 3)", g.atom(tInt)), g.delayed(tInt, "0", "1"))
		value = code("%s %s %s", g.operand(tInt, 0), Pick(g.Random, "/", "%"), divisor)
	}
	if g.Chance(30) {
		g.line("int %s = %s;", g.name("unused"), bare(value))
	} else {
		g.gather(value)
	}
}
