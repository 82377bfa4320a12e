package gen

import "math/bits"

func memoryForms() []form {
	return []form{
		{allocations, 5, typ.isNumeric, notPlain, (*generator).load},
		{allocations, 2, typ.isNumeric, notPlain, (*generator).fieldOfAny},
		{merges, 4, typ.isNumeric, notPlain, (*generator).fieldOfAny},
		{merges, 2, typ.isBoolean, notPlain, (*generator).sameObject},
		{arrays, 6, typ.isNumeric, notPlain, (*generator).load},
		{arrays, 1, typ.isInt, notPlain, (*generator).arrayLength},
		{nulls, 5, typ.isPrimitive, notPlain, (*generator).nullTest},
		{statics, 3, typ.isPrimitive, notPlain, (*generator).staticValue},
		{boxing, 6, typ.isPrimitive, notPlain, (*generator).unboxing},
	}
}

// usable reports whether v may be dereferenced here.
func (g *generator) usable(v variable) bool { return !v.nullable || g.dares() }

// slot returns a field or an element of type t, in an object that is in scope.
func (g *generator) slot(t typ) (variable, bool) {
	holder, ok := g.find(func(v variable) bool { return (v.typ.isClass() && t != tOp || v.typ == t.array()) && g.usable(v) })
	if !ok {
		return variable{}, false
	}
	return g.slotOf(holder, t)
}

func (g *generator) slotOf(holder variable, t typ) (variable, bool) {
	if holder.typ.isArray() {
		return variable{name: holder.name + "[" + g.index(holder) + "]", typ: t, nullable: t.isRef()}, true
	}
	f, ok := g.fieldOf(t)
	f.name = holder.name + "." + f.name
	return f, ok
}

// anySlot returns a field or an element of holder, of whatever type.
func (g *generator) anySlot(holder variable) variable {
	t := holder.typ.element()
	if holder.typ.isClass() {
		if t = Pick(g.Random, tInt, g.anyType(), Pick(g.Random, g.class(tBase).fields...).typ); t == tOp {
			t = tInt
		}
	}
	if slot, ok := g.slotOf(holder, t); ok {
		return slot
	}
	return variable{name: holder.name + ".x", typ: tInt}
}

func isHolder(v variable) bool { return v.typ.isClass() || v.typ.isArray() }

// index is most often a constant, which scalar replacement needs.
func (g *generator) index(array variable) string {
	length := max(array.length, minLength)
	if g.dares() {
		return Pick(g.Random, g.atom(tInt), code("%s & %d", g.atom(tInt), 2*length-1), code("%s %% %d", g.atom(tInt), length),
			code("%s ? %s : %d", g.seldom(), g.constant(tInt), g.Below(length)), code("(%s & 1) * %s", g.atom(tInt), g.constant(tInt)))
	}
	if counter, ok := g.find(func(v variable) bool { return v.limit > 0 && v.limit <= length }); ok && g.Chance(70) {
		return counter.name
	}
	switch g.Below(10) {
	case 0, 1:
		return code("%s & %d", g.atom(tInt), 1<<(bits.Len(uint(length))-1)-1)
	case 2:
		return code(Pick(g.Random, "(%s >>> 1) %% %s.length", "%s & (%s.length - 1)"), g.atom(tInt), array.name)
	}
	return code("%d", g.Below(Pick(g.Random, 2, minLength, length)))
}

// load reads a field or an element, and converts it to t.
func (g *generator) load(t typ, _ int) string {
	holder, ok := g.find(func(v variable) bool { return (v.typ.isClass() || v.typ.isNumericArray()) && g.usable(v) })
	if !ok {
		return ""
	}
	slot := g.anySlot(holder)
	if !slot.typ.isNumeric() {
		slot = variable{name: holder.name + ".x", typ: tInt}
	}
	return convert(slot.name, slot.typ, t)
}

// store writes a field or an element, here or in a callee.
func (g *generator) store() {
	holder, ok := g.find(func(v variable) bool { return isHolder(v) && g.usable(v) })
	if !ok {
		g.change(g.staticOf(g.numberType()))
		return
	}
	write := func(holders []variable) {
		slot := g.anySlot(holders[0])
		slot.nullable = slot.nullable && g.uses(nulls, 40)
		g.change(slot)
	}
	if g.cramped() {
		write([]variable{holder})
	} else {
		g.perhapsOutlined([]variable{holder}, write)
	}
}

// escape lets an object in scope be seen from everywhere.
func (g *generator) escape() {
	if v, ok := g.find(func(v variable) bool { return v.typ.isRef() && v.typ != tOp && !v.nullable }); ok {
		if target := g.staticOf(v.typ); !target.fixed {
			g.assign(target.name, v.name)
			return
		}
	}
	g.line("%s++;", g.acc.name)
}

// fieldOfAny reads a field of a new, merged or returned object.
func (g *generator) fieldOfAny(t typ, depth int) string {
	return convert(g.expr(tBase, depth+1)+".x", tInt, t)
}

// sameObject compares identities only where Java defines them: never of boxes or strings.
func (g *generator) sameObject(t typ, depth int) string {
	of := g.referenceType()
	if !of.isArray() {
		of = tBase
	}
	return code("(%s %s %s)", g.exactly(of, depth), Pick(g.Random, "==", "!="), g.exactly(of, depth))
}

func (g *generator) arrayLength(t typ, depth int) string {
	return postfixable(g.expr(g.arrayType(), depth+1)) + ".length"
}

func (g *generator) nullTest(t typ, depth int) string {
	if t != tBoolean && t != tInt {
		return ""
	}
	v, ok := g.find(func(v variable) bool { return v.nullable })
	switch {
	case t == tInt && ok:
		v.nullable = !g.dares()
		return cast(tInt, g.summary(v))
	case t == tInt:
		return ""
	case !ok:
		of := g.referenceType()
		v.name = cast(of, g.nullable(of, depth))
	}
	return code("(%s %s null)", v.name, Pick(g.Random, "==", "!="))
}

func (g *generator) staticValue(t typ, _ int) string {
	name := g.staticOf(t).name
	if t.isIntegral() && g.Chance(15) {
		return "(" + name + "++)"
	}
	return name
}

func (g *generator) unboxing(t typ, depth int) string {
	box := g.referenceType()
	primitive, ok := box.unboxed()
	if !ok {
		box, primitive = tInt.box(), tInt
	}
	value := g.expr(box, depth+1)
	switch {
	case t == tBoolean:
		return invocation(value+".equals", g.expr(box, depth))
	case t == tInt && g.Chance(20):
		return Pick(g.Random, value+".hashCode()", invocation(value+".compareTo", g.expr(box, depth)))
	}
	return convert(cast(primitive, value), primitive, t)
}
