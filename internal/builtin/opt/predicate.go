package opt

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// PredicateLoops replaces the bounds checks of "index + constant" in a counted
// loop by one guard before the loop, which checks the first and the last index.
func (*Optimizer) PredicateLoops(g *ir.Graph) {
	if !g.Speculates {
		return
	}
	for _, loop := range g.Loops {
		c, ok := asCounted(loop)
		if !ok {
			continue
		}
		for _, b := range loop.Blocks {
			if b.Loop != loop || !c.body.Dominates(b) || !b.Dominates(loop.Latch()) {
				continue
			}
			for _, v := range b.Values {
				if v.Op != ir.BoundsCheck || loop.Contains(v.Args[1].Block) {
					continue
				}
				if offset, ok := offsetFrom(c.index, v.Args[0]); ok && g.Apply(option.LoopPredication) {
					predicate(g, loop, &c, offset, v.Args[1])
					g.Remove(v)
				}
			}
		}
	}
}

func offsetFrom(index, v *ir.Value) (offset int64, ok bool) {
	if v.Op == ir.Add && v.Args[0] == index && v.Args[1].Op == ir.Const {
		return v.Args[1].Aux, true
	}
	return 0, v == index
}

// predicate works in longs, where nothing overflows.
func predicate(g *ir.Graph, loop *ir.Loop, c *counted, offset int64, length *ir.Value) {
	preheader := loop.Preheader()
	end := preheader.End()
	g.At, preheader.Values = preheader, preheader.Values[:len(preheader.Values)-1]
	long := func(v *ir.Value, plus int64) *ir.Value {
		return fold.Emit(g, ir.Add, bc.Long, 0, fold.Emit(g, ir.Convert, bc.Long, int64(bc.Long), v), g.Const(bc.Long, plus))
	}
	both := func(x, y *ir.Value) *ir.Value { return fold.Emit(g, ir.And, bc.Int, 0, x, y) }

	lowest, highest := long(c.start, offset), long(c.limit, c.slack()+offset)
	if g.Has(fault.PredicateMissesLastIndex) {
		highest = lowest
	}
	if c.stride < 0 {
		lowest, highest = highest, lowest
	}
	fits := both(fold.Compare(g, bc.Ge, lowest, g.Const(bc.Long, 0)), fold.Compare(g, bc.Lt, highest, long(length, 0)))
	beyond := long(c.limit, c.slack()+c.stride)
	stepFits := fold.Compare(g, bc.Eq, beyond, long(fold.Emit(g, ir.Convert, bc.Int, int64(bc.Int), beyond), 0))
	neverRuns := fold.Compare(g, c.cond.Negated(), c.start, c.limit)

	guard := g.MakeGuard(fold.Emit(g, ir.Or, bc.Int, 0, neverRuns, both(fits, stepFits)), true, ir.TrapPredicate)
	guard.State = entryState(g, loop)
	fold.Place(g, guard)
	g.Place(end)
}
