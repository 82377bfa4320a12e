package gen

import "slices"

// A String in a variable is short: it is never made from two others. Only
// chainedStrings joins strings, a few times at most, so none can grow without bound.

func builderShapes() []shape {
	return []shape{
		{builders, 12, (*generator).chainedStrings},
		{builders, 2, (*generator).builderVariable},
	}
}

func builderForms() []form {
	return []form{patternForm(builders, 4, builders)}
}

func (g *generator) builderClass() string {
	return Pick(g.Random, "StringBuilder", "StringBuilder", "StringBuilder", "StringBuffer")
}

func (g *generator) shortString(depth int) string {
	if g.Chance(85) || g.allowance() < libraryCost {
		return g.stringLiteral()
	}
	g.callLibrary()
	if g.Chance(50) {
		return invocation("String.valueOf", g.printable(depth))
	}
	return code("new %s().append(%s).toString()", g.builderClass(), bare(g.printable(depth)))
}

// printable returns a primitive whose text is the same on all releases, as that of a float is not.
func (g *generator) printable(depth int) string {
	return g.operand(Pick(g.Random, tInt, tInt, tInt, tChar, tChar, tLong, tBoolean), depth)
}

// joining holds what one run of builder chains draws its parts from. Compilers
// fuse only chains with next to nothing between their appends, so the parts are
// made beforehand, and only a few have a twist.
type joining struct {
	*generator
	strings, results []string
	twistPercent     int
}

func (g *generator) newJoining() *joining {
	j := &joining{generator: g, twistPercent: Pick(g.Random, 10, 30, 30, 60)}
	for range g.Between(1, 2) {
		v := g.some(tString)
		if g.Chance(20) {
			v = g.declare(variable{typ: tString, fixed: true, nullable: true}, g.nullable(tString, 1))
		}
		j.strings = append(j.strings, v.name)
	}
	return j
}

func (j *joining) plainText() string {
	switch roll := j.Below(20); {
	case roll < 13 && len(j.results) > 0:
		return pickRecent(j.Random, j.results)
	case roll == 13:
		return cast(tString, "null")
	case roll%3 == 0:
		return j.stringLiteral()
	}
	return Pick(j.Random, j.strings...)
}

// text returns a String that may be tested for null, merged, or passed through a helper with an effect.
func (j *joining) text() string {
	if !j.Chance(j.twistPercent) {
		return j.plainText()
	}
	either := func() string { return Pick(j.Random, j.stringLiteral(), j.plainText()) }
	switch j.Below(7) {
	case 0, 1:
		return code("(%s ? %s : %s)", j.atom(tBoolean), either(), j.plainText())
	case 2, 3:
		return code("(%s == null ? %s : %s)", j.plainText(), j.stringLiteral(), either())
	case 4:
		return invocation("String.valueOf", cast(tObject, j.plainText()))
	}
	return j.passedThrough(tString, j.plainText())
}

func (j *joining) part() string {
	j.spend(libraryCost)
	switch roll := j.Below(10); {
	case roll < 7:
		return j.text()
	case j.Chance(j.twistPercent):
		j.libraryCalls++
		return Pick(j.Random, invocation("Integer.toString", j.atom(tInt)), "("+j.staticOf(tInt).name+"++)", j.printable(1),
			j.plainText()+".length()", code("(%s / %s)", j.atom(tInt), j.atom(tInt)))
	}
	return j.operand(Pick(j.Random, tInt, tChar), 0)
}

func (j *joining) newBuilder(class string) string {
	j.callLibrary()
	switch j.Below(7) {
	case 0, 1, 2:
		return invocation("new "+class, j.text())
	case 3:
		return invocation("new "+class, Pick(j.Random, "8", "0", code("%s & 31", j.atom(tInt)), code("%s %% 20 + 9", j.atom(tInt))))
	}
	return invocation("new " + class)
}

func (j *joining) chain() string {
	if j.Chance(8) {
		j.callLibrary()
		return code("(%s + %s + %s)", j.text(), j.part(), j.part())
	}
	text := j.newBuilder(j.builderClass())
	for range Pick(j.Random, 0, 0, 1, 1, 2, 2, 3, 3) {
		text = invocation(text+".append", j.part())
	}
	return text + ".toString()"
}

// chainedStrings feeds the result of one builder chain into the next.
func (g *generator) chainedStrings() {
	j := g.newJoining()
	g.perhaps(50, g.attempt, func() {
		for range Pick(g.Random, 1, 2, 2, 2, 3) {
			name := g.name("text")
			g.line("String %s = %s;", name, bare(j.chain()))
			j.results = append(j.results, name)
			if g.Chance(j.twistPercent / 3) {
				Pick(g.Random, g.deoptPoint, g.simpleStatement)()
			}
		}
		for i, name := range slices.Backward(j.results) {
			if i == len(j.results)-1 || g.Chance(10) {
				g.gather(name + Pick(g.Random, ".hashCode()", ".length()"))
			}
		}
	})
}

// builderVariable appends in separate statements, with branches and other uses between them.
func (g *generator) builderVariable() {
	j := g.newJoining()
	g.attempt(func() {
		class, name := g.builderClass(), g.name("builder")
		g.line("%s %s = %s;", class, name, j.newBuilder(class))
		add := func() { g.line("%s;", invocation(name+".append", j.part())) }
		for range g.Between(1, 4) {
			g.libraryCalls++
			switch g.Below(10) {
			case 0:
				g.when(Pick(g.Random, g.condition, g.rare)(), add)
			case 1:
				g.gather(name + Pick(g.Random, ".length()", ".toString().length()"))
			case 2:
				Pick(g.Random, g.deoptPoint, g.simpleStatement)()
			default:
				add()
			}
		}
		g.gather(name + ".toString().hashCode()")
	})
}
