package library

import (
	"slices"
	"strconv"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/target"
)

func objectRoutine(name string) Routine {
	switch name {
	case "<init>":
		return empty()
	case "getClass":
		return total(func(m *vm, a []word) word { return m.ClassOf(a[0]).Mirror })
	case "hashCode":
		return total(func(m *vm, a []word) word { return m.IdentityHash(a[0]) })
	case "equals":
		return total(func(_ *vm, a []word) word { return bc.Truth(a[0] == a[1]) })
	case "toString":
		return callingBack(identityText)
	case "clone":
		return partial(clone).as(bc.IntrinsicClone)
	case "compareTo":
		return valueRoutine(name)
	}
	return Routine{}
}

func identityText(m *vm, a []word) word {
	if m.ClassOf(a[0]) == m.Program.Class {
		return newString(m, classText(mirrored(m, a[0])))
	}
	hash := m.CallVirtual(m.Program.HashCode, a[0])
	if m.Thrown != 0 {
		return 0
	}
	return newString(m, m.ClassOf(a[0]).Name+"@"+strconv.FormatUint(uint64(uint32(hash)), 16))
}

func clone(m *vm, a []word) word {
	var twin word
	switch class := m.ClassOf(a[0]); {
	case class.IsArray():
		twin = m.NewArray(class, word(len(m.Heap.Slots(a[0]))))
	case class.IsSubtypeOf(m.Program.Cloneable):
		twin = m.New(class)
	default:
		return m.Fail(bc.NotCloneable, class.Name)
	}
	copy(m.Heap.Slots(twin), m.Heap.Slots(a[0]))
	return twin
}

// valueRoutine has the methods by which Strings and boxes go by their contents.
func valueRoutine(name string) Routine {
	switch name {
	case "equals":
		return total(func(m *vm, a []word) word {
			return bc.Truth(a[1] != 0 && m.ClassOf(a[1]) == m.ClassOf(a[0]) && compareValues(m, a[0], a[1]) == 0)
		})
	case "compareTo":
		return partial(func(m *vm, a []word) word {
			if m.ClassOf(a[1]) != m.ClassOf(a[0]) {
				return m.Fail(bc.ClassCast, "")
			}
			return compareValues(m, a[0], a[1])
		}).nonNull(1)
	case "hashCode":
		return total(func(m *vm, a []word) word {
			if kind := m.ClassOf(a[0]).Boxed; kind != bc.Void {
				return hashOf(kind, unbox(m, a[0]))
			}
			var hash int32
			for _, c := range scanned(m, a[0]) {
				hash = 31*hash + int32(c)
			}
			return word(hash)
		})
	case "toString":
		return total(func(m *vm, a []word) word {
			if kind := m.ClassOf(a[0]).Boxed; kind != bc.Void {
				return m.NewString(primitiveText(kind, unbox(m, a[0])))
			}
			return a[0]
		})
	}
	return Routine{}
}

func unbox(m *vm, box word) word { return *m.Heap.Slot(box, machine.ValueSlot) }

func compareValues(m *vm, x, y word) word {
	if kind := m.ClassOf(x).Boxed; kind != bc.Void {
		return compare(kind, unbox(m, x), unbox(m, y))
	}
	return compareStrings(scanned(m, x), contents(m, y))
}

func objectsRoutine(name string) Routine {
	switch name {
	case "requireNonNull":
		return partial(func(m *vm, a []word) word {
			if a[0] == 0 {
				if m.Fail(bc.NullPointer, ""); len(a) == 2 {
					*m.Heap.Slot(m.Thrown, machine.MessageSlot) = a[1]
				}
			}
			return a[0]
		})
	case "equals":
		return callingBack(func(m *vm, a []word) word { return bc.Truth(areEqual(m, bc.Ref, a[0], a[1])) })
	case "hashCode":
		return callingBack(func(m *vm, a []word) word { return elementHash(m, bc.Ref, a[0]) })
	case "hash":
		return callingBack(arrayHash)
	case "toString":
		return callingBack(func(m *vm, a []word) word { return valueOf(m, bc.Type{Kind: bc.Ref, Class: m.Program.String}, a[0]) })
	case "isNull", "nonNull":
		return total(func(_ *vm, a []word) word { return bc.Truth((a[0] == 0) == (name == "isNull")) })
	}
	return Routine{}
}

