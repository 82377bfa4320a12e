package gen

// formAttempts bounds the search for a form that offers the wanted type.
const formAttempts = 6

// expr returns an expression that can be an operand as it stands. A primitive
// has exactly type t. A reference fits t, and is hardly ever null.
func (g *generator) expr(t typ, depth int) (text string) {
	g.apart(100, func() { text = g.anyExpr(t, depth) })
	return text
}

func (g *generator) anyExpr(t typ, depth int) string {
	g.spend(1)
	if t.isRef() {
		return g.reference(t, depth)
	}
	if depth <= 0 || g.Chance(12) {
		return g.leaf(t)
	}
	for range formAttempts {
		if f := g.forms.draw(g.Random); f.gives(t) && (f.plain || !g.plain) {
			if text := f.build(g, t, depth-1); text != "" {
				return text
			}
		}
	}
	if t == tBoolean {
		return g.comparison(t, depth-1)
	}
	return g.conversion(t, depth-1)
}

// operand is an expression or, as often as the style says, a constant.
func (g *generator) operand(t typ, depth int) string {
	if g.Chance(scaled(g.style.Constancy, 25, 60)) {
		return g.constant(t)
	}
	return g.expr(t, depth)
}

func (g *generator) condition() string { return g.expr(tBoolean, g.Between(1, 2)) }

// leaf returns a variable, a load or now and then a constant.
func (g *generator) leaf(t typ) string {
	if !g.plain && g.Chance(35) && t.isNumeric() {
		if text := g.load(t, 0); text != "" {
			return text
		}
	}
	if !g.plain && t.isIntegral() && g.Chance(6) {
		// Compilers have rules of their own for operands that come from memory.
		field := g.staticOf(Pick(g.Random, t, t, tByte, tShort, tChar, tInt))
		return convert(field.name, field.typ, t)
	}
	if t != tBoolean && g.Chance(8) {
		return g.constant(t)
	}
	return g.atom(t)
}

// atom returns a short expression without effects, which can stand more than once.
func (g *generator) atom(t typ) string {
	// Most operations on a value and itself fold away at once, so another is preferred.
	repeat := g.Chance(20)
	if v, ok := g.find(func(v variable) bool { return v.typ == t && (repeat || v.name != g.lastAtom) }); ok && g.Chance(85) {
		g.lastAtom = v.name
		return v.name
	}
	if t == tBoolean {
		return code("((%s & %d) %s 0)", g.atom(tInt), 1<<g.Below(4), Pick(g.Random, "==", "!="))
	}
	if v, ok := g.find(func(v variable) bool { return v.typ.isNumeric() && (repeat || g.plain || v.name != g.lastAtom) }); ok {
		g.lastAtom = v.name
		return convert(v.name, v.typ, t)
	}
	if g.plain {
		return g.constant(t)
	}
	return g.staticOf(t).name
}

func arithmeticForms() []form {
	return []form{
		{always, 12, typ.isNumeric, anywhere, (*generator).arithmetic},
		{always, 4, typ.isIntegral, anywhere, (*generator).shift},
		{always, 1, typ.isPrimitive, anywhere, (*generator).negation},
		{always, 3, typ.isNumeric, anywhere, (*generator).conversion},
		{always, 2, typ.isPrimitive, anywhere, (*generator).choice},
		{always, 14, typ.isBoolean, anywhere, (*generator).comparison},
		{always, 2, typ.isBoolean, anywhere, (*generator).logic},
		{divisions, 6, typ.isWord, anywhere, (*generator).division},
		{coldPaths, 2, typ.isPrimitive, notPlain, (*generator).rareChoice},
	}
}

func (g *generator) arithmetic(t typ, depth int) string {
	op := Pick(g.Random, "+", "+", "-", "-", "*", "&", "&", "|", "^")
	if t.isReal() {
		op = Pick(g.Random, "+", "+", "-", "-", "*", "*", "/", "/", "%")
	}
	x, y := g.expr(t, depth), g.operand(t, depth)
	if g.Chance(20) {
		x, y = y, x
	}
	return convert(code("(%s %s %s)", x, op, y), t.promoted(), t)
}

func (g *generator) shift(t typ, depth int) string {
	count := g.shiftCount(t.promoted())
	if g.Chance(25) {
		count = g.expr(tInt, depth)
	}
	return convert(code("(%s %s %s)", g.expr(t, depth), Pick(g.Random, "<<", ">>", ">>>"), count), t.promoted(), t)
}

func (g *generator) negation(t typ, depth int) string {
	op := "-"
	switch {
	case t == tBoolean:
		op = "!"
	case t.isIntegral() && g.Chance(50):
		op = "~"
	}
	return convert(code("(%s%s)", op, g.expr(t, depth)), t.promoted(), t)
}

func (g *generator) conversion(t typ, depth int) string {
	from := g.numberType()
	if from == t && !g.plain {
		from = Pick(g.Random, tInt, tLong, tLong, tByte, tShort, tChar)
	}
	return convert(g.expr(from, depth), from, t)
}

func (g *generator) choice(t typ, depth int) string {
	return code("(%s ? %s : %s)", g.expr(tBoolean, 1), g.expr(t, depth), g.operand(t, depth))
}

func (g *generator) rareChoice(t typ, depth int) string {
	return code("(%s ? %s : %s)", g.rare(), g.operand(t, 0), g.expr(t, depth))
}

func (g *generator) relation() string {
	return Pick(g.Random, "<", "<=", ">", ">=", "<", ">", "==", "!=")
}

func (g *generator) comparison(t typ, depth int) string {
	of := g.numberType()
	return code("(%s %s %s)", g.expr(of, depth), g.relation(), g.operand(of, depth))
}

func (g *generator) logic(t typ, depth int) string {
	return code("(%s %s %s)", g.expr(t, depth+1), Pick(g.Random, "&&", "&&", "||", "||", "&", "|", "^", "=="), g.expr(t, depth))
}

// division keeps its divisor from zero in ways that a compiler can prove, and
// must then not forget when it moves the division.
func (g *generator) division(t typ, depth int) string {
	x, op := g.operand(t, depth), Pick(g.Random, "/", "%")
	if g.dares() {
		return code("(%s %s %s)", x, op, g.expr(t, depth))
	}
	switch y := g.atom(t); g.Below(5) {
	case 0:
		return code("(%s %s (%s | 1))", x, op, g.expr(t, depth))
	case 1:
		return code("(%s %s 0 ? %s %s %[1]s : %[5]s)", y, Pick(g.Random, "!=", ">", "<"), x, op, g.leaf(t))
	case 2:
		return code("(%s %s ((%s & %d) + 1))", x, op, y, 1<<g.Between(1, 8)-1)
	}
	return code("(%s %s %s)", g.expr(t, depth), op, g.divisor(t))
}
