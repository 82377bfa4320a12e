package gen

import (
	"slices"
	"strings"
)

const (
	// laneMargin is how far an index may be from the counter, either way.
	laneMargin = 8
	// copyMark stands for the distance of a hand-unrolled copy, within an index.
	copyMark = "@"
)

func vectorShapes() []shape {
	return []shape{{vectors, 30, (*generator).vectorCall}}
}

// vectorCall calls a new kernel: a simple loop over long arrays that may be the
// same array.
func (g *generator) vectorCall() {
	if !g.mayCallKernel() {
		g.simpleStatement()
		return
	}
	g.kernels++
	t := Pick(g.Random, g.elements...)
	types := []typ{t, t, Pick(g.Random, t, t.promoted(), g.elements[0], g.elements[1], g.numberType())}[:Pick(g.Random, 1, 2, 2, 3, 3)]
	shuffle(g.Random, types)
	var params []variable
	var args []string
	for i, element := range types {
		params = append(params, variable{name: string(rune('a' + i)), typ: element.array(), fixed: true})
		array := g.longArray(element).name
		if g.Chance(25) {
			array = code("(%s ? %s : %s)", g.atom(tBoolean), array, g.longArray(element).name)
		}
		args = append(args, array)
	}
	params = append(params, variable{name: "offset", typ: tInt, fixed: true}, variable{name: "factor", typ: t, fixed: true})
	args = append(args, Pick(g.Random, code("%d", g.Below(4)), code("%s & %d", g.atom(tInt), Pick(g.Random, 1, 3, 3))), g.operand(t, 0))
	// A test's name makes the kernel a root too, compiled without knowing its arrays.
	name := g.unique(Pick(g.Random, "kernel", "testKernel", "testKernel"))
	m := g.define(method{name: name, result: tLong, params: params}, func() { g.kernel(params[:len(types)], params[len(params)-1]) })
	g.gatherAs(tLong, g.invoke(m, args...))
}

// mayCallKernel lets only a test itself call one, and a few at most, since kernels are outside the budget.
func (g *generator) mayCallKernel() bool {
	return g.trips == 1 && g.callDepth <= 1 && g.kernels <= len(g.tests)+1
}

// kernel writes the loop, unrolled by hand or not, and returns its reductions.
func (g *generator) kernel(arrays []variable, factor variable) {
	copies := Pick(g.Random, 1, 1, 1, 1, 2, 2, 4, 4, 8, 3)
	stride := copies
	if g.Chance(12) {
		stride = Pick(g.Random, copies+1, 2*copies, max(1, copies/2))
	}
	params := g.vars
	g.plain, g.spacing = true, Pick(g.Random, 1, 1, 1, 1, 1, 1, 2)
	var sums []variable
	var statements []string
	for range Pick(g.Random, 1, 1, 1, 2, 2, 3) {
		if g.Chance(25) {
			t := Pick(g.Random, arrays...).typ.element()
			sum := variable{name: g.name("sum"), typ: Pick(g.Random, t.promoted(), t.promoted(), t, g.wordType())}
			g.line("%s %s = %s;", sum.typ, sum.name, bare(g.constant(sum.typ)))
			sums = append(sums, sum)
			statements = append(statements, g.reduction(sum, arrays, factor))
		} else {
			statements = append(statements, g.laneStore(arrays, factor, sums))
		}
	}
	g.vars, g.focus = params, nil
	g.block(g.kernelHeader(arrays[0], copies, stride), func() {
		for _, statement := range g.unroll(statements, copies) {
			g.line("%s", statement)
		}
	})
	results := []string{"0"}
	for _, sum := range sums {
		results = append(results, bitsOf(sum.typ, sum.name))
	}
	g.line("return %s;", bare(weightedSum(results[min(len(sums), 1):])))
}

func (g *generator) kernelHeader(array variable, copies, stride int) string {
	low := code("%d", laneMargin+Pick(g.Random, 0, 0, 0, 1, 3))
	if g.Chance(20) {
		low += " + (offset & 3)"
	}
	margin := 2*laneMargin + copies
	high := Pick(g.Random, code("%s.length - %d", array.name, margin), code("%d", g.longLength()-margin))
	if g.spacing > 1 {
		high = code("(%s) / %d - %d", high, g.spacing, copies)
	}
	i := variable{name: "i", typ: tInt}
	if g.Chance(20) {
		return forHeader(i, high, ">=", low, -int64(stride))
	}
	return forHeader(i, low, "<", high, int64(stride))
}

