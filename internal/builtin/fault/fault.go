// Package fault lists the bugs that can be planted in the built-in compiler, to
// measure how well a fuzzer finds them. Each is a slip in a real pass, at the one
// place that names its ID. Nothing outside the built-in target knows what they do.
package fault

import (
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// ID is a fault's position in All.
type ID uint8

// The faults, which All describes.
const (
	InlineSkipsNullCheck ID = iota
	ResultTypeFromLastReturn
	GuardAcceptsSubclasses
	SecondReceiverRunsFirst
	HierarchyStopsEarly
	InlinedThrowSkipsFinally
	CompareSubtracts
	LateInliningLosesFrames
	LateInliningRetriesForever
	DeoptRepeatsCall
	DeoptTruncatesResult
	DeoptRepeatsStore
	DeoptDuplicatesObjects
	DeoptUsesStaleRecord
	DeoptForgetsLock
	FoldDividesByZero
	FoldSwapsPhisForever
	DivisionRoundsDown
	ShiftCountsWrap
	NarrowingIsUndone
	OffsetIgnoresOverflow
	NumberingIgnoresCondition
	StoreSparesOtherNames
	LoopSummaryMissesBranches
	SelectAssumesArmOrder
	TripCountRoundsDown
	PeeledExitLosesValues
	UnrollingMisjudgesParity
	OneInputProvesMerge
	FailedTypeTestCounts
	BranchFactOutlivesMerge
	AllocationHoisted
	RangeCheckIgnoresNegatives
	RangeComparisonOffByOne
	PredicateMissesLastIndex
	NestedUnlockStays
	MergedStoreHitsAll
	VariableIndexReplaced
	BoxUseInPhiMissed
	DeadStoreIgnoresTraps
	DeadCodeDropsZeroCheck
	PhiMovesInSequence
)

// Fault describes one fault.
type Fault struct {
	Name string
	// Pass is the part of the compiler that goes wrong.
	Pass string
	// Needs is the narrowest optimization without which the fault does no harm.
	Needs   option.Switch
	Summary string
}

// All returns the faults in order of ID.
func All() []Fault {
	return []Fault{
		InlineSkipsNullCheck: {"inline-skips-null-check", "parse", option.Inlining,
			"An inlined call loses the null check of its receiver."},
		ResultTypeFromLastReturn: {"result-type-from-last-return", "parse", option.TypePropagation,
			"The result of an inlined call gets the type of the callee's last return alone."},
		GuardAcceptsSubclasses: {"guard-accepts-subclasses", "parse", option.MonomorphicInlining,
			"The guard of a monomorphic call lets subclasses through."},
		SecondReceiverRunsFirst: {"second-receiver-runs-first", "parse", option.BimorphicInlining,
			"Both arms of a bimorphic call run the method of the first class."},
		HierarchyStopsEarly: {"hierarchy-stops-early", "parse", option.HierarchyAnalysis,
			"Class-hierarchy analysis answers as soon as two classes agree."},
		InlinedThrowSkipsFinally: {"inlined-throw-skips-finally", "parse", option.HandlerCompilation,
			"An exception that leaves an inlined callee for a caller's handler skips the callee's finally."},
		CompareSubtracts: {"compare-subtracts", "parse", option.Intrinsics,
			"Integer.compare becomes a subtraction."},
		LateInliningLosesFrames: {"late-inlining-loses-frames", "late-inline", option.LateInlining,
			"The states of a callee that is inlined late hold only its nearest caller's frame."},
		LateInliningRetriesForever: {"late-inlining-retries-forever", "late-inline", option.LateDevirtualization,
			"A virtual call that cannot be bound yet goes back into the queue, for ever."},
		DeoptRepeatsCall: {"deopt-repeats-call", "deoptimization", option.BranchPruning,
			"After a trap in an inlined callee, the caller's frame makes the call again."},
		DeoptTruncatesResult: {"deopt-truncates-result", "deoptimization", option.ForcedDeoptimization,
			"A deoptimization on return from a call keeps only the low half of a long result."},
		DeoptRepeatsStore: {"deopt-repeats-store", "deoptimization", option.StateReuse,
			"A check reuses a state from before a store, which the interpreter then repeats."},
		DeoptDuplicatesObjects: {"deopt-duplicates-objects", "deoptimization", option.ScalarReplacement,
			"Each rebuilt frame gets its own copy of a scalar-replaced object."},
		DeoptUsesStaleRecord: {"deopt-uses-stale-record", "deoptimization", option.RecordSharing,
			"A scalar-replaced object is rebuilt as it was at an earlier check."},
		DeoptForgetsLock: {"deopt-forgets-lock", "deoptimization", option.LockElision,
			"A rebuilt object is not locked again."},
		FoldDividesByZero: {"fold-divides-by-zero", "fold", option.ConstantFolding,
			"The folder divides by a constant zero, and dies."},
		FoldSwapsPhisForever: {"fold-swaps-phis-forever", "fold", option.ConstantFolding,
			"The rule that orders operands keeps swapping two phis."},
		DivisionRoundsDown: {"division-rounds-down", "fold", option.DivisionByConstant,
			"A division by a power of two becomes a plain shift, and a remainder a plain mask."},
		ShiftCountsWrap: {"shift-counts-wrap", "fold", option.ShiftChains,
			"Two shifts become one although their counts add up to the width or more."},
		NarrowingIsUndone: {"narrowing-is-undone", "fold", option.ConversionChains,
			"(long) (int) x becomes x."},
		OffsetIgnoresOverflow: {"offset-ignores-overflow", "fold", option.CompareOffsets,
			"x + a < b becomes x < b - a."},
		NumberingIgnoresCondition: {"numbering-ignores-condition", "value-numbering", option.ValueNumbering,
			"Comparisons of the same operands count as equal whatever their condition."},
		StoreSparesOtherNames: {"store-spares-other-names", "load-elimination", option.LoadElimination,
			"A store is taken not to touch an object that another value names."},
		LoopSummaryMissesBranches: {"loop-summary-misses-branches", "load-elimination", option.LoadsAcrossLoops,
			"What a loop writes is read from its first and last block alone."},
		SelectAssumesArmOrder: {"select-assumes-arm-order", "if-conversion", option.IfConversion,
			"The first input of a merge is taken to come from the true arm."},
		TripCountRoundsDown: {"trip-count-rounds-down", "full-unrolling", option.FullUnrolling,
			"The trip count is the distance over the stride, whatever the remainder and the test."},
		PeeledExitLosesValues: {"peeled-exit-loses-values", "peeling", option.LoopPeeling,
			"An exit from the peeled iteration does not pass its values on."},
		UnrollingMisjudgesParity: {"unrolling-misjudges-parity", "partial-unrolling", option.PartialUnrolling,
			"An even limit is taken for an even number of iterations."},
		OneInputProvesMerge: {"one-input-proves-merge", "null-checks", option.NullCheckElimination,
			"A merge counts as an object if any of its inputs is one."},
		FailedTypeTestCounts: {"failed-type-test-counts", "type-checks", option.TypeCheckElimination,
			"A reference counts as an instance on both sides of a type test."},
		BranchFactOutlivesMerge: {"branch-fact-outlives-merge", "branches", option.BranchElimination,
			"What a branch has shown is still used after its arms have merged."},
		AllocationHoisted: {"allocation-hoisted", "hoisting", option.CodeHoisting,
			"An allocation counts as invariant, so all iterations share one object."},
		RangeCheckIgnoresNegatives: {"range-check-ignores-negatives", "range-checks", option.RangeCheckElimination,
			"A bounds check goes when the index is known to be below the length."},
		RangeComparisonOffByOne: {"range-comparison-off-by-one", "range-checks", option.RangeComparison,
			"Two ranges that share an end count as apart."},
		PredicateMissesLastIndex: {"predicate-misses-last-index", "predication", option.LoopPredication,
			"The guard before a loop checks the first index at both ends."},
		NestedUnlockStays: {"nested-unlock-stays", "lock-elision", option.NestedLockElision,
			"A nested lock goes, but its unlock stays."},
		MergedStoreHitsAll: {"merged-store-hits-all", "scalar-replacement", option.MergedAllocations,
			"A store through a merge of allocations writes to each of them."},
		VariableIndexReplaced: {"variable-index-replaced", "scalar-replacement", option.ArrayReplacement,
			"An array is replaced although a load from it has no constant index."},
		BoxUseInPhiMissed: {"box-use-in-phi-missed", "box-elimination", option.BoxElimination,
			"A box that only a phi uses counts as unused."},
		DeadStoreIgnoresTraps: {"dead-store-ignores-traps", "store-elimination", option.StoreElimination,
			"A store counts as overwritten although a check stands between the two."},
		DeadCodeDropsZeroCheck: {"dead-code-drops-zero-check", "dead-code", option.DeadCodeRemoval,
			"The check of a divisor counts as having no effect."},
		PhiMovesInSequence: {"phi-moves-in-sequence", "codegen", option.MoveCoalescing,
			"The phis of a loop are set one after another, although one reads another."},
	}
}

// Set is the faults that are planted.
type Set uint64

// Has reports whether the fault is planted.
func (s Set) Has(id ID) bool { return s>>id&1 != 0 }

// Parse returns the set of the faults with these names.
func Parse(names []string) (Set, error) {
	var set Set
	all := All()
	for _, name := range names {
		id := slices.IndexFunc(all, func(f Fault) bool { return f.Name == name })
		if id < 0 {
			return 0, badinput.Errorf("unknown fault %q: coldcall selftest --list names them", name)
		}
		set |= 1 << id
	}
	return set, nil
}
