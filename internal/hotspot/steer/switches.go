package steer

import (
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

func off(compiler plan.Compiler, name, flag string) plan.Switch {
	return plan.Switch{Name: name, Compiler: compiler, Off: plan.Setting{Name: flag, Value: "false"}}
}

func zero(compiler plan.Compiler, name, flag string) plan.Switch {
	return plan.Switch{Name: name, Compiler: compiler, Off: plan.Setting{Name: flag, Value: "0"}}
}

func broad(s plan.Switch) plan.Switch {
	s.Broad = true
	return s
}

// hotspotSwitches has the narrowest first.
func hotspotSwitches() []plan.Switch {
	const c1, c2 = plan.C1, plan.C2
	return []plan.Switch{
		broad(off(c2, "vector-api", "EnableVectorSupport")),
		broad(off(c2, "string-concat", "OptimizeStringConcat")),
		off(c2, "merge-stores", "MergeStores"),
		off(c2, "array-fill", "OptimizeFill"),
		broad(off(c2, "vectorization", "UseSuperWord")),
		off(c2, "allocation-merges", "ReduceAllocationMerges"),
		off(c2, "nested-locks", "EliminateNestedLocks"),
		off(c2, "lock-elimination", "EliminateLocks"),
		off(c2, "pointer-compare", "OptimizePtrCompare"),
		off(c2, "box-elimination", "EliminateAutoBox"),
		off(c2, "unstable-if", "OptimizeUnstableIf"),
		off(c2, "jump-tables", "UseJumpTables"),
		zero(c2, "conditional-move", "ConditionalMoveLimit"),
		broad(off(c2, "scalar-replacement", "EliminateAllocations")),
		broad(off(c2, "escape-analysis", "DoEscapeAnalysis")),
		zero(c2, "short-array-copy", "ArrayCopyLoadStoreMaxElem"),
		off(c2, "bulk-zeroing", "ReduceBulkZeroing"),
		off(c2, "field-zeroing", "ReduceFieldZeroing"),
		off(c2, "range-check-elimination", "RangeCheckElimination"),
		off(c2, "reassociation", "ReassociateInvariants"),
		off(c2, "partial-peeling", "PartialPeelLoop"),
		off(c2, "loop-unswitching", "LoopUnswitching"),
		off(c2, "loop-predication", "UseLoopPredicate"),
		broad(off(c2, "split-if", "SplitIfBlocks")),
		broad(zero(c2, "loop-unrolling", "LoopUnrollLimit")),
		off(c2, "array-copy", "InlineArrayCopy"),
		broad(off(c2, plan.IntrinsicsSwitch, "InlineNatives")),
		off(c2, "bimorphic-inlining", "UseBimorphicInlining"),
		broad(off(c2, "type-speculation", "UseTypeSpeculation")),
		broad(off(c2, "type-profile", "UseTypeProfile")),
		broad(off(c2, "late-inlining", "IncrementalInline")),
		broad(zero(c2, "uncommon-traps", "PerMethodTrapLimit")),
		broad(off(c2, plan.InliningSwitch, "Inline")),

		off(c1, "range-check-elimination", "RangeCheckElimination"),
		off(c1, "invariant-motion", "UseLoopInvariantCodeMotion"),
		off(c1, "synchronized-inlining", "InlineSynchronizedMethods"),
		off(c1, "global-value-numbering", "UseGlobalValueNumbering"),
		off(c1, "local-value-numbering", "UseLocalValueNumbering"),
		broad(off(c1, plan.InliningSwitch, "Inline")),
	}
}

// graalSwitches are fixed for a JVM's life.
func graalSwitches() []plan.Switch {
	const graal = plan.Graal
	return []plan.Switch{
		broad(off(graal, "escape-analysis", graalPrefix+"PartialEscapeAnalysis")),
		off(graal, "loop-unswitching", graalPrefix+"LoopUnswitch"),
		off(graal, "loop-peeling", graalPrefix+"LoopPeeling"),
		broad(off(graal, "loop-unrolling", graalPrefix+"PartialUnroll")),
		off(graal, "full-unrolling", graalPrefix+"FullUnroll"),
		off(graal, "read-elimination", graalPrefix+"OptReadElimination"),
		off(graal, "conditional-elimination", graalPrefix+"ConditionalElimination"),
		broad(off(graal, plan.InliningSwitch, graalPrefix+"Inline")),
	}
}

// Switches returns the switches that a JVM has.
func Switches(jvm *jdk.JDK) []plan.Switch {
	switches := slices.DeleteFunc(hotspotSwitches(), func(s plan.Switch) bool { return !jvm.Has(s.Off.Name) })
	return slices.DeleteFunc(append(switches, graalSwitches()...), func(s plan.Switch) bool {
		return !slices.Contains(jvm.Compilers, s.Compiler)
	})
}
