package worker

import (
	"strconv"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
)

// OpenLibrary gives the worker a class path to compile from, and silences its
// classes. Those in muted, or all under noInit, are loaded without their initializers.
func OpenLibrary(entries []string, noInit bool, muted []string) Step {
	return counted(counted(Step{"library", strconv.FormatBool(noInit)}, muted), entries)
}

// Touch loads and initializes one of the library's classes, or the JDK's, if it can.
// Given the class's file, it then does as Resolve does.
func Touch(name string, class *classfile.Class) Step {
	if class == nil {
		return Step{"touch", name}
	}
	return append(Step{"touch"}, Resolve(class)[1:]...)
}

// Admit fails, with the cause, unless the methods of a class that was touched can be compiled. It may then mark them as profiled.
func Admit(class string, profiled bool) Step {
	return Step{"admit", class, strconv.FormatBool(profiled)}
}

// Hold is Setters for the library. It undoes the previous Hold.
func Hold(orders steer.Orders) Step { return append(Step{"hold"}, Setters(orders)[1:]...) }

// CompileOnce compiles one of the library's methods, and throws its code away.
func CompileOnce(task steer.Task) Step {
	if task.Root.Name == "<clinit>" {
		return Step{"compile-initializer", task.Root.Class.Name, strconv.Itoa(task.Level), task.Directive}
	}
	return append(Step{"compile-once"}, Compile(task)[1:]...)
}
