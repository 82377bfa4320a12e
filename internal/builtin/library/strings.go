package library

import (
	"fmt"
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

// sequenceRoutine has the methods that Strings and builders share.
func sequenceRoutine(name string, method *bc.Method) Routine {
	switch name {
	case "length":
		return total(func(m *vm, a []word) word { return word(len(contents(m, a[0]))) })
	case "charAt":
		return partial(func(m *vm, a []word) word {
			if !hasIndex(m, a[0], a[1]) {
				return 0
			}
			return contents(m, a[0])[a[1]]
		})
	case "substring", "subSequence":
		return partial(substring)
	case "indexOf", "lastIndexOf":
		r := total(func(m *vm, a []word) word {
			chars, from, step := contents(m, a[0]), 0, 1
			if name == "lastIndexOf" {
				from, step = len(chars), -1
			} else if len(a) == 3 {
				from = min(max(int(a[2]), 0), len(chars))
			}
			return search(m, chars, sought(m, method.Params[1], a[1]), from, step)
		})
		if method.Params[1].Kind == bc.Ref {
			return r.nonNull(1)
		}
		return r
	}
	return Routine{}
}

func hasIndex(m *vm, sequence, index word) bool {
	length := len(contents(m, sequence))
	if index < 0 || index >= word(length) {
		m.FailIndex(bc.StringIndex, index, length)
	}
	return m.Thrown == 0
}

func hasRange(m *vm, start, end word, length int) bool {
	if start < 0 || start > end || end > word(length) {
		m.Fail(bc.StringIndex, fmt.Sprintf("Range [%d, %d) out of bounds for length %d", start, end, length))
	}
	return m.Thrown == 0
}

func substring(m *vm, a []word) word {
	chars := contents(m, a[0])
	start, end := a[1], word(len(chars))
	if len(a) == 3 {
		end = a[2]
	}
	if !hasRange(m, start, end, len(chars)) {
		return 0
	}
	return changed(m, a[0], chars[start:end])
}

// changed returns a String of these characters, which as in the JDK is the original if that has them.
func changed(m *vm, original word, chars []word) word {
	if m.ClassOf(original) == m.Program.String && slices.Equal(contents(m, original), chars) {
		return original
	}
	return m.NewString(chars)
}

func stringRoutine(name string, method *bc.Method) Routine {
	switch name {
	case "<init>":
		return stringConstructor(method)
	case "valueOf":
		return converting(method.Params[0], func(m *vm, a []word) word { return valueOf(m, method.Params[0], a[0]) })
	case "equals", "hashCode", "toString", "compareTo":
		return valueRoutine(name)
	case "isEmpty":
		return total(func(m *vm, a []word) word { return bc.Truth(len(contents(m, a[0])) == 0) })
	case "concat":
		return total(func(m *vm, a []word) word {
			return changed(m, a[0], slices.Concat(contents(m, a[0]), contents(m, a[1])))
		}).nonNull(1)
	case "contains":
		return callingBack(func(m *vm, a []word) word {
			part := objectText(m, a[1])
			return bc.Truth(search(m, contents(m, a[0]), part, 0, 1) >= 0)
		}).nonNull(1)
	case "startsWith":
		return total(func(m *vm, a []word) word { return bc.Truth(hasPrefix(contents(m, a[0]), scanned(m, a[1]))) }).nonNull(1)
	case "endsWith":
		return total(func(m *vm, a []word) word {
			chars, suffix := contents(m, a[0]), scanned(m, a[1])
			return bc.Truth(hasPrefix(chars[max(0, len(chars)-len(suffix)):], suffix))
		}).nonNull(1)
	case "replace":
		return total(replace)
	case "trim":
		return total(trim)
	case "toCharArray":
		return total(func(m *vm, a []word) word { return m.NewChars(contents(m, a[0])) })
	case "getChars":
		return writing(getChars)
	}
	return sequenceRoutine(name, method)
}

func valueOf(m *vm, t bc.Type, value word) word {
	if t.Kind == bc.Ref && t.Class.Elem != bc.Char && value != 0 {
		return m.CallVirtual(m.Program.ToString, value)
	}
	if chars := text(m, t, value); m.Thrown == 0 {
		return m.NewString(chars)
	}
	return 0
}

func stringConstructor(method *bc.Method) Routine {
	if len(method.Params) == 1 {
		return empty()
	}
	return total(func(m *vm, a []word) word {
		chars := text(m, method.Params[1], a[1])
		if len(a) == 4 {
			if !hasRange(m, a[2], a[2]+a[3], len(chars)) {
				return 0
			}
			chars = chars[a[2]:][:a[3]]
		}
		array := m.NewChars(chars)
		*m.Heap.Slot(a[0], machine.ValueSlot) = array
		return 0
	}).nonNull(1)
}

func replace(m *vm, a []word) word {
	chars := slices.Clone(scanned(m, a[0]))
	for i, c := range chars {
		if c == a[1] {
			chars[i] = a[2]
		}
	}
	return changed(m, a[0], chars)
}

func trim(m *vm, a []word) word {
	chars := scanned(m, a[0])
	for len(chars) > 0 && chars[0] <= ' ' {
		chars = chars[1:]
	}
	for len(chars) > 0 && chars[len(chars)-1] <= ' ' {
		chars = chars[:len(chars)-1]
	}
	return changed(m, a[0], chars)
}

func getChars(m *vm, a []word) word {
	chars, start, end, to, at := scanned(m, a[0]), a[1], a[2], a[3], a[4]
	switch {
	case !hasRange(m, start, end, len(chars)):
	case to == 0:
		m.Fail(bc.NullPointer, "")
	case hasRange(m, at, at+end-start, len(m.Heap.Slots(to))):
		copy(m.Heap.Slots(to)[at:], chars[start:end])
	}
	return 0
}

func compareStrings(x, y []word) word {
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return x[i] - y[i]
		}
	}
	return word(len(x) - len(y))
}
