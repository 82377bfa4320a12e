package gen

import (
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// record is one of the classes that a sealed interface permits.
type record struct {
	name       string
	components []variable
}

// sealedValue merges records of a new sealed interface, and later takes the merge apart.
func (g *generator) sealedValue() {
	if g.dialect < plan.Java17 || !g.mayDefine() {
		g.mergedObjects()
		return
	}
	sealed, cost := g.unique("Shape"), 0
	g.provide(sealed, code("sealed interface %s {\n    int weigh(int p);\n}", sealed))
	records := make([]record, Pick(g.Random, 1, 2, 2, 3))
	var made string
	for i := range records {
		records[i] = g.newRecord(sealed, &cost)
		one := cast(typ(sealed), invocation("new "+records[i].name, g.arguments(records[i].components, 1)...))
		if i > 0 {
			one = code("(%s ? %s : %s)", Pick(g.Random, g.condition, g.sometimes, g.rare)(), one, made)
		}
		made = one
	}
	value := g.name("shape")
	g.line("%s %s = %s;", sealed, value, bare(made))
	g.episode(nil, func() {
		switch roll := g.Below(10); {
		case roll < 3:
			g.spend(cost)
			g.gather(invocation(value+".weigh", g.operand(tInt, 1)))
		case roll < 6 && g.dialect >= plan.Java21:
			g.patternSwitch(value, records)
		default:
			r := Pick(g.Random, records...)
			pattern, bound := g.patternOf(r)
			g.when(value+" instanceof "+pattern, func() { g.useBound(bound) })
		}
	})
}

// newRecord raises cost to that of the record's method.
func (g *generator) newRecord(sealed string, cost *int) record {
	r := record{name: g.unique("Part")}
	var declared []string
	for i := range g.Between(1, 3) {
		c := variable{name: code("part%d", i), typ: g.anyType(), fixed: true}
		r.components, declared = append(r.components, c), append(declared, string(c.typ)+" "+c.name)
	}
	text := g.instanceMethod(method{name: "weigh", modifiers: "public", result: tInt, params: []variable{{name: "p", typ: tInt}}}, cost, r.components...)
	g.provide(r.name, code("record %s(%s) implements %s {\n%s}", r.name, strings.Join(declared, ", "), sealed, indent(text)))
	return r
}

// patternOf returns a pattern for r, and the variables through which it gives the components.
func (g *generator) patternOf(r record) (pattern string, bound []variable) {
	whole, takesApart := g.name("whole"), g.dialect >= plan.Java21 && g.Chance(60)
	var parts []string
	for _, c := range r.components {
		if takesApart {
			c.name = g.name(c.typ.stem())
		} else {
			c.name = whole + "." + c.name + "()"
		}
		bound, parts = append(bound, c), append(parts, string(c.typ)+" "+c.name)
	}
	if takesApart {
		return invocation(r.name, parts...), bound
	}
	return r.name + " " + whole, bound
}

func (g *generator) useBound(bound []variable) {
	g.vars, g.focus = append(g.vars, bound...), bound
	g.simpleStatement()
	g.observe(Pick(g.Random, bound...))
}

func (g *generator) patternSwitch(value string, records []record) {
	g.libraryCalls += 2
	g.block("switch ("+value+")", func() {
		for _, r := range records {
			for _, guarded := range []bool{true, false} {
				if guarded && g.Chance(60) {
					continue
				}
				pattern, bound := g.patternOf(r)
				if guarded {
					pattern += " when " + g.sometimes()
				}
				g.block("case "+pattern+" ->", func() { g.useBound(bound) })
			}
		}
	})
}