// unroll repeats the statements for each copy: copy by copy, statement by statement, or in any order.
func (g *generator) unroll(statements []string, copies int) []string {
	var lines []string
	byCopy := g.Chance(50)
	for n := range copies * len(statements) {
		statement, distance := statements[n/copies], n%copies
		if byCopy {
			statement, distance = statements[n%len(statements)], n/len(statements)
		}
		lines = append(lines, strings.ReplaceAll(statement, copyMark, offsetBy("", distance)))
	}
	switch roll := g.Below(10); {
	case roll == 0:
		shuffle(g.Random, lines)
	case roll == 1:
		slices.Reverse(lines)
	case roll == 2 && copies > 2:
		i := g.Below(len(lines))
		lines = slices.Delete(lines, i, i+1)
	}
	return lines
}

// lane returns an element near the counter.
func (g *generator) lane(arrays []variable) variable {
	array := Pick(g.Random, arrays...)
	if g.spacing > 1 && g.Chance(60) {
		return g.spacedLane(array, g.Below(g.spacing))
	}
	index := "i"
	if g.Chance(20) {
		index += Pick(g.Random, " + offset", " + offset", " - offset")
	}
	if g.Chance(35) {
		index = offsetBy(index, Pick(g.Random, 1, -1, 2, -2, 4, -4, g.Between(-laneMargin/2, laneMargin)))
	}
	return variable{name: code("%s[%s%s]", array.name, index, copyMark), typ: array.typ.element()}
}

func (g *generator) spacedLane(array variable, part int) variable {
	index := offsetBy(code("%d * (i%s)", g.spacing, copyMark), part)
	return variable{name: code("%s[%s]", array.name, index), typ: array.typ.element()}
}

// sumOfProducts multiplies neighbours and adds the products, for which CPUs have one instruction.
func (g *generator) sumOfProducts(arrays []variable) (string, typ) {
	x := Pick(g.Random, arrays...)
	y := Pick(g.Random, Keep(arrays, func(v variable) bool { return v.typ == x.typ })...)
	factors := []variable{g.spacedLane(x, 0), g.spacedLane(y, 0), g.spacedLane(x, 1), g.spacedLane(y, 1)}
	if g.Chance(50) {
		shuffle(g.Random, factors)
	}
	return code("(%s * %s + %s * %s)", factors[0].name, factors[1].name, factors[2].name, factors[3].name), x.typ.element().promoted()
}

// laneValue returns an element-wise expression of type t.
func (g *generator) laneValue(t typ, arrays []variable, factor variable, others ...variable) string {
	if g.spacing > 1 && g.Chance(50) {
		text, of := g.sumOfProducts(arrays)
		return convert(text, of, t)
	}
	g.vars = append([]variable{factor}, others...)
	if g.Chance(15) {
		g.vars = append(g.vars, variable{name: "(i" + copyMark + ")", typ: tInt})
	}
	g.focus = nil
	for range Pick(g.Random, 1, 2, 2, 3, 3) {
		g.focus = append(g.focus, g.lane(arrays))
	}
	g.vars = append(g.vars, g.focus...)
	of := Pick(g.Random, t, g.focus[0].typ, g.focus[0].typ.promoted())
	switch roll := g.Below(10); {
	case roll < 4:
		if text := g.fromPatterns(of.promoted(), 0, Pick(g.Random, intrinsics, intrinsics, idioms)); text != "" {
			return convert(text, of.promoted(), t)
		}
	case roll < 7:
		return convert(g.arithmetic(of, 0), of, t)
	}
	return convert(g.expr(of, g.Between(0, 2)), of, t)
}

func (g *generator) laneStore(arrays []variable, factor variable, sums []variable) string {
	target := g.lane(arrays)
	if g.Chance(85) {
		sums = nil
	}
	value := g.laneValue(target.typ, arrays, factor, sums...)
	return code("%s %s %s;", target.name, Pick(g.Random, "=", "=", "=", "+=", "-=", "*="), bare(value))
}

func (g *generator) reduction(sum variable, arrays []variable, factor variable) string {
	value := bare(g.laneValue(sum.typ.promoted(), arrays, factor))
	switch {
	case g.Chance(25):
		return code("%s = %s;", sum.name, bare(convert(invocation(Pick(g.Random, "Math.min", "Math.max"), sum.name, value), sum.typ.promoted(), sum.typ)))
	case sum.typ.isReal():
		return code("%s %s %s;", sum.name, Pick(g.Random, "+=", "+=", "*="), value)
	}
	return code("%s %s %s;", sum.name, Pick(g.Random, "+=", "+=", "+=", "-=", "*=", "^=", "|=", "&="), value)
}
