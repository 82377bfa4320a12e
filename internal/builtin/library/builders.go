package library

import (
	"slices"
	"strconv"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

func builderRoutine(name string, method *bc.Method) Routine {
	appendText := func(m *vm, a []word) word {
		if chars := text(m, lastParam(method), a[1]); m.Thrown == 0 {
			length := len(contents(m, a[0]))
			copy(resize(m, a[0], length+len(chars))[length:], chars)
		}
		return a[0]
	}
	switch name {
	case "<init>":
		return builderConstructor(method, appendText)
	case "append":
		return converting(lastParam(method), appendText)
	case "toString":
		return total(func(m *vm, a []word) word { return m.NewString(contents(m, a[0])) })
	case "setLength":
		return partial(func(m *vm, a []word) word {
			if a[1] < 0 {
				return m.Fail(bc.StringIndex, "String index out of range: "+strconv.FormatInt(a[1], 10))
			}
			resize(m, a[0], int(a[1]))
			return 0
		})
	case "setCharAt":
		return partial(func(m *vm, a []word) word {
			if hasIndex(m, a[0], a[1]) {
				contents(m, a[0])[a[1]] = a[2]
			}
			return 0
		})
	case "deleteCharAt":
		return partial(func(m *vm, a []word) word {
			if hasIndex(m, a[0], a[1]) {
				resize(m, a[0], len(slices.Delete(scanned(m, a[0]), int(a[1]), int(a[1])+1)))
			}
			return a[0]
		})
	case "reverse":
		return total(reverse)
	}
	return sequenceRoutine(name, method)
}

func builderConstructor(method *bc.Method, appendText machine.Native) Routine {
	switch {
	case len(method.Params) == 1:
		return empty()
	case method.Params[1].Kind == bc.Ref:
		return converting(method.Params[1], appendText).nonNull(1)
	}
	return partial(func(m *vm, a []word) word {
		if a[1] < 0 {
			m.Fail(bc.NegativeSize, strconv.FormatInt(a[1], 10))
		}
		return 0
	})
}

// resize sets a builder's length, and returns its characters. New ones are zero.
func resize(m *vm, builder word, length int) []word {
	const leastCapacity = 16
	old := contents(m, builder)
	if buffer := *m.Heap.Slot(builder, machine.ValueSlot); buffer == 0 || length > len(m.Heap.Slots(buffer)) {
		buffer = m.NewArray(m.Program.CharArray, word(max(length, 2*len(old), leastCapacity)))
		copy(m.Heap.Slots(buffer), old)
		*m.Heap.Slot(builder, machine.ValueSlot) = buffer
	}
	*m.Heap.Slot(builder, machine.CountSlot) = word(length)
	chars := contents(m, builder)
	added := chars[min(len(old), length):]
	clear(added)
	m.Fuel -= int64(len(added))
	return chars
}

// reverse keeps each surrogate pair in order.
func reverse(m *vm, a []word) word {
	chars := scanned(m, a[0])
	slices.Reverse(chars)
	for i := 0; i+1 < len(chars); i++ {
		if isPair([]word{chars[i+1], chars[i]}, 0) {
			chars[i], chars[i+1] = chars[i+1], chars[i]
			i++
		}
	}
	return a[0]
}
