package gen

const (
	// neverField is always false, which a compiler cannot know.
	neverField = "never"
	// deadBudget lets code that never runs have long and deep loops.
	deadBudget = 1 << 24
)

// neverRun writes code that is compiled but never run, so that it may do what
// no other code may: loop for ever, or fail whatever its inputs are.
func (g *generator) neverRun() {
	g.provideField(neverField, "static boolean %s;")
	budget, spent, guarded := g.budget, g.spent, g.guarded
	g.budget, g.spent, g.guarded = deadBudget, 0, true
	g.when(neverField, Pick(g.Random, g.endlessLoop, g.endlessLoop, g.longLoop, g.longLoop, g.certainFailure))
	g.budget, g.spent, g.guarded = budget, spent, guarded
}

// endlessLoop has a condition that only a compiler, and not javac, sees to be always true.
func (g *generator) endlessLoop() {
	g.statements(g.Below(2))
	condition := g.delayed(tBoolean, "true", g.atom(tBoolean))
	if g.Chance(70) {
		condition = g.declare(variable{typ: tBoolean, fixed: true}, Pick(g.Random, "true", condition)).name
	}
	g.repeat("while ("+condition+")", 1, nil, func() { g.statements(Pick(g.Random, 0, 1, 1, 2)) })
}

func (g *generator) longLoop() {
	i := variable{name: g.name("i"), typ: g.wordType()}
	stride, test := Pick(g.Random, 1, 1, 2, 3, g.number(tInt)|1), Pick(g.Random, "<", "<=", "!=")
	if g.Chance(35) {
		stride = -stride
	}
	if stride < 0 {
		test = Pick(g.Random, ">", ">=")
	}
	g.repeat(forHeader(i, g.operand(i.typ, 0), test, g.operand(i.typ, 1), stride), 1, []variable{i}, func() {
		if g.Chance(50) {
			g.rangeCheck(g.some(g.elements[0].array()), i, g.some(tInt))
		}
		g.fewStatements()
	})
}

// certainFailure uses the result of an operation that throws, as a compiler may find out late.
func (g *generator) certainFailure() {
	t := g.elements[0]
	bad := g.delayed(tInt, Pick(g.Random, "-1", "0", "Integer.MAX_VALUE", "Integer.MIN_VALUE", "100"), g.atom(tInt))
	switch g.Below(3) {
	case 0:
		g.observeAll(g.declare(variable{typ: t.array()}, code("new %s[%s]", t, bad)))
	case 1:
		g.observeAll(variable{name: code("%s[%s]", g.allocate(t.array()).name, bad), typ: t})
	default:
		g.observeAll(g.declare(variable{typ: tInt}, code("%s / %s", g.atom(tInt), bad)))
	}
}
