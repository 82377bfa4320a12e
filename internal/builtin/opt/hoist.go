package opt

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// HoistInvariants moves to a loop's preheader the values, loads and checks that
// every iteration runs with the same operands.
func (*Optimizer) HoistInvariants(g *ir.Graph) {
	if !g.On(option.CodeHoisting) {
		return
	}
	for _, loop := range g.Loops {
		h := hoister{Graph: g, loop: loop, written: loop.Writes()}
		for _, b := range loop.Blocks {
			if b.Loop == loop && b.Dominates(loop.Latch()) {
				b.Values = slices.DeleteFunc(b.Values, h.hoist)
			}
		}
	}
}

type hoister struct {
	*ir.Graph
	loop    *ir.Loop
	written ir.Memory
	entry   *ir.State
}

func hasInvariantOperands(loop *ir.Loop, v *ir.Value) bool {
	return !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return loop.Contains(arg.Block) })
}

// hoist moves v if it can, and reports whether it did.
func (h *hoister) hoist(v *ir.Value) bool {
	if !hasInvariantOperands(h.loop, v) {
		return false
	}
	switch {
	case v.Op == ir.Div || v.Op == ir.Rem:
		// The guard of the divisor may have to stay behind.
		if divisor := v.Args[1]; !v.Kind.IsFloating() && (divisor.Op != ir.Const || divisor.Aux == 0) {
			return false
		}
	case v.Op.IsPure(), v.Op == ir.New && h.Has(fault.AllocationHoisted):
	case v.Op.IsLoad() && v.Location()&h.written == 0 && !isVolatile(h.Graph, v) && h.Apply(option.LoadHoisting):
		v.Speculative = true
	case v.Op.IsCheck() && h.Speculates:
		if h.entry == nil {
			h.entry = entryState(h.Graph, h.loop)
		}
		v.Hoisted, v.State = true, h.entry
	default:
		return false
	}
	h.loop.Preheader().InsertBeforeEnd(v)
	h.Did(option.CodeHoisting)
	return true
}

// entryState returns the state in which the interpreter would start the loop.
func entryState(g *ir.Graph, loop *ir.Loop) *ir.State {
	return g.MapState(loop.Head.Values[0].State, g.NewMark(), func(v *ir.Value) *ir.Value {
		if v.Op == ir.Phi && v.Block == loop.Head {
			return v.Args[0]
		}
		return v
	})
}

// DropLoopHeads removes the states at the heads of loops, once no check will move any more.
func (*Optimizer) DropLoopHeads(g *ir.Graph) {
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.LoopHead {
				g.Remove(v)
			}
		}
	}
}
