package opt

import (
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// RemoveDeadCode removes the values that no effect and no state needs.
func (o *Optimizer) RemoveDeadCode(g *ir.Graph) {
	if !g.On(option.DeadCodeRemoval) {
		return
	}
	live, pending := g.NewMark(), o.values[:0]
	keep := func(values []*ir.Value) {
		for _, v := range values {
			if !live.Has(v) {
				live.Set(v, 0)
				pending = append(pending, v)
			}
		}
	}
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if !v.Op.HasEffect() || g.Has(fault.DeadCodeDropsZeroCheck) && v.Op == ir.Guard && v.TrapReason() == ir.TrapZeroDivisor {
				continue
			}
			live.Set(v, 0)
			keep(v.Args)
			for s := v.State; live.Visit(s); s = s.Outer {
				keep(s.Values)
			}
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		keep(v.Args)
	}
	o.values = pending
	for _, b := range g.Blocks {
		removeUnmarked(g, b.Phis, live)
		removeUnmarked(g, b.Values, live)
	}
}

func removeUnmarked(g *ir.Graph, values []*ir.Value, live ir.Mark) {
	for _, v := range values {
		if !live.Has(v) {
			g.Remove(v)
			g.Tally[option.DeadCodeRemoval]++
		}
	}
}
