package gen

import (
	"math"
	"slices"
)

// loopContext is what statements within a loop need to know of it.
type loopContext struct {
	outer *loopContext
	label string
	// labelled says that a jump has named the label.
	labelled bool
}

func loopShapes() []shape {
	anyBody := func(loop func(*generator, func())) func(*generator) {
		return func(g *generator) { loop(g, g.loopBody) }
	}
	return []shape{
		{always, 1, anyBody((*generator).countedLoop)},
		{loops, 8, anyBody((*generator).countedLoop)},
		{loops, 3, anyBody((*generator).whileLoop)},
		{loops, 1, anyBody((*generator).forEachLoop)},
		{loops, 2, anyBody((*generator).narrowLoop)},
		{loops, 3, (*generator).inductionLoop},
		{loops, 8, (*generator).arrayLoop},
		{loops, 2, (*generator).rotatingLoop},
		{loops, 4, (*generator).reloadingLoop},
		{statics, 3, (*generator).reloadingLoop},
		{rangeChecks, 4, (*generator).arrayLoop},
		{deadCode, 8, (*generator).neverRun},
		{extremeLoops, 6, anyBody((*generator).edgeLoop)},
		{extremeLoops, 5, anyBody((*generator).windowLoop)},
		{extremeLoops, 4, anyBody((*generator).fueledLoop)},
		{extremeLoops, 6, anyBody((*generator).wrappingLoop)},
	}
}

// costPerTrip is the least that a loop leaves for its body.
const costPerTrip = 6

// tripCount returns a number of trips that the budget allows. Tiny loops are common.
func (g *generator) tripCount() int {
	return max(1, min(Pick(g.Random, 1, 2, 2, 3, 4, 5, 8, 10, 16, 25, 40, 70), g.allowance()/costPerTrip))
}

// repeat writes a loop that makes at most this many trips.
func (g *generator) repeat(header string, trips int, counters []variable, write func()) {
	context := &loopContext{outer: g.loop, label: g.name("loop")}
	outerTrips := g.trips
	g.loop, g.trips = context, g.trips*max(trips, 1)
	text := g.capture(func() {
		g.block(header, func() {
			for _, counter := range counters {
				counter.fixed, counter.counter = true, true
				g.vars = append(g.vars, counter)
				g.focus = append(slices.Clone(g.focus), counter)
			}
			write()
		})
	})
	g.loop, g.trips = context.outer, outerTrips
	if context.labelled {
		g.line("%s:", context.label)
	}
	g.text = append(g.text, text...)
}

// jump writes a break or a continue. Every loop advances before its body, so both are safe.
func (g *generator) jump() {
	word := Pick(g.Random, "break", "continue")
	if outer := g.loop.outer; outer != nil && g.Chance(40) {
		outer.labelled = true
		g.line("%s %s;", word, outer.label)
		return
	}
	g.line("%s;", word)
}

func (g *generator) loopBody() {
	if g.Chance(35) {
		g.simpleStatement()
	} else {
		g.fewStatements()
	}
	if g.Chance(12) {
		g.leaveEarly()
	}
}

func forHeader(i variable, from, test, to string, stride int64) string {
	return code("for (%s %s = %s; %[2]s %[4]s %s; %s)", i.typ, i.name, bare(from), test, to, step(i.name, stride))
}

func step(counter string, stride int64) string {
	switch {
	case stride == 1:
		return counter + "++"
	case stride == -1:
		return counter + "--"
	case stride < 0:
		return code("%s -= %s", counter, magnitude(-stride))
	}
	return code("%s += %s", counter, magnitude(stride))
}

func magnitude(v int64) string {
	if v > math.MaxInt32 {
		return literal(tLong, v)
	}
	return literal(tInt, v)
}

