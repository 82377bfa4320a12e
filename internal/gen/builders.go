package gen

import "slices"

// A String in a variable is short: it is never made from two others. Only
// chainedStrings joins strings, a few times at most, so none can grow without bound.

func builderShapes() []shape {
	return []shape{
		{builders, 12, (*generator).chainedStrings},
		{builders, 4, (*generator).builderVariable},
	}
}

func builderForms() []form {
	return []form{{builders, 4, func(g *generator, t typ, depth int) string { return g.fromPatterns(t, depth, builders) }}}
}

func (g *generator) builderClass() string {
	return Pick(g.Random, "StringBuilder", "StringBuilder", "StringBuilder", "StringBuffer")
}

func (g *generator) shortString(depth int) string {
	if g.Chance(65) || g.allowance() < stringCost {
		return g.stringLiteral()
	}
	g.spend(stringCost)
	if g.Chance(50) {
		return invocation("String.valueOf", g.printable(depth))
	}
	return code("new %s().append(%s).toString()", g.builderClass(), bare(g.printable(depth)))
}

// printable returns a primitive whose text is the same on all releases, as that of a float is not.
func (g *generator) printable(depth int) string {
	return g.operand(Pick(g.Random, tInt, tInt, tInt, tChar, tChar, tLong, tBoolean), depth)
}

// textPart returns a String: a short one or an earlier result, perhaps null,
// perhaps tested, merged or passed through a helper with an effect.
func (g *generator) textPart(earlier []string) string {
	simple := func() string {
		switch {
		case len(earlier) > 0 && g.Chance(65):
			return pickRecent(g.Random, earlier)
		case g.Chance(15):
			return Pick(g.Random, cast(tString, "null"), g.nullable(tString, 1))
		}
		return g.expr(tString, g.Below(2))
	}
	switch g.Below(10) {
	case 0, 1:
		return g.merge(tString, simple(), simple())
	case 2:
		return code("(%s == null ? %s : %s)", simple(), g.stringLiteral(), simple())
	case 3:
		g.provide("noted", code("static String noted(String text) {\n    %s++;\n    return text;\n}", g.sink().name))
		return invocation("noted", simple())
	}
	return simple()
}

func (g *generator) appended(earlier []string) string {
	g.spend(stringCost)
	switch roll := g.Below(10); {
	case roll < 6:
		return g.textPart(earlier)
	case roll == 6:
		return Pick(g.Random, invocation("Integer.toString", g.expr(tInt, 1)), "("+g.staticOf(tInt).name+"++)")
	}
	return g.printable(1)
}

func (g *generator) newBuilder(class string, earlier []string) string {
	switch g.Below(6) {
	case 0, 1:
		return invocation("new "+class, g.textPart(earlier))
	case 2:
		return invocation("new "+class, Pick(g.Random, "8", "0", code("%s %% 20", g.atom(tInt))))
	}
	return invocation("new " + class)
}

func (g *generator) chain(earlier []string) string {
	if g.Chance(15) {
		return code("(%s + %s + %s)", g.textPart(earlier), g.appended(earlier), g.appended(earlier))
	}
	text := g.newBuilder(g.builderClass(), earlier)
	for range Pick(g.Random, 0, 1, 1, 2, 2, 3, 4) {
		text = invocation(text+".append", g.appended(earlier))
	}
	return text + ".toString()"
}

// chainedStrings feeds the result of one builder chain into the next, which a compiler may fuse.
func (g *generator) chainedStrings() {
	g.attempt(func() {
		var results []string
		for range Pick(g.Random, 1, 2, 2, 3) {
			name := g.name("text")
			g.line("String %s = %s;", name, bare(g.chain(results)))
			results = append(results, name)
			if g.Chance(15) {
				Pick(g.Random, g.deoptPoint, g.simpleStatement)()
			}
		}
		for i, name := range slices.Backward(results) {
			if i == len(results)-1 || g.Chance(20) {
				g.gather(name + Pick(g.Random, ".hashCode()", ".hashCode()", ".length()"))
			}
		}
	})
}

// builderVariable appends in separate statements, with branches and other uses between them.
func (g *generator) builderVariable() {
	g.attempt(func() {
		class, name := g.builderClass(), g.name("builder")
		g.line("%s %s = %s;", class, name, g.newBuilder(class, nil))
		add := func() { g.line("%s;", invocation(name+".append", g.appended(nil))) }
		for range g.Between(1, 4) {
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
