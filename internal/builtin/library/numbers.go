package library

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

func unary(f func(x word) word) Routine {
	return total(func(_ *vm, a []word) word { return f(a[0]) })
}

func binary(f func(x, y word) word) Routine {
	return total(func(_ *vm, a []word) word { return f(a[0], a[1]) })
}

// numberRoutine has the static functions of Math and the boxes on numbers of this kind.
func numberRoutine(name string, kind bc.Kind) Routine {
	if kind.IsFloating() {
		return floatingRoutine(name, kind)
	}
	if r := bitRoutine(name, kind); r.Run != nil {
		return r
	}
	return integerRoutine(name, kind)
}

func narrow(kind bc.Kind, x word) word { return java.Kind(kind).Wrap(x) }

func unsigned(kind bc.Kind, x word) uint64 {
	return uint64(x) & (math.MaxUint64 >> (64 - 8*kind.Bytes()))
}

func bitRoutine(name string, kind bc.Kind) Routine {
	spare := 64 - 8*kind.Bytes()
	onBits := func(f func(uint64) uint64) Routine {
		return unary(func(x word) word { return narrow(kind, word(f(unsigned(kind, x)))) })
	}
	rotate := func(x word, distance int) word {
		if kind == bc.Int {
			return word(int32(bits.RotateLeft32(uint32(x), distance)))
		}
		return word(bits.RotateLeft64(uint64(x), distance))
	}
	inBase := func(base int) Routine {
		return total(func(m *vm, a []word) word { return newString(m, strconv.FormatUint(unsigned(kind, a[0]), base)) })
	}
	switch name {
	case "bitCount":
		return onBits(func(u uint64) uint64 { return uint64(bits.OnesCount64(u)) }).as(bc.IntrinsicBitCount)
	case "numberOfLeadingZeros":
		return onBits(func(u uint64) uint64 { return uint64(bits.LeadingZeros64(u) - spare) }).as(bc.IntrinsicLeadingZeros)
	case "numberOfTrailingZeros":
		return onBits(func(u uint64) uint64 { return uint64(bits.OnesCount64(unsigned(kind, word(^u&(u-1))))) }).as(bc.IntrinsicTrailingZeros)
	case "highestOneBit":
		return onBits(func(u uint64) uint64 { return 1 << 63 >> bits.LeadingZeros64(u) })
	case "lowestOneBit":
		return onBits(func(u uint64) uint64 { return u & -u })
	case "reverse":
		return onBits(func(u uint64) uint64 { return bits.Reverse64(u) >> spare })
	case "reverseBytes":
		return onBits(func(u uint64) uint64 { return bits.ReverseBytes64(u) >> spare })
	case "rotateLeft":
		return binary(func(x, y word) word { return rotate(x, int(y)) }).as(bc.IntrinsicRotateLeft)
	case "rotateRight":
		return binary(func(x, y word) word { return rotate(x, -int(y)) }).as(bc.IntrinsicRotateRight)
	case "toUnsignedInt", "toUnsignedLong":
		return unary(func(x word) word { return word(unsigned(kind, x)) })
	case "compareUnsigned":
		return binary(func(x, y word) word { return word(cmp.Compare(unsigned(kind, x), unsigned(kind, y))) })
	case "toHexString":
		return inBase(16)
	case "toBinaryString":
		return inBase(2)
	}
	return Routine{}
}

func integerRoutine(name string, kind bc.Kind) Routine {
	dividing := func(f func(x, y word) word) Routine {
		return partial(func(m *vm, a []word) word {
			if a[1] == 0 {
				return m.Fail(bc.Arithmetic, "/ by zero")
			}
			return narrow(kind, f(a[0], a[1]))
		})
	}
	switch name {
	case "min":
		return binary(func(x, y word) word { return min(x, y) }).as(bc.IntrinsicMin)
	case "max":
		return binary(func(x, y word) word { return max(x, y) }).as(bc.IntrinsicMax)
	case "abs":
		return unary(func(x word) word { return narrow(kind, x*word(cmp.Compare(x, 0))) }).as(bc.IntrinsicAbs)
	case "sum":
		return binary(func(x, y word) word { return narrow(kind, x+y) })
	case "signum":
		return unary(func(x word) word { return word(cmp.Compare(x, 0)) })
	case "floorDiv":
		return dividing(floorDiv)
	case "floorMod":
		return dividing(func(x, y word) word { return x - floorDiv(x, y)*y })
	case "divideUnsigned":
		return dividing(func(x, y word) word { return word(unsigned(kind, x) / unsigned(kind, y)) })
	case "remainderUnsigned":
		return dividing(func(x, y word) word { return word(unsigned(kind, x) % unsigned(kind, y)) })
	}
	return exactRoutine(name, kind)
}

func floorDiv(x, y word) word { return x/y - bc.Truth(x%y != 0 && x^y < 0) }

func exactRoutine(name string, kind bc.Kind) Routine {
	// Each function gives its result in 64 bits, and whether that has overflowed.
	exact := func(kind bc.Kind, f func(a []word) (word, bool)) Routine {
		return partial(func(m *vm, a []word) word {
			result, overflows := f(a)
			switch {
			case overflows:
				return m.Fail(bc.Arithmetic, "long overflow")
			case narrow(kind, result) != result:
				return m.Fail(bc.Arithmetic, "integer overflow")
			}
			return result
		})
	}
	add := func(x, y word) (word, bool) { return x + y, (x+y > x) != (y > 0) }
	subtract := func(x, y word) (word, bool) { return x - y, (x-y < x) != (y > 0) }
	switch name {
	case "addExact":
		return exact(kind, func(a []word) (word, bool) { return add(a[0], a[1]) })
	case "subtractExact":
		return exact(kind, func(a []word) (word, bool) { return subtract(a[0], a[1]) })
	case "incrementExact":
		return exact(kind, func(a []word) (word, bool) { return add(a[0], 1) })
	case "decrementExact":
		return exact(kind, func(a []word) (word, bool) { return subtract(a[0], 1) })
	case "negateExact":
		return exact(kind, func(a []word) (word, bool) { return subtract(0, a[0]) })
	case "toIntExact":
		return exact(bc.Int, func(a []word) (word, bool) { return a[0], false })
	case "multiplyExact":
		return exact(kind, func(a []word) (word, bool) {
			x, y := a[0], a[1]
			return x * y, y != 0 && x*y/y != x || x == math.MinInt64 && y == -1
		})
	}
	return Routine{}
}
