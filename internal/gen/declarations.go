package gen

import (
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// declarationShapes use the kinds of class that only a JDK's javac knows.
func declarationShapes() []shape {
	return []shape{
		{records, 12, (*generator).sealedValue},
		{enums, 12, (*generator).enumValue},
		{generics, 12, (*generator).bridgedCall},
		{resources, 12, (*generator).tryWithResources},
		{concatenation, 12, (*generator).concatenate},
	}
}

// instanceMethod returns the text of a method with any body, and raises cost to that of the body.
func (g *generator) instanceMethod(m method, cost *int, fields ...variable) string {
	text := g.compose(&m, fields, g.calleeBody)
	*cost = max(*cost, m.cost)
	return text
}

// enumValue picks a constant of a new enum, of which some have a class of their own.
func (g *generator) enumValue() {
	if !g.mayDefine() {
		g.simpleStatement()
		return
	}
	g.room--
	class, count, cost := g.unique("Kind"), Pick(g.Random, 2, 2, 4), 0
	apply, weight := method{name: "apply", result: tInt, params: []variable{{name: "p", typ: tInt}}}, variable{name: "weight", typ: tInt, fixed: true}
	constants := make([]string, count)
	for i := range constants {
		if constants[i] = code("K%d(%s)", i, bare(g.constant(tInt))); g.Chance(50) {
			constants[i] += code(" {\n%s}", indent(g.instanceMethod(apply, &cost, weight)))
		}
	}
	members := code("%s;\nfinal int weight;\n%s(int weight) { this.weight = weight; }\n%s", strings.Join(constants, ",\n"), class, g.instanceMethod(apply, &cost, weight))
	g.provide(class, code("enum %s {\n%s}", class, indent(members)))
	constant := func() string { return code("%s.K%d", class, g.Below(count)) }
	value := g.name("kind")
	g.line("%s %s = %s;", class, value, bare(Pick(g.Random, code("%s.values()[%s & %d]", class, g.atom(tInt), count-1),
		code("(%s ? %s : %s)", g.condition(), constant(), constant()), g.delayed(typ(class), constant(), constant()))))
	g.episode(nil, func() {
		if g.Chance(50) {
			g.spend(cost)
			g.gather(value + Pick(g.Random, ".ordinal()", ".weight", ".compareTo("+constant()+")") + " + " + invocation(value+".apply", g.operand(tInt, 1)))
			return
		}
		g.block("switch ("+value+")", func() {
			for i := range g.Between(1, count) {
				g.line("case K%d:", i)
				g.switchArm(count)
			}
		})
	})
}

// bridgedCall goes through an abstract generic class, so that each call passes a bridge method and its casts.
func (g *generator) bridgedCall() {
	if !g.mayDefine() {
		g.simpleStatement()
		return
	}
	g.room--
	base := g.provide("Cell", `static abstract class Cell<T> {
    T last;
    abstract T step(T p);
    T twice(T p) { return last = step(step(p)); }
}`)
	t, cost := Pick(g.Random, g.objectType(), tBase, tInt.box()), 0
	cell := func() string {
		class := g.unique("Cell")
		step := g.instanceMethod(method{name: "step", result: t, params: []variable{{name: "p", typ: t}}}, &cost)
		g.provide(class, code("static final class %s extends %s<%s> {\n%s}", class, base, t, indent(step)))
		return "new " + class + "()"
	}
	made, name := cell(), g.name("cell")
	if g.Chance(60) {
		made = code("%s ? %s : %s", Pick(g.Random, g.condition, g.sometimes, g.rare)(), cell(), made)
	}
	g.line("%s<%s> %s = %s;", base, t, name, made)
	g.spend(2 * cost)
	if g.uses(casts, 50) {
		// The bridge's cast is all that stops an object of another class.
		g.attempt(func() { g.line("((%s<Object>) (Object) %s).step(%s);", base, name, bare(g.exactly(tObject, 1))) })
	}
	g.observeAll(g.declare(variable{typ: t, fixed: true}, invocation(name+Pick(g.Random, ".step", ".twice"), g.expr(t, 1))))
}

// tryWithResources has javac write its many paths to close. Only a new exception comes
// from close, since a JVM may throw one instance twice, which cannot suppress itself.
func (g *generator) tryWithResources() {
	class := g.provide("Resource", code(`static final class Resource implements AutoCloseable {
    int uses;
    Resource(int uses) { this.uses = uses; }
    public void close() {
        %s = %[1]s * 3 + uses;
        if ((uses & 15) == 5) {
            throw new %s(uses);
        }
    }
}`, g.sink().name, g.failure()))
	var declared []string
	var counters []variable
	for range Pick(g.Random, 1, 1, 2) {
		name, value := g.name("resource"), invocation("new "+class, g.operand(tInt, 1))
		if g.uses(nulls, 50) {
			value = code("%s ? null : %s", g.seldom(), value)
		}
		declared, counters = append(declared, code("%s %s = %s", class, name, value)), append(counters, variable{name: name + ".uses", typ: tInt})
	}
	guarded := g.guarded
	g.guarded = true
	g.block("try ("+strings.Join(declared, "; ")+")", func() {
		g.vars = append(g.vars, counters...)
		g.episode(counters, Pick(g.Random, g.throwStatement, g.mayTrap, g.leaveEarly, g.touch))
	})
	g.guarded = guarded
	g.catchAs("RuntimeException")
}

// concatenate joins strings by invokedynamic, as the program's import of its factory asks javac to.
func (g *generator) concatenate() {
	if g.dialect >= plan.Java11 {
		g.concatenates = true
	}
	j := g.newJoining()
	g.libraryCalls += 3
	parts := []string{j.text()}
	for range Pick(g.Random, 1, 1, 2, 3, 5) {
		parts = append(parts, Pick(g.Random, j.text, j.text, func() string { return g.printable(1) })())
	}
	name := g.name("text")
	g.line("String %s = %s;", name, strings.Join(parts, " + "))
	g.episode(nil, func() { g.gather(name + Pick(g.Random, ".hashCode()", ".length()")) })
}
