package interp

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// This file is the interpreter's own arithmetic. The compiler has another in
// package alu. If they shared code, a mistake in it would be invisible.

func asFloat(w bc.Word) float32    { return math.Float32frombits(uint32(w)) }
func asDouble(w bc.Word) float64   { return math.Float64frombits(uint64(w)) }
func fromFloat(f float32) bc.Word  { return bc.Word(math.Float32bits(f)) }
func fromDouble(f float64) bc.Word { return bc.Word(math.Float64bits(f)) }

// binary applies an operation from Add to Xor. An integer divisor is not zero.
func binary(op bc.Op, kind bc.Kind, x, y bc.Word) bc.Word {
	switch kind {
	case bc.Int:
		if op == bc.Ushr {
			return bc.Word(int32(uint32(x) >> (y & 31)))
		}
		return bc.Word(integer(op, int32(x), int32(y), 31))
	case bc.Long:
		if op == bc.Ushr {
			return bc.Word(uint64(x) >> (y & 63))
		}
		return integer(op, x, y, 63)
	case bc.Float:
		return fromFloat(floating(op, asFloat(x), asFloat(y)))
	}
	return fromDouble(floating(op, asDouble(x), asDouble(y)))
}

func integer[T int32 | int64](op bc.Op, x, y, shiftMask T) T {
	switch op {
	case bc.Add:
		return x + y
	case bc.Sub:
		return x - y
	case bc.Mul:
		return x * y
	case bc.Div:
		return x / y
	case bc.Rem:
		return x % y
	case bc.Shl:
		return x << (y & shiftMask)
	case bc.Shr:
		return x >> (y & shiftMask)
	case bc.And:
		return x & y
	case bc.Or:
		return x | y
	}
	return x ^ y
}

// floating converts each result, which keeps Go from fusing it with another operation.
func floating[T float32 | float64](op bc.Op, x, y T) T {
	switch op {
	case bc.Add:
		return T(x + y)
	case bc.Sub:
		return T(x - y)
	case bc.Mul:
		return T(x * y)
	case bc.Div:
		return T(x / y)
	}
	return T(math.Mod(float64(x), float64(y)))
}

func negate(kind bc.Kind, x bc.Word) bc.Word {
	switch kind {
	case bc.Float:
		return fromFloat(-asFloat(x))
	case bc.Double:
		return fromDouble(-asDouble(x))
	}
	return binary(bc.Sub, kind, 0, x)
}

func compare(cond bc.Cond, kind bc.Kind, x, y bc.Word) bool {
	switch kind {
	case bc.Float:
		return ordered(cond, asFloat(x), asFloat(y))
	case bc.Double:
		return ordered(cond, asDouble(x), asDouble(y))
	}
	return ordered(cond, x, y)
}

func ordered[T int64 | float32 | float64](cond bc.Cond, x, y T) bool {
	switch cond {
	case bc.Eq:
		return x == y
	case bc.Ne:
		return x != y
	case bc.Lt:
		return x < y
	case bc.Le:
		return x <= y
	case bc.Gt:
		return x > y
	}
	return x >= y
}

// convert casts between numeric kinds. Only an Int is cast to a kind below Int.
func convert(from, to bc.Kind, x bc.Word) bc.Word {
	switch from {
	case bc.Float:
		return convertFloating(to, float64(asFloat(x)))
	case bc.Double:
		return convertFloating(to, asDouble(x))
	}
	switch to {
	case bc.Byte:
		return bc.Word(int8(x))
	case bc.Short:
		return bc.Word(int16(x))
	case bc.Char:
		return bc.Word(uint16(x))
	case bc.Int:
		return bc.Word(int32(x))
	case bc.Float:
		return fromFloat(float32(x))
	case bc.Double:
		return fromDouble(float64(x))
	}
	return x
}

func convertFloating(to bc.Kind, x float64) bc.Word {
	switch {
	case to == bc.Float:
		return fromFloat(float32(x))
	case to == bc.Double:
		return fromDouble(x)
	case math.IsNaN(x):
		return 0
	case to == bc.Int:
		return bc.Word(max(math.MinInt32, min(math.MaxInt32, x)))
	case x >= 1<<63:
		return math.MaxInt64
	}
	return bc.Word(max(math.MinInt64, x))
}
