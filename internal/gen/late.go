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

// lateClass first uses a class whose initializer writes Main's fields. The
// initializer keeps to primitives, so that it can run at any time and never throws.
func (g *generator) lateClass() {
	name, shared := g.unique("Late"), g.staticOf(g.wordType())
	g.provide(name, code(`static class %[1]s {
    static int seen = (int) %[2]s;
    static { %[2]s %[3]s %[4]s; }
    final %[5]s held;
    %[1]s(%[5]s held) { this.held = held; }
    static %[5]s plus(%[5]s x) { return x + %[2]s; }
}`, name, shared.name, Pick(g.Random, "=", "+=", "^="), g.divisor(shared.typ), shared.typ))
	use := func() {
		if g.Chance(70) {
			g.declare(variable{typ: shared.typ}, shared.name)
		}
		g.focus = []variable{shared}
		access := Pick(g.Random, "new %s(%s).held", "new %s(%s).held", "%s.plus(%s)", "%s.seen + %s", "(%s.seen = (int) %s)")
		g.gather(code(access, name, g.expr(shared.typ, g.Below(2))))
		g.gather(shared.name)
	}
	g.when(Pick(g.Random, g.rare(), g.atom(tBoolean), "true"), func() {
		known := len(g.vars)
		use()
		for _, v := range g.vars[known:] {
			g.observe(v)
		}
	})
}
