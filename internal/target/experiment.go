package target

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/plan"
)

// ErrCrashed is within an experiment's error if the VM or its compiler died.
var ErrCrashed = errors.New("the compiler under test crashed")

// Experimenter is a Backend that can make experiments, for explain and sweep.
type Experimenter interface {
	// TopCompiler returns the compiler that hot code ends up in.
	TopCompiler() plan.Compiler
	// Describe names one of the target's compilers for people.
	Describe(plan.Compiler) string
	// OpenExperiments compiles a program, which needs no main. Close the result before the target.
	OpenExperiments(ctx context.Context, program Program) (Experiments, error)
}

// Experiments makes experiments on one program: it warms a method up, compiles it once
// and measures the result. It is safe for concurrent use.
type Experiments interface {
	// Methods lists the program's methods that have code.
	Methods() []Method
	// Run makes the experiment from a fresh state, with all classes initialized.
	Run(ctx context.Context, e Experiment) (Measurement, error)
	// Interpret makes the same calls with no compiler, and returns their Digest.
	Interpret(ctx context.Context, e Experiment) (digest string, err error)
	Close() error
}

// Method is one method of a program.
type Method struct {
	// Name is a plan.MethodName.
	Name string
	// Params are Java types, such as "int" or "java.lang.String[]".
	Params []string
	Static bool
	// Only a Surveyor gives these. Size is in bytecode bytes, and Benchmark is JMH's annotation.
	Result    string
	Size      int
	Benchmark bool
}

func (m Method) String() string { return m.Name + "(" + strings.Join(m.Params, ",") + ")" }

// Experiment is Warmup calls of Driver with 0, 1, 2 and so on, one compilation
// of Root, and two passes over Inputs, of which the second is measured. What a
// call throws is part of its result.
type Experiment struct {
	// Driver is static, and takes nothing or one int.
	Driver, Root Method
	// Plan gives the compiler, policy, decisions, settings, flags and Warmup.
	Plan plan.Plan
	// Untiered takes the profile in a JVM's interpreter, and not at level 3.
	Untiered bool
	// Deopt throws the compiled code away, and then warms up and compiles again.
	Deopt bool
	// Force names, by plan.MethodName, the methods to force as @ForceInline does.
	Force []string

	// Timed asks for Measurement.Times.
	Timed bool
	// Sites asks for Measurement.Allocations.
	Sites bool
	// Recheck repeats an experiment whose results differed. Interpret then varies what Java
	// leaves open, and Run rules out the differences that are no fault of the compiler.
	Recheck bool
}

// Inputs returns the arguments of one pass. The warm-up has had them all, so
// that measuring does not change the compiled code.
func (e Experiment) Inputs() []int32 {
	const fewest, most = 100, 20_000
	distinct := min(max(e.Plan.Warmup, 1), most)
	inputs := make([]int32, (fewest+distinct-1)/distinct*distinct)
	for i := range inputs {
		inputs[i] = int32(i % distinct)
	}
	return inputs
}

// Measurement is what came of an Experiment.
type Measurement struct {
	// Calls is the root's inline tree, in preorder.
	Calls []ObservedCall
	// Bailout is why the compiler gave up on the root, or empty.
	Bailout string
	// Limits holds the values of the compiler's inline limits.
	Limits []Limit
	// Bytes is what the measured pass allocated.
	Bytes int64
	// Deopts gives the reason of each deoptimization in the two passes.
	Deopts []Event
	// Times holds the time of one pass, from each of several samples.
	Times []time.Duration
	// Allocations lists the sites that allocated in the measured pass.
	Allocations []Allocation
	// Digest stands for all that the calls returned, threw and printed.
	Digest string
}

// ObservedCall is a Call with what the compiler knew of it.
type ObservedCall struct {
	Call
	// Virtual means that the instruction names no single callee.
	Virtual bool `json:"virtual,omitempty"`
	// Pruned means that the compiler left the call's branch out of the code.
	Pruned bool `json:"pruned,omitempty"`
	// Receivers is the type profile, where the compiler used it or found it wanting.
	Receivers []Receiver `json:"receivers,omitempty"`
}

// Receiver is one class in a type profile.
type Receiver struct {
	Class string `json:"class"`
	// Percent is the class's share of the site's calls.
	Percent int `json:"percent"`
}

// Limit is the setting that stands behind one Reason to refuse.
type Limit struct {
	Reason Reason `json:"-"`
	// Name is a plan.Setting's.
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Allocation is a site that allocates while the compiled code runs.
type Allocation struct {
	Class string `json:"class"`
	// Method is a plan.MethodName.
	Method string `json:"method"`
	Line   int    `json:"line,omitempty"`
	// BytesPerCall counts per call of the driver.
	BytesPerCall float64 `json:"bytes_per_call"`
	// Escapes says why the compiler kept it, the weightiest cause first.
	Escapes []Escape `json:"escapes"`
}

// Escape is one cause for which an allocation stays.
type Escape struct {
	Kind EscapeKind `json:"kind"`
	// Method and Line say where it happens, if that is known.
	Method string `json:"method,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Subject is the callee of EscapeArgument and EscapeNotInlined, or the field of EscapeStored.
	Subject string `json:"subject,omitempty"`
}

// EscapeKind is a way in which an object defeats escape analysis.
type EscapeKind string

const (
	// EscapeArgument is an argument of a call that was not inlined.
	EscapeArgument EscapeKind = "argument"
	// EscapeStored is stored in a static field, or in an object that itself stays.
	EscapeStored   EscapeKind = "stored"
	EscapeReturned EscapeKind = "returned"
	EscapeThrown   EscapeKind = "thrown"
	// EscapeMerged meets another reference where control flow joins.
	EscapeMerged EscapeKind = "merged"
	// EscapeArrayShape is an array that is long, or whose length or index is no constant.
	EscapeArrayShape EscapeKind = "array-shape"
	// EscapeNotInlined is made within a callee that was not inlined.
	EscapeNotInlined EscapeKind = "not-inlined"
	// EscapeOutside is made by the driver, outside the compiled method.
	EscapeOutside EscapeKind = "outside"
	// EscapeUnanalyzed is made by code that had no escape analysis: C1's or the interpreter's.
	EscapeUnanalyzed EscapeKind = "unanalyzed"
)
