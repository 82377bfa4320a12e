package gen

import "strings"

func storeShapes() []shape {
	return []shape{
		{adjacentStores, 10, (*generator).splitStore},
		{adjacentStores, 3, (*generator).joinedLoad},
	}
}

// strip returns an array of narrow elements, and count neighbouring elements of it.
func (g *generator) strip() (array variable, elements []string) {
	t := Pick(g.Random, tByte, tByte, tByte, tShort, tChar, tInt)
	count := Pick(g.Random, 2, 64/t.bits(), max(2, 32/t.bits()), g.Between(2, 8))
	array = variable{typ: t.array(), fixed: true, length: Pick(g.Random, 8, 8, 12, 16)}
	if g.Chance(60) {
		array = g.declare(array, code("new %s[%d]", t, array.length))
	} else {
		array.length = 0
		array = g.declare(array, g.longArray(t).name)
		g.vars = g.vars[:len(g.vars)-1]
	}
	slack := max(array.length, staticLength) - count
	base, start := "", g.Between(0, slack)
	if g.Chance(40) {
		base, start = g.declare(variable{typ: tInt, fixed: true}, code("%s & %d", g.atom(tInt), Pick(g.Random, slack, slack, 15))).name, 0
	}
	for i := range count {
		index := code("%d", start+i)
		if base != "" {
			index = offsetBy(base, i)
		}
		elements = append(elements, code("%s[%s]", array.name, index))
	}
	return array, elements
}

// splitStore writes constants, or the pieces of one value, to neighbouring
// elements. A compiler may merge the stores, unless a flaw breaks the pattern.
func (g *generator) splitStore() {
	array, elements := g.strip()
	t := array.typ.element()
	whole := g.some(Pick(g.Random, tLong, tInt))
	shift, bigEndian, constants := Pick(g.Random, ">>", ">>>"), g.Chance(30), g.Chance(30)
	stores := make([]string, len(elements))
	for i, element := range elements {
		piece := i
		if bigEndian {
			piece = len(elements) - 1 - i
		}
		value := cast(t, code("(%s %s %d)", whole.name, shift, piece*t.bits()))
		if constants != g.Chance(5) {
			value = g.constant(t)
		}
		stores[i] = code("%s = %s;", element, bare(value))
	}
	if g.Chance(15) {
		shuffle(g.Random, stores)
	}
	g.perhaps(30, g.attempt, func() {
		for _, store := range stores {
			g.line("%s", store)
			if g.Chance(5) {
				g.deoptPoint()
			}
		}
	})
	g.observeAll(array)
}

// joinedLoad puts a wide value together from neighbouring elements.
func (g *generator) joinedLoad() {
	array, elements := g.strip()
	width := array.typ.element().bits()
	g.change(variable{name: Pick(g.Random, elements...), typ: array.typ.element()})
	if g.Chance(30) {
		shuffle(g.Random, elements)
	}
	for i, element := range elements {
		elements[i] = code("(%s & %dL) << %d", element, 1<<width-1, i*width)
	}
	g.gatherAs(tLong, strings.Join(elements, Pick(g.Random, " | ", " ^ ")))
}
