package gen

import (
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// libraryCost is what a call into the library's loops is charged.
const libraryCost = 8

// pattern is an expression with holes, for one type. A row of a table gives one for each of its types.
//
//	{T}         any expression of the row's type; {int}, {String}, {T[]} and so on, of that type
//	{a} {b} {c} variables of the row's type, the same wherever the letter recurs
//	{k} {m}     constants of the row's type, likewise
//	{s} {t}     constant shift counts, likewise; {n} is a variable one
//	{nonzero}   a divisor; {number} is a real that is not NaN
//	{unit}      0, 1 or -1; {half} is a float that is constant, or has half precision
//	{op}        an arithmetic operator that never throws
//	{rel}       a comparison operator; {Box} and {type} name the row's type
type pattern struct {
	row
	of      typ
	feature feature
}

// row is one line of a table of patterns.
type row struct {
	// types lists the values of T, separated by spaces.
	types string
	// result is a type, or "T".
	result typ
	text   string
	// since is the first dialect that has the call.
	since plan.Dialect
	// throws marks a call that is used only where throwing is welcome.
	throws bool
}

func patternForms() []form {
	return []form{patternForm(idioms, 20, idioms), patternForm(intrinsics, 16, intrinsics), patternForm(always, 1, intrinsics)}
}

// patternForm draws on the patterns of one table.
func patternForm(f feature, weight int, table feature) form {
	return form{f, weight, typ.isPrimitive, anywhere, func(g *generator, t typ, depth int) string { return g.fromPatterns(t, depth, table) }}
}

// drawPatterns keeps a random part of each table, so that the patterns that remain meet each other.
func (g *generator) drawPatterns() {
	for _, table := range []struct {
		feature feature
		rows    []row
	}{{idioms, idiomRows()}, {intrinsics, libraryRows()}, {builders, stringRows()}} {
		kept := Pick(g.Random, 15, 30, 100)
		for _, r := range table.rows {
			if r.since <= g.dialect && g.Chance(kept) {
				g.patterns = append(g.patterns, r.patterns(table.feature)...)
			}
		}
	}
}

func (r row) patterns(f feature) []pattern {
	var all []pattern
	for name := range strings.FieldsSeq(r.types) {
		p := pattern{r, typ(name), f}
		if p.result == "T" {
			p.result = p.of
		}
		all = append(all, p)
	}
	return all
}

func (g *generator) fromPatterns(t typ, depth int, f feature) string {
	want := t.promoted()
	var suited []*pattern
	for i := range g.patterns {
		p := &g.patterns[i]
		if p.feature == f && p.result.promoted() == want && (g.has(floats) || !p.of.isReal() || g.plain) {
			suited = append(suited, p)
		}
	}
	if len(suited) == 0 {
		return ""
	}
	p := Pick(g.Random, suited...)
	needsObjects := strings.Contains(p.text, "[]}") || strings.Contains(p.text, "{String}")
	if p.throws && (!g.guarded || g.plain) || needsObjects && (g.plain || g.allowance() < libraryCost) {
		return ""
	}
	if needsObjects {
		g.callLibrary()
	}
	return convert(g.expand(*p, depth), p.result, t)
}

// expand fills a pattern's holes, from left to right.
func (g *generator) expand(p pattern, depth int) string {
	var out strings.Builder
	bound := map[string]string{}
	rest := p.text
	for {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		if !found {
			return "(" + out.String() + ")"
		}
		var hole string
		hole, rest, _ = strings.Cut(after, "}")
		text, known := bound[hole]
		if !known {
			text = g.fillHole(hole, p.of, depth)
		}
		if len(hole) == 1 && hole != "T" {
			bound[hole] = text
		}
		if isArgument(before, rest) {
			text = bare(text)
		}
		out.WriteString(text)
	}
}

// isArgument reports whether a hole between these texts needs no parentheses.
func isArgument(before, after string) bool {
	return (strings.HasSuffix(before, "(") || strings.HasSuffix(before, ", ")) &&
		(strings.HasPrefix(after, ")") || strings.HasPrefix(after, ","))
}

func (g *generator) fillHole(hole string, of typ, depth int) string {
	switch hole {
	case "a", "b", "c":
		return g.atom(of)
	case "k", "m":
		return g.constant(of)
	case "s", "t":
		return g.shiftCount(of)
	case "n":
		return g.atom(tInt)
	case "rel":
		return g.relation()
	case "op":
		if of.isReal() {
			return Pick(g.Random, "+", "-", "-", "*", "/")
		}
		return Pick(g.Random, "+", "-", "-", "*", "&", "|", "^")
	case "unit":
		return convert(Pick(g.Random, "0", "0", "0", "1", "(-1)"), tInt, of)
	case "half":
		return Pick(g.Random, g.constant(tFloat), invocation("Float.float16ToFloat", g.expr(tShort, depth)), invocation("Float.float16ToFloat", g.atom(tShort)))
	case "Box":
		return string(of.box())
	case "type":
		return string(of)
	case "nonzero":
		return Pick(g.Random, g.divisor(of), code("(%s | 1)", g.expr(of, depth)))
	case "number":
		return cast(of, g.expr(tInt, depth))
	}
	t := typ(strings.Replace(hole, "T", string(of), 1))
	switch {
	case t.isRef():
		return g.exactly(t, depth)
	case g.Chance(15) && (!g.plain || g.Chance(40)):
		return g.constant(t)
	case t.isWord() && g.Chance(12):
		// An operand of which a compiler knows some bits.
		return code("(%s %s %s)", g.expr(t, depth), Pick(g.Random, "&", "|"), g.constant(t))
	case t.isSubword() && g.Chance(20):
		return cast(t, g.expr(Pick(g.Random, tInt, tLong), depth))
	}
	return g.expr(t, depth)
}
