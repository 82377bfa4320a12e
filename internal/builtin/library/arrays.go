package library

import (
	"slices"
	"strconv"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

func arraysRoutine(name string, method *bc.Method) Routine {
	reading := total
	if method.Params[0].Class.Elem == bc.Ref {
		reading = callingBack
	}
	switch name {
	case "fill":
		return writing(fill).nonNull(0)
	case "sort":
		return writing(sortArray).nonNull(0)
	case "equals":
		return reading(arraysEqual)
	case "hashCode":
		return reading(arrayHash)
	case "toString":
		return reading(arrayText)
	case "copyOf":
		return partial(copyOf).nonNull(0)
	case "copyOfRange":
		return partial(copyOfRange).nonNull(0)
	}
	return Routine{}
}

// elements returns an array's elements, and charges for looking at them.
func elements(m *vm, array word) []word {
	slots := m.Heap.Slots(array)
	m.Fuel -= int64(len(slots))
	return slots
}

func arraycopy(m *vm, a []word) word {
	from, fromStart, to, toStart, length := a[0], a[1], a[2], a[3], a[4]
	kind, source, target := m.ClassOf(from).Elem, m.Heap.Slots(from), m.Heap.Slots(to)
	switch {
	case kind == bc.Void || kind != m.ClassOf(to).Elem:
		return m.Fail(bc.ArrayStore, "")
	case fromStart < 0 || toStart < 0 || length < 0 || fromStart+length > word(len(source)) || toStart+length > word(len(target)):
		return m.Fail(bc.ArrayIndex, "")
	}
	m.Fuel -= length
	source = source[fromStart:][:length]
	if kind == bc.Ref {
		if misfit := slices.IndexFunc(source, func(element word) bool { return !m.CanStore(to, element) }); misfit >= 0 {
			copy(target[toStart:], source[:misfit])
			return m.Fail(bc.ArrayStore, "")
		}
	}
	copy(target[toStart:], source)
	return 0
}

func fill(m *vm, a []word) word {
	slots, value := elements(m, a[0]), a[len(a)-1]
	if len(a) == 4 {
		switch start, end := a[1], a[2]; {
		case start > end:
			return m.Fail(bc.IllegalArgument, "")
		case start < 0 || end > word(len(slots)):
			return m.Fail(bc.ArrayIndex, "")
		}
		slots = slots[a[1]:a[2]]
	}
	if len(slots) > 0 && m.ClassOf(a[0]).Elem == bc.Ref && !m.CanStore(a[0], value) {
		return m.Fail(bc.ArrayStore, m.ClassOf(value).Name)
	}
	for i := range slots {
		slots[i] = value
	}
	return 0
}

func sortArray(m *vm, a []word) word {
	const stepsPerElement = 16
	kind, slots := m.ClassOf(a[0]).Elem, m.Heap.Slots(a[0])
	m.Fuel -= stepsPerElement * int64(len(slots))
	slices.SortFunc(slots, func(x, y word) int { return int(compare(kind, x, y)) })
	return 0
}

// The next three look each element up anew, since a call back into the program can move the array.

func arraysEqual(m *vm, a []word) word {
	if a[0] == a[1] || a[0] == 0 || a[1] == 0 || len(elements(m, a[0])) != len(m.Heap.Slots(a[1])) {
		return bc.Truth(a[0] == a[1])
	}
	for i := range m.Heap.Objects[a[0]].Length {
		if !areEqual(m, m.ClassOf(a[0]).Elem, *m.Heap.Slot(a[0], i), *m.Heap.Slot(a[1], i)) || m.Thrown != 0 {
			return 0
		}
	}
	return 1
}

func arrayHash(m *vm, a []word) word {
	if a[0] == 0 {
		return 0
	}
	hash, kind := int32(1), m.ClassOf(a[0]).Elem
	for i := range len(elements(m, a[0])) {
		if hash = 31*hash + int32(elementHash(m, kind, *m.Heap.Slot(a[0], int32(i)))); m.Thrown != 0 {
			return 0
		}
	}
	return word(hash)
}

func arrayText(m *vm, a []word) word {
	if a[0] == 0 {
		return newString(m, "null")
	}
	chars, element := []word{'['}, bc.Type{Kind: m.ClassOf(a[0]).Elem, Class: m.Program.String}
	for i := range len(elements(m, a[0])) {
		if i > 0 {
			chars = append(chars, machine.Chars(", ")...)
		}
		if chars = append(chars, text(m, element, *m.Heap.Slot(a[0], int32(i)))...); m.Thrown != 0 {
			return 0
		}
		m.Reserve(len(chars))
	}
	return m.NewString(append(chars, ']'))
}

func areEqual(m *vm, kind bc.Kind, x, y word) bool {
	if kind != bc.Ref {
		return compare(kind, x, y) == 0
	}
	return x == y || x != 0 && m.CallVirtual(m.Program.Equals, x, y) != 0
}

func elementHash(m *vm, kind bc.Kind, x word) word {
	switch {
	case kind != bc.Ref:
		return hashOf(kind, x)
	case x == 0:
		return 0
	}
	return m.CallVirtual(m.Program.HashCode, x)
}

func copyOf(m *vm, a []word) word {
	if a[1] < 0 {
		return m.Fail(bc.NegativeSize, strconv.FormatInt(a[1], 10))
	}
	return copyFrom(m, a[0], 0, a[1])
}

func copyOfRange(m *vm, a []word) word {
	switch array, start, end := a[0], a[1], a[2]; {
	case int32(end-start) < 0:
		return m.Fail(bc.IllegalArgument, "")
	case start < 0 || start > word(len(m.Heap.Slots(array))):
		return m.Fail(bc.ArrayIndex, "")
	}
	return copyFrom(m, a[0], a[1], word(int32(a[2]-a[1])))
}

func copyFrom(m *vm, array, start, length word) word {
	result := m.NewArray(m.ClassOf(array), length)
	copy(m.Heap.Slots(result), m.Heap.Slots(array)[start:])
	return result
}

// NewArrays returns the routine for "new T[a][b]...", whose arguments are the lengths.
func NewArrays(class *bc.Class) Routine {
	return partial(func(m *vm, lengths []word) word {
		if i := slices.IndexFunc(lengths, func(length word) bool { return length < 0 }); i >= 0 {
			return m.Fail(bc.NegativeSize, strconv.FormatInt(lengths[i], 10))
		}
		return newArrays(m, class, lengths)
	})
}

func newArrays(m *vm, class *bc.Class, lengths []word) word {
	array := m.NewArray(class, lengths[0])
	for i := int32(0); len(lengths) > 1 && i < int32(lengths[0]); i++ {
		inner := newArrays(m, class.ElemClass, lengths[1:])
		*m.Heap.Slot(array, i) = inner
	}
	return array
}
