package library

import (
	"cmp"
	"strconv"
	"strings"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

// boxRoutine has the methods of the eight boxes, but for those that make a box or
// take its value, which become instructions where the class is known.
func boxRoutine(name string, method *bc.Method) Routine {
	kind := method.Owner.Boxed
	switch {
	case strings.HasSuffix(name, "Value"):
		return total(func(m *vm, a []word) word { return cast(kind, method.Result.Kind, unbox(m, a[0])) })
	case !method.Static:
		return valueRoutine(name)
	}
	switch name {
	case "hashCode":
		return unary(func(x word) word { return hashOf(kind, x) })
	case "toString":
		return total(func(m *vm, a []word) word { return m.NewString(primitiveText(kind, a[0])) })
	case "compare":
		r := binary(func(x, y word) word { return compare(kind, x, y) })
		if kind == bc.Int || kind == bc.Long {
			return r.as(bc.IntrinsicCompare)
		}
		return r
	case "parseInt", "parseLong":
		return partial(func(m *vm, a []word) word { return parse(m, kind, a[0]) })
	}
	return numberRoutine(name, kind)
}

func parse(m *vm, kind bc.Kind, digits word) word {
	if digits == 0 {
		return m.Fail(bc.NumberFormat, "Cannot parse null string")
	}
	s := string(encode(scanned(m, digits)))
	n, err := strconv.ParseInt(s, 10, 8*kind.Bytes())
	if err != nil {
		return m.Fail(bc.NumberFormat, `For input string: "`+s+`"`)
	}
	return n
}

func hashOf(kind bc.Kind, x word) word {
	switch kind {
	case bc.Boolean:
		return 1237 - 6*x
	case bc.Float:
		return canonicalBits(kind, x)
	case bc.Double:
		return hashOf(bc.Long, canonicalBits(kind, x))
	case bc.Long:
		return word(int32(x ^ x>>32))
	}
	return x
}

// compare is the boxes' total order, in which -0.0 is below 0.0 and NaN above all.
func compare(kind bc.Kind, x, y word) word {
	switch {
	case kind < bc.Int:
		return x - y
	case !kind.IsFloating():
	case kind.Decode(x) < kind.Decode(y):
		return -1
	case kind.Decode(x) > kind.Decode(y):
		return 1
	default:
		x, y = canonicalBits(kind, x), canonicalBits(kind, y)
	}
	return word(cmp.Compare(x, y))
}

// constantOf relies on the two packages numbering their primitive kinds alike.
func constantOf(kind bc.Kind, x word) java.Constant {
	return java.Constant{Kind: java.Kind(kind), Int: x, Float: kind.Decode(x)}
}

// cast is what a box's byteValue and its like do.
func cast(from, to bc.Kind, x word) word {
	if from == to {
		return x
	}
	c := constantOf(from, x).Convert(java.Kind(to))
	if to.IsFloating() {
		return to.Encode(c.Float)
	}
	return c.Int
}
