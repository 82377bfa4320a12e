package gen

import (
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

func handleShapes() []shape {
	return []shape{
		{handles, 6, (*generator).methodHandleCall},
		{handles, 4, (*generator).varHandleAccess},
		{handles, 3, (*generator).viewAccess},
		{combinators, 12, (*generator).combinedCall},
	}
}

// constantOf adds a static final field, such as a handle, which a compiler can see through.
func (g *generator) constantOf(t typ, lookup string) string {
	name := g.unique("CONSTANT")
	finder := g.provide("find"+name, code(`static %s find%s() {
    try {
        return %s;
    } catch (Exception e) {
        throw new IllegalStateException(e);
    }
}`, t, name, lookup))
	g.fields = append(g.fields, code("static final %s %s = %s();", t, name, finder))
	return name
}

// methodHandleCall calls a method through a handle that is constant, or is seen to be so, or null, only late.
func (g *generator) methodHandleCall() {
	if !g.onJVM() || !g.mayDefine() {
		g.simpleStatement()
		return
	}
	m, args := g.newCallee(Pick(g.Random, tInt, tLong), 1)
	classes := []string{string(m.result) + ".class"}
	for i, p := range m.params {
		classes = append(classes, string(p.typ)+".class")
		if p.typ.isRef() {
			args[i] = cast(p.typ, args[i])
		}
	}
	lookup := code("MethodHandles.lookup().findStatic(Main.class, %q, %s)", m.name, invocation("MethodType.methodType", classes...))
	switch g.Below(5) {
	case 0:
		lookup = code("MethodHandles.dropArguments(%s, 0, int.class)", lookup)
		args = append([]string{g.atom(tInt)}, args...)
	case 1:
		lookup = code("MethodHandles.filterReturnValue(%s, MethodHandles.identity(%s.class))", lookup, m.result)
	}
	handle := g.constantOf(tHandle, lookup)
	other := Pick(g.Random, cast(tHandle, "null"), g.variableHandle(handle))
	m.name = Pick(g.Random, handle, handle, handle, g.merge(tHandle, handle, other), g.delayed(tHandle, handle, other), g.delayed(tHandle, other, handle))
	m.name += Pick(g.Random, ".invokeExact", ".invokeExact", ".invoke")
	g.guard(func() { g.gatherAs(m.result, cast(m.result, g.invoke(m, args...))) })
	g.catchAs("Throwable")
}

// variableHandle returns a handle that does the same as another, but that a compiler cannot take as constant.
func (g *generator) variableHandle(handle string) string {
	name := strings.ToLower(handle)
	g.fields = append(g.fields, code("static %s %s = %s;", tHandle, name, handle))
	return name
}

// varHandleAccess reaches a field or an element in the atomic and ordered modes.
func (g *generator) varHandleAccess() {
	if g.dialect < plan.Java11 {
		g.store()
		return
	}
	t := g.numberType()
	f, ok := g.fieldOf(t)
	var holder variable
	var handle, place string
	if ok && g.Chance(50) {
		holder = Pick(g.Random, g.allocate, g.some)(tBase)
		handle = g.constantOf("VarHandle", code("MethodHandles.lookup().findVarHandle(%s.class, %q, %s.class)", tBase, f.name, t))
		place = holder.name
	} else {
		holder = Pick(g.Random, g.allocate, g.some)(t.array())
		handle = g.constantOf("VarHandle", code("MethodHandles.arrayElementVarHandle(%s.class)", holder.typ))
		place = holder.name + ", " + g.index(holder)
	}
	for range g.Between(1, 3) {
		g.accessMode(handle, place, t)
	}
	g.observeAll(holder)
}

// accessMode leaves out the weak modes, which may fail at will, and comparisons of NaNs' bits.
func (g *generator) accessMode(handle, place string, t typ) {
	g.callLibrary()
	access := func(modes []string, values ...string) string {
		return invocation(handle+"."+Pick(g.Random, modes...), append([]string{place}, values...)...)
	}
	switch roll := g.Below(5); {
	case roll == 0:
		g.gatherAs(t, cast(t, access([]string{"get", "getVolatile", "getAcquire", "getOpaque"})))
	case roll == 1 || t.isReal():
		g.line("%s;", access([]string{"set", "setVolatile", "setRelease", "setOpaque"}, g.expr(t, 1)))
	case roll == 2:
		g.gatherAs(tBoolean, access([]string{"compareAndSet"}, g.leaf(t), g.expr(t, 1)))
	case roll == 3:
		g.gatherAs(t, cast(t, access([]string{"compareAndExchange"}, g.leaf(t), g.expr(t, 1))))
	default:
		g.gatherAs(t, cast(t, access([]string{"getAndSet", "getAndAdd", "getAndBitwiseOr", "getAndBitwiseXor"}, g.expr(t, 1))))
	}
}

// viewAccess reads and writes a byte array in wider units, which overlap its elements.
func (g *generator) viewAccess() {
	if g.dialect < plan.Java11 {
		g.splitStore()
		return
	}
	const length = 16
	bytes := g.declare(variable{typ: tByte.array(), fixed: true, length: length},
		Pick(g.Random, code("new byte[%d]", length), code("Arrays.copyOf(%s, %d)", g.staticOf(tByte.array()).name, length)))
	for range g.Between(1, 3) {
		t := Pick(g.Random, tShort, tChar, tInt, tLong)
		order := Pick(g.Random, "LITTLE_ENDIAN", "LITTLE_ENDIAN", "BIG_ENDIAN")
		handle := g.constantOf("VarHandle", code("MethodHandles.byteArrayViewVarHandle(%s[].class, ByteOrder.%s)", t, order))
		index := Pick(g.Random, "0", "8", code("%d", g.Below(9)), code("%s & 7", g.atom(tInt)))
		g.callLibrary()
		g.episode([]variable{bytes}, func() {
			if g.Chance(55) {
				g.line("%s;", invocation(handle+".set", bytes.name, index, g.expr(t, 1)))
			} else {
				g.gatherAs(t, cast(t, invocation(handle+".get", bytes.name, index)))
			}
		})
	}
	g.observeAll(bytes)
}
