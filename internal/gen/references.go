package gen

import (
	"slices"
	"strings"
)

// minLength is the least length of an array in a variable.
const minLength = 4

// reference returns an expression that fits t and is hardly ever null.
func (g *generator) reference(t typ, depth int) string {
	repeat := g.Chance(25)
	v, known := g.find(func(v variable) bool { return g.fits(v.typ, t) && (repeat || v.name != g.lastAtom) && g.usable(v) })
	if known && (depth <= 0 && g.Chance(85) || g.Chance(35)) {
		g.lastAtom = v.name
		return v.name
	}
	if depth <= 0 || t == tOp && !g.has(merges) {
		return g.fresh(t, 0)
	}
	var text string
	switch roll := g.Below(100); {
	case roll < 25 && (g.has(merges) || roll < 5):
		text = g.merge(t, g.expr(t, depth-1), g.expr(t, depth-1))
	case roll >= 25 && roll < 37:
		text = g.call(t, depth-1)
	case roll >= 37 && roll < 47:
		text = g.loadedReference(t, depth-1)
	case roll >= 47 && roll < 57 && g.has(lateConstants):
		text = g.late(t, depth-1)
	case roll >= 57 && roll < 65 && g.has(casts):
		text = g.downcast(t, depth-1)
	case roll >= 65 && roll < 80 && g.has(copies) && t.isArray():
		text = g.copyOf(t, depth-1)
	case roll >= 80 && roll < 85 && t != tOp:
		text = g.staticOf(t).name
	}
	if text == "" {
		return g.fresh(t, depth-1)
	}
	return text
}

// nullable is reference, or null on some paths or on all.
func (g *generator) nullable(t typ, depth int) string {
	switch g.Below(8) {
	case 0:
		return cast(t, "null")
	case 1, 2:
		return g.merge(t, g.expr(t, depth-1), "null")
	case 3:
		return g.delayed(t, cast(t, "null"), g.expr(t, 0))
	case 4, 5:
		if slot, ok := g.slot(t); ok {
			return slot.name
		}
	}
	return g.expr(t, depth)
}

// merge returns one of two references, chosen here or in a callee.
func (g *generator) merge(t typ, first, second string) string {
	condition := g.atom(tBoolean)
	if g.Chance(40) {
		condition = Pick(g.Random, g.condition, g.rare)()
	}
	if g.Chance(50) {
		first, second = second, first
	}
	if !g.outlines() {
		return code("(%s ? %s : %s)", condition, g.asArm(t, first), g.asArm(t, second))
	}
	name := "choose" + typeWord(t)
	g.spend(callCost)
	g.provide(name, code("static %[1]s %[2]s(boolean z, %[1]s first, %[1]s second) {\n    return z ? first : second;\n}", t, name))
	return invocation(name, condition, first, second)
}

// typeWord names a type within a method's name.
func typeWord(t typ) string {
	if !t.isRef() {
		return capitalize(string(t)) + "Value"
	}
	return capitalize(strings.ReplaceAll(string(t), "[]", "Array"))
}

// asArm keeps a conditional from unboxing its arms, and from having a type that Java cannot name.
func (g *generator) asArm(t typ, value string) string {
	if value == "null" || t == tString || t.isBox() || t.isNumericArray() || t.isClass() && len(g.classes) <= 2 {
		return value
	}
	return cast(t, value)
}

// exactly returns an expression whose static type is t itself.
func (g *generator) exactly(t typ, depth int) string {
	if v, ok := g.find(func(v variable) bool { return v.typ == t && !v.nullable }); ok && g.Chance(60) {
		return v.name
	}
	if t.isNumericArray() || t == tString {
		return postfixable(g.expr(t, depth))
	}
	return cast(t, g.expr(t, depth))
}

// postfixable keeps a following index from reading as one more dimension of a new array.
func postfixable(expr string) string {
	if strings.HasPrefix(expr, "new ") {
		return "(" + expr + ")"
	}
	return expr
}

// objectType returns the type of something to put in an Object.
func (g *generator) objectType() typ {
	if t := g.referenceType(); t != tObject && t != tOp && t != tObject.array() && g.Chance(70) {
		return t
	}
	return Pick(g.Random, tBase, tBase, tString, tInt.box(), g.elements[0].array(), Pick(g.Random, tBase, tString).array())
}

