// Package library implements the part of the JDK's library that the built-in
// target has. Interpreted and compiled code both call it, as they do the JDK's;
// the compiler's intrinsics are written separately.
package library

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

type (
	word = bc.Word
	vm   = machine.Machine
)

// Routine is a library method. The zero Routine stands for one that is not implemented.
type Routine struct {
	Run machine.Native
	bc.Native
	// Empty says that a call can be left out.
	Empty bool
}

// Find returns the implementation of a method with this name. One routine
// usually serves all the overloads, by looking at the types in the declaration.
func Find(name string, method *bc.Method) Routine {
	switch owner := method.Owner; {
	case owner.Boxed != bc.Void:
		return boxRoutine(name, method)
	case IsThrowable(owner):
		return throwableRoutine(name, method)
	}
	switch method.Owner.SimpleName {
	case "Object", "Number", "Comparable":
		return objectRoutine(name)
	case "Class":
		return classRoutine(name)
	case "System", "Thread":
		return systemRoutine(name)
	case "PrintStream":
		return printRoutine(name, method)
	case "Math":
		return numberRoutine(name, method.Params[0].Kind)
	case "String", "CharSequence":
		return stringRoutine(name, method)
	case "StringBuilder", "StringBuffer":
		return builderRoutine(name, method)
	case "Arrays":
		return arraysRoutine(name, method)
	case "Objects":
		return objectsRoutine(name)
	}
	return Routine{}
}

// IsThrowable reports whether the class is Throwable or extends it.
func IsThrowable(class *bc.Class) bool {
	return class != nil && (class.Name == "java.lang.Throwable" || IsThrowable(class.Super))
}

// total is a routine that always returns, and writes nothing that the program can load.
func total(run machine.Native) Routine { return Routine{Run: run} }

// partial is like total, but may throw.
func partial(run machine.Native) Routine { return Routine{Run: run, Native: bc.Native{Throws: true}} }

func writing(run machine.Native) Routine {
	return Routine{Run: run, Native: bc.Native{Throws: true, Effect: bc.WritesArrays}}
}

func callingBack(run machine.Native) Routine {
	return Routine{Run: run, Native: bc.Native{Throws: true, Effect: bc.CallsBack}}
}

// converting is a routine that turns a value of type t into text, which for an object calls its toString.
func converting(t bc.Type, run machine.Native) Routine {
	switch {
	case t.Kind != bc.Ref || t.Class.Name == "java.lang.String":
		return total(run)
	case t.Class.Elem == bc.Char:
		return partial(run)
	}
	return callingBack(run)
}

func empty() Routine { return Routine{Run: func(*vm, []word) word { return 0 }, Empty: true} }

func (r Routine) as(intrinsic bc.Intrinsic) Routine {
	r.Intrinsic = intrinsic
	return r
}

// nonNull makes the routine throw if one of these arguments is null.
func (r Routine) nonNull(positions ...int) Routine {
	run := r.Run
	r.Throws, r.Run = true, func(m *vm, a []word) word {
		for _, position := range positions {
			if a[position] == 0 {
				return m.Fail(bc.NullPointer, "")
			}
		}
		return run(m, a)
	}
	return r
}

func lastParam(method *bc.Method) bc.Type { return method.Params[len(method.Params)-1] }
