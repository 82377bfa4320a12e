package library

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

// contents returns the characters of a String or a builder. They are valid until the program runs again.
func contents(m *vm, ref word) []word {
	fields := m.Heap.Slots(ref)
	if fields[machine.ValueSlot] == 0 {
		return nil
	}
	chars := m.Heap.Slots(fields[machine.ValueSlot])
	if len(fields) > machine.CountSlot {
		return chars[:fields[machine.CountSlot]]
	}
	return chars
}

// scanned is contents for a routine that looks at every character.
func scanned(m *vm, ref word) []word {
	chars := contents(m, ref)
	m.Fuel -= int64(len(chars))
	return chars
}

// text returns what String.valueOf makes of a value of this declared type. It may throw.
func text(m *vm, t bc.Type, value word) []word {
	switch {
	case t.Kind != bc.Ref:
		return primitiveText(t.Kind, value)
	case t.Class.Elem != bc.Char:
		return objectText(m, value)
	case value == 0:
		m.Fail(bc.NullPointer, "")
		return nil
	}
	return m.Heap.Slots(value)
}

func objectText(m *vm, object word) []word {
	if object != 0 && m.ClassOf(object) != m.Program.String {
		if object = m.CallVirtual(m.Program.ToString, object); m.Thrown != 0 {
			return nil
		}
	}
	if object == 0 {
		return machine.Chars("null")
	}
	return scanned(m, object)
}

func primitiveText(kind bc.Kind, value word) []word {
	if kind == bc.Char {
		return []word{value} // Text would lose half a surrogate pair.
	}
	return machine.Chars(constantOf(kind, value).Text())
}

// Summarize describes a value without running any of the program: a primitive, a box or a String in full, and any other object by its class.
func Summarize(m *machine.Machine, kind bc.Kind, value bc.Word) string {
	switch {
	case kind != bc.Ref:
		return string(encode(primitiveText(kind, value)))
	case value == 0:
		return "null"
	case m.ClassOf(value) == m.Program.String:
		return string(encode(contents(m, value)))
	case m.ClassOf(value).Boxed != bc.Void:
		return Summarize(m, m.ClassOf(value).Boxed, unbox(m, value))
	}
	return m.ClassOf(value).Name
}

func newString(m *vm, s string) word { return m.NewString(machine.Chars(s)) }

// encode returns the characters in UTF-8, with a question mark for half a surrogate pair, as Java prints it.
func encode(chars []word) []byte {
	bytes := make([]byte, 0, len(chars)+1)
	for i := 0; i < len(chars); i++ {
		r := rune(chars[i])
		if isPair(chars, i) {
			r = utf16.DecodeRune(r, rune(chars[i+1]))
			i++
		} else if utf16.IsSurrogate(r) {
			r = '?'
		}
		bytes = utf8.AppendRune(bytes, r)
	}
	return bytes
}

func isPair(chars []word, i int) bool {
	return i+1 < len(chars) && utf16.DecodeRune(rune(chars[i]), rune(chars[i+1])) != utf8.RuneError
}

func printRoutine(name string, method *bc.Method) Routine {
	if name == "flush" {
		return total(empty().Run)
	}
	write := func(m *vm, stream word, bytes []byte) word {
		if name == "println" {
			bytes = append(bytes, '\n')
		}
		if *m.Heap.Slot(stream, machine.ValueSlot) == Stderr {
			m.Print(m.Stderr, bytes)
		} else {
			m.Print(m.Stdout, bytes)
		}
		return 0
	}
	if len(method.Params) == 1 {
		return total(func(m *vm, a []word) word { return write(m, a[0], nil) })
	}
	return converting(method.Params[1], func(m *vm, a []word) word {
		if chars := text(m, method.Params[1], a[1]); m.Thrown == 0 {
			write(m, a[0], encode(chars))
		}
		return 0
	})
}

// The numbers that System.out and System.err hold.
const (
	Stdout = 1
	Stderr = 2
)

// sought returns the characters that indexOf looks for: a String's, or those of a code point.
func sought(m *vm, t bc.Type, part word) []word {
	if t.Kind == bc.Ref {
		return contents(m, part)
	}
	if high, low := utf16.EncodeRune(rune(part)); high != utf8.RuneError {
		return []word{word(high), word(low)}
	}
	return []word{part}
}

func hasPrefix(chars, prefix []word) bool {
	return len(prefix) <= len(chars) && slices.Equal(chars[:len(prefix)], prefix)
}

// search returns the first place of part in chars, looking from one place by steps of 1 or -1.
func search(m *vm, chars, part []word, from, step int) word {
	for i := from; 0 <= i && i <= len(chars); i += step {
		m.Fuel -= 1 + int64(len(part))/16
		if hasPrefix(chars[i:], part) {
			return word(i)
		}
	}
	return -1
}
