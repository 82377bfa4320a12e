package gen

import (
	"math"
	"strconv"
)

// EdgeValue returns an integer of this many bits of the kind at which
// optimizations go wrong: small, near a power of two, a mask, or near an end.
func EdgeValue(r Random, bits int) int64 {
	var v int64
	switch r.Below(12) {
	case 0, 1, 2:
		v = int64(r.Between(-2, 9))
	case 3:
		v = int64(r.Between(-130, 260))
	case 4, 5:
		v = 1 << r.Below(bits)
	case 6:
		v = 1<<r.Below(bits) - 1
	case 7:
		v = -1 << r.Below(bits)
	case 8:
		v = Pick[int64](r, 1, -1)<<r.Below(bits) + int64(r.Between(-2, 2))
	case 9:
		v = 1<<(bits-1) + int64(r.Between(-3, 2))
	case 10:
		v = 1<<Pick(r, 7, 8, 15, 16, 31, 32) + int64(r.Between(-1, 0))
	default:
		v = int64(r.Bits()) >> r.Below(64)
	}
	return v << (64 - bits) >> (64 - bits)
}

// number returns an edge value. Values recur, because many rules need two equal constants.
func (g *generator) number(t typ) int64 {
	shift := 64 - t.bits()
	if len(g.constants) > 0 && g.Chance(25) {
		return pickRecent(g.Random, g.constants) << shift >> shift
	}
	v := EdgeValue(g.Random, t.bits())
	g.constants = append(g.constants, v)
	return v
}

// literal writes v as an int or a long.
func literal(t typ, v int64) string {
	text := strconv.FormatInt(v, 10)
	switch {
	case t == tLong && v == math.MaxInt64:
		return "Long.MAX_VALUE"
	case t == tLong && v == math.MinInt64:
		return "Long.MIN_VALUE"
	case t == tLong:
		text += "L"
	case v == math.MaxInt32:
		return "Integer.MAX_VALUE"
	case v == math.MinInt32:
		return "Integer.MIN_VALUE"
	}
	if v < 0 {
		return "(" + text + ")"
	}
	return text
}

// constant returns a constant of the primitive type t.
func (g *generator) constant(t typ) string {
	switch {
	case t == tBoolean:
		return Pick(g.Random, "true", "false")
	case t.isSubword():
		return cast(t, literal(tInt, g.number(t)))
	case t.isIntegral():
		return literal(t, g.number(t))
	case g.Chance(15):
		return string(t.box()) + Pick(g.Random, ".NaN", ".POSITIVE_INFINITY", ".NEGATIVE_INFINITY", ".MAX_VALUE", ".MIN_VALUE")
	}
	text := Pick(g.Random, "0.0", "0.0", "1.0", "1.0", "2.0", "0.5", "0.25", "3.0", "0.1", "1.5", "1e10", "1e-30", "16777216.0", "2147483648.0", "9.223372e18")
	if t == tFloat {
		text += "f"
	}
	if g.Chance(30) {
		return "(-" + text + ")"
	}
	return text
}

// shiftCount returns a constant count for shifting a t. Some are out of range, which Java masks.
func (g *generator) shiftCount(t typ) string {
	bits := t.bits()
	return literal(tInt, int64(Pick(g.Random, g.Below(bits), g.Below(bits), g.Between(1, 4), g.Between(1, 4),
		8, 16, 24, bits-1, bits-1, bits/2, Pick(g.Random, 0, 32, bits, bits+1, -1, -bits+2))))
}

// divisor returns a constant that is not zero.
func (g *generator) divisor(t typ) string {
	v := g.number(t)
	if v == 0 {
		v = 7
	}
	return literal(t, v)
}

// stringLiteral mixes Latin-1 and wider text, which JVMs store and scan differently.
func (g *generator) stringLiteral() string {
	return Pick(g.Random, `""`, `"a"`, `"ab"`, `"b"`, `"null"`, `"-12"`, `"abcabcab"`, `"\u00e9t\u00e9"`, `"\u20ac"`, `"a\u0100b"`,
		`"abcdefghijklmnopq"`, `"abcdefghijklmnop\u4e16ab"`, `"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"`)
}
