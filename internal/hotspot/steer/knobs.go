package steer

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

func knob(compiler plan.Compiler, kind plan.KnobKind, percent int, name string, values ...string) plan.Knob {
	return plan.Knob{Name: name, Kind: kind, Compiler: compiler, Values: values, Percent: percent}
}

func quadratic(k plan.Knob) plan.Knob {
	k.Quadratic = true
	return k
}

// liveKnobs are flags that a compiler reads anew for each compilation, and that
// nothing at the JVM's start depends on.
func liveKnobs() []plan.Knob {
	const c1, c2 = plan.C1, plan.C2
	return []plan.Knob{
		knob(c2, plan.InlineLimit, 8, "MaxInlineSize", "70", "70", "140"),
		knob(c2, plan.InlineLimit, 8, "FreqInlineSize", "70", "1000"),
		knob(c2, plan.InlineLimit, 30, "MaxInlineLevel", "4", "24", "24", "40"),
		knob(c2, plan.InlineLimit, 15, "MaxRecursiveInlineLevel", "0", "2", "3"),
		knob(c2, plan.InlineLimit, 30, "InlineSmallCode", "100000"),
		quadratic(knob(c2, plan.InlineLimit, 12, "AlwaysIncrementalInline", "true")),
		quadratic(knob(c2, plan.InlineLimit, 25, forceCleanup, "true")),
		knob(c2, plan.InlineLimit, 8, "UseOnlyInlinedBimorphic", "false"),
		knob(c2, plan.InlineLimit, 10, "TypeProfileMajorReceiverPercent", "30"),
		// A compilation that passes these leaves the rest of its calls for later, and optimizes loops in between.
		knob(c2, plan.InlineLimit, 6, "NodeCountInliningCutoff", "50", "300"),
		quadratic(knob(c2, plan.InlineLimit, 4, "LiveNodeCountInliningCutoff", "300", "1000")),
		knob(c1, plan.InlineLimit, 50, "C1MaxInlineSize", "70", "70", "140", "325"),
		knob(c1, plan.InlineLimit, 15, "C1MaxInlineLevel", "2", "20"),
		knob(c1, plan.InlineLimit, 15, "C1MaxRecursiveInlineLevel", "0", "2"),
		knob(c1, plan.InlineLimit, 25, "C1MaxTrivialSize", "35"),
		knob(c1, plan.InlineLimit, 25, "C1InlineStackLimit", "100"),

		knob(c2, plan.TrapLimit, 15, "PerMethodTrapLimit", "0"),
		knob(c2, plan.TrapLimit, 8, "PerMethodSpecTrapLimit", "0"),
		knob(c2, plan.TrapLimit, 8, "PerBytecodeTrapLimit", "0", "1"),

		knob(c2, plan.StressFlag, 8, "StressLongCountedLoop", "1", "200000000"),
		knob(c2, plan.StressFlag, 15, "VerifyConstraintCasts", "1", "2"),
		knob(c2, plan.StressFlag, 15, "VerifyReceiverTypes", "true"),

		// Only debug builds have these.
		quadratic(knob(c2, plan.StressFlag, 15, "VerifyIterativeGVN", append(slices.Repeat([]string{"10"}, 9), "11")...)),
		knob(c2, plan.StressFlag, 8, "VerifyAlignVector", "true"),
		quadratic(knob(c2, plan.StressFlag, 8, "VerifyLoopOptimizations", "true")),
		quadratic(knob(c2, plan.StressFlag, 2, "VerifyGraphEdges", "true")),

		knob(c2, plan.Tuning, 25, "LoopUnrollLimit", "0", "100", "100", "250", "500"),
		knob(c2, plan.Tuning, 10, "LoopMaxUnroll", "0", "2", "4", "8", "32"),
		knob(c2, plan.Tuning, 4, "LoopOptsCount", "5", "8", "16"),
		knob(c2, plan.Tuning, 6, "LoopStripMiningIter", "1", "2", "10", "100"),
		knob(c2, plan.Tuning, 5, "UseLoopPredicate", "false"),
		knob(c2, plan.Tuning, 3, "LoopUnswitching", "false"),
		knob(c2, plan.Tuning, 3, "PartialPeelLoop", "false"),
		knob(c2, plan.Tuning, 3, "PartialPeelNewPhiDelta", "10"),
		knob(c2, plan.Tuning, 3, "SplitIfBlocks", "false"),
		knob(c2, plan.Tuning, 5, "AlignVector", "true"),
		knob(c2, plan.Tuning, 15, "AutoVectorizationOverrideProfitability", "2"),
		knob(c2, plan.Tuning, 5, "OptimizeFill", "true", "false"),
		knob(c2, plan.Tuning, 5, "UseCMoveUnconditionally", "true"),
		knob(c2, plan.Tuning, 5, "ConditionalMoveLimit", "0", "20"),
		knob(c2, plan.Tuning, 4, "MinJumpTableSize", "2", "4"),
		knob(c2, plan.Tuning, 4, "EliminateAllocationArraySizeLimit", "4", "256"),
		knob(c2, plan.Tuning, 6, "ArrayCopyLoadStoreMaxElem", "0", "2", "32"),
		knob(c2, plan.Tuning, 3, "ReduceBulkZeroing", "false"),
		knob(c2, plan.Tuning, 3, "ReduceFieldZeroing", "false"),
		knob(c2, plan.Tuning, 3, "OptoScheduling", "true", "false"),
		knob(c2, plan.Tuning, 6, "UseVectorCmov", "true"),
		knob(c2, plan.Tuning, 4, "LoopPercentProfileLimit", "100"),
		knob(c2, plan.Tuning, 3, "LoopMultiversioning", "false"),
		knob(c2, plan.Tuning, 3, "SuperWordLoopUnrollAnalysis", "false"),
		knob(c2, plan.Tuning, 5, "SuperWordStoreToLoadForwardingFailureDetection", "0"),
		knob(c2, plan.Tuning, 3, "EliminateAllocations", "false"),
		knob(c2, plan.Tuning, 2, "RangeCheckElimination", "false"),
		knob(c2, plan.Tuning, 3, "MonomorphicArrayCheck", "false"),
		knob(c2, plan.Tuning, 2, "TrackedInitializationLimit", "0", "2"),
		knob(c2, plan.Tuning, 2, "MultiArrayExpandLimit", "0", "40"),
		knob(c2, plan.Tuning, 2, "DominatorSearchLimit", "4", "20"),
		knob(c2, plan.Tuning, 2, "UseDivMod", "false"),
		knob(c2, plan.Tuning, 2, "SubsumeLoads", "false"),
		knob(c2, plan.Tuning, 2, "OptoRegScheduling", "false"),
		knob(c2, plan.Tuning, 2, "BlockLayoutByFrequency", "false"),
		knob(c2, plan.Tuning, 4, "EliminateNestedLocks", "false"),
		knob(c2, plan.Tuning, 3, "ReduceAllocationMerges", "false"),
		knob(c2, plan.Tuning, 3, "LoopUnrollMin", "0", "16"),
		knob(c2, plan.Tuning, 4, "SuperWordAutomaticAlignment", "0", "2"),
		knob(c2, plan.Tuning, 3, "MaxJumpTableSparseness", "50"),
		knob(c2, plan.Tuning, 3, "TypeProfileSubTypeCheckCommonThreshold", "0", "100"),
		knob(c2, plan.Tuning, 3, "UseStoreStoreForCtor", "false"),
		knob(c2, plan.Tuning, 3, "InitArrayShortSize", "0", "512"),
		knob(c2, plan.Tuning, 3, "AllocatePrefetchStyle", "0", "2", "3"),
		knob(c1, plan.Tuning, 10, "ValueMapMaxLoopSize", "64"),
	}
}

