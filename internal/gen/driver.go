package gen

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// coldField is 0 in every warm-up call, and has some bits set for main's last inputs.
	coldField = "cold"
	// turnField is run's argument, and idleField is set while a test is called for nothing.
	turnField, idleField = "turn", "idle"
	// cheapTest is the cost up to which one run calls a test with several inputs.
	cheapTest = 60
	maxEdges  = 40
	// maxLibraryCalls ends a program before its compilations come to cost many times the usual.
	maxLibraryCalls = 20
)

// writeTests writes the methods at the top of the call graph, and with them all others.
func (g *generator) writeTests() {
	count, size, budget := Pick(g.Random, 1, 1, 2, 2, 3), Pick(g.Random, 3, 5, 8, 12), Pick(g.Random, 80, 150, 300)
	if g.onJVM() {
		// Small tests are the cheapest to compile, and each can deoptimize by itself, so there are more of them.
		size, budget = Pick(g.Random, 1, 1, 2, 2, 3, 5, 8, 16), Pick(g.Random, 80, 150, 400)
		count = max(1, Pick(g.Random, 6, 16, 24, 32)/(size+1))
	}
	for i := 0; i < count && g.libraryCalls < maxLibraryCalls; i++ {
		g.room = g.Between(size/2+1, size*3/2+1)
		g.body = &body{budget: budget, trips: 1}
		before := g.libraryCalls
		if test := g.writeTest(plan.TestPrefix + strconv.Itoa(i)); g.libraryCalls-before <= maxReusedLibraryCalls {
			g.reusable = append(g.reusable, test)
		}
	}
	if g.onJVM() {
		g.writeCallers()
	}
}

func (g *generator) writeTest(name string) method {
	params := []variable{{typ: tInt}, {typ: g.numberType()}}
	for range g.Between(1, 3) {
		params = append(params, variable{typ: g.anyType()})
	}
	if g.uses(hierarchy, 70) {
		params = append(params, variable{typ: Pick(g.Random, tBase, tBase, tItem)})
	}
	if g.uses(nulls, 30) {
		params = append(params, variable{typ: Pick(g.Random, tBase, g.arrayType()), nullable: true})
	}
	statements := g.Between(1, (g.room+1)/2)
	idles := g.onJVM() && g.Chance(50)
	m := g.define(method{name: name, result: Pick(g.Random, tInt, tLong), params: params}, func() {
		if idles {
			g.when(g.provideField(idleField, "static boolean %s;"), func() { g.line("return 0;") })
		}
		g.accumulate(func() { g.statements(statements) })
	})
	caller := &body{trips: 1, indent: 1}
	rounds, n := 1, "n"
	if m.cost <= cheapTest && g.onJVM() {
		rounds, n = Pick(g.Random, 1, 3, 6), "n + 64 * i"
	}
	if rounds == 1 {
		n = "n"
	}
	var args []string
	tame := g.uses(coldPaths, 40) || g.Chance(20)
	for _, p := range params {
		arg := g.input(p.typ, n)
		if tame && p.typ.isIntegral() {
			// Warm-up then sees only small values, and the profile rules the edges out.
			arg = code("(n < 0 ? %s : %s)", arg, convert(code("((n + %d) & %d)", g.Below(4), Pick(g.Random, 1, 3, 15)), tInt, p.typ))
		}
		if p.nullable {
			arg = code("(%s ? null : %s)", Pick(g.Random, "n < 0", "n % 5 == 3"), arg)
		}
		args = append(args, arg)
	}
	call := func() {
		if idles {
			caller.line("%s();", g.idleCalls(m))
		}
		g.hashCall(caller, m, args...)
	}
	if rounds == 1 {
		call()
	} else {
		caller.block(code("for (int i = 0; i < %d; i++)", rounds), call)
	}
	g.tests = append(g.tests, string(caller.text))
	return m
}

// hashCall has the driver take in what a test returns or throws.
func (g *generator) hashCall(driver *body, test method, args ...string) {
	driver.block("try", func() { driver.line("hash = hash * 31 + %s;", invocation(test.name, args...)) })
	driver.block("catch (RuntimeException e)", func() { driver.line("hash = hash * 31 + %s(e);", g.kindOf()) })
}

// input returns a value that the driver derives from n.
func (g *generator) input(t typ, n string) string {
	salt := g.Below(100)
	switch {
	case t == tInt && g.Chance(15):
		return Pick(g.Random, n, code("((%s) & 7)", n), code("((%s) %% 40 - 4)", n))
	case t == tBoolean:
		return code("((%s(%s, %d) & 2) == 0)", g.inputMethod(), n, salt)
	case t.isIntegral():
		return convert(code("%s(%s, %d)", g.inputMethod(), n, salt), tLong, t)
	case t.isReal():
		return convert(code("%s(%s, %d)", g.realMethod(), n, salt), tDouble, t)
	case t.isNumericArray():
		return g.staticOf(t).name
	case t == tOp:
		return code("x -> x * %d + 1", salt)
	}
	first, second := g.specimen(t, n), g.specimen(t, n)
	if g.Chance(55) {
		first = code("(%s ? %s : %s)", g.input(tBoolean, n), g.asArm(t, first), g.asArm(t, second))
	}
	if (t.isClass() || t == tItem || t == tObject) && g.Chance(50) {
		// A class that the profile has not seen.
		return code("(n < 0 ? %s : %s)", g.asArm(t, g.specimen(t, n)), g.asArm(t, first))
	}
	return first
}

