package fold

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// TypeOfPhi returns what holds for each of a phi's operands.
func TypeOfPhi(g *ir.Graph, phi *ir.Value) ir.Type {
	if phi.Kind != bc.Ref || !g.Apply(option.TypePropagation) {
		return ir.Type{}
	}
	var merged ir.Type
	nonNull, first := true, true
	for _, arg := range phi.Args {
		arg = arg.Current()
		nonNull = nonNull && arg.Type.NonNull
		switch {
		case arg.IsConst(0):
		case first:
			merged, first = arg.Type, false
		case merged.Class == arg.Type.Class:
			merged.Exact = merged.Exact && arg.Type.Exact
		default:
			merged = ir.Type{Class: commonSuperclass(merged.Class, arg.Type.Class)}
		}
	}
	merged.NonNull = nonNull
	return merged
}

func commonSuperclass(a, b *bc.Class) *bc.Class {
	if b == nil {
		return nil
	}
	for a != nil && !b.IsSubtypeOf(a) {
		a = a.Super
	}
	return a
}

// Fits reports whether a non-null reference of type t always, or never, is an instance of class.
func Fits(t ir.Type, class *bc.Class) (always, never bool) {
	if t.Class == nil {
		return false, false
	}
	always = t.Class.IsSubtypeOf(class)
	return always, !always && t.Exact
}

func (r rules) areDistinct(x, y *ir.Value) bool {
	return x.Type.NonNull && y.IsConst(0) || x.Op.IsAllocation() && (y.Op.IsAllocation() || y.Op == ir.Param || y.Op == ir.Const)
}

func (r rules) typeTest(v *ir.Value) (*ir.Value, bool) {
	object, class := v.Args[0], r.Class(v)
	always, never := Fits(object.Type, class)
	if v.Op == ir.HasClass {
		always = object.Type.Exact && object.Type.Class == class
		never = !always && object.Type.Class != nil && (object.Type.Exact || !class.IsSubtypeOf(object.Type.Class))
	}
	switch {
	case object.IsConst(0) || never:
		return r.constant(v, 0)
	case always:
		v.Cond, v.Aux = bc.Ne, 0
		return r.rewrite(v, ir.Compare, object, r.Const(bc.Ref, 0))
	}
	return v, false
}

// check removes a check that always passes, and exposes one that always fails.
func (r rules) check(v *ir.Value) (*ir.Value, bool) {
	passes, fails := false, false
	switch x, y := v.Args[0], v.Last(); v.Op {
	case ir.Guard:
		passes = x.Op == ir.Const && (x.Aux != 0) == (v.Cond == bc.Ne)
	case ir.NullCheck:
		passes, fails = x.Type.NonNull, x.IsConst(0)
	case ir.BoundsCheck:
		if x.Op == ir.Const && y.Op == ir.Const {
			passes = 0 <= x.Aux && x.Aux < y.Aux
			fails = !passes
		}
	case ir.CastCheck:
		always, never := Fits(x.Type, r.Class(v))
		passes, fails = always || x.IsConst(0), never && x.Type.NonNull
	case ir.StoreCheck:
		if passes = y.IsConst(0); !passes && x.Type.Exact && x.Type.Class.ElemClass != nil {
			r.Become(v, ir.CastCheck, int64(x.Type.Class.ElemClass.ID), y)
			return v, true
		}
	}
	switch {
	case passes:
		return nil, true
	case fails:
		r.Become(v, ir.Guard, int64(v.TrapReason()), r.Int(0))
		v.Cond = bc.Ne
		return v, true
	}
	return v, false
}
