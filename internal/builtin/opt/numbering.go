package opt

import (
	"math/bits"
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// NumberValues replaces each pure value or bounds check by an equal one that dominates it.
func (o *Optimizer) NumberValues(g *ir.Graph) {
	if !g.On(option.ValueNumbering) {
		return
	}
	// The table is open-addressed, and never more than half full.
	width := bits.Len(uint(g.NumValues)) + 1
	o.table = cleared(o.table, 1<<width)
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if !v.Op.IsPure() && v.Op != ir.BoundsCheck {
				continue
			}
			v.Refresh()
			slot := hash(v) >> (64 - width)
			for o.table[slot] != nil && !(isSame(g, o.table[slot], v) && o.table[slot].Block.Dominates(b)) {
				slot = (slot + 1) & (1<<width - 1)
			}
			if o.table[slot] == nil {
				o.table[slot] = v
				continue
			}
			g.Replace(v, o.table[slot])
			g.Did(option.ValueNumbering)
		}
	}
}

func hash(v *ir.Value) uint64 {
	h := uint64(v.Op)
	for _, arg := range v.Args {
		h = (h<<20 + h + uint64(arg.ID)) * 0x9e3779b97f4a7c15
	}
	return h
}

func isSame(g *ir.Graph, a, b *ir.Value) bool {
	sameCond := a.Cond == b.Cond || g.Has(fault.NumberingIgnoresCondition)
	return a.Op == b.Op && a.Aux == b.Aux && sameCond && slices.Equal(a.Args, b.Args)
}