// fresh returns a new object that fits t.
func (g *generator) fresh(t typ, depth int) string {
	primitive, isBox := t.unboxed()
	switch {
	case isBox:
		return invocation(string(t)+".valueOf", g.operand(primitive, depth))
	case t == tString:
		return g.shortString(depth)
	case t == tOp:
		return g.lambda()
	case t == tObject && g.Chance(15):
		return "new Object()"
	case t == tObject:
		return g.fresh(g.objectType(), depth)
	case t.isArray():
		text, _ := g.newArray(t, depth)
		return text
	}
	return g.construct(t, depth)
}

// newArray returns an allocation and the least length that it has.
func (g *generator) newArray(t typ, depth int) (string, int) {
	element := t.element()
	g.spend(minLength)
	if element == tObject && g.uses(casts, 30) {
		element = Pick(g.Random, tBase, tString)
	}
	switch length := Pick(g.Random, minLength, minLength, minLength, 5, 6, 8, 8, 9, 12, 16, 17); {
	case g.Chance(35):
		elements := make([]string, minLength)
		for i := range elements {
			elements[i] = bare(g.expr(element, 0))
		}
		return code("new %s[] {%s}", element, strings.Join(elements, ", ")), minLength
	case element.isArray():
		return code("new %s[%d][%d]", element.element(), minLength, Pick(g.Random, minLength, 5)), minLength
	case g.onJVM() && g.uses(casts, 15):
		return cast(element.array(), code("java.lang.reflect.Array.newInstance(%s.class, %d)", element, length)), length
	case g.Chance(15):
		return code("new %s[%d + (%s & 7)]", element, minLength, g.expr(tInt, depth)), minLength
	case g.Chance(25) && g.dares():
		return code("new %s[%s %% 16 + %d]", element, g.atom(tInt), 2*minLength), minLength
	default:
		return code("new %s[%d]", element, length), length
	}
}

// loadedReference reads a field or an element, with a fallback for null.
func (g *generator) loadedReference(t typ, depth int) string {
	slot, ok := g.slot(t)
	switch {
	case !ok:
		return ""
	case g.dares():
		return slot.name
	}
	return code("(%s != null ? %[1]s : %s)", slot.name, g.asArm(t, g.expr(t, depth)))
}

// summary returns an integer that depends on what v holds, and never on its identity.
func (g *generator) summary(v variable) string {
	var text string
	switch t := v.typ; {
	case !t.isRef():
		return bitsOf(t, v.name)
	case t.isClass():
		text = g.fieldSummary(v.name)
	case t.isArray():
		text = g.elementSummary(v)
	case t == tItem:
		text = v.name + ".value()"
	case t == tObject:
		return code("(%s instanceof %s ? ((%[2]s) %[1]s).x : %[1]s instanceof %[3]s ? 2 : %[1]s == null ? 3 : 4)", v.name, tBase, g.testedType())
	case t == tOp:
		text = "1"
	default:
		text = v.name + ".hashCode()"
	}
	if v.nullable {
		return code("(%s == null ? -1 : %s)", v.name, bare(text))
	}
	return text
}

func (g *generator) fieldSummary(object string) string {
	fields := slices.Clone(g.class(tBase).fields)
	shuffle(g.Random, fields)
	var parts []string
	for _, f := range fields[:min(len(fields), 3)] {
		f.name = object + "." + f.name
		parts = append(parts, g.shallowSummary(f.variable))
	}
	return weightedSum(parts)
}

func (g *generator) elementSummary(array variable) string {
	var parts []string
	length := max(array.length, minLength)
	start := g.Below(length)
	for i := range Pick(g.Random, 1, 2, 4, 4) {
		element := variable{name: code("%s[%d]", array.name, (start+i)%length), typ: array.typ.element(), nullable: true}
		parts = append(parts, g.shallowSummary(element))
	}
	return weightedSum(parts)
}

// shallowSummary follows no further references, since they may form a cycle.
func (g *generator) shallowSummary(v variable) string {
	switch {
	case v.typ.isClass():
		return code("(%s == null ? 0 : %[1]s.x + 1)", v.name)
	case v.typ.isNumericArray():
		return code("(%s == null ? 0 : %s)", v.name, bitsOf(v.typ.element(), code("%s[%d]", v.name, g.Below(minLength))))
	case v.typ.isRef():
		return code("(%s == null ? 0 : 1)", v.name)
	}
	return bitsOf(v.typ, v.name)
}

func weightedSum(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	text := parts[0]
	for i, part := range parts[1:] {
		text += code(" + %d * %s", 2*i+3, part)
	}
	return "(" + text + ")"
}