// workerKnobs are carried out by the worker, or by other flags.
func workerKnobs() []plan.Knob {
	return []plan.Knob{
		knob(plan.C1, plan.Tuning, 45, stopAtLevel, "2", "3", "3"),
		knob("", plan.Tuning, 55, plan.Recompilations, "2", "4", "8"),
	}
}

// lastingKnobs change the code that any method gets. They need a JVM of their own,
// which costs as much as ten checks, so they are rare.
func lastingKnobs(jvm *jdk.JDK) []plan.Knob {
	const c2, graal = plan.C2, plan.Graal
	knobs := []plan.Knob{
		knob(c2, plan.Tuning, 1, "TypeProfileLevel", "222"),
		knob("", plan.Tuning, 1, plan.VectorLevel, below(jvm, plan.VectorLevel, 0, 1, 2)...),
		knob("", plan.Tuning, 1, "UseCompressedOops", "false"),
		knob("", plan.Tuning, 2, "UseCompactObjectHeaders", "true"),
		knob(c2, plan.Tuning, 1, "MaxVectorSize", below(jvm, "MaxVectorSize", 8, 16, 32)...),
		knob(c2, plan.Tuning, 1, "ArrayOperationPartialInlineSize", "0", "32", "64"),
		knob(c2, plan.Tuning, 1, "ReduceInitialCardMarks", "false"),
		knob("", plan.Tuning, 1, "UseTLAB", "false"),
		knob("", plan.Tuning, 1, "CompactStrings", "false"),
		knob(c2, plan.Tuning, 1, "EnableX86ECoreOpts", "true"),
		knob("", plan.StressFlag, 2, "DeoptimizeALot", "true"),
		knob("", plan.StressFlag, 1, "VerifyStack", "true"),
		knob(c2, plan.StressFlag, 1, "StressCompiledExceptionHandlers", "true"),
		knob(graal, plan.InlineLimit, 3, graalPrefix+"TrivialInliningSize", "70", "300"),
	}
	for i := range knobs {
		knobs[i].Lasting = true
	}
	return knobs
}

