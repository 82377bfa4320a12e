package opt

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// rangeDepth bounds how many operands deep a range is worked out.
const rangeDepth = 4

// interval holds the ints from lo to hi.
type interval struct{ lo, hi int64 }

func anyInt() interval { return interval{math.MinInt32, math.MaxInt32} }

// orOverflow returns the interval, or all ints if a bound has left them.
func (r interval) orOverflow() interval {
	if r.lo < math.MinInt32 || r.hi > math.MaxInt32 {
		return anyInt()
	}
	return r
}

func intervalOfKind(kind bc.Kind) interval {
	switch kind {
	case bc.Boolean:
		return interval{0, 1}
	case bc.Byte:
		return interval{math.MinInt8, math.MaxInt8}
	case bc.Short:
		return interval{math.MinInt16, math.MaxInt16}
	case bc.Char:
		return interval{0, math.MaxUint16}
	}
	return anyInt()
}

// EliminateRangeChecks removes the bounds checks, and decides the comparisons, that the ranges of ints settle.
func (o *Optimizer) EliminateRangeChecks(g *ir.Graph) {
	f := &o.facts
	learn := func(test *ir.Value, holds bool) {
		if test.Op != ir.Compare || test.Args[0].Kind != bc.Int {
			return
		}
		cond := test.Cond
		if !holds {
			cond = cond.Negated()
		}
		f.relate(test.Args[0], cond, test.Args[1])
		f.relate(test.Args[1], cond.Swapped(), test.Args[0])
	}
	f.sweep(g, learn, func(v *ir.Value) {
		switch {
		case v.Op == ir.BoundsCheck:
			v.Refresh()
			if f.isInBounds(v.Args[0], v.Args[1]) && g.Apply(option.RangeCheckElimination) {
				g.Remove(v)
			}
		case v.Op == ir.Compare && v.Args[0].Kind == bc.Int:
			v.Refresh()
			if holds, settled := f.settle(v); settled && g.Apply(option.RangeComparison) {
				g.Replace(v, g.Bool(holds))
			}
		}
	})
}

func (f *facts) relate(v *ir.Value, cond bc.Cond, other *ir.Value) {
	if v.Op != ir.Const {
		f.add(v, fact{cond: cond, other: other})
	}
}

func (f *facts) isInBounds(index, length *ir.Value) bool {
	indices := f.rangeOf(index, rangeDepth)
	if indices.lo < 0 && !(f.Has(fault.RangeCheckIgnoresNegatives) && index.Op != ir.Const) {
		return false
	}
	for known := range f.about(index) {
		if known.cond == bc.Lt && known.other == length {
			return true
		}
	}
	return indices.hi < f.rangeOf(length, rangeDepth).lo
}

func (f *facts) settle(compare *ir.Value) (holds, settled bool) {
	x, y := f.rangeOf(compare.Args[0], rangeDepth), f.rangeOf(compare.Args[1], rangeDepth)
	switch compare.Cond {
	case bc.Eq, bc.Ne:
		return compare.Cond == bc.Ne, x.hi < y.lo || y.hi < x.lo
	case bc.Gt, bc.Le:
		x, y = y, x
	}
	isStrict := compare.Cond == bc.Lt || compare.Cond == bc.Gt
	if f.Has(fault.RangeComparisonOffByOne) && x.hi == y.lo && compare.Args[0].Op != ir.Phi {
		return isStrict, true
	}
	return (x.hi < y.lo) == isStrict, x.hi < y.lo || x.lo >= y.hi
}

