package gen

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// maxCutDepth bounds the cuts within what was cut out.
	maxCutDepth = 2
	// maxCuts keeps a program's source, and with it javac's time, within about twice what it was.
	maxCuts = 24
	// C2 inlines a callee of up to 35 bytes unless it is cold, and one of up to 325 if it is hot.
	pastSmall, pastHot = 40, 340
	// tracingField is false, which a compiler knows and javac does not.
	tracingField = "TRACING"
)

// callee is a static method that is being cut, or that was cut out of another.
type callee struct {
	name   string
	result typ
	params []variable
	// throws is a checked exception, or "".
	throws string
	body   lines
}

// cutMethods moves statements and expressions of the finished methods into callees that are too
// large or too cold for a compiler's own heuristics. What the optimizer sees of any shape
// then depends on the plan. The cuts have a seed of their own, so that a mutant can have others.
func (g *generator) cutMethods(seed uint64) {
	outer := g.Random
	g.Random, g.body = NewRandom(seed), &body{trips: 1}
	percent := Pick(g.Random, 20, 35, 35, 50, 50, 80)
	shuffle(g.Random, g.defined)
	for _, d := range g.defined {
		all := strings.Split(strings.TrimSuffix(g.members[d.member], "\n"), "\n")
		last := len(all) - 1
		c := callee{name: d.name, result: d.result, params: d.params, body: lines(all[1:last]).shifted(0)}
		g.cutWithin(&c, percent, 0)
		if !strings.HasPrefix(d.name, "test") && g.Chance(percent+30) {
			g.addBallast(&c, g.calleeSize())
		}
		g.members[d.member] = all[0] + "\n" + indent(indent(strings.Join(c.body, "\n"))) + all[last] + "\n"
	}
	g.Random = outer
}

func (g *generator) cutWithin(c *callee, percent, depth int) {
	for range (len(c.body)*percent + g.Below(100)) / 100 {
		if at := g.Below(len(c.body)); g.cuts < maxCuts && c.body.starts(at) && g.Chance(c.body.worth(at)) {
			cut := g.cutStatements
			if g.Chance(35) {
				cut = g.cutExpression
			}
			cut(c, at, func(part *callee) string {
				g.cuts++
				if depth < maxCutDepth {
					g.cutWithin(part, percent/2, depth+1)
				}
				g.addDeoptPoint(part)
				g.addBallast(part, g.calleeSize())
				return g.route(*part)
			})
		}
	}
}

// scope returns the variables that may be in scope at a line.
func (c *callee) scope(at int) []variable {
	all := c.body[:at].declared()
	slices.Reverse(all)
	for _, p := range c.params {
		all = append(all, variable{name: p.name, typ: p.typ})
	}
	return all
}

// part returns a callee for some of c's code, which stood at a line.
func (g *generator) part(c *callee, at int, body lines) (part callee, assigned []variable) {
	own := body.declared()
	outside := Keep(c.scope(at), func(v variable) bool {
		return !slices.ContainsFunc(own, func(w variable) bool { return w.name == v.name })
	})
	part = callee{result: tVoid, throws: c.throws, body: body}
	if caught := c.body.checked(at); caught != "" && part.throws != "Throwable" {
		part.throws = caught
	}
	part.params, assigned = body.uses(outside)
	return part, assigned
}

// cutStatements moves a few statements out. They may hand one variable back.
func (g *generator) cutStatements(c *callee, at int, finish func(*callee) string) {
	end := c.body.end(at)
	for range Pick(g.Random, 0, 0, 1, 1, 2, 4) {
		if end < len(c.body) && c.body.depth(end) == c.body.depth(at) && c.body.starts(end) && !c.body[end:c.body.end(end)].leaves() {
			end = c.body.end(end)
		}
	}
	if c.body[at:end].leaves() {
		return
	}
	part, assigned := g.part(c, at, c.body[at:end].shifted(0))
	declared, _ := c.body[end:].uses(part.body.declared())
	if i := slices.IndexFunc(assigned, func(v variable) bool { return v.name == "acc" }); i >= 0 && len(assigned)+len(declared) > 1 {
		acc := assigned[i]
		assigned, part.params = slices.Delete(assigned, i, i+1), Keep(part.params, func(v variable) bool { return v != acc })
		part.body = slices.Concat(lines{code("%s acc = 0;", acc.typ)}, part.body, lines{g.sink().name + " += acc;"})
	}
	statement := ""
	switch outputs := slices.Concat(assigned, declared); {
	case len(outputs) > 1:
		return
	case len(outputs) == 1:
		v := outputs[0]
		part.result, part.body, statement = v.typ, append(part.body, "return "+v.name+";"), v.name+" = "
		if len(declared) == 1 {
			statement = string(v.typ) + " " + statement
		}
	}
	c.body = slices.Replace(c.body, at, end, strings.Repeat(indentation, c.body.depth(at))+statement+finish(&part)+";")
}

var expressionLine = regexp.MustCompile(`^( *(?:(if \()|(return )|((?:acc|sink) [-+^]= )|(\S+) [a-z]\w* = ))(.*?)(;|\) \{)$`)

// cutExpression moves a test, a result, a term of the accumulator or a variable's first value out.
func (g *generator) cutExpression(c *callee, at int, finish func(*callee) string) {
	match := expressionLine.FindStringSubmatch(c.body[at])
	if match == nil || len(match[6]) < 8 {
		return
	}
	part, assigned := g.part(c, at, lines{"return " + match[6] + ";"})
	switch part.result = typ(match[5]); {
	case len(assigned)+len(part.body.declared()) > 0:
		return
	case match[2] != "":
		part.result = tBoolean
	case match[3] != "":
		part.result = c.result
	case match[4] != "":
		part.result = tLong
	}
	c.body[at] = match[1] + finish(&part) + match[7]
}

// addDeoptPoint may put a place into the callee at which the frames of all its callers are rebuilt.
func (g *generator) addDeoptPoint(c *callee) {
	at := g.Below(len(c.body))
	if !g.Chance(35) || !c.body.starts(at) {
		return
	}
	text := g.capture(Pick(g.Random, g.pause, func() { g.when(g.rare(), func() { g.line("%s++;", g.sink().name) }) }))
	c.body = slices.Insert(c.body, at, lines(strings.Split(strings.TrimSpace(text), "\n")).shifted(c.body.depth(at))...)
}

func (g *generator) calleeSize() int {
	return Pick(g.Random, 0, pastSmall, 120, pastHot, pastHot, pastHot, pastHot, pastHot, pastHot, 400, g.Between(400, 1000))
}

// addBallast brings a callee to about a size in bytes, with code that no compiler parses, as a trace that is turned off.
func (g *generator) addBallast(c *callee, size int) {
	const bytesPerElement, charsPerByte = 7, 5
	elements := (size - len(strings.Join(c.body.shifted(0), ""))/charsPerByte/2) / bytesPerElement
	if elements <= 0 {
		return
	}
	g.provideField(tracingField, `static final boolean %s = "".length() > 0;`)
	trace := g.provideField("trace", "static long[] %s;")
	ballast := code("%s%s = new long[] {%s9};", indentation, trace, strings.Repeat("9, ", elements))
	c.body = slices.Concat(lines{"if (" + tracingField + ") {", ballast, "}"}, c.body)
}