// below returns the values under a flag's default, which is the most that the CPU can do.
func below(jvm *jdk.JDK, name string, candidates ...int) []string {
	most, _ := strconv.Atoi(jvm.Flags[name].Default)
	var values []string
	for _, value := range candidates {
		if value < most {
			values = append(values, strconv.Itoa(value))
		}
	}
	return values
}

// Knobs returns the knobs that a JVM has.
func Knobs(jvm *jdk.JDK) []plan.Knob {
	var knobs []plan.Knob
	for _, k := range slices.Concat(liveKnobs(), stressKnobs(jvm), lastingKnobs(jvm)) {
		if name, own := strings.CutPrefix(k.Name, "C1"); own && !jvm.Has(k.Name) {
			k.Name = name // Before 14, C1 shares C2's limits.
		}
		if jvm.Flags[k.Name].Type == "bool" {
			k.Values = []string{"true", "false"} // Defaults change from release to release.
		}
		k.Values = slices.DeleteFunc(k.Values, func(value string) bool { return value == jvm.Flags[k.Name].Default })
		if (jvm.Has(k.Name) || k.Compiler == plan.Graal) && len(k.Values) > 0 {
			knobs = append(knobs, k)
		}
	}
	return slices.DeleteFunc(append(knobs, workerKnobs()...), func(k plan.Knob) bool {
		return k.Compiler != "" && !slices.Contains(jvm.Compilers, k.Compiler)
	})
}

// stressKnobs takes every stress flag that a compiler declares, known to coldcall or not.
func stressKnobs(jvm *jdk.JDK) []plan.Knob {
	var knobs []plan.Knob
	for _, name := range slices.Sorted(maps.Keys(jvm.Flags)) {
		if flag := jvm.Flags[name]; isStressFlag(flag) {
			kind := plan.StressFlag
			if strings.Contains(name, "Inlin") {
				kind = plan.InlineLimit
			}
			knobs = append(knobs, knob(flag.Compiler, kind, stressPercent(flag), name, "true"))
		}
	}
	return knobs
}

func isStressFlag(flag jdk.Flag) bool {
	return strings.HasPrefix(flag.Name, "Stress") && flag.Type == "bool" && (flag.Compiler == plan.C1 || flag.Compiler == plan.C2)
}

func stressPercent(flag jdk.Flag) int {
	switch {
	case flag.Name == "StressBailout" || flag.Name == "StressRecompilation":
		return 1 // They throw compilations away.
	case flag.Kind == jdk.Develop:
		return 15
	}
	return 30
}

// isLive reports whether a flag can be set in a running JVM.
func isLive(jvm *jdk.JDK, name string) bool {
	switch name {
	case "StressSeed", "MaxTrivialSize", inlineColdMethods, "OmitStackTraceInFastThrow", "UseProfiledLoopPredicate",
		"AggressiveUnboxing", "EnableVectorReboxing", "EnableVectorAggressiveReboxing", "UseCountedLoopSafepoints", "LoopStripMiningIterShortLoop":
		return true
	case "InlineNatives", "InlineArrayCopy":
		return false // A JVM asks once whether it may use an intrinsic, and keeps the answer.
	}
	return isStressFlag(jvm.Flags[name]) || slices.Contains(lateInliningFlags(), name) ||
		slices.ContainsFunc(liveKnobs(), func(k plan.Knob) bool { return k.Name == name }) ||
		slices.ContainsFunc(hotspotSwitches(), func(s plan.Switch) bool { return s.Off.Name == name })
}
