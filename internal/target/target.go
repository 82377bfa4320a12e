package target

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
	"github.com/coldcall/coldcall/internal/plan"
)

// Backend is a compiler with its interpreter. It is safe for concurrent use.
type Backend interface {
	Info() Info
	Space() plan.Space
	// NewRunner is cheap: a runner starts its processes when it first needs them.
	NewRunner() Runner
	// Close ends what the runners share. Close them first.
	Close() error
}

// Info tells one target from another.
type Info struct {
	// Home is "builtin" or a JDK's home: a value for --target.
	Home string `json:"home"`
	// Release is "builtin" or a JDK's short version, such as "21.0.1".
	Release string `json:"release"`
	// Version is the text of java -version.
	Version string `json:"version,omitempty"`
	// Build changes whenever the compiler's binary does. It is empty for a target that is part of this program.
	Build string `json:"build,omitempty"`
	// Label is the user's name for the build, if any.
	Label string `json:"label,omitempty"`
	// Faults lists the faults that are planted in the built-in target.
	Faults []string `json:"faults,omitempty"`
}

// Name is the target's release, after its label if it has one.
func (t Info) Name() string { return strings.TrimPrefix(t.Label+"="+t.Release, "=") }

// Title names the target for people.
func (t Info) Title() string {
	name := t.Release
	if t.Build != "" {
		name = "JDK " + name
	}
	if t.Label != "" {
		name += " (" + t.Label + ")"
	}
	if len(t.Faults) > 0 {
		name += ", with " + strings.Join(t.Faults, ", ")
	}
	return name
}

// Same reports whether both are one build in one place, with the same faults.
func (t Info) Same(other Info) bool {
	return t.Home == other.Home && t.Build == other.Build && slices.Equal(t.Faults, other.Faults)
}

// Runner runs programs for one goroutine.
type Runner interface {
	// Load compiles the source. It returns an InputError if the program does
	// not compile, has no main or is beyond the target. Several programs may
	// be loaded at once.
	Load(ctx context.Context, program Program) (Loaded, error)
	Close() error
}

// Loaded is a program that is ready to run. What the program or the compiler
// does wrong is an Outcome. An error means that no run took place: a rejected
// flag (an InputError), a cancelled context or a failed environment. A process
// that was killed from outside is never an Outcome: the run is made again.
type Loaded interface {
	// Interpret makes the calls of the plan's History and then runs main, from
	// a fresh state and with no compiler. Unless it is a Control, it heeds of the rest
	// of the plan only the Flags that programs commonly notice, such as -ea and -D.
	Interpret(ctx context.Context, p plan.Plan, how RunOptions) (Outcome, error)
	// Run runs the program under the plan.
	Run(ctx context.Context, p plan.Plan, how RunOptions) (Outcome, Trace, error)
	Close()
}

// Perturbations is the number of ways in which a target may vary what Java leaves open.
const Perturbations = 3

// Observant is a Loaded whose program may observe what Java leaves open and compiling changes,
// such as elapsed time or the order of threads.
type Observant interface {
	// Observations names those things, for a message. It is empty if the program can see none.
	Observations() []string
	// Blinded returns versions of the program that are kept from seeing them, the blindest
	// first. One may not end where the program does. The caller closes them.
	Blinded() ([]Loaded, error)
}

// ErrNoCompiler is within the InputError for flags that leave no compiler to test.
var ErrNoCompiler = errors.New("nothing would be tested")

// Flagged is a Backend that takes the user's flags, which can turn its compilers off.
type Flagged interface {
	// CompilersUnder returns those that are left. It returns an InputError if none is.
	CompilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error)
}

// Cataloguer is a Backend with a library that generated programs can call.
type Cataloguer interface {
	Catalogue() (*catalogue.Catalogue, error)
}

// RunOptions says how a run is made. None of it changes a correct result.
type RunOptions struct {
	// Fresh asks for a new process, where the target has processes.
	Fresh bool
	// SetAtStart asks a Fresh Run to start its VM with the plan's settings, as a user would, where it would else make them once that runs.
	SetAtStart bool
	// Control asks Interpret for the plan's own VM, with its collector, heap and flags,
	// so that it differs from Run only in that nothing is compiled.
	Control bool
	// Perturb, from 1 to Perturbations, asks a Fresh Interpret to vary what Java leaves open,
	// such as identity hashes and the depth of the stack, to expose programs that show it.
	Perturb int
	// Patience chooses the limits on time.
	Patience Patience
	// Hasty cuts a compilation off far sooner still, for a campaign's first look at a case.
	Hasty bool
	// Tree asks for Trace.Compilations, Trace.Roots and Trace.Decisions, also after a crash. A JVM gives the roots in any case.
	Tree bool
	// Coverage asks for Trace.Blocks, once an Instrumented target has given out its Probes.
	Coverage bool
	// Events asks for Trace.Events.
	Events bool
	// Forced asks for Trace.Forced. Its Run needs an earlier Interpret with this option.
	Forced bool
}

// Patience is a class of limits on a run.
type Patience int

const (
	// Brief suits generated programs and a minimizer's candidates. It cuts a
	// run or a compilation off before it can eat a campaign.
	Brief Patience = iota
	// Normal suits a user's own program.
	Normal
	// Long waits for long enough to tell a slow compilation from a hang.
	Long
)

// Describer is a Backend that has more to tell than its Info and Space, for doctor.
type Describer interface {
	Facts() (facts []Fact, warnings []string)
}

// Fact is one thing about a target that plans will use.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
