package gen

// comparisonLadder tests one value against a few bounds, several times in a
// row, signed and unsigned. Compilers fold, reorder and prune such tests by
// what the earlier ones imply.
func (g *generator) comparisonLadder() {
	t := Pick(g.Random, tInt, tInt, tInt, g.wordType(), g.numberType().promoted())
	x := g.atom(t)
	bounds := []string{g.bound(t)}
	if g.Chance(60) {
		bounds = append(bounds, g.bound(t))
	}
	tests := make([]string, Pick(g.Random, 2, 2, 2, 3, 4))
	for i := range tests {
		tests[i] = g.compare(t, x, bounds[i%len(bounds)])
	}
	if len(tests) > 2 && g.Chance(40) {
		tests[1] = Pick(g.Random, g.seldom(), code("(!%s)", g.seldom()))
	}
	switch g.Below(4) {
	case 0:
		g.exitsInTurn(tests)
	case 1:
		g.nestedTests(tests)
	default:
		joined := tests[0]
		for _, test := range tests[1:] {
			joined = code("(%s %s %s)", joined, Pick(g.Random, "&&", "||"), test)
		}
		g.when(joined, func() { g.gather(Pick(g.Random, g.divisor(tInt), g.expr(g.acc.typ, 1))) })
	}
}

// bound returns a constant, or a variable whose range the compiler may know.
func (g *generator) bound(t typ) string {
	switch roll := g.Below(10); {
	case roll < 3:
		return g.constant(t)
	case roll < 5 || t.isReal():
		return g.atom(t)
	case roll == 5:
		return convert(g.some(g.elements[0].array()).name+".length", tInt, t)
	}
	return g.declare(variable{typ: t, fixed: true}, g.narrowed(t, 0)).name
}

// compare relates two values, either way round and perhaps as unsigned.
func (g *generator) compare(t typ, x, y string) string {
	if g.Chance(12) {
		x = code("(%s + %s)", x, g.constant(t))
	}
	if g.Chance(30) {
		x, y = y, x
	}
	switch roll := g.Below(10); {
	case roll < 2 && t.isIntegral():
		return code("(%s %s 0)", invocation(string(t.box())+".compareUnsigned", x, y), g.relation())
	case roll == 2 && t.isIntegral():
		return code("(%s + %s.MIN_VALUE %s %s + %[2]s.MIN_VALUE)", x, t.box(), g.relation(), y)
	case roll == 3 && g.Chance(40):
		return code("(%s %s 0)", invocation(string(t.box())+".compare", x, y), g.relation())
	}
	return code("(%s %s %s)", x, g.relation(), y)
}

// exitsInTurn leaves a block at the first test that holds. Where warm-up took
// no exit, each becomes a trap that has to resume at the right test.
func (g *generator) exitsInTurn(tests []string) {
	label := g.name("ladder")
	g.block(label+":", func() {
		for _, test := range tests {
			g.when(test, func() {
				g.gather(g.divisor(tInt))
				g.line("break %s;", label)
			})
			if g.Chance(25) {
				g.simpleStatement()
			}
		}
		g.simpleStatement()
	})
}

func (g *generator) nestedTests(tests []string) {
	if len(tests) == 0 {
		g.compute()
		return
	}
	g.when(tests[0], func() {
		if g.Chance(25) {
			g.simpleStatement()
		}
		g.nestedTests(tests[1:])
	})
	if g.Chance(50) {
		g.block("else", func() { g.gather(g.divisor(tInt)) })
	}
}
