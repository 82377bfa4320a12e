package opt

import (
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// DeferBoxes leaves it to deoptimization to make the boxes that only states hold.
// Folding has already taken the value from each box that is unboxed.
func (o *Optimizer) DeferBoxes(g *ir.Graph) {
	used, boxes := g.NewMark(), o.values[:0]
	use := func(v *ir.Value) {
		for _, arg := range v.Args {
			if arg.Op == ir.Box {
				used.Set(arg, 0)
			}
		}
	}
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			if !g.Has(fault.BoxUseInPhiMissed) {
				use(phi)
			}
		}
		for _, v := range b.Values {
			if use(v); v.Op == ir.Box {
				boxes = append(boxes, v)
			}
		}
	}
	for _, box := range boxes {
		if !used.Has(box) && g.Apply(option.BoxElimination) {
			box.Op = ir.DeferredBox
		}
	}
	o.values = boxes
}
