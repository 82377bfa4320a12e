package lower

import (
	"slices"
	"strings"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/library"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

func (c *coder) call(e *java.Call) bc.Reg {
	c.at = e.Pos
	callee, mark := e.Method, c.mark()
	held := callee.Owner.Type().Unboxed()
	if callee.Flags.Has(java.Static) {
		if c.discardQualifier(e.X); held.IsPrimitive() && callee.Name == "valueOf" {
			return c.box(c.value(e.Args[0]), held)
		}
		return c.keepOnly(c.invoke(&e.Invocation, bc.NoReg, nil, false), mark)
	}
	receiver, t, isSuper := this, c.owner.Type(), false
	if e.X == nil {
		c.touch(this)
	} else {
		self, _ := e.X.(*java.This)
		receiver, t, isSuper = c.value(e.X), e.X.Info().Type, self != nil && self.Super
	}
	if held.IsPrimitive() && strings.HasSuffix(callee.Name, "Value") {
		return c.convert(c.unbox(receiver, held), held, callee.Result)
	}
	class := c.class(t)
	isBound := isSuper || t.IsArray() || class.Final || callee.Flags.Has(java.Private|java.Final)
	if !isSuper && class.Final && t.IsClass() {
		bound := e.Invocation
		bound.Method = t.Class.Dispatch(callee)
		return c.keepOnly(c.invoke(&bound, receiver, class, false), mark)
	}
	return c.keepOnly(c.invoke(&e.Invocation, receiver, class, !isBound), mark)
}

// keepOnly frees the registers from mark on, but for the result that has just been written.
func (c *coder) keepOnly(result bc.Reg, mark int) bc.Reg {
	if result == bc.NoReg {
		c.release(mark)
		return result
	}
	kind := c.kinds[result]
	c.release(mark)
	kept := c.allocate(kind)
	c.move(kept, result, mark)
	return kept
}

// invoke evaluates the arguments and makes the call. A static method has no receiver and no class.
func (c *coder) invoke(call *java.Invocation, receiver bc.Reg, class *bc.Class, virtual bool) bc.Reg {
	at, site := c.at, &bc.Site{Name: c.sites[call.ID], Callee: c.method(call.Method), Receiver: class, Virtual: virtual}
	if site.Callee.Native != nil && c.routines[site.Callee].Run == nil && !call.Method.Flags.Has(java.Abstract) {
		c.unsupported(at, "the library method %s.%s", call.Method.Owner.BinaryName, call.Method.Signature())
	}
	if class != nil {
		site.Args = append(site.Args, receiver)
	}
	site.Args = append(site.Args, c.arguments(call)...)
	if c.at = at; class == nil {
		c.initializeForStatic(call.Method.Owner)
	}
	if virtual {
		site.Selector = c.selector(call.Method)
	}
	return c.emitCall(site)
}

func (c *coder) arguments(call *java.Invocation) []bc.Reg {
	var args []bc.Reg
	params, plain := call.Method.Params, call.Args
	if call.Spread {
		plain = plain[:len(params)-1]
	}
	for _, arg := range plain {
		args = append(args, c.value(arg))
	}
	if call.Spread {
		args = append(args, c.arrayOf(params[len(plain)].Type, call.Args[len(plain):]))
	}
	return args
}

func (c *coder) emitCall(site *bc.Site) bc.Reg {
	result := bc.NoReg
	if kind := site.Callee.Result.Kind; kind != bc.Void {
		result = c.allocate(kind)
	}
	switch {
	case c.dead:
	case c.routines[site.Callee].Empty:
		c.m.Size += bytecodeSize(bc.Instr{Op: bc.Invoke})
	default:
		site.Caller, site.PC, c.m.MaxArgs = c.m, c.pc(), max(c.m.MaxArgs, len(site.Args))
		c.emit(bc.Instr{Op: bc.Invoke, A: result, C: c.addSite(site)})
	}
	return result
}

// callLibrary makes a call that the source does not spell out, of an instance method of a final class.
func (c *coder) callLibrary(class *java.Class, signature string, args ...bc.Reg) bc.Reg {
	return c.emitCall(&bc.Site{Callee: c.method(libraryMethod(class, signature)), Receiver: c.class(class.Type()), Args: args})
}

func (c *coder) instantiate(class *bc.Class) bc.Reg {
	if !class.Preloaded {
		c.emit(bc.Instr{Op: bc.Init, C: class.ID})
	}
	return c.result(c.mark(), bc.Ref, bc.Instr{Op: bc.New, C: class.ID})
}

func (c *coder) newObject(e *java.New) bc.Reg {
	c.at = e.Pos
	class := c.class(e.Type)
	object, mark := c.instantiate(class), c.mark()
	if class.Boxed != bc.Void {
		c.emit(bc.Instr{Op: bc.PutField, A: c.value(e.Args[0]), B: object, C: class.Fields[0].ID})
	} else {
		c.invoke(&e.Invocation, object, class, false)
	}
	c.release(mark)
	return object
}

func (c *coder) newArray(e *java.NewArray) bc.Reg {
	c.at = e.Pos
	mark, class := c.mark(), c.class(e.Type)
	var lengths []bc.Reg
	for _, length := range e.Lengths {
		lengths = append(lengths, c.value(length))
	}
	if len(lengths) == 1 {
		return c.result(mark, bc.Ref, bc.Instr{Op: bc.NewArray, B: lengths[0], C: class.ID})
	}
	maker := c.addMethod(&bc.Method{
		Name: plan.MethodName(class.Name, "new"), Owner: class, Static: true,
		Params: slices.Repeat([]bc.Type{{Kind: bc.Int}}, len(lengths)), Result: bc.Type{Kind: bc.Ref, Class: class},
	})
	c.bindRoutine(maker, library.NewArrays(class))
	return c.keepOnly(c.emitCall(&bc.Site{Callee: maker, Args: lengths}), mark)
}

func (c *coder) arrayOf(t java.Type, elements []java.Expr) bc.Reg {
	array := c.result(c.mark(), bc.Ref, bc.Instr{Op: bc.NewArray, B: c.constant(bc.Int, bc.Word(len(elements))), C: c.class(t).ID})
	for i, element := range elements {
		mark := c.mark()
		c.emit(bc.Instr{Op: bc.PutElem, Kind: kindOf(t.Elem()), A: c.value(element), B: array, C: c.constant(bc.Int, bc.Word(i))})
		c.release(mark)
	}
	return array
}

func (c *coder) builderClass() *java.Class { return c.lib.Lookup("java.lang.StringBuilder") }

func (c *coder) newBuilder() bc.Reg { return c.instantiate(c.class(c.builderClass().Type())) }

func (c *coder) builtString(builder bc.Reg) bc.Reg {
	return c.keepOnly(c.callLibrary(c.builderClass(), "toString()", builder), int(builder))
}

// appendOperands turns each operand of a concatenation into text before it evaluates the next.
func (c *coder) appendOperands(builder bc.Reg, e java.Expr) {
	if sum, ok := e.(*java.Binary); ok && sum.Const == nil && sum.Type.IsReference() {
		c.appendOperands(builder, sum.X)
		c.appendOperands(builder, sum.Y)
		return
	}
	mark := c.mark()
	c.appendValue(builder, c.value(e), e.Info().As)
	c.release(mark)
}

func (c *coder) appendValue(builder, value bc.Reg, t java.Type) {
	switch {
	case t.Kind() == java.Byte || t.Kind() == java.Short:
		t = java.Int.Type()
	case t.IsReference() && t != c.lib.String.Type():
		t = c.lib.Object.Type()
	}
	c.callLibrary(c.builderClass(), "append("+t.String()+")", builder, value)
}