// rangeOf returns the values that an int can have here.
func (f *facts) rangeOf(v *ir.Value, depth int) interval {
	if v = v.Current(); v.Op == ir.Const {
		return interval{v.Aux, v.Aux}
	}
	if depth == 0 {
		return anyInt()
	}
	r := f.rangeOfOperation(v, depth-1)
	for known := range f.about(v) {
		switch other := f.rangeOf(known.other, min(depth-1, 1)); known.cond {
		case bc.Lt:
			r.hi = min(r.hi, other.hi-1)
		case bc.Le:
			r.hi = min(r.hi, other.hi)
		case bc.Gt:
			r.lo = max(r.lo, other.lo+1)
		case bc.Ge:
			r.lo = max(r.lo, other.lo)
		case bc.Eq:
			r = interval{max(r.lo, other.lo), min(r.hi, other.hi)}
		}
	}
	return r
}

func (f *facts) rangeOfOperation(v *ir.Value, depth int) interval {
	switch v.Op {
	case ir.Length:
		return interval{0, math.MaxInt32}
	case ir.Compare, ir.InstanceOf, ir.HasClass:
		return interval{0, 1}
	case ir.BitCount, ir.LeadingZeros, ir.TrailingZeros:
		return interval{0, 64}
	case ir.Convert, ir.LoadElem:
		return intervalOfKind(bc.Kind(v.Aux))
	case ir.LoadField, ir.LoadStatic:
		return intervalOfKind(f.Field(v).Kind)
	case ir.Phi:
		return f.rangeOfPhi(v, depth)
	case ir.Add, ir.Sub, ir.And, ir.Or, ir.Min, ir.Max, ir.Rem, ir.Shr, ir.Ushr:
		return combine(v.Op, f.rangeOf(v.Args[0], depth), f.rangeOf(v.Args[1], depth))
	}
	return anyInt()
}

func combine(op ir.Op, x, y interval) interval {
	switch isConstShift := y.lo == y.hi && y.lo&31 != 0; {
	case op == ir.Add:
		return interval{x.lo + y.lo, x.hi + y.hi}.orOverflow()
	case op == ir.Sub:
		return interval{x.lo - y.hi, x.hi - y.lo}.orOverflow()
	case op == ir.Min:
		return interval{min(x.lo, y.lo), min(x.hi, y.hi)}
	case op == ir.Max:
		return interval{max(x.lo, y.lo), max(x.hi, y.hi)}
	case op == ir.And && y.lo >= 0:
		return interval{0, y.hi}
	case op == ir.And && x.lo >= 0:
		return interval{0, x.hi}
	case op == ir.Or && x.lo >= 0 && y.lo >= 0:
		return interval{max(x.lo, y.lo), min(x.hi+y.hi, math.MaxInt32)}
	case op == ir.Rem && y.lo > 0:
		return interval{max(min(x.lo, 0), 1-y.hi), min(max(x.hi, 0), y.hi-1)}
	case op == ir.Shr && isConstShift:
		return interval{x.lo >> (y.lo & 31), x.hi >> (y.lo & 31)}
	case op == ir.Ushr && isConstShift:
		return interval{0, math.MaxUint32 >> (y.lo & 31)}
	}
	return anyInt()
}

func (f *facts) rangeOfPhi(phi *ir.Value, depth int) interval {
	const mostInputs = 3
	if !phi.Block.IsLoopHead() && len(phi.Args) <= mostInputs {
		r := f.rangeOf(phi.Args[0], depth)
		for _, arg := range phi.Args[1:] {
			other := f.rangeOf(arg, depth)
			r = interval{min(r.lo, other.lo), max(r.hi, other.hi)}
		}
		return r
	}
	if !phi.Block.IsLoopHead() {
		return anyInt()
	}
	c, ok := asCounted(phi.Block.Loop)
	if !ok || c.index != phi {
		return anyInt()
	}
	// Unless its last step wraps round, the index moves away from its start.
	start, limit := f.rangeOf(c.start, depth), f.rangeOf(c.limit, depth)
	switch reach := c.stride + c.slack(); {
	case c.stride > 0 && limit.hi+reach <= math.MaxInt32:
		return interval{start.lo, math.MaxInt32}
	case c.stride < 0 && limit.lo+reach >= math.MinInt32:
		return interval{math.MinInt32, start.hi}
	}
	return anyInt()
}
