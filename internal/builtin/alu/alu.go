// Package alu is the arithmetic of the compiled side: the constant folder's and
// the executor's. It shares no code with the interpreter's, and works in another
// way: on 64 bits, with the result cut to its kind afterwards.
package alu

import (
	"math"
	"math/bits"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// Operation is all that decides what an arithmetic value computes.
type Operation struct {
	Op ir.Op
	// Kind is that of the first operand.
	Kind bc.Kind
	Cond bc.Cond
	// To is the target of a conversion.
	To bc.Kind
}

// Of returns the operation of an arithmetic value.
func Of(v *ir.Value) Operation {
	return Operation{Op: v.Op, Kind: v.Args[0].Kind, Cond: v.Cond, To: bc.Kind(v.Aux)}
}

// Apply computes the operation. A unary one ignores y. An integer division by zero panics.
func (o Operation) Apply(x, y bc.Word) bc.Word {
	switch {
	case o.Kind.IsFloating():
		return o.applyFloating(o.Kind.Decode(x), o.Kind.Decode(y))
	case o.Op == ir.Compare:
		return Holds(o.Cond, sign(x, y))
	case o.Op == ir.Convert:
		return fromInteger(o.To, x)
	}
	return Wrap(o.Kind, o.applyInteger(x, y))
}

// Width returns the bits of an Int or a Long.
func Width(kind bc.Kind) int64 {
	if kind == bc.Int {
		return 32
	}
	return 64
}

// Wrap cuts x to an Int or a Long.
func Wrap(kind bc.Kind, x bc.Word) bc.Word {
	spare := 64 - Width(kind)
	return x << spare >> spare
}

func (o Operation) applyInteger(x, y bc.Word) bc.Word {
	width := Width(o.Kind)
	count, unsigned := y&(width-1), uint64(x)<<(64-width)>>(64-width)
	switch o.Op {
	case ir.Add:
		return x + y
	case ir.Sub:
		return x - y
	case ir.Mul:
		return x * y
	case ir.Div:
		return x / y
	case ir.Rem:
		return x - x/y*y
	case ir.And:
		return x & y
	case ir.Or:
		return x | y
	case ir.Xor:
		return x ^ y
	case ir.Min:
		return min(x, y)
	case ir.Max:
		return max(x, y)
	case ir.Shl:
		return x << count
	case ir.Shr:
		return x >> count
	case ir.Ushr:
		return bc.Word(unsigned >> count)
	case ir.RotateLeft:
		return bc.Word(unsigned<<count | unsigned>>(width-count))
	case ir.Sign:
		return bc.Word(sign(x, y))
	case ir.Neg:
		return -x
	case ir.Abs:
		return max(x, -x)
	case ir.BitCount:
		return bc.Word(bits.OnesCount64(unsigned))
	case ir.LeadingZeros:
		return width - bc.Word(bits.Len64(unsigned))
	}
	return min(width, bc.Word(bits.TrailingZeros64(unsigned)))
}

// unordered is the sign of a comparison with NaN.
const unordered = 2

func sign[T int64 | float64](x, y T) int {
	switch {
	case x < y:
		return -1
	case x > y:
		return 1
	case x == y:
		return 0
	}
	return unordered
}

// Holds returns 1 if cond holds of operands whose difference has this sign, and else 0.
func Holds(cond bc.Cond, sign int) bc.Word {
	const below, equal, above, neither = 1, 2, 4, 8
	outcomes := [...]uint8{bc.Eq: equal, bc.Ne: below | above | neither, bc.Lt: below, bc.Ge: equal | above, bc.Gt: above, bc.Le: below | equal}
	return bc.Word(outcomes[cond] >> (sign + 1) & 1)
}

// applyFloating works in doubles even for floats. A double has over twice the
// digits, so rounding twice gives the same as rounding once.
func (o Operation) applyFloating(x, y float64) bc.Word {
	switch o.Op {
	case ir.Compare:
		return Holds(o.Cond, sign(x, y))
	case ir.Convert:
		return fromFloating(o.To, x)
	case ir.Add:
		return o.Kind.Encode(x + y)
	case ir.Sub:
		return o.Kind.Encode(x - y)
	case ir.Mul:
		return o.Kind.Encode(x * y)
	case ir.Div:
		return o.Kind.Encode(x / y)
	case ir.Rem:
		return o.Kind.Encode(math.Mod(x, y))
	}
	return o.Kind.Encode(-x)
}

func fromInteger(to bc.Kind, x bc.Word) bc.Word {
	switch to {
	case bc.Char:
		return x & 0xffff
	case bc.Float:
		return to.Encode(float64(float32(x)))
	case bc.Double:
		return to.Encode(float64(x))
	}
	spare := 64 - 8*to.Bytes()
	return x << spare >> spare
}

func fromFloating(to bc.Kind, x float64) bc.Word {
	if to.IsFloating() {
		return to.Encode(x)
	}
	least := bc.Word(-1) << (Width(to) - 1)
	switch {
	case math.IsNaN(x):
		return 0
	case x <= float64(least):
		return least
	case x >= -float64(least):
		return ^least
	}
	return bc.Word(x)
}
