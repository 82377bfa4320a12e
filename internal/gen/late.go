package gen

import "strings"

func lateShapes() []shape {
	return []shape{
		{lateConstants, 4, (*generator).lateLocal},
		{lateConstants, 3, (*generator).deadBranch},
		{lateClasses, 5, (*generator).lateClass},
	}
}

func lateForms() []form {
	return []form{{lateConstants, 5, typ.isPrimitive, notPlain, (*generator).late}}
}

// late returns a value that the compiler learns only after some optimization.
func (g *generator) late(t typ, depth int) string {
	if t == tOp {
		return ""
	}
	if t.isRef() {
		return g.delayed(t, g.expr(t, depth), g.expr(t, 0))
	}
	return g.delayed(t, g.constant(t), g.operand(t, 0))
}

// delayed returns value by way of a helper that seems able to return decoy.
// The helpers fold in different phases: inlining, escape analysis, constant
// propagation and loop optimization.
func (g *generator) delayed(t typ, value, decoy string) string {
	ways := []struct{ name, text string }{
		{"Inlining", "return value;"},
		{"Peeling", "$T result = decoy;\nfor (int i = 0; i < 1; i++) {\n    result = value;\n}\nreturn result;"},
		{"Unrolling", "int k = 2;\nwhile (k < 4) {\n    k *= 2;\n}\nreturn k == 4 ? value : decoy;"},
		{"Counting", "int k = 0;\nfor (int i = 0; i < 3; i++) {\n    k++;\n}\nreturn k == 3 ? value : decoy;"},
		{"Propagation", "int k = 1;\nfor (int i = 0; i < 2; i++) {\n    k = 2 - k;\n}\nreturn k == 1 ? value : decoy;"},
		{"Escape", "$T[] pair = {decoy, value};\nreturn pair[1];"},
	}
	way := Pick(g.Random, ways...)
	name := code("after%s%s", way.name, typeWord(t))
	g.spend(8)
	g.provide(name, code("static %[1]s %[2]s(%[1]s value, %[1]s decoy) {\n%[3]s}", t, name, indent(strings.ReplaceAll(way.text, "$T", string(t)))))
	return invocation(name, value, decoy)
}

func (g *generator) lateLocal() {
	t := g.anyType()
	if t == tOp {
		t = tInt
	}
	g.observeAll(g.declare(variable{typ: t, fixed: true}, g.late(t, 1)))
}

// deadBranch holds code that dies late, when other optimizations have already worked on it.
func (g *generator) deadBranch() {
	g.when(g.delayed(tBoolean, Pick(g.Random, "false", "false", "true"), g.atom(tBoolean)), g.fewStatements)
	if g.Chance(40) {
		g.block("else", g.fewStatements)
	}
}

// lateClass first uses a class in the midst of other work on what its initializer changes. The
// initializer keeps to arithmetic on primitives, so that it can run at any time and never throws.
func (g *generator) lateClass() {
	shared := []variable{g.staticOf(g.wordType()), g.staticOf(g.numberType())}[:g.Between(1, 2)]
	initializer := g.compose(&method{name: "static"}, shared, func() {
		g.plain = true
		for range g.Between(1, 2) {
			g.change(Pick(g.Random, shared...))
		}
	})
	class, t := g.unique("Late"), shared[0].typ
	members := code("static int seen = (int) %s;\n%s", shared[0].name, strings.Replace(initializer, "static()", "static", 1))
	members += code("%[1]s held;\nstatic %[1]s plus(%[1]s x) { return x + %[2]s; }", t, shared[0].name)
	g.provide(class, code("static class %s {\n%s}", class, indent(members)))
	if parent := class; g.Chance(25) {
		class = g.unique("Late")
		g.provide(class, code("static class %s extends %s { }", class, parent))
	}
	g.episode(shared, func() {
		g.when(Pick(g.Random, g.rare(), g.sometimes(), g.atom(tBoolean), "true"), func() {
			before := g.declare(variable{typ: t}, g.expr(t, 1))
			use := Pick(g.Random, "(new %s().held = %s)", "new %s().held + %s", "%s.plus(%s)", "%s.seen + %s", "(%s.seen = (int) %s)")
			g.gather(code(use, class, g.expr(t, g.Below(2))))
			g.observeAll(append(shared, before)...)
		})
	})
}
