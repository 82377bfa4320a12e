// Package option holds what a plan can change in the built-in compiler: the
// optimizations that can be switched off, and the numeric limits.
package option

import "github.com/coldcall/coldcall/internal/plan"

// Switch is one optimization. docs/builtin.md describes each.
type Switch uint8

// The switches, from the narrowest to the broadest: blame falls on the first that a failure needs.
const (
	FloatIdentities Switch = iota
	ShiftChains
	DivisionByConstant
	CompareOffsets
	ConversionChains
	ArraycopyExpansion
	NestedLockElision
	LockElision
	BoxElimination
	MergedAllocations
	LoopPredication
	PartialUnrolling
	RangeCheckElimination
	StoreElimination
	MoveCoalescing
	RecordSharing
	StateReuse
	LoadHoisting
	ArrayReplacement
	FullUnrolling
	LoopPeeling
	CodeHoisting
	IfConversion
	BimorphicInlining
	LateDevirtualization
	MonomorphicInlining
	ScalarReplacement
	LoadingSpeculation
	HierarchyAnalysis
	RangeComparison
	LoadsAcrossInitializers
	LoadsAcrossLoops
	LoadElimination
	TypeCheckElimination
	NullCheckElimination
	BranchElimination
	ValueNumbering
	Reassociation
	Intrinsics
	HandlerPruning
	HandlerCompilation
	LateInlining
	ForcedDeoptimization
	BranchPruning
	OnStackReplacement
	TypePropagation
	DeadCodeRemoval
	ConstantFolding
	Inlining
	NumSwitches
)

func (s Switch) String() string {
	return [NumSwitches]string{
		FloatIdentities:         "float-identities",
		ShiftChains:             "shift-chains",
		DivisionByConstant:      "division-by-constant",
		CompareOffsets:          "compare-offsets",
		ConversionChains:        "conversion-chains",
		ArraycopyExpansion:      "arraycopy-expansion",
		NestedLockElision:       "nested-lock-elision",
		LockElision:             "lock-elision",
		BoxElimination:          "box-elimination",
		MergedAllocations:       "merged-allocations",
		LoopPredication:         "loop-predication",
		PartialUnrolling:        "partial-unrolling",
		RangeCheckElimination:   "range-check-elimination",
		StoreElimination:        "store-elimination",
		MoveCoalescing:          "move-coalescing",
		LoadHoisting:            "load-hoisting",
		ArrayReplacement:        "array-replacement",
		FullUnrolling:           "full-unrolling",
		LoopPeeling:             "loop-peeling",
		CodeHoisting:            "code-hoisting",
		IfConversion:            "if-conversion",
		BimorphicInlining:       "bimorphic-inlining",
		LateDevirtualization:    "late-devirtualization",
		MonomorphicInlining:     "monomorphic-inlining",
		ScalarReplacement:       "scalar-replacement",
		LoadingSpeculation:      "loading-speculation",
		RecordSharing:           "record-sharing",
		StateReuse:              "state-reuse",
		HierarchyAnalysis:       "hierarchy-analysis",
		RangeComparison:         "range-comparison",
		LoadsAcrossInitializers: "loads-across-initializers",
		LoadsAcrossLoops:        "loads-across-loops",
		LoadElimination:         "load-elimination",
		TypeCheckElimination:    "type-check-elimination",
		NullCheckElimination:    "null-check-elimination",
		BranchElimination:       "branch-elimination",
		ValueNumbering:          "value-numbering",
		Reassociation:           "reassociation",
		Intrinsics:              "intrinsics",
		HandlerPruning:          "handler-pruning",
		HandlerCompilation:      "handler-compilation",
		LateInlining:            "late-inlining",
		ForcedDeoptimization:    "forced-deoptimization",
		BranchPruning:           "branch-pruning",
		OnStackReplacement:      "on-stack-replacement",
		TypePropagation:         "type-propagation",
		DeadCodeRemoval:         "dead-code-removal",
		ConstantFolding:         "constant-folding",
		Inlining:                plan.InliningSwitch,
	}[s]
}

// Off returns the setting that turns the optimization off.
func (s Switch) Off() plan.Setting { return plan.Setting{Name: s.String(), Value: "false"} }

// Switches returns the switches as a target offers them to plans.
func Switches() []plan.Switch {
	switches := make([]plan.Switch, NumSwitches)
	for s := range NumSwitches {
		switches[s] = plan.Switch{Name: s.String(), Compiler: plan.Builtin, Off: s.Off(), Broad: s >= HandlerPruning}
	}
	return switches
}
