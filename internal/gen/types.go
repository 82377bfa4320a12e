package gen

import (
	"slices"
	"strings"
)

// typ is a Java type, as the source writes it.
type typ string

const (
	tVoid    typ = "void"
	tBoolean typ = "boolean"
	tByte    typ = "byte"
	tShort   typ = "short"
	tChar    typ = "char"
	tInt     typ = "int"
	tLong    typ = "long"
	tFloat   typ = "float"
	tDouble  typ = "double"
	tObject  typ = "Object"
	tString  typ = "String"
	tHandle  typ = "MethodHandle"
	// tBase is the root of the program's classes, and implements tItem.
	tBase typ = "A"
	tItem typ = "Item"
	// tMarked is an interface that only some subclasses implement.
	tMarked typ = "Marked"
	// tOp is the program's functional interface.
	tOp typ = "Op"
)

func (t typ) isPrimitive() bool { return t.isNumeric() || t.isBoolean() }
func (t typ) isBoolean() bool   { return t == tBoolean }
func (t typ) isInt() bool       { return t == tInt }
func (t typ) isWord() bool      { return t == tInt || t == tLong }
func (t typ) isIntegral() bool  { return t.isWord() || t.isSubword() }
func (t typ) isSubword() bool   { return t == tByte || t == tShort || t == tChar }
func (t typ) isReal() bool      { return t == tFloat || t == tDouble }
func (t typ) isNumeric() bool   { return t.isIntegral() || t.isReal() }
func (t typ) isRef() bool       { return !t.isPrimitive() && t != tVoid }
func (t typ) isArray() bool     { return strings.HasSuffix(string(t), "[]") }
func (t typ) array() typ        { return t + "[]" }
func (t typ) element() typ      { return typ(strings.TrimSuffix(string(t), "[]")) }

// isClass reports whether t is tBase or one of its subclasses, which have one-letter names.
func (t typ) isClass() bool { return len(t) == 1 }

func (t typ) isNumericArray() bool { return t.isArray() && t.element().isNumeric() }

// promoted returns the type in which Java computes with a t.
func (t typ) promoted() typ {
	if t.isSubword() {
		return tInt
	}
	return t
}

func (t typ) bits() int {
	switch t {
	case tByte:
		return 8
	case tShort, tChar:
		return 16
	case tLong, tDouble:
		return 64
	}
	return 32
}

// box returns the class that wraps the primitive t.
func (t typ) box() typ {
	switch t {
	case tInt:
		return "Integer"
	case tChar:
		return "Character"
	}
	return typ(capitalize(string(t)))
}

// unboxed returns the primitive that t wraps, if it is a box.
func (t typ) unboxed() (typ, bool) {
	switch t {
	case "Integer":
		return tInt, true
	case "Character":
		return tChar, true
	case "Byte", "Short", "Long", "Float", "Double", "Boolean":
		return typ(strings.ToLower(string(t))), true
	}
	return "", false
}

func (t typ) isBox() bool {
	_, ok := t.unboxed()
	return ok
}

// stem starts the names of variables of this type.
func (t typ) stem() string {
	switch {
	case t.isArray():
		return t.element().stem() + "s"
	case t == tBoolean:
		return "z"
	case t == tInt:
		return "v"
	case t == tString:
		return "str"
	case t == tOp:
		return "op"
	case t.isBox():
		return "box"
	case t.isRef():
		return "o"
	}
	return string(t[:1])
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// fits reports whether a value of type from can be assigned to a to, unchanged.
func (g *generator) fits(from, to typ) bool {
	switch {
	case from == to:
		return true
	case !from.isRef() || !to.isRef():
		return false
	case to == tObject:
		return from != tOp && from != tHandle
	case from.isArray() && to.isArray():
		return g.fits(from.element(), to.element())
	case !from.isClass():
		return false
	}
	c := g.class(from)
	return to == tItem || to == tMarked && c.marked || c.parent != "" && g.fits(c.parent, to)
}

// drawTypes chooses the few types that this program favours, so that values of
// one type meet each other.
func (g *generator) drawTypes() {
	others := []typ{tLong, tLong, tLong, tByte, tByte, tShort, tChar, tInt}
	g.numbers = []typ{tInt, tInt, Pick(g.Random, others...), Pick(g.Random, others...)}
	if g.has(floats) {
		g.numbers = append(g.numbers, tFloat, tDouble, Pick(g.Random, tFloat, tDouble))
	}
	g.elements = []typ{g.numberType(), g.numberType()}
	if g.has(vectors) {
		for i := range g.elements {
			g.elements[i] = Pick(g.Random, tByte, tByte, tShort, tShort, tChar, tInt, tInt, tLong, tLong, tFloat, tDouble)
		}
	}
	add := func(types []typ, features ...feature) {
		if slices.ContainsFunc(features, g.has) {
			g.references = append(g.references, types...)
		}
	}
	add([]typ{tBase, tBase, tBase}, allocations, merges, hierarchy, locks, casts)
	add([]typ{g.elements[0].array(), g.elements[0].array(), g.elements[1].array()}, arrays, copies, adjacentStores, rangeChecks)
	if g.uses(arrays, 40) || g.uses(copies, 50) || g.uses(casts, 40) {
		nested := Pick(g.Random, tBase, tBase, tObject, tObject, tString, g.elements[0].array())
		g.references = append(g.references, nested.array(), nested.array())
	}
	add([]typ{tObject, tObject}, casts)
	add([]typ{Pick(g.Random, tItem, g.subclass())}, hierarchy, casts)
	add([]typ{tString}, builders)
	add([]typ{tInt.box(), g.numberType().box()}, boxing)
	add([]typ{tOp}, lambdas)
}

func (g *generator) numberType() typ { return Pick(g.Random, g.numbers...) }

// wordType returns int or long.
func (g *generator) wordType() typ {
	if t := g.numberType(); t == tLong || g.Chance(10) {
		return tLong
	}
	return tInt
}

func (g *generator) referenceType() typ {
	if len(g.references) == 0 {
		return tBase
	}
	return Pick(g.Random, g.references...)
}

func (g *generator) anyType() typ {
	switch {
	case g.Below(len(g.references)+4) >= 4:
		return g.referenceType()
	case g.Chance(8):
		return tBoolean
	}
	return g.numberType()
}

// arrayType returns an array type that this program favours.
func (g *generator) arrayType() typ {
	if t := g.referenceType(); t.isArray() {
		return t
	}
	return Pick(g.Random, g.elements...).array()
}
