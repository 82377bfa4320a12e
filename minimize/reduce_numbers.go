package minimize

import "github.com/coldcall/coldcall/internal/java"

// offerNumbers shrinks literals, and with them loop bounds, array lengths and inputs.
func offerNumbers(e *editor) {
	for _, literal := range java.Find[*java.Literal](e.tree) {
		value := literal.Value
		become := func(value java.Constant) {
			e.offer(literal, func() { literal.Value, literal.Hex = value, false })
		}
		switch {
		case len(value.Chars) > 0:
			become(java.StringLit("").Value)
			become(java.StringLit("a").Value)
		case value.Kind.IsNumeric():
			for _, n := range smallerNumbers(value.Convert(java.Long).Int) {
				become(java.LongLit(n).Value.Convert(value.Kind))
			}
			become(value.Convert(java.Int))
		}
	}
}

// smallerNumbers lists round numbers below n. It does not close in on the least
// that fails, because a count just at a compiler's threshold fails less surely.
func smallerNumbers(n int64) []int64 {
	list := []int64{0, 1}
	if n < 0 {
		return append(list, -1)
	}
	for _, divisor := range []int64{1000, 10, 2} {
		if rounded := leadingDigit(n / divisor); rounded > 1 {
			list = appendNew(list, rounded)
		}
	}
	return list
}

func leadingDigit(n int64) int64 {
	unit := int64(1)
	for n/unit >= 10 {
		unit *= 10
	}
	return n / unit * unit
}
