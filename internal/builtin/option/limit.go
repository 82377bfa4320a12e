package option

import (
	"strconv"

	"github.com/coldcall/coldcall/internal/plan"
)

// Limit is one numeric setting. Where HotSpot has the same one, it has HotSpot's name and default.
type Limit uint8

// The limits. Sizes of methods are in bytecode bytes, and sizes of graphs and loops in IR values.
const (
	MaxTrivialSize Limit = iota
	MaxInlineSize
	FreqInlineSize
	MaxInlineLevel
	MaxForceInlineLevel
	MaxRecursiveInlineLevel
	DesiredMethodLimit
	NodeCountInliningCutoff
	// PerMethodTrapLimit is the number of failed speculations that a compilation
	// survives. At 0 the compiler does not speculate.
	PerMethodTrapLimit
	LoopUnrollLimit
	LoopMaxUnroll
	EliminateAllocationArraySizeLimit
	// VerifyEachPass is 1 to verify the IR after every pass, and not only after the last.
	VerifyEachPass
	NumLimits
)

type limitSpec struct {
	name         string
	initial, max int
	// kind, percent and others make the limit a plan.Knob.
	kind    plan.KnobKind
	percent int
	others  []int
}

// The maxima keep any compilation within the stack and the memory of one process.
func limitSpecs() [NumLimits]limitSpec {
	return [...]limitSpec{
		MaxTrivialSize:                    {"MaxTrivialSize", 6, 1 << 16, plan.InlineLimit, 5, []int{0, 20}},
		MaxInlineSize:                     {"MaxInlineSize", 35, 1 << 16, plan.InlineLimit, 15, []int{10, 70, 200}},
		FreqInlineSize:                    {"FreqInlineSize", 325, 1 << 16, plan.InlineLimit, 10, []int{50, 1000}},
		MaxInlineLevel:                    {"MaxInlineLevel", 15, 1000, plan.InlineLimit, 20, []int{1, 2, 4, 30}},
		MaxForceInlineLevel:               {"MaxForceInlineLevel", 100, 1000, plan.InlineLimit, 0, nil},
		MaxRecursiveInlineLevel:           {"MaxRecursiveInlineLevel", 1, 1000, plan.InlineLimit, 15, []int{0, 2, 3}},
		DesiredMethodLimit:                {"DesiredMethodLimit", 8000, 1 << 20, plan.InlineLimit, 10, []int{500, 2000}},
		NodeCountInliningCutoff:           {"NodeCountInliningCutoff", 3000, 100_000, plan.InlineLimit, 5, []int{500, 6000}},
		PerMethodTrapLimit:                {"PerMethodTrapLimit", 100, 1 << 20, plan.TrapLimit, 25, []int{0, 0, 2}},
		LoopUnrollLimit:                   {"LoopUnrollLimit", 60, 1000, plan.Tuning, 20, []int{0, 20, 200}},
		LoopMaxUnroll:                     {"LoopMaxUnroll", 4, 64, plan.Tuning, 20, []int{1, 8, 16}},
		EliminateAllocationArraySizeLimit: {"EliminateAllocationArraySizeLimit", 16, 256, plan.Tuning, 10, []int{4, 64}},
		VerifyEachPass:                    {"VerifyEachPass", 0, 1, plan.StressFlag, 3, []int{1}},
	}
}

func (l Limit) String() string { return limitSpecs()[l].name }

// Set returns the setting that gives the limit a value.
func (l Limit) Set(value int) plan.Setting {
	return plan.Setting{Name: l.String(), Value: strconv.Itoa(value)}
}

// Knobs returns the limits as a target offers them to plans.
func Knobs() []plan.Knob {
	var knobs []plan.Knob
	for _, spec := range limitSpecs() {
		knob := plan.Knob{Name: spec.name, Kind: spec.kind, Compiler: plan.Builtin, Percent: spec.percent}
		for _, value := range spec.others {
			knob.Values = append(knob.Values, strconv.Itoa(value))
		}
		if len(knob.Values) > 0 {
			knobs = append(knobs, knob)
		}
	}
	return knobs
}
