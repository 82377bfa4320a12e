package opt

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// counted is a loop that moves an int from start toward an invariant limit by
// a constant stride, and in every iteration goes on only while "index cond limit".
type counted struct {
	index, start, limit *ir.Value
	stride              int64
	cond                bc.Cond
	// test ends with the branch to body or out of the loop.
	test, body *ir.Block
}

func asCounted(loop *ir.Loop) (counted, bool) {
	for b := loop.Latch(); loop.Contains(b); b = b.Idom {
		if b.Loop != loop || b.End().Op != ir.If || loop.Contains(b.Succs[0]) == loop.Contains(b.Succs[1]) {
			continue
		}
		if c, ok := countedBy(loop, b); ok {
			return c, true
		}
	}
	return counted{}, false
}

func countedBy(loop *ir.Loop, test *ir.Block) (counted, bool) {
	compare := test.End().Args[0]
	if compare.Op != ir.Compare || compare.Args[0].Kind != bc.Int {
		return counted{}, false
	}
	c := counted{index: compare.Args[0].Current(), limit: compare.Args[1].Current(), cond: compare.Cond, test: test, body: test.Succs[0]}
	if !loop.Contains(c.body) {
		c.cond, c.body = c.cond.Negated(), test.Succs[1]
	}
	if loop.Contains(c.limit.Block) {
		c.index, c.limit, c.cond = c.limit, c.index, c.cond.Swapped()
	}
	if c.index.Op != ir.Phi || c.index.Block != loop.Head || loop.Contains(c.limit.Block) {
		return counted{}, false
	}
	step := c.index.Args[1]
	if step.Op != ir.Add || step.Args[0] != c.index || step.Args[1].Op != ir.Const {
		return counted{}, false
	}
	c.start, c.stride = c.index.Args[0], step.Args[1].Aux
	return c, c.stride > 0 && (c.cond == bc.Lt || c.cond == bc.Le) || c.stride < 0 && (c.cond == bc.Gt || c.cond == bc.Ge)
}

// slack is what to add to the limit to get the last index that the test lets through.
func (c *counted) slack() int64 {
	switch c.cond {
	case bc.Lt:
		return -1
	case bc.Gt:
		return 1
	}
	return 0
}

// trips returns how often the test lets the loop go on, if that is a constant.
func (c *counted) trips() (int64, bool) {
	last := c.limit.Aux + c.slack()
	if c.start.Op != ir.Const || c.limit.Op != ir.Const || last+c.stride > math.MaxInt32 || last+c.stride < math.MinInt32 {
		return 0, false
	}
	return max(0, (last-c.start.Aux+c.stride)/c.stride), true
}
