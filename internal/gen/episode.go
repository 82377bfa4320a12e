package gen

// episode puts some events between the making of its subjects and their use:
// stores to them, paths that deoptimize, calls and any other statement. An
// optimization that links the two ends has to get past whatever stands between.
func (g *generator) episode(subjects []variable, use func()) {
	outer := g.focus
	g.focus = subjects
	events := func() {
		for range Pick(g.Random, 0, 1, 1, 2, 2, 3) {
			Pick(g.Random, g.store, g.store, g.touch, g.touch, g.deoptPoint, g.garbage, g.statement, g.statement)()
		}
	}
	if !g.cramped() && g.Chance(12) {
		g.countedLoop(events)
	} else {
		events()
	}
	if g.Chance(45) {
		g.deoptPoint()
	}
	use()
	g.focus = outer
}

// touch assigns a variable in focus, perhaps on one path only.
func (g *generator) touch() {
	v, ok := g.find(func(v variable) bool { return !v.fixed })
	switch {
	case !ok:
		g.store()
	case g.Chance(50):
		g.when(g.condition(), func() { g.change(v) })
	default:
		g.change(v)
	}
}

// deoptPoint writes a place at which compiled code may have to hand its state to the interpreter.
func (g *generator) deoptPoint() {
	switch g.Below(6) {
	case 0:
		g.pause()
	case 1:
		g.outline(nil, func([]variable) { g.when(g.rare(), Pick(g.Random, g.simpleStatement, func() { g.effectOn(g.acc) })) })
	case 2:
		g.when(g.rare(), g.escape)
	default:
		g.when(g.rare(), func() { g.line("%s++;", g.acc.name) })
	}
}

// garbage allocates something that nothing reads. It leaves the memory graph
// of the subjects with barriers and initializations to get past.
func (g *generator) garbage() {
	value := Pick(g.Random, g.fresh(tBase, 0), code("new %s[%s]", g.elements[0], Pick(g.Random, "0", "1", "3", "70", g.atom(tInt)+" & 3")))
	g.spend(minLength)
	if g.Chance(50) {
		g.line("Object %s = %s;", g.name("unused"), value)
	} else {
		g.line("%s;", invocation(g.provide("ignore", "static void ignore(Object o) { }"), value))
	}
}
