package library

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// canonicalBits returns the bits as an int or a long, the same for every NaN.
// Java leaves a NaN's bits open, so no program may see them, not even the raw ones.
func canonicalBits(kind bc.Kind, x word) word {
	switch isNaN := math.IsNaN(kind.Decode(x)); {
	case isNaN && kind == bc.Double:
		return 0x7ff8 << 48
	case isNaN:
		return 0x7fc << 20
	case kind == bc.Float:
		return word(int32(x))
	}
	return x
}

func floatingRoutine(name string, kind bc.Kind) Routine {
	onOne := func(f func(float64) float64) Routine {
		return unary(func(x word) word { return kind.Encode(f(kind.Decode(x))) })
	}
	onTwo := func(f func(x, y float64) float64) Routine {
		return binary(func(x, y word) word { return kind.Encode(f(kind.Decode(x), kind.Decode(y))) })
	}
	test := func(f func(float64) bool) Routine {
		return unary(func(x word) word { return bc.Truth(f(kind.Decode(x))) })
	}
	switch name {
	case "abs":
		return onOne(math.Abs)
	case "sqrt":
		return onOne(math.Sqrt)
	case "floor":
		return onOne(math.Floor)
	case "ceil":
		return onOne(math.Ceil)
	case "rint":
		return onOne(math.RoundToEven)
	case "signum":
		return onOne(signum)
	case "min":
		return onTwo(func(x, y float64) float64 { return min(x, y) })
	case "max":
		return onTwo(func(x, y float64) float64 { return max(x, y) })
	case "sum":
		return onTwo(func(x, y float64) float64 { return x + y })
	case "copySign":
		return onTwo(copySign)
	case "round":
		return unary(func(x word) word { return round(kind, kind.Decode(x)) })
	case "isNaN":
		return test(math.IsNaN)
	case "isInfinite":
		return test(func(f float64) bool { return math.IsInf(f, 0) })
	case "isFinite":
		return test(func(f float64) bool { return math.Abs(f) <= math.MaxFloat64 })
	case "floatToIntBits", "floatToRawIntBits", "doubleToLongBits", "doubleToRawLongBits":
		return unary(func(x word) word { return canonicalBits(kind, x) })
	case "intBitsToFloat", "longBitsToDouble":
		return unary(func(x word) word { return word(unsigned(kind, x)) })
	}
	return Routine{}
}

func signum(f float64) float64 {
	if f == 0 || math.IsNaN(f) {
		return f
	}
	return math.Copysign(1, f)
}

// copySign takes NaN for positive, as StrictMath does, since its sign is left open.
func copySign(size, sign float64) float64 {
	if math.IsNaN(sign) {
		sign = 1
	}
	return math.Copysign(size, sign)
}

// round goes to the nearest whole number, and from a tie upward.
func round(kind bc.Kind, f float64) word {
	whole := math.Floor(f)
	if f-whole >= 0.5 {
		whole++
	}
	if kind == bc.Float {
		return cast(bc.Double, bc.Int, bc.Double.Encode(whole))
	}
	return cast(bc.Double, bc.Long, bc.Double.Encode(whole))
}
