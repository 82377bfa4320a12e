package java

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

func boolConstant(value bool) Constant {
	if value {
		return Constant{Kind: Boolean, Int: 1}
	}
	return Constant{Kind: Boolean}
}

func (k Kind) isFloating() bool { return k == Float || k == Double }

// Convert casts a numeric constant to a numeric kind. It leaves any other as it is.
func (c Constant) Convert(to Kind) Constant {
	switch {
	case c.Kind == to || !c.Kind.IsNumeric() || !to.IsNumeric():
		return c
	case c.Kind.isFloating() && to.isFloating():
		return floatConstant(to, c.Float)
	case c.Kind.isFloating() && to == Long:
		return Constant{Kind: Long, Int: saturate(c.Float, math.MinInt64, math.MaxInt64)}
	case c.Kind.isFloating():
		return intConstant(to, saturate(c.Float, math.MinInt32, math.MaxInt32))
	case to == Float:
		return floatConstant(Float, float64(float32(c.Int)))
	case to == Double:
		return floatConstant(Double, float64(c.Int))
	}
	return intConstant(to, c.Int)
}

func saturate(value float64, least, most int64) int64 {
	switch {
	case math.IsNaN(value):
		return 0
	case value <= float64(least):
		return least
	case value >= float64(most):
		return most
	}
	return int64(value)
}

// Wrap keeps the low bits of value that an integral kind has.
func (k Kind) Wrap(value int64) int64 {
	switch k {
	case Byte:
		return int64(int8(value))
	case Short:
		return int64(int16(value))
	case Char:
		return int64(uint16(value))
	case Int:
		return int64(int32(value))
	}
	return value
}

func intConstant(kind Kind, value int64) Constant { return Constant{Kind: kind, Int: kind.Wrap(value)} }

// floatConstant rounds value to the kind. For one operation on floats, rounding twice gives the right result.
func floatConstant(kind Kind, value float64) Constant {
	if kind == Float {
		value = float64(float32(value))
	}
	return Constant{Kind: kind, Float: value}
}

// Text returns what String.valueOf gives for the constant, from Java 19 on. A lone surrogate becomes U+FFFD.
func (c Constant) Text() string {
	switch c.Kind {
	case Null:
		return "null"
	case Boolean:
		return strconv.FormatBool(c.Int != 0)
	case Float, Double:
		return c.floatingText()
	case Char, Reference:
		return string(utf16.Decode(c.chars()))
	}
	return strconv.FormatInt(c.Int, 10)
}

func (c Constant) chars() []uint16 {
	switch c.Kind {
	case Reference:
		return c.Chars
	case Char:
		return []uint16{uint16(c.Int)}
	}
	return utf16.Encode([]rune(c.Text()))
}

func (c Constant) floatingText() string {
	bits := 64
	if c.Kind == Float {
		bits = 32
	}
	switch size := math.Abs(c.Float); {
	case math.IsNaN(size):
		return "NaN"
	case math.IsInf(c.Float, 1):
		return "Infinity"
	case math.IsInf(c.Float, -1):
		return "-Infinity"
	case size == 0 || 1e-3 <= size && size < 1e7:
		text := strconv.FormatFloat(c.Float, 'f', -1, bits)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return text
	}
	text := strconv.FormatFloat(c.Float, 'E', -1, bits)
	if !strings.Contains(text, ".") {
		text = strconv.FormatFloat(c.Float, 'E', 1, bits)
	}
	mantissa, exponent, _ := strings.Cut(text, "E")
	power, _ := strconv.Atoi(exponent)
	return mantissa + "E" + strconv.Itoa(power)
}

// foldUnary takes an operand that is already promoted.
func foldUnary(op Op, x Constant) Constant {
	switch {
	case op == Not:
		return boolConstant(x.Int == 0)
	case op == Complement:
		return intConstant(x.Kind, ^x.Int)
	case op == Neg && x.Kind.isFloating():
		return floatConstant(x.Kind, -x.Float)
	case op == Neg:
		return intConstant(x.Kind, -x.Int)
	}
	return x
}

// foldBinary takes operands that are already promoted. A division by zero is no constant.
func foldBinary(op Op, x, y Constant) (_ Constant, ok bool) {
	switch {
	case op == Add && (x.Kind == Reference || y.Kind == Reference):
		return Constant{Kind: Reference, Chars: slices.Concat(x.chars(), y.chars())}, true
	case x.Kind == Reference:
		return boolConstant(slices.Equal(x.Chars, y.Chars) == (op == Eq)), true
	case op.IsComparison() && x.Kind.isFloating():
		return boolConstant(compare(op, x.Float, y.Float)), true
	case op.IsComparison():
		return boolConstant(compare(op, x.Int, y.Int)), true
	case op == Rem && x.Kind.isFloating():
		return floatConstant(x.Kind, math.Mod(x.Float, y.Float)), true
	case x.Kind.isFloating():
		return floatConstant(x.Kind, arithmetic(op, x.Float, y.Float)), true
	case (op == Div || op == Rem) && y.Int == 0:
		return Constant{}, false
	case op == Ushr && x.Kind == Long && y.Kind == Long:
		return Constant{}, false // Against the language's rules, javac 21 does not fold this one.
	}
	return intConstant(x.Kind, foldIntegers(op, x, y.Int)), true
}

func compare[T cmp.Ordered](op Op, x, y T) bool {
	switch op {
	case Eq:
		return x == y
	case Ne:
		return x != y
	case Lt:
		return x < y
	case Le:
		return x <= y
	case Gt:
		return x > y
	}
	return x >= y
}

func arithmetic[T int64 | float64](op Op, x, y T) T {
	switch op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	}
	return x / y
}

func foldIntegers(op Op, x Constant, y int64) int64 {
	unsigned, distance := uint64(x.Int), y&63
	if x.Kind == Int {
		unsigned, distance = uint64(uint32(x.Int)), y&31
	}
	switch op {
	case Rem:
		return x.Int % y
	case Shl:
		return x.Int << distance
	case Shr:
		return x.Int >> distance
	case Ushr:
		return int64(unsigned >> distance)
	case And, AndAnd:
		return x.Int & y
	case Or, OrOr:
		return x.Int | y
	case Xor:
		return x.Int ^ y
	}
	return arithmetic(op, x.Int, y)
}
