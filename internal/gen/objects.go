package gen

import "slices"

func objectShapes() []shape {
	return []shape{
		{allocations, 6, (*generator).localObjects},
		{allocations, 4, (*generator).heldObject},
		{allocations, 5, (*generator).followedSlot},
		{arrays, 5, (*generator).followedSlot},
		{allocations, 1, (*generator).store},
		{allocations, 1, (*generator).escape},
		{allocations, 2, (*generator).carriedObject},
		{merges, 8, (*generator).mergedObjects},
		{merges, 2, (*generator).carriedObject},
		{arrays, 3, (*generator).localObjects},
		{arrays, 3, (*generator).store},
		{nulls, 3, (*generator).declareLocal},
		{boxing, 4, (*generator).carriedBox},
		{boxing, 2, (*generator).localObjects},
		{hierarchy, 8, (*generator).virtualStatement},
		{lambdas, 3, (*generator).compute},
	}
}

// allocate declares a variable that holds a new object.
func (g *generator) allocate(t typ) variable {
	v := variable{typ: t, fixed: g.Chance(70)}
	if !t.isArray() {
		return g.declare(v, g.fresh(t, 1))
	}
	text, length := g.newArray(t, 1)
	if v.fixed {
		v.length = length
	}
	return g.declare(v, text)
}

// observeAll is the usual end of an episode.
func (g *generator) observeAll(subjects ...variable) {
	g.episode(subjects, func() {
		for _, v := range subjects {
			if g.Chance(85) {
				g.observe(v)
			}
		}
	})
}

func (g *generator) localObjects() {
	subjects := []variable{g.allocate(g.referenceType())}
	if g.Chance(40) {
		subjects = append(subjects, g.allocate(g.referenceType()))
	}
	g.observeAll(subjects...)
}

// followedSlot writes one field or element of a new object, in a loop or on
// one path and among other events, and reads it afterwards.
func (g *generator) followedSlot() {
	t := g.referenceType()
	if !isHolder(variable{typ: t}) {
		t = g.arrayType()
	}
	holder := g.allocate(t)
	slot := g.anySlot(holder)
	steps := []func(){func() { g.change(slot) }, Pick(g.Random, g.garbage, g.garbage, g.deoptPoint, g.store, g.callStatement)}
	shuffle(g.Random, steps)
	write := func() {
		g.focus = []variable{holder}
		steps[0]()
		steps[1]()
	}
	Pick(g.Random, g.countedLoop, g.countedLoop, g.whileLoop, g.attempt, func(write func()) { g.when(g.condition(), write) })(write)
	g.episode([]variable{holder}, func() { g.observe(slot) })
}

// hold stores v in a new object or array, and returns the path that leads to it there.
func (g *generator) hold(v variable) variable {
	holderType := tBase
	if !v.typ.isArray() && v.typ != tOp && g.Chance(30) {
		holderType = v.typ.array()
	}
	holder := variable{typ: holderType, fixed: true}
	path := v
	path.fixed, path.length = false, 0
	if holderType.isArray() {
		holder = g.declare(holder, code("new %s[%d]", v.typ, minLength))
		path.name = code("%s[%d]", holder.name, g.Below(minLength))
	} else if f, ok := g.fieldOf(v.typ); ok {
		path.name = g.declare(holder, g.construct(tBase, 0)).name + "." + f.name
		if g.Chance(25) {
			g.assign(path.name, "null")
		}
	} else {
		return v
	}
	g.assign(path.name, v.name)
	return path
}

// heldObject reaches one object by two ways: directly, and through a holder that does not escape.
func (g *generator) heldObject() {
	inner := g.allocate(g.referenceType())
	path := g.hold(inner)
	if g.Chance(25) {
		path = g.hold(path)
	}
	g.observeAll(inner, path)
}

// mergedObjects joins allocations and other references, which may stay live beside the merge.
func (g *generator) mergedObjects() {
	t := g.referenceType()
	var subjects []variable
	merged := variable{typ: t}
	input := func() string {
		switch roll := g.Below(10); {
		case roll < 3:
			return g.fresh(t, 1)
		case roll < 4 && g.has(nulls):
			merged.nullable = true
			return cast(t, "null")
		case roll == 4:
			return g.expr(t, 1)
		}
		subjects = append(subjects, g.allocate(t))
		return subjects[len(subjects)-1].name
	}
	first, second := input(), input()
	if g.Chance(50) {
		merged = g.declare(merged, g.merge(t, first, second))
	} else {
		merged = g.declare(merged, first)
		g.when(g.condition(), func() {
			g.assign(merged.name, second)
			g.statements(Pick(g.Random, 0, 0, 1))
		})
	}
	subjects = append(subjects, merged)
	if g.Chance(30) {
		other := Pick(g.Random, g.fresh(t, 0), subjects[0].name)
		subjects = append(subjects, g.declare(merged, g.merge(t, merged.name, other)))
	}
	if g.Chance(35) {
		// A merge that is only read is the one that compilers can take apart.
		g.deoptPoint()
		for _, v := range subjects {
			g.observe(v)
		}
		return
	}
	g.observeAll(subjects...)
}

func (g *generator) carriedObject() { g.carry(g.referenceType()) }
func (g *generator) carriedBox()    { g.carry(g.numberType().box()) }

// carry replaces an object in each trip of a loop, and keeps the one before it.
func (g *generator) carry(t typ) {
	current := g.declare(variable{typ: t}, g.expr(t, 1))
	subjects := []variable{current}
	if g.Chance(40) {
		subjects = append(subjects, g.declare(variable{typ: t}, current.name))
	}
	g.countedLoop(func() {
		g.focus = slices.Clone(subjects)
		if len(subjects) > 1 {
			g.assign(subjects[1].name, current.name)
		}
		if t.isBox() && g.Chance(60) {
			g.line("%s++;", current.name)
		} else {
			g.assign(current.name, g.expr(t, 2))
		}
		g.observeAll(subjects[len(subjects)-1])
	})
	g.observeAll(subjects...)
}
