// Package worker holds the Java program that runs checks inside the JVM under
// test, and the steps that it understands. The worker decides nothing, so the
// list of a check's steps is a script that repeats it.
package worker

import (
	"embed"
	"io/fs"
	"strings"
)

// MainClass serves steps over a jdk.Pipe, or plays the Script whose path is its one argument.
const MainClass = "coldcall.worker.Worker"

// HelloClass prints HelloOutput, to show that a JVM gets as far as running a program.
const (
	HelloClass  = "coldcall.worker.Hello"
	HelloOutput = "coldcall"
)

//go:embed java
var sources embed.FS

// Sources returns the worker's Java files, for jdk.JDK.Helper.
func Sources() fs.FS { return sources }

// Reply is the first field of the worker's answer to a step.
type Reply string

const (
	Done Reply = "done"
	// Declined means that a root got no code, or that the program has no pause hook.
	Declined Reply = "declined"
	// Ignored means that a root got code, but that the JVM did not take its directive.
	Ignored Reply = "ignored"
	// Threw means that main threw. Standard error says what, as it does under the launcher.
	Threw Reply = "threw"
	// Spawned means that a library's initializer left a thread running.
	Spawned Reply = "spawned"
	// Exhausted means that the program ran out of stack or heap.
	Exhausted Reply = "exhausted"
	// Failed means that the worker could not carry the step out. The second field says why.
	Failed Reply = "failed"
)

// Script returns steps as the text that the worker plays.
func Script(steps []Step) string {
	escaper := strings.NewReplacer("\\", `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)
	var script strings.Builder
	for _, step := range steps {
		for i, field := range step {
			if i > 0 {
				script.WriteByte('\t')
			}
			script.WriteString(escaper.Replace(field))
		}
		script.WriteByte('\n')
	}
	return script.String()
}

// StderrOption makes the worker append the program's standard error to a file.
func StderrOption(path string) string { return "-Dcoldcall.stderr=" + path }
