package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// hugeMethodLimit is the size in bytes above which a JVM leaves a method to the interpreter.
const hugeMethodLimit = 8000

// ForUsersProgram returns the plan under which a program is really run, if it is not generated.
func ForUsersProgram(p plan.Plan, program target.Program, code *Code) plan.Plan {
	if program.IsGenerated() {
		return p
	}
	var settings []plan.Setting
	// Compiled code may throw a hot implicit exception without message or trace. That is allowed, and must not show.
	if len(program.Classpath) > 0 || code.mayInspectExceptions() {
		settings = append(settings, plan.Setting{Name: "OmitStackTraceInFastThrow", Value: "false"})
	}
	if len(program.Classpath) > 0 || slices.ContainsFunc(code.Methods(), func(m Method) bool { return m.CodeSize > hugeMethodLimit }) {
		settings = append(settings, plan.Setting{Name: "DontCompileHugeMethods", Value: "false"})
	}
	p.Settings = append(settings, p.Settings...)
	return p
}

func (c *Code) mayInspectExceptions() bool {
	return slices.ContainsFunc(c.Methods(), func(m Method) bool {
		return slices.ContainsFunc(m.Calls, func(call classfile.Call) bool { return c.lookup(call.Class) == nil && mayInspect(call) })
	})
}

// mayInspect reports whether a call of the JDK could be handed an exception and read it.
func mayInspect(call classfile.Call) bool {
	parameters, _, _ := strings.Cut(call.Descriptor, ")")
	switch {
	case call.Name == "getClass", call.Name == "arraycopy":
		return false
	case call.Target != nil && (isThrowable(call.Target.Class) || call.Target.Class == "java.lang.Object"):
		return true
	case call.Name != "<init>" && (isThrowable(call.Class) || call.Class == "java.lang.Object"):
		return true
	}
	return isThrowable(parameters) || strings.Contains(parameters, "Ljava/lang/Object;")
}

// isThrowable goes by name, which does for all that the JVM throws by itself.
func isThrowable(types string) bool {
	return strings.Contains(types, "Exception") || strings.Contains(types, "Throwable")
}
