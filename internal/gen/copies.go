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
func (g *generator) copyEnd(t typ, newPercent int) variable {
	if !g.Chance(newPercent) {
		return g.some(t)
	}
	v := g.allocate(t)
	for range g.Below(3) {
		slot := g.anySlot(v)
		g.assign(slot.name, g.expr(slot.typ, 1))
	}
	return v
}

// arraycopy copies between new and old arrays, or within one, and reads the
// copy only after other things have happened to both ends.
func (g *generator) arraycopy() {
	t := g.arrayType()
	source := g.copyEnd(t, 45)
	target := source
	if g.Chance(75) {
		if t.element().isRef() && g.Chance(20) {
			t = Pick(g.Random, tObject, tBase).array()
		}
		target = g.copyEnd(t, 75)
	}
	subjects := []variable{source, target}
	if g.Chance(25) {
		subjects = append(subjects, g.hold(target))
	}
	for range Pick(g.Random, 1, 1, 1, 2) {
		g.perhapsOutlined([]variable{source, target}, func(ends []variable) { g.copyBetween(ends[0], ends[1]) })
		if g.Chance(30) && source.typ == target.typ {
			source, target = target, source
		}
	}
	if g.Chance(40) {
		g.change(g.anySlot(source))
	}
	g.observeAll(subjects...)
}

func (g *generator) copyBetween(source, target variable) {
	sourceLength, targetLength := max(source.length, minLength), max(target.length, minLength)
	most := min(sourceLength, targetLength)
	count := Pick(g.Random, most, most, 1, g.Between(0, most), g.Between(1, most))
	// A part is a constant, or varies below that constant.
	part := func(limit int) string {
		switch {
		case g.Chance(30) && g.dares():
			return code("%s %% %d", g.atom(tInt), limit+3)
		case limit > 0 && g.Chance(15):
			return code("%s & %d", g.atom(tInt), limit)
		case g.uses(lateConstants, 20):
			return g.delayed(tInt, code("%d", limit), "0")
		}
		return code("%d", limit)
	}
	g.spend(minLength)
	g.line("%s;", invocation("System.arraycopy", source.name, part(g.Between(0, sourceLength-count)),
		target.name, part(g.Between(0, targetLength-count)), part(count)))
}

// copyOf returns a copy that is no shorter than minLength.
func (g *generator) copyOf(t typ, depth int) string {
	return g.copyFrom(variable{name: g.exactly(t, depth), typ: t})
}

func (g *generator) copyFrom(source variable) string {
	g.spend(minLength)
	length := code("%d", Pick(g.Random, minLength, minLength, 6, 8, 11))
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
	if source.typ.element().isRef() {
		return cast(source.typ, text)
	}
	return text
}

func (g *generator) copiedArray() {
	source := g.copyEnd(g.arrayType(), 40)
	duplicate := g.declare(variable{typ: source.typ, fixed: true}, g.copyFrom(source))
	if g.Chance(50) {
		g.change(g.anySlot(Pick(g.Random, source, source, duplicate)))
	}
	g.observeAll(source, duplicate)
}

func (g *generator) fill() {
	array := g.copyEnd(g.arrayType(), 60)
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
