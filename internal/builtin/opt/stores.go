package opt

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// EliminateStores removes a store that a later one in its block overwrites before any code can read it.
func (*Optimizer) EliminateStores(g *ir.Graph) {
	overwritten := make([]address, 0, maxCells)
	for _, b := range g.Blocks {
		overwritten = overwritten[:0]
		for _, v := range slices.Backward(b.Values) {
			switch {
			case v.Op.IsCall(), v.State != nil && !g.Has(fault.DeadStoreIgnoresTraps):
				// After a deoptimization the interpreter can read anything.
				overwritten = overwritten[:0]
			case v.Op.IsLoad():
				overwritten = slices.DeleteFunc(overwritten, addressOf(v).mayAlias)
			case !v.Op.IsStore() || isVolatile(g, v):
			case slices.Contains(overwritten, addressOf(v)) && g.Apply(option.StoreElimination):
				g.Remove(v)
			case len(overwritten) < maxCells:
				overwritten = append(overwritten, addressOf(v))
			}
		}
	}
}
