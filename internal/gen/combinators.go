package gen

import "github.com/coldcall/coldcall/internal/plan"

// combinedCall calls a tree of method handles, which the JVM turns into many small methods that must all be inlined.
func (g *generator) combinedCall() {
	if !g.onJVM() || !g.mayDefine() || g.libraryCalls >= maxLibraryCalls {
		g.simpleStatement()
		return
	}
	g.libraryCalls += 3
	handle := g.constantOf(tHandle, g.combined(Pick(g.Random, 1, 1, 2)))
	handle = Pick(g.Random, handle, handle, g.delayed(tHandle, handle, g.variableHandle(handle)))
	g.guard(func() { g.gather(cast(tInt, invocation(handle+".invokeExact", g.expr(tInt, 1), g.operand(tInt, 1)))) })
	g.catchAs("Throwable")
}

// combined returns a handle that takes two ints and gives one.
func (g *generator) combined(depth int) string {
	if depth == 0 {
		return g.handleOfNew(tInt)
	}
	part := func() string { return g.combined(g.Below(depth)) }
	apply := func(combinator string, args ...string) string {
		return invocation("MethodHandles."+combinator, args...)
	}
	drop := func(handle, at string, classes ...string) string {
		return apply("dropArguments", append([]string{handle, at}, classes...)...)
	}
	const number, failure = "int.class", "RuntimeException.class"
	ways := []func() string{
		func() string { return apply("guardWithTest", g.handleOfNew(tBoolean), part(), part()) },
		func() string { return apply("catchException", part(), failure, drop(part(), "0", failure)) },
		func() string {
			return apply("filterArguments", part(), Pick(g.Random, "0", "1"), apply("insertArguments", part(), "1", g.constant(tInt)))
		},
		func() string { return apply("foldArguments", drop(part(), Pick(g.Random, "1", "2"), number), part()) },
		func() string {
			return apply("permuteArguments", part(), "MethodType.methodType(int.class, int.class, int.class)", Pick(g.Random, "1, 0", "0, 0"))
		},
		func() string { return part() + ".asSpreader(int[].class, 2).asCollector(int[].class, 2)" },
		func() string {
			return part() + ".asType(MethodType.genericMethodType(2)).asType(MethodType.methodType(int.class, int.class, int.class))"
		},
	}
	if g.dialect >= plan.Java11 {
		ways = append(ways,
			func() string {
				return apply("tryFinally", part(), drop(drop(part(), "2", number), "0", "Throwable.class"))
			},
			func() string {
				g.trips *= 3
				defer func() { g.trips /= 3 }()
				count := drop(apply("constant", number, Pick(g.Random, "1", "2", "3")), "0", number, number)
				return apply("countedLoop", count, part(), drop(part(), "2", number, number))
			})
	}
	if g.dialect >= plan.Java17 {
		ways = append(ways, func() string {
			mask := g.handleTo(g.provide("lowBits", "static int lowBits(int x, int mask) {\n    return x & mask;\n}"), tInt)
			return apply("filterArguments", apply("tableSwitch", part(), part(), part()), "0", apply("insertArguments", mask, "1", "3"))
		})
	}
	return Pick(g.Random, ways...)()
}

// handleOfNew returns a handle of a new method of two ints, which may well throw.
func (g *generator) handleOfNew(result typ) string {
	guarded := g.guarded
	g.guarded = true
	g.room--
	m := g.define(method{name: g.unique("m"), result: result, params: []variable{{typ: tInt}, {typ: tInt}}}, g.calleeBody)
	g.guarded = guarded
	g.spend(m.cost)
	return g.handleTo(m.name, result)
}

func (g *generator) handleTo(name string, result typ) string {
	return code("MethodHandles.lookup().findStatic(Main.class, %q, MethodType.methodType(%s.class, int.class, int.class))", name, result)
}
