package parse

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/target"
)

// longestExpandedCopy is the most elements that a copy is turned into loads and stores for.
const longestExpandedCopy = 8

// intrinsic replaces a call of a library method with operations, if it can.
func (f *frame) intrinsic(node *inline.Node, args []*ir.Value) (result *ir.Value, expanded bool) {
	switch intrinsic := node.Method.Native.Intrinsic; intrinsic {
	case bc.NoIntrinsic:
	case bc.IntrinsicArraycopy:
		expanded = f.expandArraycopy(args[0], args[1], args[2], args[3], args[4])
	case bc.IntrinsicClone:
		result = f.expandClone(args[0])
		expanded = result != nil
	default:
		if expanded = f.g.Apply(option.Intrinsics); expanded {
			result = f.numeric(intrinsic, node.Method.Result.Kind, args)
		}
	}
	if expanded {
		node.Inlined, node.Why = true, inline.Why{Reason: target.ReasonIntrinsic, Words: "intrinsic"}
	}
	return result, expanded
}

func (f *frame) numeric(intrinsic bc.Intrinsic, kind bc.Kind, args []*ir.Value) *ir.Value {
	g := f.g
	switch {
	case intrinsic == bc.IntrinsicRotateRight:
		return fold.Emit(g, ir.RotateLeft, kind, 0, args[0], fold.Emit(g, ir.Neg, bc.Int, 0, args[1]))
	case intrinsic == bc.IntrinsicCompare && args[0].Kind == bc.Int && g.Has(fault.CompareSubtracts):
		return fold.Emit(g, ir.Sub, kind, 0, args...)
	}
	op := [...]ir.Op{
		bc.IntrinsicMin: ir.Min, bc.IntrinsicMax: ir.Max, bc.IntrinsicAbs: ir.Abs, bc.IntrinsicBitCount: ir.BitCount,
		bc.IntrinsicLeadingZeros: ir.LeadingZeros, bc.IntrinsicTrailingZeros: ir.TrailingZeros,
		bc.IntrinsicRotateLeft: ir.RotateLeft, bc.IntrinsicCompare: ir.Sign,
	}[intrinsic]
	return fold.Emit(g, op, kind, 0, args...)
}

func isShort(length *ir.Value) bool {
	return length.Op == ir.Const && 0 < length.Aux && length.Aux <= longestExpandedCopy
}

func isExactArray(t ir.Type) bool { return t.Exact && t.Class.IsArray() }

func (f *frame) expandArraycopy(from, fromStart, to, toStart, length *ir.Value) bool {
	g := f.g
	if !isShort(length) || !isExactArray(from.Type) || !isExactArray(to.Type) || from.Type.Class != to.Type.Class ||
		!g.Apply(option.ArraycopyExpansion) {
		return false
	}
	f.checkIndex(from, fromStart)
	f.checkIndex(from, f.offset(fromStart, length.Aux-1))
	f.checkIndex(to, toStart)
	f.checkIndex(to, f.offset(toStart, length.Aux-1))
	f.copyElements(from, fromStart, to, toStart, length.Aux)
	return true
}

func (f *frame) expandClone(array *ir.Value) *ir.Value {
	if array.Op != ir.NewArray || !isShort(array.Args[0]) || !f.g.Apply(option.ArraycopyExpansion) {
		return nil
	}
	length := array.Args[0]
	clone := f.allocate(ir.NewArray, array.Type.Class, length)
	f.copyElements(array, f.g.Int(0), clone, f.g.Int(0), length.Aux)
	return clone
}

func (f *frame) offset(index *ir.Value, by int64) *ir.Value {
	return fold.Emit(f.g, ir.Add, bc.Int, 0, index, f.g.Int(by))
}

// copyElements loads all before it stores any, since the two ranges may overlap.
func (f *frame) copyElements(from, fromStart, to, toStart *ir.Value, length int64) {
	kind, elements := from.Type.Class.Elem, f.g.Values(int(length))
	for i := range length {
		elements[i] = f.loadElem(kind, from, f.offset(fromStart, i))
	}
	for i := range length {
		f.effect(ir.StoreElem, bc.Void, int64(kind), to, f.offset(toStart, i), elements[i])
	}
}
