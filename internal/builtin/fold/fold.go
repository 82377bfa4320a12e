// Package fold simplifies one value at a time, from what its operands are. The
// parser uses it on each value that it makes, and a pass on the whole graph.
package fold

import (
	"github.com/coldcall/coldcall/internal/builtin/alu"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Place puts the simplest form of v into the block At, and returns it. The
// result is an earlier value if one will do, and nil for a check that always
// passes. A check that always fails becomes a Guard of a constant.
func Place(g *ir.Graph, v *ir.Value) *ir.Value {
	g.Folding++
	v = place(g, v)
	g.Folding--
	return v
}

func place(g *ir.Graph, v *ir.Value) *ir.Value {
	for g.On(option.ConstantFolding) {
		result, changed := rules{g}.simplify(v)
		if !changed {
			break
		}
		g.Did(option.ConstantFolding)
		if result != v {
			return result
		}
		g.Spend()
	}
	return g.Place(v)
}

// Emit makes a value and places its simplest form.
func Emit(g *ir.Graph, op ir.Op, kind bc.Kind, aux int64, args ...*ir.Value) *ir.Value {
	return Place(g, g.Make(op, kind, aux, args...))
}

// Compare places the simplest form of a comparison.
func Compare(g *ir.Graph, cond bc.Cond, x, y *ir.Value) *ir.Value {
	return Place(g, g.MakeCompare(cond, x, y))
}

// rules has a method for each group of rules. Each reports whether a rule
// applied, and returns the value to use: another, or v itself after a rewrite.
type rules struct{ *ir.Graph }

func (r rules) rewrite(v *ir.Value, op ir.Op, args ...*ir.Value) (*ir.Value, bool) {
	r.Become(v, op, v.Aux, args...)
	return v, true
}

func (r rules) constant(v *ir.Value, word bc.Word) (*ir.Value, bool) {
	return r.Const(v.Kind, word), true
}

func (r rules) simplify(v *ir.Value) (*ir.Value, bool) {
	switch {
	case v.Op.IsArithmetic():
		return r.arithmetic(v)
	case v.Op.IsCheck():
		return r.check(v)
	}
	switch v.Op {
	case ir.Select:
		return r.selection(v)
	case ir.InstanceOf, ir.HasClass:
		return r.typeTest(v)
	case ir.Length, ir.LoadField, ir.LoadStatic:
		return r.read(v)
	}
	return v, false
}

func (r rules) arithmetic(v *ir.Value) (*ir.Value, bool) {
	x, y := v.Args[0], v.Last()
	if x.Op == ir.Const && y.Op == ir.Const {
		dividesByZero := (v.Op == ir.Div || v.Op == ir.Rem) && !v.Kind.IsFloating() && y.Aux == 0
		if dividesByZero && !r.Has(fault.FoldDividesByZero) {
			return v, false
		}
		return r.constant(v, alu.Of(v).Apply(x.Aux, y.Aux))
	}
	if (v.Op.Commutes() || v.Op == ir.Compare) && r.belongsSecond(x, y) {
		if v.Op == ir.Compare {
			v.Cond = v.Cond.Swapped()
		}
		v.Args[0], v.Args[1] = y, x
		return v, true
	}
	switch {
	case v.Op == ir.Compare:
		return r.comparison(v, x, y)
	case v.Op == ir.Convert:
		return r.conversion(v, x)
	case v.Op == ir.Neg && x.Op == ir.Neg:
		return x.Args[0], true
	case v.Op == ir.Abs && x.Op == ir.Abs:
		return x, true
	case len(v.Args) == 1:
		return v, false
	case v.Kind.IsFloating():
		return r.floating(v, x, y)
	case y.Op == ir.Const:
		return r.withConstant(v, x, y.Aux)
	}
	return r.withVariables(v, x, y)
}

// belongsSecond orders the operands, constants last, so that each rule and value numbering see one form.
func (r rules) belongsSecond(x, y *ir.Value) bool {
	if x.Op == ir.Const || y.Op == ir.Const {
		return x.Op == ir.Const
	}
	if r.Has(fault.FoldSwapsPhisForever) && x.Op == ir.Phi && y.Op == ir.Phi {
		return true
	}
	return x.ID > y.ID
}

func (r rules) selection(v *ir.Value) (*ir.Value, bool) {
	switch test, yes, no := v.Args[0], v.Args[1], v.Args[2]; {
	case test.IsConst(0):
		return no, true
	case test.Op == ir.Const || yes == no:
		return yes, true
	case isBoolean(test) && v.Kind == bc.Int && yes.IsConst(1) && no.IsConst(0):
		return test, true
	}
	return v, false
}

func isBoolean(v *ir.Value) bool {
	return v.Op == ir.Compare || v.Op == ir.InstanceOf || v.Op == ir.HasClass
}

// read folds a load of what can no longer change.
func (r rules) read(v *ir.Value) (*ir.Value, bool) {
	if v.Op == ir.LoadStatic {
		if field := r.Field(v); field.Final && r.World.Stages[field.Owner.ID] == machine.Initialized {
			return r.constant(v, r.World.Statics[field.Slot])
		}
		return v, false
	}
	switch object := v.Args[0]; {
	case v.Op == ir.Length && object.Op == ir.NewArray:
		return object.Args[0], true
	case v.Op == ir.Length && object.Op == ir.Const:
		return r.constant(v, bc.Word(r.World.Heap.Objects[object.Aux].Length))
	case v.Op == ir.Length:
	case object.Op == ir.Box && r.Class(object) == r.Field(v).Owner && r.Apply(option.BoxElimination):
		return object.Args[0], true
	case object.Op == ir.Const && r.Field(v).Immutable && object.Type.Class == r.Field(v).Owner:
		return r.constant(v, *r.World.Heap.Slot(object.Aux, r.Field(v).Slot))
	}
	return v, false
}
