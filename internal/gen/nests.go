package gen

import "slices"

const (
	// nestBudget is the work of one call of a nest, which stands outside its caller's budget.
	nestBudget = 6000
	// nestMargin keeps a counter's neighbours within the long arrays.
	nestMargin = 3
)

// nestShapes are for real JVMs alone, whose interpreters can afford them.
func nestShapes() []shape {
	return []shape{
		{loops, 12, (*generator).nestCall},
		{divisions, 3, (*generator).nestCall},
		{rangeChecks, 2, (*generator).nestCall},
		{statics, 2, (*generator).nestCall},
	}
}

// nest is a method of loops within loops that share a few variables. Loop
// optimizations go wrong where one works on what another has left, and that
// takes more depth and more trips than the usual budget has.
type nest struct {
	*generator
	// places are assigned anywhere in the nest.
	places []variable
	arrays []variable
	// spare counters are declared ahead of all loops, and so outlive theirs.
	spare []variable
	// open holds the counters of the loops around here. Each is at least 1.
	open []variable
}

func (g *generator) nestCall() {
	if !g.mayCallKernel() {
		g.simpleStatement()
		return
	}
	g.kernels++
	params := []variable{{typ: tInt}, {typ: g.wordType()}, {typ: tBoolean, fixed: true}}
	args := g.arguments(params, 0)
	m := g.define(method{name: g.unique("testNest"), result: tLong, params: params}, func() {
		g.budget, g.guarded = nestBudget, false
		g.room += 3
		g.accumulate((&nest{generator: g}).write)
	})
	m.cost = cheapTest
	g.when(code("(%s & 3) != %d", g.atom(tInt), g.Below(4)), func() { g.gatherAs(tLong, g.invoke(m, args...)) })
}

func (n *nest) write() {
	for range n.Between(1, 2) {
		n.arrays = append(n.arrays, n.longArray(Pick(n.Random, tInt, n.elements[0])))
	}
	for range n.Between(1, 3) {
		t := Pick(n.Random, tInt, tInt, n.numberType())
		n.places = append(n.places, n.declare(variable{typ: t}, n.operand(t, 0)))
	}
	n.places = append(n.places, n.staticOf(n.wordType()))
	if n.Chance(30) {
		n.places = append(n.places, variable{name: n.some(tBase).name + ".x", typ: tInt})
	}
	for range n.Below(4) {
		n.spare = append(n.spare, n.declare(variable{typ: tInt, fixed: true, counter: true}, code("%d", n.Between(-9, 60))))
	}
	// A value that is never read again dies at a time of the compiler's choosing.
	read := slices.Concat(n.places, n.spare)
	for range Pick(n.Random, 1, 1, 1, 2) {
		n.level(Pick(n.Random, 1, 2, 2, 3, 3, 4))
	}
	for _, v := range read {
		if n.Chance(75) {
			n.observe(v)
		}
	}
}

// level writes a loop with levels-1 more inside it, perhaps between two stores to what it updates.
func (n *nest) level(levels int) {
	var bracketed []variable
	value := Pick(n.Random, "0", "0", "1", n.atom(tInt))
	if n.Chance(25) {
		bracketed = append(bracketed, Pick(n.Random, n.places...))
	}
	reset := func(percent int) {
		for _, v := range bracketed {
			if n.Chance(percent) {
				n.assign(v.name, convert(value, tInt, v.typ))
			}
		}
	}
	reset(80)
	n.count(levels, func() {
		for _, v := range bracketed {
			n.line("%s %s %s;", v.name, Pick(n.Random, "+=", "+=", "-=", "*="), n.counter().name)
		}
		if len(bracketed) > 0 && levels == 1 && n.Chance(60) {
			return
		}
		steps := slices.Repeat([]func(){n.step}, Pick(n.Random, 0, 1, 1, 2, 2, 3))
		for range Pick(n.Random, 1, 1, 1, 2) * min(levels-1, 1) {
			steps = append(steps, func() { n.perhapsGuarded(func() { n.level(levels - 1) }) })
		}
		shuffle(n.Random, steps)
		for _, step := range steps {
			step()
		}
	})
	reset(60)
}

