package opt

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Fold simplifies every value, removes the branches that constants decide, and joins straight runs of blocks.
func (*Optimizer) Fold(g *ir.Graph) {
	if !g.On(option.ConstantFolding) {
		return
	}
	// A loop that vanishes leaves its phis with one input, which may be a constant.
	for loops := -1; loops != len(g.Loops); g.Analyze() {
		g.Spend()
		loops = len(g.Loops)
		for _, b := range g.Blocks {
			foldBlock(g, b)
		}
		joinBlocks(g)
	}
}

func foldBlock(g *ir.Graph, b *ir.Block) {
	if b.Index > 0 && !slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred.Index < b.Index }) {
		g.CutSuccs(b)
		return
	}
	for _, phi := range b.Phis {
		if only := phi.SoleInput(); only != nil {
			g.Replace(phi, only)
			g.Did(option.ConstantFolding)
		} else if phi.Kind == bc.Ref && !phi.Type.Exact && !b.IsLoopHead() {
			phi.Type = fold.TypeOfPhi(g, phi)
		}
	}
	for _, v := range g.Reopen(b) {
		v.Refresh()
		if simpler := fold.Place(g, v); simpler != v {
			g.Replace(v, simpler)
		} else if v.Op == ir.Guard && v.Args[0].Op == ir.Const {
			g.Become(v, ir.Trap, v.Aux)
			g.CutSuccs(b)
			return
		}
	}
	if end := b.End(); end.Op == ir.If && end.Args[0].Op == ir.Const {
		g.Did(option.ConstantFolding)
		g.Decide(b, b.Succs[bc.Truth(end.Args[0].IsConst(0))])
	}
}

// joinBlocks appends to each block the one that only it leads to.
func joinBlocks(g *ir.Graph) {
	for _, b := range g.Blocks {
		for len(b.Succs) == 1 && len(b.Succs[0].Preds) == 1 {
			next := b.Succs[0]
			g.DropPhis(next)
			g.At, b.Values, b.Succs = b, b.Values[:len(b.Values)-1], b.Succs[:0]
			for _, v := range next.Values {
				g.Place(v)
			}
			g.MoveSuccs(next, b)
		}
	}
}