// countedLoop runs between small bounds, which may be constant, variable or an outer counter.
func (g *generator) countedLoop(write func()) {
	trips, stride := g.tripCount(), Pick(g.Random, 1, 1, 1, 1, 2, 3, 4, 7)
	i := variable{name: g.name("i"), typ: Pick(g.Random, tInt, tInt, tInt, g.wordType())}
	low := Pick(g.Random, 0, 0, 0, 1, 2, -1, -g.Below(9))
	high := low + trips*stride
	from, to := code("%d", low), code("%d", high)
	exact := true
	switch outer, nested := g.find(func(v variable) bool { return v.limit > 0 && v.limit <= high }); {
	case nested && g.Chance(40):
		exact = false
		if low <= 0 && g.Chance(50) {
			from = outer.name
		} else {
			to = outer.name
		}
	case high > 0 && g.Chance(35):
		exact = false
		to = Pick(g.Random, code("(%s & %d)", g.atom(tInt), high), code("Math.max(Math.min(%s, %d), %d)", g.atom(tInt), high, low))
	}
	if low >= 0 && i.typ == tInt {
		i.limit = high + 1
	}
	up, down := Pick(g.Random, "<", "<", "<", "<="), Pick(g.Random, ">", ">=")
	if exact && g.Chance(15) {
		up, down = "!=", "!="
	}
	header := forHeader(i, from, up, to, int64(stride))
	if g.Chance(30) {
		header = forHeader(i, to, down, from, -int64(stride))
	} else if up == "<" && i.limit > 0 {
		i.limit = high
	}
	g.repeat(header, trips+1, []variable{i}, write)
}

// whileLoop keeps its counter, so that the value after the loop is observed.
func (g *generator) whileLoop(write func()) {
	trips := g.tripCount()
	start, test := "0", ""
	switch g.Below(5) {
	case 0:
		start, test = code("%d", trips), "--%s > 0"
	case 1:
		start, test = code("%s & %d", g.atom(tInt), trips), "%s-- > 0"
	case 2:
		start, test = "1", code("(%%s *= %d) < %d", g.Between(2, 3), 1<<min(trips, 20))
	case 3:
		start, test = code("%s & %d", g.atom(tInt), 1<<min(trips, 20)-1), "(%s >>= 1) != 0"
	default:
		test = code("%s < %d", Pick(g.Random, "++%s", "%s++", "(%s += 2)"), trips)
	}
	i := g.declare(variable{typ: tInt, fixed: true, counter: true}, start)
	test = code(test, i.name)
	if g.Chance(50) {
		g.repeat("while ("+test+")", trips, []variable{i}, write)
		return
	}
	g.repeat("do", trips+1, []variable{i}, write)
	g.extendLine("while (" + test + ");")
}

func (g *generator) forEachLoop(write func()) {
	const longestArray = 24
	if g.allowance() < 3*longestArray {
		g.countedLoop(write)
		return
	}
	array := g.some(g.arrayType())
	t := array.typ.element()
	element := variable{name: g.name("each"), typ: t, nullable: t.isRef()}
	g.repeat(code("for (%s %s : %s)", t, element.name, array.name), longestArray/2, []variable{element}, write)
}

// narrowLoop counts in a type other than int and long. A subword counter may wrap on its way.
func (g *generator) narrowLoop(write func()) {
	trips, stride := g.tripCount(), int64(Pick(g.Random, 1, 1, -1, -1, 2, -3))
	i := variable{name: g.name("i"), typ: Pick(g.Random, tByte, tShort, tChar, g.numberType())}
	start := int64(g.Below(9))
	if i.typ.isSubword() {
		start = g.number(i.typ)
	}
	end := start + int64(trips)*stride
	test := "!="
	if least, most := limits(i.typ); g.Chance(60) && min(start, end) >= least && max(start, end) <= most {
		if test = "<"; stride < 0 {
			test = ">"
		}
	}
	bound := func(v int64) string { return convert(literal(tInt, v), tInt, i.typ) }
	header := forHeader(i, bound(start), test, bound(end), stride)
	g.repeat(header, trips, []variable{i}, write)
}

// limits returns the least and the greatest value of an integral type.
func limits(t typ) (least, most int64) {
	if t == tChar {
		return 0, math.MaxUint16
	}
	return -1 << (t.bits() - 1), 1<<(t.bits()-1) - 1
}
