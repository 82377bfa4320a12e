package opt

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// routeExitsThroughVars readies innermost loops for copying. Each value that is
// used outside its loop goes through a variable, which every copy will set.
func routeExitsThroughVars(g *ir.Graph, loops []*ir.Loop) {
	variables := g.NewMark()
	// route returns what stands for v in the block user, and collects the new GetVars in reads.
	var reads []*ir.Value
	route := func(v *ir.Value, user *ir.Block) *ir.Value {
		if v.Block.Loop == user.Loop || !slices.Contains(loops, v.Block.Loop) {
			return v
		}
		x, ok := variables.Note(v)
		if !ok {
			x = int32(g.NewVar(v.Kind))
			variables.Set(v, x)
			v.Block.InsertBeforeEnd(g.Make(ir.SetVar, bytecode.Void, int64(x), v))
		}
		read := g.Make(ir.GetVar, v.Kind, int64(x))
		read.Block, reads = user, append(reads, read)
		return read
	}
	for _, b := range g.Blocks {
		inBlock := func(v *ir.Value) *ir.Value { return route(v, b) }
		states := g.NewMark()
		for _, v := range b.Values {
			for i, arg := range v.Args {
				v.Args[i] = route(arg, b)
			}
			v.State = g.MapState(v.State, states, inBlock)
		}
		for _, succ := range b.Succs {
			for _, phi := range succ.Phis {
				i := slices.Index(succ.Preds, b)
				phi.Args[i] = route(phi.Args[i], b)
			}
		}
		b.Values, reads = slices.Insert(b.Values, 0, reads...), reads[:0]
	}
}

// loopCopier makes copies of the body of one innermost loop.
type loopCopier struct {
	*ir.Graph
	head, latch *ir.Block
	// blocks holds the loop's own, and then one on each edge that leaves it.
	blocks []*ir.Block
	// keepsExits is false only under a fault.
	keepsExits bool
}

func newLoopCopier(g *ir.Graph, loop *ir.Loop) *loopCopier {
	c := &loopCopier{Graph: g, head: loop.Head, latch: loop.Latch(), blocks: slices.Clone(loop.Blocks), keepsExits: true}
	for _, b := range loop.Blocks {
		for _, succ := range b.Succs {
			if succ.Loop != loop {
				c.blocks = append(c.blocks, g.SplitEdge(b, succ))
			}
		}
	}
	return c
}

// insert puts a copy of the body on one of the two edges into the head: the way
// in (0) or the back edge (1). It returns the function that maps a block to its copy.
func (c *loopCopier) insert(edge int) func(*ir.Block) *ir.Block {
	copies := make([]*ir.Block, len(c.blocks))
	for i := range copies {
		copies[i] = c.NewBlock()
	}
	copyOf := func(b *ir.Block) *ir.Block { return copies[slices.Index(c.blocks, b)] }
	image := c.copyValues(copies, edge)
	for i, b := range c.blocks {
		for _, pred := range b.Preds {
			if b != c.head {
				copies[i].Preds = append(copies[i].Preds, copyOf(pred))
			}
		}
		for _, succ := range b.Succs {
			switch {
			case b == c.latch:
				copies[i].Succs = append(copies[i].Succs, c.head)
			case slices.Contains(c.blocks, succ):
				copies[i].Succs = append(copies[i].Succs, copyOf(succ))
			default:
				c.Link(copies[i], succ)
			}
		}
	}
	from := c.head.Preds[edge]
	from.Succs[0], copies[0].Preds, c.head.Preds[edge] = copies[0], append(copies[0].Preds, from), copyOf(c.latch)
	for _, phi := range c.head.Phis {
		phi.Args[edge] = image(phi.Args[1])
	}
	return copyOf
}

// copyValues fills the copies of the blocks, and returns the function that maps a value to its copy.
func (c *loopCopier) copyValues(copies []*ir.Block, edge int) func(*ir.Value) *ir.Value {
	copied, images := c.NewMark(), []*ir.Value(nil)
	note := func(v, image *ir.Value) {
		copied.Set(v, int32(len(images)))
		images = append(images, image)
	}
	image := func(v *ir.Value) *ir.Value {
		if i, ok := copied.Note(v); ok {
			return images[i]
		}
		return v
	}
	clone := func(v *ir.Value, into *ir.Block) *ir.Value {
		twin := c.Clone(v)
		for i, arg := range v.Args {
			twin.Args[i] = image(arg)
		}
		twin.Block, twin.State = into, c.MapState(v.State, copied, image)
		note(v, twin)
		return twin
	}
	for i, b := range c.blocks {
		for _, phi := range b.Phis {
			if b == c.head {
				note(phi, phi.Args[edge])
			} else {
				copies[i].Phis = append(copies[i].Phis, clone(phi, copies[i]))
			}
		}
		for _, v := range b.Values {
			if v.Op != ir.LoopHead && (v.Op != ir.SetVar || c.keepsExits) {
				copies[i].Values = append(copies[i].Values, clone(v, copies[i]))
			}
		}
	}
	return image
}
