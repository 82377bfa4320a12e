package target

import (
	"time"

	"github.com/coldcall/coldcall/internal/plan"
)

// Trace is what the compiler did in one run, by its own log or state.
type Trace struct {
	// Compiled counts the roots that the plan's compiler made code for.
	Compiled int
	// CompiledLibrary counts the other methods that it made code for, such as the JDK's.
	CompiledLibrary int
	// InlinedSites counts the calls that those compilations inlined.
	InlinedSites int
	Forced       Forced
	// Planned counts the plan's decisions at statically bound sites that the
	// compiler reached, and Obeyed counts those that it followed.
	Planned, Obeyed int
	// Ignored means that the VM dropped the plan's inline decisions as a whole.
	Ignored bool
	// CompilerCPU is the time of the compiler threads in this run, and SurveyCPU the part of it that only showed a plan its tree.
	CompilerCPU, SurveyCPU time.Duration
	// Slow means that a compilation ended, but after more than the Brief limit.
	Slow bool

	// Roots and Decisions are the arguments of a Plan.Freeze that repeats this run.
	Roots        []string
	Decisions    []plan.Decision
	Compilations []Compilation

	// Blocks are the watched ones that compilations of the program reached, in order.
	Blocks []Block

	// Events are sorted by name.
	Events []Event
}

// Forced counts the inlined calls that the compiler's own heuristics refuse.
type Forced struct {
	Sites int
	// Of those, Library have a callee outside the program, and Run are known to have run as inlined code.
	Library, Run int
}

// MadeCode reports whether the plan's compiler can have had a part in the run's result.
func (t Trace) MadeCode() bool { return t.Compiled+t.CompiledLibrary > 0 }

// Event counts something that the compiler did. Name is "group:what", from a
// small vocabulary that holds no names from the program: "pass:licm",
// "refused:too-big", "depth:7", "trap:null-check", "eliminated:allocation".
type Event struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Compilation is the inline tree of one root.
type Compilation struct {
	// Root is a plan.MethodName.
	Root string `json:"root"`
	OSR  bool   `json:"osr,omitempty"`
	// Calls is in preorder.
	Calls []Call `json:"calls"`
	// Omitted counts the calls that Prune left out.
	Omitted int `json:"omitted,omitempty"`
}

// Call is one call site in an inline tree.
type Call struct {
	// Site is zero where the caller is not the program's own.
	Site plan.Site `json:"site,omitzero"`
	// Callee is a plan.MethodName.
	Callee string `json:"callee"`
	// Depth is 1 for a call in the root.
	Depth int `json:"depth"`
	// Line is the call's source line, or 0.
	Line int `json:"line,omitempty"`
	// Size is the callee's size in bytecode bytes.
	Size    int    `json:"size,omitempty"`
	Inlined bool   `json:"inlined"`
	Late    bool   `json:"late,omitempty"`
	Reason  Reason `json:"reason"`
	// Words is the compiler's own wording of the reason.
	Words string `json:"words,omitempty"`
}
