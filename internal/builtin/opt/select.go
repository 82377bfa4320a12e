package opt

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// mostSelected bounds the values in each arm of a branch that becomes a Select, and its phis.
const mostSelected = 2

// ConvertIfs replaces a branch whose arms only compute a few numbers by code that computes both and selects.
func (*Optimizer) ConvertIfs(g *ir.Graph) {
	for _, b := range g.Blocks {
		if b.End().Op != ir.If || !isCheapArm(b.Succs[0]) || !isCheapArm(b.Succs[1]) {
			continue
		}
		yes, no, merge := b.Succs[0], b.Succs[1], b.Succs[0].Succs[0]
		// A merge of references is left to escape analysis.
		isRef := func(phi *ir.Value) bool { return phi.Kind == bc.Ref }
		if merge != no.Succs[0] || len(merge.Preds) != 2 || len(merge.Phis) > mostSelected || slices.ContainsFunc(merge.Phis, isRef) ||
			!g.Apply(option.IfConversion) {
			continue
		}
		for _, arm := range b.Succs {
			for _, v := range arm.Values[:len(arm.Values)-1] {
				b.InsertBeforeEnd(v)
			}
			arm.Values = append(arm.Values[:0], arm.End())
		}
		fromYes := slices.Index(merge.Preds, yes)
		if g.Has(fault.SelectAssumesArmOrder) {
			fromYes = 0
		}
		for _, phi := range merge.Phis {
			g.Replace(phi, b.InsertBeforeEnd(g.Make(ir.Select, phi.Kind, 0, b.End().Args[0], phi.Args[fromYes], phi.Args[1-fromYes])))
		}
		g.Decide(b, yes)
	}
}

func isCheapArm(b *ir.Block) bool {
	body := b.Values[:len(b.Values)-1]
	return b.End().Op == ir.Goto && len(body) <= mostSelected &&
		!slices.ContainsFunc(body, func(v *ir.Value) bool { return !v.Op.IsPure() || v.Op == ir.Div || v.Op == ir.Rem })
}
