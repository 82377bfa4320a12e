package gen

func copyShapes() []shape {
	return []shape{
		{copies, 10, (*generator).arraycopy},
		{copies, 4, (*generator).copiedArray},
		{copies, 2, (*generator).fill},
		{copies, 2, (*generator).clonedObject},
	}
}

// copyEnd returns a source or a destination: a new array, or one that others can see.
// Compilers turn short copies into loads and stores at once, so some ends are roomy.
func (g *generator) copyEnd(t typ, newPercent int, roomy bool) variable {
	v := variable{typ: t, fixed: true, length: Pick(g.Random, 10, 12, 16, roomyLength)}
	switch isNew := g.Chance(newPercent); {
	case !isNew && roomy && t.isNumericArray():
		shared := g.roomyArray(t)
		v.length = shared.length
		return g.declare(v, shared.name)
	case !isNew:
		return g.some(t)
	case roomy && !t.element().isArray():
		v = g.declare(v, code("new %s[%d]", t.element(), v.length))
	default:
		v = g.allocate(t)
	}
	for range g.Below(3) {
		slot := g.anySlot(v)
		g.assign(slot.name, g.expr(slot.typ, 1))
	}
	return v
}

// span is the part of two arrays that a copy covers.
type span struct{ from, to, count int }

// arraycopy copies between new and old arrays, or within one, and reads the
// copy only after other things have happened to both ends.
func (g *generator) arraycopy() {
	t, roomy := g.arrayType(), g.Chance(45)
	source := g.copyEnd(t, 45, roomy)
	target := source
	if g.Chance(70) {
		if t.element().isRef() && g.Chance(20) {
			t = Pick(g.Random, tObject, tBase).array()
		}
		target = g.copyEnd(t, 75, roomy)
	}
	alias := target
	if g.Chance(30) {
		alias = g.hold(target)
	}
	s := g.drawSpan(source, target)
	// One element is followed on its way: it is what the events are most likely to touch.
	k := g.Below(max(s.count, 1))
	original, duplicate := elementAt(source, s.from+k), elementAt(alias, s.to+k)
	if g.Chance(40) {
		g.assign(original.name, g.expr(original.typ, 1))
	}
	g.perhapsOutlined([]variable{source, target}, func(ends []variable) { g.copySpan(ends[0], ends[1], s) })
	if g.Chance(20) {
		g.copySpan(target, source, g.drawSpan(target, source))
	}
	if g.Chance(50) {
		g.change(original)
	}
	g.episode([]variable{source, alias, original}, func() {
		g.observe(duplicate)
		if g.Chance(60) {
			g.observe(Pick(g.Random, source, target))
		}
	})
}

func elementAt(array variable, index int) variable {
	t := array.typ.element()
	return variable{name: code("%s[%d]", array.name, index), typ: t, nullable: t.isRef()}
}

func (g *generator) drawSpan(source, target variable) span {
	sourceLength, targetLength := max(source.length, minLength), max(target.length, minLength)
	most := min(sourceLength, targetLength)
	if source.name == target.name {
		most--
	}
	count := Pick(g.Random, most, most, most-1, 1, g.Between(0, most))
	return span{g.Below(sourceLength - max(count, 1) + 1), g.Below(targetLength - max(count, 1) + 1), count}
}

func (g *generator) copySpan(source, target variable, s span) {
	// An argument is a constant, or varies below that constant.
	argument := func(limit int) string {
		switch {
		case g.Chance(30) && g.dares():
			return code("%s %% %d", g.atom(tInt), limit+3)
		case limit > 0 && g.Chance(12):
			return code("%s & %d", g.atom(tInt), limit)
		case g.uses(lateConstants, 20):
			return g.delayed(tInt, code("%d", limit), "0")
		}
		return code("%d", limit)
	}
	g.spend(minLength)
	g.line("%s;", invocation("System.arraycopy", source.name, argument(s.from), target.name, argument(s.to), argument(s.count)))
}

// copyOf returns a copy that is no shorter than minLength.
func (g *generator) copyOf(t typ, depth int) string {
	return g.copyFrom(variable{name: g.exactly(t, depth), typ: t})
}

func (g *generator) copyFrom(source variable) string {
	g.spend(minLength)
	length := code("%d", Pick(g.Random, minLength, minLength, 6, 8, 11, roomyLength))
	if g.Chance(25) {
		length = code("%d + (%s & 7)", minLength, g.atom(tInt))
	}
	var text string
	switch from := g.Below(minLength + 1); g.Below(4) {
	case 0:
		text = invocation("Arrays.copyOf", source.name, length)
	case 1:
		text = invocation("Arrays.copyOfRange", source.name, code("%d", from), code("%d + %s", from, length))
	default:
		return source.name + ".clone()"
	}
	g.libraryCalls++
	if source.typ.element().isRef() {
		return cast(source.typ, text)
	}
	return text
}

func (g *generator) copiedArray() {
	source := g.copyEnd(g.arrayType(), 40, g.Chance(40))
	duplicate := g.declare(variable{typ: source.typ, fixed: true}, g.copyFrom(source))
	if g.Chance(50) {
		g.change(g.anySlot(Pick(g.Random, source, source, duplicate)))
	}
	g.observeAll(source, duplicate)
}

func (g *generator) fill() {
	array := g.copyEnd(g.arrayType(), 60, g.Chance(30))
	value := g.expr(array.typ.element(), 1)
	g.spend(3 * minLength)
	if g.Chance(50) {
		g.line("%s;", invocation("Arrays.fill", array.name, value))
	} else {
		g.line("%s;", invocation("Arrays.fill", array.name, code("%d", g.Below(3)), code("%d", g.Between(2, minLength)), value))
	}
	g.observeAll(array)
}

func (g *generator) clonedObject() {
	if base := g.class(tBase); g.first("copy") {
		base.cloneable = true
		base.methods = append(base.methods, code(`%[1]s copy() {
    try {
        return (%[1]s) clone();
    } catch (CloneNotSupportedException e) {
        return this;
    }
}
`, tBase))
	}
	original := g.some(tBase)
	g.spend(minLength)
	g.observeAll(original, g.declare(variable{typ: tBase}, original.name+".copy()"))
}
