package ir

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// Block is a straight run of values, of which the last ends it. An edge never
// leads from a block with two successors to one with several predecessors. The
// head of a loop has two predecessors: the way in, and then the back edge.
type Block struct {
	ID           int32
	Phis, Values []*Value
	Preds, Succs []*Block

	// Set by Graph.Analyze.

	// Index is the position in Graph.Blocks.
	Index int32
	Idom  *Block
	// Loop is the innermost loop around the block, or nil.
	Loop *Loop
	// The blocks that this one dominates have a first from its first up to its first + span.
	first, span, nextChild int32
}

// NewBlock adds an empty block to the graph.
func (g *Graph) NewBlock() *Block {
	b := g.arena.blocks.one()
	*b = Block{ID: g.numBlocks, Index: int32(len(g.Blocks)), Phis: b.Phis[:0], Values: b.Values[:0], Preds: b.Preds[:0], Succs: b.Succs[:0]}
	g.numBlocks++
	g.Blocks, g.reshaped = append(g.Blocks, b), true
	return b
}

// End returns the value that ends the block.
func (b *Block) End() *Value { return b.Values[len(b.Values)-1] }

// Dominates reports whether every path to other leads through b.
func (b *Block) Dominates(other *Block) bool { return uint32(other.first-b.first) < uint32(b.span) }

// IsLoopHead reports whether a back edge leads to b.
func (b *Block) IsLoopHead() bool { return b.Loop != nil && b.Loop.Head == b }

// InsertBeforeEnd puts v just before the value that ends b.
func (b *Block) InsertBeforeEnd(v *Value) *Value {
	end := b.End()
	v.Block, b.Values[len(b.Values)-1] = b, v
	b.Values = append(b.Values, end)
	return v
}

// NewPhi adds a phi with n operands, which the caller must set.
func (g *Graph) NewPhi(b *Block, kind bc.Kind, n int) *Value {
	phi := g.Make(Phi, kind, 0)
	phi.Args, phi.Block = g.Values(n), b
	b.Phis = append(b.Phis, phi)
	return phi
}

// Link adds an edge. The caller sees to the phis of to.
func (g *Graph) Link(from, to *Block) {
	from.Succs, to.Preds, g.reshaped = append(from.Succs, to), append(to.Preds, from), true
}

// Jump ends from with a Goto.
func (g *Graph) Jump(from, to *Block) {
	g.At = from
	g.Emit(Goto, bc.Void, 0)
	g.Link(from, to)
}

// Fork ends the block At with a two-way branch, and returns its new successors.
func (g *Graph) Fork(branch *Value) (first, second *Block) {
	g.Place(branch)
	first, second = g.NewBlock(), g.NewBlock()
	g.Link(g.At, first)
	g.Link(g.At, second)
	return first, second
}

// Unlink removes an edge, and with it one operand of each phi of to.
func (g *Graph) Unlink(from, to *Block) {
	succ, pred := slices.Index(from.Succs, to), slices.Index(to.Preds, from)
	from.Succs, to.Preds = slices.Delete(from.Succs, succ, succ+1), slices.Delete(to.Preds, pred, pred+1)
	for _, phi := range to.Phis {
		phi.Args = slices.Delete(phi.Args, pred, pred+1)
	}
	g.reshaped = true
}

// CutSuccs removes all the edges out of b.
func (g *Graph) CutSuccs(b *Block) {
	for len(b.Succs) > 0 {
		g.Unlink(b, b.Succs[0])
	}
}

// DropPhis replaces each phi of a block with one predecessor by its operand.
func (g *Graph) DropPhis(b *Block) {
	for _, phi := range b.Phis {
		if phi.Op == Phi {
			g.Replace(phi, phi.Args[0])
		}
	}
}

// Decide turns the branch that ends b into a Goto to one of its successors.
func (g *Graph) Decide(b, taken *Block) {
	g.Unlink(b, b.Succs[1-slices.Index(b.Succs, taken)])
	g.Become(b.End(), Goto, 0)
}

// MoveSuccs makes the edges out of from leave to, which has none.
func (g *Graph) MoveSuccs(from, to *Block) {
	for _, succ := range from.Succs {
		succ.Preds[slices.Index(succ.Preds, from)] = to
	}
	to.Succs, from.Succs, g.reshaped = append(to.Succs[:0], from.Succs...), from.Succs[:0], true
}

// SplitEdge puts a new block on an edge.
func (g *Graph) SplitEdge(from, to *Block) *Block {
	between := g.NewBlock()
	from.Succs[slices.Index(from.Succs, to)], to.Preds[slices.Index(to.Preds, from)] = between, between
	between.Preds, between.Succs = append(between.Preds, from), append(between.Succs, to)
	g.At = between
	g.Emit(Goto, bc.Void, 0)
	return between
}

// SplitAt ends v's block just before v, with nothing. It returns a new block
// with the values after v and the old block's successors.
func (g *Graph) SplitAt(v *Value) *Block {
	b, rest := v.Block, g.NewBlock()
	position := slices.Index(b.Values, v)
	g.At = rest
	for _, later := range b.Values[position+1:] {
		g.Place(later)
	}
	b.Values, g.At = b.Values[:position], b
	g.MoveSuccs(b, rest)
	return rest
}