// count writes the loop itself. A loop that counts down stops just short of 0.
func (n *nest) count(levels int, write func()) {
	i := variable{name: n.name("i"), typ: Pick(n.Random, tInt, tInt, tInt, tInt, tLong, tShort, n.numberType()), fixed: true, counter: true}
	declared := string(i.typ) + " "
	if last := len(n.spare) - 1; last >= 0 && n.Chance(70) {
		i, n.spare, declared = n.spare[last], n.spare[:last], ""
	}
	low, stride := Pick(n.Random, 1, 1, 1, 2, n.Between(3, 9)), Pick(n.Random, 1, 1, 1, 1, 2, 3)
	most := min(n.allowance()/(3<<levels), (min(n.longLength(), 127)-nestMargin-low)/stride)
	trips := max(1, min(Pick(n.Random, 1, 2, 3, 5, 7, 12, 20, 33, 60, 120), most))
	high := low + trips*stride
	bound := func(v int) string { return convert(code("%d", v), tInt, i.typ) }
	body := func() {
		n.open = append(n.open, i)
		write()
		n.open = n.open[:len(n.open)-1]
	}
	from, test, to, by := bound(low), "<", bound(high), int64(stride)
	switch roll := n.Below(10); {
	case roll < 2:
		n.line("%s%s = %s;", declared, i.name, bare(from))
		n.repeat("do", trips, []variable{i}, body)
		n.extendLine(code("while ((%s += %d) < %s);", i.name, stride, to))
		return
	case roll < 4 && len(n.open) > 0:
		from = cast(i.typ, n.counter().name)
	case roll == 4 && len(n.open) > 0:
		from, test, to, by = to, ">", n.counter().name, -by
	case roll < 7:
		from, test, to, by = bound(high-1), ">", bound(low-1), -by
	}
	if by < 0 && i.typ == tChar {
		by, trips = -1, high // A larger step could wrap past the end.
	}
	n.repeat(code("for (%s%s = %s; %[2]s %[4]s %s; %s)", declared, i.name, bare(from), test, to, step(i.name, by)), trips+1, []variable{i}, body)
}

func (n *nest) counter() variable { return pickRecent(n.Random, n.open) }

// place returns a variable, or an element next to a counter.
func (n *nest) place() variable {
	if n.Chance(55) {
		return Pick(n.Random, n.places...)
	}
	array, i := Pick(n.Random, n.arrays...), n.counter()
	index := offsetBy(convert(i.name, i.typ, tInt), Pick(n.Random, 0, 0, 0, 1, -1, 2))
	if n.Chance(12) {
		index = code("%d", n.Below(9))
	}
	return variable{name: code("%s[%s]", array.name, bare(index)), typ: array.typ.element()}
}

func (n *nest) step() {
	outer := n.focus
	n.focus = []variable{n.place(), n.place(), n.counter()}
	update := func() { n.change(n.place()) }
	switch roll := n.Below(20); {
	case roll < 9:
		n.perhapsGuarded(update)
	case roll < 13:
		n.perhapsGuarded(n.divide)
	case roll < 15:
		n.when(n.test(), Pick(n.Random, n.jump, n.jump, func() { n.line("return %s;", n.acc.name) }))
	case roll == 15:
		n.cases(update)
	case roll == 16:
		n.observe(n.place())
	default:
		n.statements(1)
	}
	n.focus = outer
}

// test returns a condition that is invariant, or that holds in only some trips.
func (n *nest) test() string {
	switch n.Below(5) {
	case 0, 1:
		return Pick(n.Random, "", "!") + n.atom(tBoolean)
	case 2:
		return code("%s %s %d", n.counter().name, n.relation(), n.Below(12))
	case 3:
		return code("%s %s %s", n.place().name, n.relation(), Pick(n.Random, "0", n.counter().name))
	}
	return n.seldom()
}

func (n *nest) perhapsGuarded(write func()) {
	if !n.Chance(30) {
		write()
		return
	}
	n.when(n.test(), write)
	if n.Chance(30) {
		n.block("else", func() { n.change(n.place()) })
	}
}

// divide uses a divisor that only its loop's bounds keep from 0, or one that may be 0.
func (n *nest) divide() {
	quotient := func(divisor variable) {
		target, t := n.place(), tInt
		if divisor.typ == tLong {
			t = tLong
		}
		n.assign(target.name, convert(code("(%s %s %s)", n.operand(t, 0), Pick(n.Random, "/", "%"), convert(divisor.name, divisor.typ, t)), t, target.typ))
	}
	if n.Chance(55) {
		quotient(n.counter())
		return
	}
	n.block("try", func() {
		for range n.Between(1, 3) {
			quotient(Pick(n.Random, n.counter, n.place)())
		}
	})
	n.block(code("catch (ArithmeticException %s)", n.name("e")), func() {})
}

// cases switches on a counter, so that unrolling decides each copy of the switch.
func (n *nest) cases(write func()) {
	i, count, first := n.counter(), n.Between(1, 5), n.Below(100)
	n.block(code("switch (%s %% %d + %d)", convert(i.name, i.typ, tInt), count+n.Below(2), first), func() {
		for label := range count {
			n.line("case %d:", first+label)
			n.indented(func() {
				if n.Chance(75) {
					write()
				}
				if n.Chance(60) {
					n.line("break;")
				}
			})
		}
	})
}
