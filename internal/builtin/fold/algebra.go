package fold

import (
	"math"
	"math/bits"

	"github.com/coldcall/coldcall/internal/builtin/alu"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// withConstant simplifies the integer operation x op c.
func (r rules) withConstant(v, x *ir.Value, c bc.Word) (*ir.Value, bool) {
	switch op := v.Op; {
	case op.IsShift():
		return r.shift(v, x, c&(alu.Width(v.Kind)-1))
	case c == 0 && (op == ir.Add || op == ir.Or || op == ir.Xor), c == 1 && (op == ir.Mul || op == ir.Div), c == -1 && op == ir.And:
		return x, true
	case c == 0 && (op == ir.Mul || op == ir.And), c == -1 && op == ir.Or:
		return r.constant(v, c)
	case op == ir.Rem && (c == 1 || c == -1):
		return r.constant(v, 0)
	case c == -1 && (op == ir.Mul || op == ir.Div):
		return r.rewrite(v, ir.Neg, x)
	case op == ir.Sub:
		return r.rewrite(v, ir.Add, x, r.Const(v.Kind, alu.Wrap(v.Kind, -c)))
	case op.Commutes() && x.Op == op && x.Args[1].Op == ir.Const && r.Apply(option.Reassociation):
		return r.rewrite(v, op, x.Args[0], r.Const(v.Kind, alu.Of(v).Apply(x.Args[1].Aux, c)))
	case c > 0 && c&(c-1) == 0:
		return r.withPowerOfTwo(v, x, bc.Word(bits.TrailingZeros64(uint64(c))))
	}
	return v, false
}

func (r rules) withPowerOfTwo(v, x *ir.Value, exponent bc.Word) (*ir.Value, bool) {
	switch {
	case v.Op == ir.Mul:
		return r.rewrite(v, ir.Shl, x, r.Int(exponent))
	case (v.Op == ir.Div || v.Op == ir.Rem) && r.Apply(option.DivisionByConstant):
		// A shift rounds down and a division toward zero, so a negative dividend needs a bias.
		width := alu.Width(v.Kind)
		sign := Emit(r.Graph, ir.Shr, v.Kind, 0, x, r.Int(width-1))
		bias := Emit(r.Graph, ir.Ushr, v.Kind, 0, sign, r.Int(width-exponent))
		biased := x
		if !r.Has(fault.DivisionRoundsDown) {
			biased = Emit(r.Graph, ir.Add, v.Kind, 0, x, bias)
		}
		if v.Op == ir.Rem {
			return r.rewrite(v, ir.Sub, x, Emit(r.Graph, ir.And, v.Kind, 0, biased, r.Const(v.Kind, -1<<exponent)))
		}
		return r.rewrite(v, ir.Shr, biased, r.Int(exponent))
	}
	return v, false
}

func (r rules) shift(v, x *ir.Value, count bc.Word) (*ir.Value, bool) {
	if count == 0 {
		return x, true
	}
	if x.Op != v.Op || x.Args[1].Op != ir.Const || !r.Apply(option.ShiftChains) {
		return v, false
	}
	width := alu.Width(v.Kind)
	total := count + x.Args[1].Aux&(width-1)
	if total >= width && v.Op != ir.RotateLeft && !r.Has(fault.ShiftCountsWrap) {
		if v.Op != ir.Shr {
			return r.constant(v, 0)
		}
		total = width - 1
	}
	return r.rewrite(v, v.Op, x.Args[0], r.Int(total))
}

// withVariables simplifies an integer operation whose second operand is no constant.
func (r rules) withVariables(v, x, y *ir.Value) (*ir.Value, bool) {
	switch op := v.Op; {
	case x == y && (op == ir.Sub || op == ir.Xor || op == ir.Sign), x.IsConst(0) && op.IsShift():
		return r.constant(v, 0)
	case x == y && (op == ir.And || op == ir.Or || op == ir.Min || op == ir.Max):
		return x, true
	case op == ir.Sub && x.IsConst(0):
		return r.rewrite(v, ir.Neg, y)
	case op == ir.Sub && y.Op == ir.Neg:
		return r.rewrite(v, ir.Add, x, y.Args[0])
	case op == ir.Add && y.Op == ir.Neg:
		return r.rewrite(v, ir.Sub, x, y.Args[0])
	case op == ir.Sub && x.Op == ir.Add && x.Args[0] == y && r.Apply(option.Reassociation):
		return x.Args[1], true
	case op == ir.Sub && x.Op == ir.Add && x.Args[1] == y && r.Apply(option.Reassociation):
		return x.Args[0], true
	}
	return v, false
}

// floating applies the few identities that hold for NaN, infinities and both zeros.
func (r rules) floating(v, x, y *ir.Value) (*ir.Value, bool) {
	if y.Op != ir.Const {
		return v, false
	}
	c := v.Kind.Decode(y.Aux)
	fraction, exponent := math.Frexp(c)
	const safeExponent = 100
	hasExactInverse := math.Abs(fraction) == 0.5 && -safeExponent < exponent && exponent < safeExponent
	isIdentity := c == 1 && v.Op == ir.Mul || c == 0 && (v.Op == ir.Add && math.Signbit(c) || v.Op == ir.Sub && !math.Signbit(c))
	switch {
	case isIdentity && r.Apply(option.FloatIdentities):
		return x, true
	case v.Op == ir.Div && hasExactInverse && r.Apply(option.FloatIdentities):
		return r.rewrite(v, ir.Mul, x, r.Const(v.Kind, v.Kind.Encode(1/c)))
	}
	return v, false
}

// conversion drops a step from a chain of conversions.
func (r rules) conversion(v, x *ir.Value) (*ir.Value, bool) {
	to := bc.Kind(v.Aux)
	if x.Op != ir.Convert {
		return v, false
	}
	source, through := x.Args[0], bc.Kind(x.Aux)
	lossless := source.Kind == bc.Int && (through == bc.Long || through == bc.Double) || source.Kind == bc.Float && through == bc.Double
	if r.Has(fault.NarrowingIsUndone) && source.Kind == bc.Long && through == bc.Int {
		lossless = true
	}
	switch {
	case lossless && to == source.Kind && r.Apply(option.ConversionChains):
		return source, true
	case to < bc.Int && through < bc.Int && to.Bytes() <= through.Bytes() && r.Apply(option.ConversionChains):
		return r.rewrite(v, ir.Convert, source)
	}
	return v, false
}

func (r rules) comparison(v, x, y *ir.Value) (*ir.Value, bool) {
	isEquality := v.Cond == bc.Eq || v.Cond == bc.Ne
	switch {
	case x.Kind.IsFloating():
	case x == y:
		return r.constant(v, alu.Holds(v.Cond, 0))
	case x.Kind == bc.Ref:
		if r.areDistinct(x, y) || r.areDistinct(y, x) {
			return r.Bool(v.Cond == bc.Ne), true
		}
	case y.Op != ir.Const:
	case x.Op == ir.Sign && y.Aux == 0:
		return r.rewrite(v, ir.Compare, x.Args[0], x.Args[1])
	// An order would not survive the overflow of either side.
	case x.Op == ir.Add && x.Args[1].Op == ir.Const && (isEquality || r.Has(fault.OffsetIgnoresOverflow)) && r.Apply(option.CompareOffsets):
		return r.rewrite(v, ir.Compare, x.Args[0], r.Const(x.Kind, alu.Wrap(x.Kind, y.Aux-x.Args[1].Aux)))
	}
	return v, false
}