// specimen returns a new reference of type t for the driver.
func (g *generator) specimen(t typ, n string) string {
	primitive, isBox := t.unboxed()
	switch {
	case isBox:
		return invocation(string(t)+".valueOf", g.input(primitive, n))
	case t == tString:
		return g.stringLiteral()
	case t.isNumericArray():
		return g.staticOf(t).name
	case t.isArray():
		elements := make([]string, minLength)
		for i := range elements {
			elements[i] = bare(g.specimen(t.element(), n))
		}
		return code("new %s {%s}", t, strings.Join(elements, ", "))
	case t == tObject:
		return g.specimen(g.objectType(), n)
	}
	return invocation("new "+string(g.instantiable(t)), g.input(tInt, n))
}

func (g *generator) inputMethod() string {
	return g.provide("input", `static long input(int n, int salt) {
    long h = (n * 101L + salt) * 0x9E3779B97F4A7C15L;
    h ^= h >>> 29;
    return (h & 3) == 0 ? h >> (h >>> 8) : EDGES[(int) (h >>> 40) % EDGES.length];
}`)
}

func (g *generator) realMethod() string {
	g.provideField("REALS", "static final double[] %s = {0.0, -0.0, 0.5, -0.5, 1.5, -2.5, 0.1, 1e-40, 4.9e-324, 3e38, -1e300, "+
		"Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};")
	return g.provide("real", code(`static double real(int n, int salt) {
    int pick = (n * 7 + salt) & 31;
    return pick < REALS.length ? REALS[pick] : %s(n, salt);
}`, g.inputMethod()))
}

// edges returns the inputs that are likeliest to matter: the program's own
// constants with their neighbours, and the ends of the types.
func (g *generator) edges() string {
	values := []int64{0, 1, -1, 2, 3, 5, math.MaxInt32, math.MinInt32}
	if g.Chance(60) {
		values = append(values, math.MaxInt64, math.MinInt64)
	}
	own := slices.Clone(g.constants)
	shuffle(g.Random, own)
	for _, c := range own {
		for _, near := range []int64{c, c + int64(Pick(g.Random, -1, 1))} {
			if len(values) < maxEdges && !slices.Contains(values, near) {
				values = append(values, near)
			}
		}
	}
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = strconv.FormatInt(v, 10)
		if v != int64(int32(v)) {
			texts[i] += "L"
		}
	}
	return "static final long[] EDGES = {" + strings.Join(texts, ", ") + "};"
}

// driver returns run and main, and completes the fields that they need.
func (g *generator) driver() []string {
	run := &body{trips: 1}
	run.block(code("static long %s(int n)", target.DriverMethod), func() {
		g.resetStatics(run)
		run.line("long hash = 0;")
		run.text = append(run.text, strings.Join(g.tests, "")...)
		g.digestStatics(run)
		run.line("return hash;")
	})
	g.inputMethod()
	g.fields = slices.Insert(g.fields, 0, g.edges())
	return []string{indent(string(run.text)), indent(g.mainMethod())}
}

// mainMethod runs inputs like the warm-up's first, because the first cold
// input may throw the compiled code away.
func (g *generator) mainMethod() string {
	warm, cold := 8, 4
	if g.onJVM() {
		warm, cold = 32, 8
	}
	inputs := make([]string, cold)
	for i := range inputs {
		inputs[i] = strconv.Itoa(-g.Between(1, 255))
	}
	return code(`public static void main(String[] args) {
    for (int n = 0; n < %d; n++) {
        System.out.println(run(n));
    }
    for (int n : new int[] {%s}) {
        System.out.println(run(n));
    }
}`, warm, strings.Join(inputs, ", "))
}

// rare returns a condition that no warm-up makes true.
func (g *generator) rare() string {
	g.provideField(coldField, "static int %s;")
	if g.Chance(50) {
		return "(" + coldField + " != 0)"
	}
	return code("((%s & %d) != 0)", coldField, 1<<g.Below(8))
}

// sometimes returns a condition that is true in some runs of warm-up and of main, but in few.
func (g *generator) sometimes() string {
	mask := Pick(g.Random, 7, 7, 7, 15)
	return code("((%s & %d) == %d)", g.provideField(turnField, "static int %s;"), mask, g.Below(mask+1))
}

// idleCalls returns a method that calls a test only to have it return at once. To a
// profile, all of the test's calls are then rare, though each real call takes them.
func (g *generator) idleCalls(test method) string {
	args := make([]string, len(test.params))
	for i, p := range test.params {
		if args[i] = "null"; p.typ.isPrimitive() {
			args[i] = g.constant(p.typ)
		}
	}
	name := g.unique("rest")
	return g.provide(name, code(`static void %s() {
    %s = true;
    for (int i = 0; i < 4; i++) {
        %s;
    }
    %[2]s = false;
}`, name, idleField, invocation(test.name, args...)))
}

// pause writes a call at which a plan can force a deoptimization.
func (g *generator) pause() {
	g.provideField(target.PauseField, "static Runnable %s;")
	test := target.PauseField + " != null"
	if g.onJVM() && !slices.Contains(g.provided, target.PauseMethod) {
		// In the other runs, the compiled code gets past its pauses.
		test += code(" && (%s & 3) == %d", g.provideField(turnField, "static int %s;"), g.Below(4))
	}
	g.line("%s();", g.provide(target.PauseMethod, code("static void %s() {\n    if (%s) {\n        %s.run();\n    }\n}", target.PauseMethod, test, target.PauseField)))
}
