package experiment

import (
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// neverNotify keeps level 3 code from asking for level 4. Raising the thresholds
// would do that too, but they also say when a profile is mature.
const neverNotify = "28"

// flags returns the flags that the experiment needs.
func (t *trial) flags(extra ...string) []string {
	j, p := t.JDK, t.Plan
	flags := slices.Concat(jdk.Unlock(), t.program.options, j.CompilerOptions(p.Compiler), []string{
		"-Xbatch", "-XX:Tier3InvokeNotifyFreqLog=" + neverNotify, "-XX:Tier3BackedgeNotifyFreqLog=" + neverNotify,
		"-XX:Tier23InlineeNotifyFreqLog=" + neverNotify,
	})
	if p.Compiler == plan.Graal {
		flags = append(flags, steer.Option(j, plan.Setting{Name: "graal.Log", Value: "InliningDecisions"}))
	}
	if t.Recheck { // A hot implicit exception may lose its message.
		flags = append(flags, "-XX:-OmitStackTraceInFastThrow")
	}
	if t.Untiered {
		flags = append(flags, "-XX:-TieredCompilation")
	}
	if t.Timed { // In a large young generation, the samples would time its first page faults.
		flags = append(flags, "-Xmn16m")
	}
	for _, setting := range t.planner.Settings() {
		flags = append(flags, steer.Option(j, setting))
	}
	return append(flags, extra...)
}

// limits returns the values of the compiler's inline limits under the plan.
func (t *trial) limits() []target.Limit {
	var limits []target.Limit
	for _, limit := range limitFlags(t.Plan.Compiler) {
		if t.Plan.Compiler == plan.C1 && t.JDK.Has("C1"+limit.Name) { // C1 has its own from JDK 14.
			limit.Name = "C1" + limit.Name
		}
		value, set := steer.UserFlags(t.Plan.Flags).Value(limit.Name)
		if !set {
			value, set = t.Plan.Setting(limit.Name)
		}
		if !set {
			value = t.JDK.Flags[limit.Name].Default
		}
		var err error
		if limit.Value, err = strconv.Atoi(value); err == nil {
			limits = append(limits, limit)
		}
	}
	return limits
}

func limitFlags(compiler plan.Compiler) []target.Limit {
	limits := []target.Limit{
		{Reason: target.ReasonTooBig, Name: "MaxInlineSize"},
		{Reason: target.ReasonTooDeep, Name: "MaxInlineLevel"},
		{Reason: target.ReasonRecursive, Name: "MaxRecursiveInlineLevel"},
	}
	switch compiler {
	case plan.C1:
		return append(limits, target.Limit{Reason: target.ReasonFrameTooBig, Name: "InlineStackLimit"})
	case plan.C2:
		return append(limits,
			target.Limit{Reason: target.ReasonHotTooBig, Name: "FreqInlineSize"},
			target.Limit{Reason: target.ReasonAlreadyCompiled, Name: "InlineSmallCode"})
	}
	return nil
}
