package gen

func exceptionShapes() []shape {
	return []shape{
		{exceptions, 8, (*generator).tryStatement},
		{exceptions, 2, (*generator).throwStatement},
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
	if g.first("FAILURE") {
		g.fields = append(g.fields, code("static final %s FAILURE = new %[1]s(17);", g.failure()))
	}
	return "FAILURE"
}
