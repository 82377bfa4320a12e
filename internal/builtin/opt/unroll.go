package opt

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// The edges into the head of a loop.
const (
	wayIn = iota
	backEdge
)

// copyLoops rewrites the small innermost loops that choose accepts. Given such a
// loop and its size, choose returns the rewrite, or nil to leave the loop alone.
func copyLoops(g *ir.Graph, optimization option.Switch, choose func(*ir.Loop, int) func(*loopCopier)) {
	var loops []*ir.Loop
	var rewrites []func(*loopCopier)
	for _, loop := range g.Loops {
		size := 0
		for _, b := range loop.Blocks {
			size += len(b.Values)
		}
		if loop.HasInner || size > g.Limit(option.LoopUnrollLimit) {
			continue
		}
		if rewrite := choose(loop, size); rewrite != nil && g.Apply(optimization) {
			loops, rewrites = append(loops, loop), append(rewrites, rewrite)
		}
	}
	if len(loops) == 0 {
		return
	}
	routeExitsThroughVars(g, loops)
	for i, loop := range loops {
		rewrites[i](newLoopCopier(g, loop))
	}
	g.PromoteVars()
}

// UnrollFully replaces a loop of a few iterations by that many copies of its body.
func (*Optimizer) UnrollFully(g *ir.Graph) {
	copyLoops(g, option.FullUnrolling, func(loop *ir.Loop, size int) func(*loopCopier) {
		c, ok := asCounted(loop)
		if !ok {
			return nil
		}
		trips, ok := c.trips()
		if ok && g.Has(fault.TripCountRoundsDown) {
			trips = max(0, (c.limit.Aux-c.start.Aux)/c.stride)
		}
		if !ok || trips > int64(g.Limit(option.LoopMaxUnroll)) || int(trips)*size > 2*g.Limit(option.LoopUnrollLimit) {
			return nil
		}
		return func(copier *loopCopier) {
			for range trips {
				copier.insert(wayIn)
			}
			g.Decide(c.test, c.test.Succs[1-slices.Index(c.test.Succs, c.body)])
		}
	})
}

// PeelLoops runs the first iteration before the loop where that makes an invariant
// exit, or a check that could not be hoisted, redundant within it.
func (*Optimizer) PeelLoops(g *ir.Graph) {
	copyLoops(g, option.LoopPeeling, func(loop *ir.Loop, _ int) func(*loopCopier) {
		gains := func(v *ir.Value) bool {
			if v.Op == ir.If && v.Args[0].Op.IsPure() {
				return loop.Contains(v.Block.Succs[0]) != loop.Contains(v.Block.Succs[1]) && hasInvariantOperands(loop, v.Args[0])
			}
			return v.Op.IsCheck() && !g.Speculates && hasInvariantOperands(loop, v)
		}
		if !slices.ContainsFunc(loop.Blocks, func(b *ir.Block) bool { return b.Dominates(loop.Latch()) && slices.ContainsFunc(b.Values, gains) }) {
			return nil
		}
		return func(copier *loopCopier) {
			copier.keepsExits = !g.Has(fault.PeeledExitLosesValues)
			copier.insert(wayIn)
		}
	})
}

// UnrollPartially doubles the body of a counted loop without calls. The copy
// needs no test of its own if the number of iterations is known to be even.
func (*Optimizer) UnrollPartially(g *ir.Graph) {
	copyLoops(g, option.PartialUnrolling, func(loop *ir.Loop, size int) func(*loopCopier) {
		c, ok := asCounted(loop)
		if !ok || 2*size > g.Limit(option.LoopUnrollLimit) || g.Limit(option.LoopMaxUnroll) < 2 || loop.Writes() == ir.AllMemory {
			return nil
		}
		trips, isConstant := c.trips()
		if g.Has(fault.UnrollingMisjudgesParity) {
			trips = c.limit.Aux
		}
		return func(copier *loopCopier) {
			if copyOf := copier.insert(backEdge); isConstant && trips%2 == 0 {
				g.Decide(copyOf(c.test), copyOf(c.body))
			}
		}
	})
}
