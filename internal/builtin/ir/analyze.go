package ir

import "slices"

// Loop is a natural loop.
type Loop struct {
	Head  *Block
	Outer *Loop
	// Blocks includes those of inner loops, in the graph's order.
	Blocks   []*Block
	HasInner bool
}

// Preheader returns the one block outside the loop that leads into it.
func (l *Loop) Preheader() *Block { return l.Head.Preds[0] }

// Latch returns the block that jumps back to the head.
func (l *Loop) Latch() *Block { return l.Head.Preds[1] }

// Contains reports whether b is in the loop or in an inner one.
func (l *Loop) Contains(b *Block) bool {
	for around := b.Loop; around != nil; around = around.Outer {
		if around == l {
			return true
		}
	}
	return false
}

// Writes returns what the loop may write.
func (l *Loop) Writes() Memory {
	var written Memory
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			written |= v.Writes()
		}
	}
	return written
}

// Analyze brings the graph up to date after a pass: it drops what cannot be
// reached, orders the blocks, finds dominators and loops, and settles the values.
func (g *Graph) Analyze() {
	if g.reshaped {
		g.order()
		g.findDominators()
		g.findLoops()
		g.reshaped = false
	}
	g.Settle()
}

const (
	unreached = -1
	reached   = 0
)

// order sorts the reachable blocks into reverse postorder, with a branch's first successor first.
func (g *Graph) order() {
	for _, b := range g.Blocks {
		b.Index = unreached
	}
	sorted := appendPostorder(g.arena.order[:0], g.Blocks[0])
	for _, b := range g.Blocks {
		if b.Index == unreached {
			g.CutSuccs(b)
		}
	}
	slices.Reverse(sorted)
	g.Blocks, g.arena.order = append(g.Blocks[:0], sorted...), sorted
	for i, b := range g.Blocks {
		b.Index, b.Loop, b.span = int32(i), nil, 1
		if len(b.Preds) == 1 {
			g.DropPhis(b)
		}
	}
}

func appendPostorder(sorted []*Block, b *Block) []*Block {
	b.Index = reached
	for _, succ := range slices.Backward(b.Succs) {
		if succ.Index == unreached {
			sorted = appendPostorder(sorted, succ)
		}
	}
	return append(sorted, b)
}

// findDominators needs one sweep, because the graph is reducible and back edges change nothing.
func (g *Graph) findDominators() {
	entry, rest := g.Blocks[0], g.Blocks[1:]
	for _, b := range rest {
		b.Idom = b.Preds[0]
		for _, pred := range b.Preds[1:] {
			if pred.Index < b.Index {
				b.Idom = commonDominator(b.Idom, pred)
			}
		}
	}
	for _, b := range slices.Backward(rest) {
		b.Idom.span += b.span
	}
	entry.first, entry.nextChild = 0, 1
	for _, b := range rest {
		b.first, b.nextChild = b.Idom.nextChild, b.Idom.nextChild+1
		b.Idom.nextChild += b.span
	}
}

func commonDominator(a, b *Block) *Block {
	for a != b {
		if a.Index > b.Index {
			a = a.Idom
		} else {
			b = b.Idom
		}
	}
	return a
}

func (g *Graph) findLoops() {
	g.Loops = g.Loops[:0]
	for _, b := range slices.Backward(g.Blocks) {
		if len(b.Preds) == 2 && b.Preds[1].Index >= b.Index {
			loop := g.arena.loops.one()
			*loop = Loop{Head: b, Blocks: loop.Blocks[:0]}
			b.Loop, g.Loops = loop, append(g.Loops, loop)
			loop.claim(loop.Latch())
		}
	}
	for _, b := range g.Blocks {
		for loop := b.Loop; loop != nil; loop = loop.Outer {
			loop.Blocks = append(loop.Blocks, b)
		}
	}
}

// claim adds b to the loop, and all that leads from the head to b. Inner loops are already complete.
func (l *Loop) claim(b *Block) {
	if b.Loop == nil {
		b.Loop = l
		for _, pred := range b.Preds {
			l.claim(pred)
		}
		return
	}
	inner := b.Loop
	for inner.Outer != nil {
		inner = inner.Outer
	}
	if inner != l {
		inner.Outer, l.HasInner = l, true
		l.claim(inner.Preheader())
	}
}
