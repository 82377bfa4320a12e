package parse

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

func (f *frame) instruction(in *bc.Instr) {
	g, regs := f.g, f.regs
	switch in.Op {
	case bc.Const:
		regs[in.A] = g.Const(in.Kind, in.Constant())
	case bc.Move:
		regs[in.A] = regs[in.B]
	case bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Rem, bc.Shl, bc.Shr, bc.Ushr, bc.And, bc.Or, bc.Xor:
		regs[in.A] = f.binary(in, regs[in.B], regs[in.C])
	case bc.Neg:
		regs[in.A] = fold.Emit(g, ir.Neg, in.Kind, 0, regs[in.B])
	case bc.Convert:
		regs[in.A] = fold.Emit(g, ir.Convert, in.Kind.Widened(), int64(in.Kind), regs[in.B])
	case bc.If:
		f.branch(in, fold.Compare(g, in.Cond, regs[in.B], regs[in.C]))
	case bc.IfTrue:
		f.branch(in, regs[in.B])
	case bc.Goto:
		f.jump(in.A)
	case bc.Loop:
		f.closeLoop(in.A)
	case bc.Return:
		f.leave(in.B)
	case bc.Throw:
		f.raise(f.nullCheck(regs[in.B]))
	case bc.Catch:
		// raise has put the exception into the register.
	case bc.Invoke:
		if result := f.invoke(g.Program.Sites[in.C]); in.A != bc.NoReg {
			regs[in.A] = result
		}
	case bc.Lock:
		f.nullCheck(regs[in.B])
		state := f.state() // Lock elision looks there for enclosing locks.
		regs[in.A] = f.effect(ir.Lock, bc.Ref, 0, regs[in.B])
		regs[in.A].State = state
	case bc.Unlock:
		f.effect(ir.Unlock, bc.Void, 0, regs[in.B])
	case bc.New, bc.NewArray, bc.Box, bc.InstanceOf, bc.CheckCast, bc.Init:
		f.useClass(in, g.Program.Classes[in.C])
	default:
		f.access(in)
	}
}

func (f *frame) binary(in *bc.Instr, x, y *ir.Value) *ir.Value {
	op := [...]ir.Op{
		bc.Add: ir.Add, bc.Sub: ir.Sub, bc.Mul: ir.Mul, bc.Div: ir.Div, bc.Rem: ir.Rem,
		bc.Shl: ir.Shl, bc.Shr: ir.Shr, bc.Ushr: ir.Ushr, bc.And: ir.And, bc.Or: ir.Or, bc.Xor: ir.Xor,
	}[in.Op]
	if (op == ir.Div || op == ir.Rem) && !in.Kind.IsFloating() {
		f.require(bc.Ne, y, ir.TrapZeroDivisor)
	}
	return fold.Emit(f.g, op, in.Kind, 0, x, y)
}

// require traps unless v compares with zero as cond says.
func (f *frame) require(cond bc.Cond, v *ir.Value, reason ir.TrapReason) {
	f.check(f.g.MakeGuard(fold.Compare(f.g, cond, v, f.g.Const(v.Kind, 0)), true, reason))
}

func (f *frame) leave(result bc.Reg) {
	g := f.g
	if f.leaves {
		g.Emit(ir.ForceDeopt, bc.Void, 0).State = f.state()
	}
	switch {
	case f.caller != nil && result == bc.NoReg:
		f.returns = append(f.returns, exit{block: g.At})
	case f.caller != nil:
		f.returns = append(f.returns, exit{g.At, f.regs[result]})
	case result == bc.NoReg:
		g.Emit(ir.Return, bc.Void, 0)
	default:
		g.Emit(ir.Return, bc.Void, 0, f.regs[result])
	}
	g.At = nil
}

func (f *frame) useClass(in *bc.Instr, class *bc.Class) {
	g, regs, id := f.g, f.regs, int64(class.ID)
	switch in.Op {
	case bc.New:
		regs[in.A] = f.allocate(ir.New, class)
	case bc.NewArray:
		f.require(bc.Ge, regs[in.B], ir.TrapNegativeSize)
		regs[in.A] = f.allocate(ir.NewArray, class, regs[in.B])
	case bc.Box:
		regs[in.A] = f.allocate(ir.Box, class, regs[in.B])
	case bc.InstanceOf:
		regs[in.A] = fold.Emit(g, ir.InstanceOf, bc.Int, id, regs[in.B])
	case bc.CheckCast:
		f.check(g.Make(ir.CastCheck, bc.Void, id, regs[in.B]))
	case bc.Init:
		if g.World.Stages[id] != machine.Initialized {
			init := g.Make(ir.InitClass, bc.Void, id)
			if class.InitRunsCode() {
				init.Effect = bc.CallsBack
			}
			f.placeCall(init, class.InitRunsCode())
		}
	}
}

func (f *frame) allocate(op ir.Op, class *bc.Class, args ...*ir.Value) *ir.Value {
	object := f.g.Emit(op, bc.Ref, int64(class.ID), args...)
	object.Type = ir.Instance(class)
	return object
}

// access parses a read or a write of a field, an element or a length.
func (f *frame) access(in *bc.Instr) {
	g, regs := f.g, f.regs
	switch in.Op {
	case bc.Length:
		regs[in.A] = f.length(regs[in.B])
	case bc.GetField:
		regs[in.A] = f.loadField(ir.LoadField, g.Program.Fields[in.C], f.nullCheck(regs[in.B]))
	case bc.GetStatic:
		regs[in.A] = f.loadField(ir.LoadStatic, g.Program.Fields[in.C])
	case bc.PutField:
		f.effect(ir.StoreField, bc.Void, int64(in.C), f.nullCheck(regs[in.B]), regs[in.A])
	case bc.PutStatic:
		f.effect(ir.StoreStatic, bc.Void, int64(in.C), regs[in.A])
	case bc.GetElem:
		f.checkIndex(regs[in.B], regs[in.C])
		regs[in.A] = f.loadElem(in.Kind, regs[in.B], regs[in.C])
	case bc.PutElem:
		f.checkIndex(regs[in.B], regs[in.C])
		if in.Kind == bc.Ref {
			f.check(g.Make(ir.StoreCheck, bc.Void, 0, regs[in.B], regs[in.A]))
		}
		f.effect(ir.StoreElem, bc.Void, int64(in.Kind), regs[in.B], regs[in.C], regs[in.A])
	}
}

func (f *frame) length(array *ir.Value) *ir.Value {
	return fold.Emit(f.g, ir.Length, bc.Int, 0, f.nullCheck(array))
}

func (f *frame) checkIndex(array, index *ir.Value) {
	f.check(f.g.Make(ir.BoundsCheck, bc.Void, 0, index, f.length(array)))
}

func (f *frame) loadField(op ir.Op, field *bc.Field, object ...*ir.Value) *ir.Value {
	load := f.g.Make(op, field.Kind.Widened(), int64(field.ID), object...)
	load.Type = ir.Declared(field.Class)
	return fold.Place(f.g, load)
}

func (f *frame) loadElem(kind bc.Kind, array, index *ir.Value) *ir.Value {
	load := f.g.Emit(ir.LoadElem, kind.Widened(), int64(kind), array, index)
	if kind == bc.Ref && array.Type.Class != nil {
		load.Type = ir.Declared(array.Type.Class.ElemClass)
	}
	return load
}
