package hotspot

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
)

// traits is what a program's calls say about how it must be run.
type traits struct {
	// ownsProcess means that it may leave a mark on its JVM, or go on after main.
	// Each of its runs gets a new JVM, which ends as it would under the launcher.
	ownsProcess bool
	exits       bool
	asserts     bool
	usesFiles   bool
}

func traitsOf(code *steer.Code, generated bool) traits {
	var t traits
	for _, m := range code.Methods() {
		for _, call := range m.Calls {
			class, name := call.Class, call.Name
			if call.Op == classfile.InvokeDynamic && call.Target != nil {
				class, name = call.Target.Class, call.Target.Name
			}
			if code.Lookup(class) == nil {
				t.ownsProcess = t.ownsProcess || touchesProcess(class, name, generated)
				t.asserts = t.asserts || name == "desiredAssertionStatus"
				t.usesFiles = t.usesFiles || usesFiles(class, name, call.Descriptor)
				t.exits = t.exits || (class == "java.lang.System" || class == "java.lang.Runtime") && (name == "exit" || name == "halt")
			}
		}
	}
	return t
}

// usesFiles includes the writers and other classes that take a file's name as a string.
func usesFiles(class, method, descriptor string) bool {
	return strings.Contains(class, "File") || strings.HasPrefix(class, "java.nio.file.") || strings.HasPrefix(class, "java.net.UR") ||
		strings.Contains(class, "Process") || class == "java.lang.Runtime" && method == "exec" ||
		strings.HasPrefix(class, "java.io.Print") && method == "<init>" && strings.HasPrefix(descriptor, "(Ljava/lang/String;")
}

// touchesProcess trusts a generated program to keep Unsafe within its own arrays.
func touchesProcess(class, method string, generated bool) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(class, prefix) }
	switch class {
	case "java.lang.Thread":
		return !slices.Contains([]string{"currentThread", "holdsLock", "onSpinWait", "sleep", "yield"}, method)
	case "java.lang.System":
		return strings.HasPrefix(method, "set") || slices.Contains([]string{"clearProperty", "getProperties", "load", "loadLibrary"}, method)
	case "java.lang.Runtime", "java.lang.ClassLoader", "java.lang.ProcessBuilder", "java.util.Timer", "java.util.ServiceLoader":
		return true
	case "java.lang.Class":
		return strings.HasPrefix(method, "getResource") || method == "getClassLoader"
	}
	if hasPrefix("jdk.incubator.vector.") || class == "jdk.internal.misc.Unsafe" && generated {
		return false
	}
	if hasPrefix("java.util.concurrent.") {
		return strings.Contains(class, "Executor") || strings.Contains(class, "ForkJoin") || strings.Contains(class, "Future")
	}
	return method == "setDefault" || strings.HasPrefix(method, "parallel") || slices.ContainsFunc([]string{
		"java.lang.Thread$", "java.lang.ref.Cleaner", "java.io.File", "java.io.RandomAccessFile", "java.nio.file.",
		"java.net.", "java.security.Security", "java.util.logging.", "java.lang.management.", "sun.", "jdk.",
	}, hasPrefix)
}
