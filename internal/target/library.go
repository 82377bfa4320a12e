package target

import (
	"context"
	"time"

	"github.com/coldcall/coldcall/internal/plan"
)

// Library turns a Program into one method of a class on its Classpath or in the
// JDK, which a JVM compiles and never runs. The Source is then an empty program.
type Library struct {
	Class      string `json:"class"`
	Method     string `json:"method"`
	Descriptor string `json:"descriptor"`
	// Budget is the bytecode, in bytes, that the plan decides on around the method.
	Budget int `json:"budget"`
	// Prepared lists the classes that are loaded and initialized, in order, before Class is.
	Prepared []string `json:"prepared,omitempty"`
	// NoInit loads every class but the JDK's without its static initializer, and Muted does so for some.
	NoInit bool     `json:"no_init,omitempty"`
	Muted  []string `json:"muted,omitempty"`
	// Profiled marks the methods of Class as if they had run, as OpenJDK's own runner does.
	Profiled bool `json:"profiled,omitempty"`
	// AllModules resolves the JDK's incubating and internal modules too.
	AllModules bool `json:"all_modules,omitempty"`
}

// SkipReason says why the methods of a class cannot be compiled.
type SkipReason string

const (
	SkipModuleInfo  SkipReason = "module-info"
	SkipDuplicate   SkipReason = "duplicate class"
	SkipShadowed    SkipReason = "shadowed by the JDK"
	SkipNotFound    SkipReason = "not found"
	SkipMisplaced   SkipReason = "wrong folder for its package"
	SkipCorrupt     SkipReason = "corrupt entry"
	SkipNewerJava   SkipReason = "newer class version"
	SkipDependency  SkipReason = "missing dependency"
	SkipUnlinkable  SkipReason = "does not link"
	SkipInitThrows  SkipReason = "initializer throws"
	SkipInitBlocks  SkipReason = "initializer does not end"
	SkipInitExits   SkipReason = "initializer ends the JVM"
	SkipInitExhaust SkipReason = "initializer runs out of memory"
)

// Skip is why a class was left out. Its zero value means that it was not.
type Skip struct {
	Reason SkipReason
	// Detail is the reader's or the JVM's own words, if any.
	Detail string
}

// LibraryCompiler is a Backend that can compile classes without running them, for ctw.
type LibraryCompiler interface {
	OpenLibraries(context.Context, LibraryRequest) (*Libraries, error)
}

// LibraryRequest names the classes to compile. Its fields are ctw's arguments and flags.
type LibraryRequest struct {
	Inputs, Classpath []string
	Budget            int
	NoInit            bool
	Scope             []plan.Pattern
	// Profiled is as in Library.
	Profiled  bool
	TimeLimit time.Duration
	// Folder takes the classes of Java files, where findings can replay from them.
	Folder string
}

// Libraries are some classes, with the way to compile them.
type Libraries struct {
	Classes []LibraryClass
	// Stamp changes when the inputs' files do.
	Stamp string
	// NewCompiler is cheap. It takes a plan with the compiler, the collector and the flags that all its plans share.
	NewCompiler func(plan.Plan) ClassCompiler
	Close       func() error
}

// LibraryClass is a class of the inputs.
type LibraryClass struct {
	Name string
	// Skip is set if it is plain from the inputs that the class cannot be compiled.
	Skip SkipReason
}

// ClassCompiler compiles the methods of classes. It serves one goroutine.
type ClassCompiler interface {
	// Compile makes an attempt at each of the class's methods, under the plan
	// that planFor gives for its full name, and tells of each as it ends.
	Compile(ctx context.Context, class string, planFor func(method string) plan.Plan, tell func(Attempt) error) (Skip, error)
	Close()
}

// Attempt is one compilation by a ClassCompiler.
type Attempt struct {
	// Method is a plan.MethodName, with its descriptor on a JDK.
	Method string
	Plan   plan.Plan
	// Outcome ends as Finished, Crashed or CompileTimedOut.
	Outcome Outcome
	// Bailout is why a compilation that finished made no code, or empty.
	Bailout string
	// TrivialSites counts those of InlinedSites that any policy would inline.
	InlinedSites, TrivialSites int
	// Refusals has one reason for each call that was not inlined.
	Refusals []Reason
	// Ignored means that the VM dropped the plan's inline decisions.
	Ignored bool
	CPU     time.Duration
	// Replays are the programs that may repeat a failure under Plan, the simplest first.
	Replays []Program
}

// TrivialSize is the size up to which C2 inlines a callee whatever its profile says.
const TrivialSize = 6

// Count adds one call of the compilation, whose callee has size bytes.
func (a *Attempt) Count(inlined bool, size int, reason Reason) {
	if !inlined {
		a.Refusals = append(a.Refusals, reason)
		return
	}
	if a.InlinedSites++; size <= TrivialSize {
		a.TrivialSites++
	}
}
