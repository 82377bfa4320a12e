// Package target says what a target is, what it can do, and what a run takes and returns.
package target

import (
	"github.com/coldcall/coldcall/internal/plan"
)

// The names by which a program's main class offers more than main. All are optional.
const (
	// DriverMethod is static and takes one int. Warm-up calls it with 0, 1, 2 and so on.
	DriverMethod = plan.DriverMethod
	// PauseMethod is static void, and runs PauseField unless that is null.
	// A JVM can force a deoptimization only at calls of it.
	PauseMethod = "pause"
	// PauseField is a static Runnable.
	PauseField = "onPause"
)

// ConcatFactory is the class that a generated program imports to have its strings joined by invokedynamic.
const ConcatFactory = "java.lang.invoke.StringConcatFactory"

// Program is one Java source file with a main.
type Program struct {
	// Name is the file's name in messages. It is empty for a generated program.
	Name string `json:"name,omitempty"`
	// Source is UTF-8, without a byte-order mark.
	Source    string   `json:"-"`
	Classpath []string `json:"classpath,omitempty"`
	Args      []string `json:"args,omitempty"`
	// Dir is the folder in which the program finds the files that it names by relative paths, if any.
	Dir string `json:"dir,omitempty"`
	// Options are about modules and preview features, and go to javac and to the JVM.
	Options []string `json:"options,omitempty"`
	// ChecksItself is for a test that the interpreter is too slow for. C1 then stands in for that, and only how the test ends counts.
	ChecksItself bool `json:"checks_itself,omitempty"`
	// Assertions turns assert statements on, unless a plan's flags turn them off.
	Assertions bool `json:"assertions,omitempty"`
	// CompileOnly has the built-in target compile the plan's roots where it would run main.
	CompileOnly bool `json:"compile_only,omitempty"`
	// Library is set only in a case of compiling the world on a JDK.
	Library *Library `json:"library,omitempty"`
	// Command is set only in a case of a command or a jtreg test.
	Command *Command `json:"command,omitempty"`
}

// HasSource is false where the Source only names what is run.
func (p Program) HasSource() bool { return p.Library == nil && p.Command == nil }

// IsGenerated reports whether the program is coldcall's own, and so is known to have one right result.
func (p Program) IsGenerated() bool { return p.Name == "" }

// FileName returns the name that messages give to the program.
func (p Program) FileName() string {
	if p.Name == "" {
		return "Main.java"
	}
	return p.Name
}

// Case is a program and a plan.
type Case struct {
	Program Program   `json:"program"`
	Plan    plan.Plan `json:"plan"`
	// Token regenerates the case. It is empty for one made from a user's file.
	Token string `json:"token,omitempty"`
}
