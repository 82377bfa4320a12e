package gen

import "math"

// edgeLoop has constant bounds at an end of its type, and perhaps a huge
// stride. Its last step just fails to overflow.
func (g *generator) edgeLoop(write func()) {
	i := variable{name: g.name("i"), typ: g.wordType()}
	trips := int64(g.tripCount())
	least, most := limits(i.typ)
	if i.typ == tLong && g.Chance(30) {
		least, most = math.MinInt32-trips/2, math.MaxInt32+trips/2
	}
	stride := Pick(g.Random, 1, 1, 2, 3, 5, 8, 1000, most/(trips+1)>>g.Below(8), most/(trips+1))
	stride = max(stride, 1)
	gap := Pick(g.Random, 0, 0, 1, 2, stride-1)
	end, test := most-gap, Pick(g.Random, "<", "<=")
	if g.Chance(45) {
		end, stride, test = least+gap, -stride, Pick(g.Random, ">", ">=")
	}
	start, limit := end-trips*stride, end
	if len(test) == 2 {
		limit -= stride / max(stride, -stride)
	}
	from, to := literal(i.typ, start), literal(i.typ, limit)
	if g.uses(lateConstants, 40) || g.Chance(25) {
		to = g.declare(variable{typ: i.typ, fixed: true}, g.delayed(i.typ, to, from)).name
	}
	header := forHeader(i, from, test, to, stride)
	g.repeat(header, int(trips), []variable{i}, write)
}

// windowLoop takes a few steps from a start that may be anywhere. Where its
// limit overflows, it takes none.
func (g *generator) windowLoop(write func()) {
	i := variable{name: g.name("i"), typ: g.wordType()}
	trips, stride := g.tripCount(), Pick(g.Random, 1, 1, 1, 2, 3, 4)
	start := g.expr(i.typ, 1)
	if g.Chance(40) {
		start = code("%s.%s (%s & 63)", i.typ.box(), Pick(g.Random, "MAX_VALUE -", "MIN_VALUE +"), g.atom(tInt))
	}
	from := g.declare(variable{typ: i.typ, fixed: true}, start)
	sign, test := "+", "<"
	if g.Chance(40) {
		sign, test = "-", ">"
	}
	span := Pick(g.Random, code("%d", trips), code("(%s & %d)", g.atom(tInt), trips))
	if stride > 1 {
		span = code("%s * %d", span, stride)
	}
	to := g.declare(variable{typ: i.typ, fixed: true}, code("%s %s %s", from.name, sign, span))
	if sign == "-" {
		stride = -stride
	}
	header := forHeader(i, from.name, test, to.name, int64(stride))
	g.repeat(header, trips, []variable{i}, write)
}

// fueledLoop has any bounds and any stride, and may overflow. A second counter ends it.
func (g *generator) fueledLoop(write func()) {
	i := variable{name: g.name("i"), typ: g.wordType()}
	trips, fuel := g.tripCount(), g.name("fuel")
	stride := Pick(g.Random, 1, -1, 2, -2, 3, 7, -8, g.number(tInt)|1)
	test := Pick(g.Random, "<", "<", "<=", "!=")
	if stride < 0 != g.Chance(8) {
		test = Pick(g.Random, ">", ">", ">=", "!=")
	}
	limitType := Pick(g.Random, i.typ, i.typ, i.typ, tLong)
	to := g.declare(variable{typ: limitType, fixed: true}, g.operand(limitType, 1))
	condition := code("%s %s %s", i.name, test, to.name)
	if limitType == i.typ && g.Chance(15) {
		condition = code("%s.compareUnsigned(%s, %s) %s 0", i.typ.box(), i.name, to.name, test)
	}
	g.line("int %s = %d;", fuel, trips)
	header := code("for (%s %s = %s; %s && %s-- > 0; %s)", i.typ, i.name, bare(g.operand(i.typ, 1)), condition, fuel, step(i.name, stride))
	g.repeat(header, trips, []variable{i}, write)
	g.gather(fuel)
}

// wrappingLoop cuts an int counter down to fewer bits at each step, near the
// place where it wraps. A compiler may count such a loop only if the tests
// before it prove that it never wraps. A second counter ends it.
func (g *generator) wrappingLoop(write func()) {
	bits := Pick(g.Random, 7, 8, 8, 15, 16, 16)
	cut := Pick(g.Random, code("(%%s) & %d", 1<<bits-1), code("(%%s) << %d >> %[1]d", 32-bits), code("(%%s) << %d >> %[1]d", bits),
		"(byte) (%s)", "(short) (%s)", "(char) (%s)")
	near := func() string {
		edge := literal(tInt, int64(Pick(g.Random, 0, 0, 1<<bits, 1<<(bits-1), -1<<(bits-1), 1<<15, 1<<16)+g.Between(-12, 12)))
		return Pick(g.Random, edge, edge, code("%s + (%s & 15)", edge, g.atom(tInt)), g.atom(tInt), cast(tInt, cast(Pick(g.Random, tByte, tShort, tChar), g.atom(tInt))))
	}
	from, to := g.declare(variable{typ: tInt, fixed: true}, near()), g.declare(variable{typ: tInt, fixed: true}, near())
	i, trips, fuel := variable{name: g.name("i"), typ: tInt}, g.tripCount(), g.name("fuel")
	stride, test := Pick(g.Random, 1, 1, 2, 3, 7, 100), Pick(g.Random, "<", "<", "<=", "!=")
	if g.Chance(40) {
		stride, test = -stride, Pick(g.Random, ">", ">", ">=", "!=")
	}
	tested := func(loop func()) { g.when(g.compare(tInt, from.name, Pick(g.Random, to.name, "("+near()+")")), loop) }
	g.perhaps(50, tested, func() {
		g.line("int %s = %d;", fuel, trips)
		header := code("for (int %s = %s; %[1]s %[3]s %s; %[1]s = %[5]s)", i.name, from.name, test, to.name, code(cut, offsetBy(i.name, stride)))
		g.repeat(header, trips, []variable{i}, func() {
			g.when("--"+fuel+" < 0", func() { g.line("break;") })
			g.gather(i.name)
			if g.Chance(30) {
				write()
			}
		})
	})
}
