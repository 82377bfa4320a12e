package gen

func castShapes() []shape {
	return []shape{
		{casts, 6, (*generator).testedCast},
		{casts, 5, (*generator).sharedCall},
		{nulls, 1, (*generator).sharedCall},
		{casts, 2, (*generator).covariantStore},
	}
}

func castForms() []form {
	return []form{{casts, 8, typ.isBoolean, notPlain, (*generator).typeTest}}
}

// testedType returns a type to test for: a class, an interface or an array of either.
func (g *generator) testedType() typ {
	t := Pick(g.Random, g.subclass(), g.subclass(), tMarked, tMarked, tItem, g.objectType())
	if !t.isArray() && !t.isBox() && g.Chance(15) {
		return Pick(g.Random, t, tObject).array()
	}
	return t
}

// anyObject returns an Object, often a merge of unrelated types.
func (g *generator) anyObject(depth int) string {
	switch g.Below(5) {
	case 0:
		return cast(tObject, g.merge(tObject, g.expr(g.objectType(), depth), g.expr(g.objectType(), depth)))
	case 1:
		array := func() string {
			return g.staticOf(Pick(g.Random, g.elements[0], g.elements[1], tString, g.subclass()).array()).name
		}
		return cast(tObject, g.merge(tObject, array(), Pick(g.Random, array, array, func() string { return g.expr(tBase, depth) })()))
	case 2:
		if g.has(nulls) {
			return cast(tObject, g.nullable(tObject, depth))
		}
	}
	return g.exactly(tObject, depth+1)
}

func (g *generator) typeTest(t typ, depth int) string {
	tested := g.testedType()
	switch roll := g.Below(10); {
	case roll == 0:
		return code("(((Object) %s.getClass()) == %s.class)", g.exactly(tObject, depth), tested)
	case roll == 1:
		return code("(%s.getClass() == %s.getClass())", g.exactly(tObject, depth), g.exactly(tObject, depth))
	case roll == 2 && g.onJVM():
		return invocation(string(tested)+".class.isInstance", g.anyObject(depth))
	case roll == 3 && g.onJVM():
		return code(Pick(g.Random, "%s.class.isAssignableFrom(%s.getClass())", "%[2]s.getClass().isAssignableFrom(%[1]s.class)",
			"(%[2]s.getClass().isArray() || %[1]s.class.isInterface())"), tested, g.exactly(tObject, depth))
	}
	return code("(%s instanceof %s)", g.anyObject(depth), tested)
}

// downcast gets a t back from an Object.
func (g *generator) downcast(t typ, depth int) string {
	switch {
	case t == tObject || t == tOp:
		return ""
	case g.dares():
		return cast(t, g.anyObject(depth))
	}
	if v, ok := g.find(func(v variable) bool { return v.typ == tObject }); ok {
		return code("(%s instanceof %s ? (%[2]s) %[1]s : %[3]s)", v.name, t, g.asArm(t, g.expr(t, depth)))
	}
	if g.onJVM() && g.Chance(40) {
		return cast(t, invocation(string(t)+".class.cast", g.expr(t, depth)))
	}
	return cast(t, cast(tObject, g.expr(t, depth)))
}

// narrow writes a chain of type tests on an Object, with a use of each cast.
func (g *generator) narrow(object variable) {
	for i := range Pick(g.Random, 1, 1, 2, 3) {
		tested := g.testedType()
		header := code("if (%s instanceof %s)", object.name, tested)
		if i > 0 && g.Chance(60) {
			header = "else " + header
		}
		g.block(header, func() { g.useAs(object, tested) })
	}
}

func (g *generator) useAs(object variable, t typ) {
	narrowed := cast(t, object.name)
	switch opaque := t == tMarked || t.isArray() && t.element().isRef(); {
	case opaque && t.isArray():
		g.gather(narrowed + ".length")
	case opaque || g.Chance(20):
		g.gather(code("(((Object) %s.getClass()) == %s.class ? 3 : 5)", narrowed, g.subclass()))
	default:
		g.observeAll(g.declare(variable{typ: t, fixed: true}, narrowed))
	}
}

func (g *generator) testedCast() {
	object := g.declare(variable{typ: tObject, fixed: true, nullable: true}, g.anyObject(1))
	if g.Chance(25) {
		g.attempt(func() { g.useAs(object, g.testedType()) })
		return
	}
	g.narrow(object)
}

// covariantStore stores through an Object[], which needs a check against the array's real type.
func (g *generator) covariantStore() {
	elements := func() typ { return Pick(g.Random, tObject, g.subclass(), tBase, tItem, tString).array() }
	t := tObject.array()
	array := g.declare(variable{typ: t, fixed: true}, g.merge(t, g.expr(elements(), 1), g.expr(elements(), 0)))
	g.attempt(func() { g.assign(g.anySlot(array).name, g.anyObject(0)) })
	g.observeAll(array)
}
