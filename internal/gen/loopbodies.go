package gen

// inductionLoop does so little that a compiler may replace it by a formula, or sink its stores.
func (g *generator) inductionLoop() {
	t := g.numberType()
	v := g.declare(variable{typ: t}, g.operand(t, 0))
	Pick(g.Random, g.countedLoop, g.countedLoop, g.whileLoop, g.edgeLoop)(func() {
		if g.Chance(70) {
			g.line("%s %s %s;", v.name, Pick(g.Random, "+=", "-="), bare(g.operand(t, 0)))
		} else {
			g.assign(v.name, g.expr(t, 1))
		}
		if g.Chance(40) {
			g.assign(g.staticOf(t).name, Pick(g.Random, v.name, g.leaf(t)))
		}
	})
	g.observe(v)
}

// arrayLoop gives any statements the elements around its counter to work on.
func (g *generator) arrayLoop() {
	array := g.longArray(Pick(g.Random, g.elements...))
	g.countedLoop(func() {
		i := g.vars[len(g.vars)-1]
		index := i.name
		if i.limit == 0 || i.limit+2 > array.length {
			index = code("(%s & 15)", convert(i.name, i.typ, tInt))
		}
		for range g.Between(1, 3) {
			element := code("%s[%s]", array.name, bare(offsetBy(index, Pick(g.Random, 0, 0, 1, 2))))
			g.focus = append(g.focus, variable{name: element, typ: array.typ.element()})
		}
		g.touch()
		g.loopBody()
	})
}

// rotatingLoop passes values round some variables, whose merges then depend on each other.
func (g *generator) rotatingLoop() {
	t := g.anyType()
	ring := make([]variable, g.Between(2, 3))
	for i := range ring {
		ring[i] = g.declare(variable{typ: t}, g.expr(t, 1))
	}
	g.countedLoop(func() {
		first := g.declare(variable{typ: t, fixed: true}, ring[0].name)
		for i, next := range ring[1:] {
			g.assign(ring[i].name, next.name)
		}
		g.assign(ring[len(ring)-1].name, first.name)
		g.statements(g.Below(2))
	})
	g.observeAll(ring...)
}

// reloadingLoop reads a field that looks invariant, but that the loop may write: on some path, in a callee or by an alias.
func (g *generator) reloadingLoop() {
	t := g.wordType()
	static := g.staticOf(t)
	var holders []variable
	if g.Chance(50) {
		holders = []variable{g.some(tBase), g.some(tBase)}
	}
	place := func(among []variable) variable {
		if len(among) == 0 {
			return static
		}
		return variable{name: Pick(g.Random, among...).name + ".x", typ: tInt}
	}
	write := func() { g.perhapsOutlined(holders, func(among []variable) { g.change(place(among)) }) }
	steps := []func(){
		func() { g.observe(place(holders)) },
		Pick(g.Random, write, func() { g.when(g.condition(), write) }),
		Pick(g.Random, g.leaveEarly, g.simpleStatement, g.deoptPoint),
	}
	shuffle(g.Random, steps)
	g.countedLoop(func() {
		for _, step := range steps {
			step()
		}
	})
	g.observe(place(holders))
}
