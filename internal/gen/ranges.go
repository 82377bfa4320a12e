package gen

func rangeShapes() []shape {
	return []shape{
		{ranges, 8, (*generator).probedRange},
		{ranges, 3, (*generator).rangeBranch},
		{comparisons, 30, (*generator).comparisonLadder},
	}
}

func rangeForms() []form {
	return []form{
		{ranges, 6, typ.isWord, anywhere, (*generator).narrowed},
		{ranges, 5, typ.isBoolean, anywhere, (*generator).rangeTest},
		{comparisons, 8, typ.isBoolean, anywhere, (*generator).rangeTest},
	}
}

// bounds returns two constants in order, which may be close together or far apart.
func (g *generator) bounds(t typ) (low, high string) {
	a, b := g.number(t), g.number(t)
	if near := a + int64(g.Between(0, 9)); g.Chance(35) && near >= a && (t == tLong || near == int64(int32(near))) {
		b = near
	}
	return literal(t, min(a, b)), literal(t, max(a, b))
}

// narrowed returns a value of which the compiler knows the range or some bits.
func (g *generator) narrowed(t typ, depth int) string {
	x := g.expr(t, depth)
	low, high := g.bounds(t)
	switch g.Below(8) {
	case 0, 1:
		return code("Math.min(Math.max(%s, %s), %s)", bare(x), bare(low), bare(high))
	case 2:
		return code("((%s & %s) %s %s)", x, g.constant(t), Pick(g.Random, "+", "-", "|"), g.constant(t))
	case 3:
		return code("((%s %s %s) + %s)", x, Pick(g.Random, ">>", ">>>"), g.shiftCount(t), g.constant(t))
	case 4:
		return code("(%s %% %s)", x, g.divisor(t))
	case 5:
		return cast(t, cast(Pick(g.Random, tByte, tShort, tChar, tInt), x))
	}
	return code("(%s ? %s : %s)", g.atom(tBoolean), low, high)
}

// rangeTest is a pair of comparisons that a compiler may fold into one unsigned comparison.
func (g *generator) rangeTest(t typ, depth int) string {
	of := g.wordType()
	x := g.atom(of)
	if g.Chance(30) {
		x = code("(%s %s %s)", x, Pick(g.Random, "+", "-"), g.constant(of))
	}
	low, high := g.bounds(of)
	switch g.Below(8) {
	case 0:
		low, high = high, low
	case 1:
		high = g.narrowed(of, 0)
	case 2:
		low = g.narrowed(of, 0)
	case 3:
		return code("(%s.compareUnsigned(%s, %s) %s 0)", of.box(), bare(g.narrowed(of, depth)), bare(g.operand(of, depth)), g.relation())
	case 4:
		return code("(%s + %s.MIN_VALUE %s %s + %[2]s.MIN_VALUE)", x, of.box(), g.relation(), g.operand(of, depth))
	}
	tests := []string{code("%s %s %s", x, Pick(g.Random, ">", ">=", ">=", "!="), low), code("%s %s %s", x, Pick(g.Random, "<", "<="), high)}
	joint := "&&"
	if g.Chance(50) {
		tests = []string{code("%s %s %s", x, Pick(g.Random, "<", "<=", "<", "=="), low), code("%s %s %s", x, Pick(g.Random, ">", ">="), high)}
		joint = "||"
	}
	shuffle(g.Random, tests)
	return code("(%s %s %s)", tests[0], joint, tests[1])
}

// probedRange computes with narrowed values and compares the result with
// constants. A wrong range for the result folds one of the comparisons wrongly.
func (g *generator) probedRange() {
	t := g.wordType()
	outer := g.focus
	g.focus = nil
	for range g.Between(1, 2) {
		g.focus = append(g.focus, g.declare(variable{typ: t, fixed: true}, g.narrowed(t, 0)))
	}
	result := g.declare(variable{typ: t, fixed: true}, g.expr(t, g.Between(1, 2)))
	g.focus = outer
	for range g.Between(2, 5) {
		if g.Chance(20) {
			g.gatherAs(t, code("(%s %s %s)", result.name, Pick(g.Random, "&", ">>", ">>>"), g.constant(tInt)))
		} else {
			g.gatherAs(tBoolean, code("%s %s %s", result.name, g.relation(), Pick(g.Random, "0", g.constant(t), g.constant(t))))
		}
	}
}

// rangeBranch guards code by a range, or leaves when a value is outside one.
func (g *generator) rangeBranch() {
	g.when(g.rangeTest(tBoolean, 1), Pick(g.Random, g.simpleStatement, g.simpleStatement, g.rangeBranchOrCompute, g.fewStatements))
}

func (g *generator) rangeBranchOrCompute() {
	if g.cramped() {
		g.compute()
	} else {
		g.rangeBranch()
	}
}