func mirrored(m *vm, mirror word) *bc.Class { return m.Program.Classes[unbox(m, mirror)] }

func mirrorOf(class *bc.Class) word {
	if class == nil {
		return 0
	}
	return class.Mirror
}

func classText(class *bc.Class) string {
	if class.Interface {
		return "interface " + class.Name
	}
	return "class " + class.Name
}

func classRoutine(name string) Routine {
	of := func(query func(*vm, *bc.Class, []word) word) Routine {
		return partial(func(m *vm, a []word) word { return query(m, mirrored(m, a[0]), a) })
	}
	switch name {
	case "getName":
		return of(func(m *vm, c *bc.Class, _ []word) word { return newString(m, c.Name) })
	case "getSimpleName":
		return of(func(m *vm, c *bc.Class, _ []word) word { return newString(m, c.SimpleName) })
	case "isInstance":
		return of(func(m *vm, c *bc.Class, a []word) word { return bc.Truth(m.IsInstance(a[1], c)) })
	case "isAssignableFrom":
		return of(func(m *vm, c *bc.Class, a []word) word { return bc.Truth(mirrored(m, a[1]).IsSubtypeOf(c)) }).nonNull(1)
	case "isArray":
		return of(func(_ *vm, c *bc.Class, _ []word) word { return bc.Truth(c.IsArray()) })
	case "isInterface":
		return of(func(_ *vm, c *bc.Class, _ []word) word { return bc.Truth(c.Interface) })
	case "getSuperclass":
		return of(func(_ *vm, c *bc.Class, _ []word) word { return mirrorOf(c.Super) * bc.Truth(!c.Interface) })
	case "cast":
		return of(func(m *vm, c *bc.Class, a []word) word {
			if a[1] != 0 && !m.IsInstance(a[1], c) {
				return m.Fail(bc.ClassCast, "Cannot cast "+m.ClassOf(a[1]).Name+" to "+c.Name)
			}
			return a[1]
		})
	}
	return Routine{}
}

func systemRoutine(name string) Routine {
	switch name {
	case "arraycopy":
		return writing(arraycopy).nonNull(0, 2).as(bc.IntrinsicArraycopy)
	case "exit":
		return total(func(_ *vm, a []word) word { panic(machine.Halt{End: target.Finished, Exit: int(uint8(a[0]))}) })
	case "holdsLock":
		return total(func(m *vm, a []word) word { return bc.Truth(m.Heap.Objects[a[0]].Locks > 0) }).nonNull(0)
	}
	return Routine{}
}

func throwableRoutine(name string, method *bc.Method) Routine {
	switch name {
	case "<init>":
		return throwableConstructor(method)
	case "getMessage":
		return total(func(m *vm, a []word) word { return *m.Heap.Slot(a[0], machine.MessageSlot) })
	case "getCause":
		return total(func(m *vm, a []word) word { return *m.Heap.Slot(a[0], machine.CauseSlot) })
	case "fillInStackTrace":
		return total(func(_ *vm, a []word) word { return a[0] })
	case "toString":
		return callingBack(func(m *vm, a []word) word {
			chars := machine.Chars(m.ClassOf(a[0]).Name)
			if message := m.CallVirtual(m.Program.GetMessage, a[0]); message != 0 && m.Thrown == 0 {
				chars = slices.Concat(chars, machine.Chars(": "), contents(m, message))
			}
			return m.NewString(chars)
		})
	}
	return Routine{}
}

func throwableConstructor(method *bc.Method) Routine {
	if len(method.Params) == 1 {
		return empty()
	}
	first := method.Params[1]
	takesCause := IsThrowable(first.Class)
	return converting(first, func(m *vm, a []word) word {
		message, cause := a[1], word(0)
		switch {
		case len(a) == 3:
			cause = a[2]
		case first.Class == m.Program.String:
		case takesCause && (a[1] == 0 || method.Owner == m.Program.Failures[bc.InitializerFailed]):
			message, cause = 0, a[1]
		default:
			if first.Kind == bc.Ref && a[1] != 0 && IsThrowable(m.ClassOf(a[1])) {
				cause = a[1]
			}
			message = valueOf(m, first, a[1])
		}
		*m.Heap.Slot(a[0], machine.MessageSlot), *m.Heap.Slot(a[0], machine.CauseSlot) = message, cause
		return 0
	})
}
