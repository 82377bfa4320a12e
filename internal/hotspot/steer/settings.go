package steer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

const (
	inlineColdMethods  = "InlineColdMethods"
	forceCleanup       = "IncrementalInlineForceCleanup"
	stopAtLevel        = "TieredStopAtLevel"
	invokeNotification = "Tier0InvokeNotifyFreqLog"
	// graalPrefix starts the name of a setting that is one of Graal's options.
	graalPrefix = "graal."
)

// Settings returns the flags that the plan sets: its own, those that they imply,
// the cold baseline and the stress seed. It leaves out what the user has set,
// what the JVM lacks, and C1's level.
func (p *Planner) Settings() []plan.Setting {
	settings := p.coldBaseline()
	for _, s := range p.plan.Settings {
		if !p.user.sets(s.Name) {
			settings = append(append(settings, s), implied(s)...)
		}
	}
	if p.isStressed() {
		settings = append(settings, plan.Setting{Name: "StressSeed", Value: strconv.FormatUint(plan.Hash(p.plan.Seed, "stress")>>33, 10)})
	}
	settings = append(settings, p.ruledOut()...)
	var kept []plan.Setting
	for _, s := range settings {
		if p.takes(s.Name) {
			kept = slices.DeleteFunc(kept, func(earlier plan.Setting) bool { return earlier.Name == s.Name })
			kept = append(kept, s)
		}
	}
	return kept
}

func (p *Planner) takes(name string) bool {
	if strings.HasPrefix(name, graalPrefix) {
		return p.plan.Compiler == plan.Graal
	}
	return name != stopAtLevel && p.jvm.Has(name) && !p.user.sets(name)
}

// coldBaseline lifts C2's refusals that rest on the profile. A callee that counts
// as trivial is spared just those, and the JDK's callees are covered too.
func (p *Planner) coldBaseline() []plan.Setting {
	switch {
	case !p.plan.Policy.AcceptsCold() || p.plan.Compiler != plan.C2:
		return nil
	case p.jvm.Has(inlineColdMethods):
		return []plan.Setting{{Name: inlineColdMethods, Value: "true"}}
	}
	return []plan.Setting{{Name: "MaxTrivialSize", Value: p.value("MaxInlineSize")}}
}

// ruledOut turns off what a JVM would at its start, where the plan or the user has turned off what it rests on.
func (p *Planner) ruledOut() (settings []plan.Setting) {
	isOff := func(name string) bool { return p.value(name) == "false" }
	var names []string
	if isOff("EliminateLocks") {
		names = []string{"EliminateNestedLocks"}
	}
	if !p.inlinesLate() && p.plan.Compiler == plan.C2 {
		names = append(names, lateInliningFlags()...)
	} else if p.jvm.Debug && p.delaysByReplay() && p.value("StressIncrementalInlining") != "true" && p.value("AlwaysIncrementalInline") != "true" {
		// Only under those two flags can C2 itself delay a call that it has devirtualized late, and a debug build asserts that.
		names = append(names, "IncrementalInlineVirtual")
	}
	for _, name := range names {
		if !isOff(name) {
			settings = append(settings, plan.Setting{Name: name, Value: "false"})
		}
	}
	return settings
}

func (p *Planner) delaysByReplay() bool {
	return p.control == plan.PerSite && (p.plan.Rates.Late > 0 || slices.ContainsFunc(p.plan.Decisions, func(d plan.Decision) bool { return d.Action == plan.Late }))
}

func lateInliningFlags() []string {
	return []string{"IncrementalInline", "IncrementalInlineMH", "IncrementalInlineVirtual", "StressIncrementalInlining", "AlwaysIncrementalInline"}
}

// implied returns what the JVM would change at its start along with s. A flag
// that is set in a running JVM gets no such help.
func implied(s plan.Setting) []plan.Setting {
	switch {
	case s == plan.Setting{Name: "UseLoopPredicate", Value: "false"}:
		return []plan.Setting{{Name: "UseProfiledLoopPredicate", Value: "false"}}
	case s == plan.Setting{Name: "EliminateAutoBox", Value: "false"}:
		return []plan.Setting{{Name: "AggressiveUnboxing", Value: "false"}}
	case s == plan.Setting{Name: "EnableVectorSupport", Value: "false"}:
		return []plan.Setting{{Name: "EnableVectorReboxing", Value: "false"}, {Name: "EnableVectorAggressiveReboxing", Value: "false"}}
	case s == plan.Setting{Name: "graal.Inline", Value: "false"}:
		return []plan.Setting{{Name: "graal.InlineDuringParsing", Value: "false"}}
	case s == plan.Setting{Name: "VerifyAlignVector", Value: "true"}:
		return []plan.Setting{{Name: "AlignVector", Value: "true"}} // It verifies nothing without.
	case s.Name == "LoopStripMiningIter" && s.Value != "0":
		return []plan.Setting{{Name: "UseCountedLoopSafepoints", Value: "true"}, {Name: "LoopStripMiningIterShortLoop", Value: "0"}}
	}
	return nil
}

func (p *Planner) isStressed() bool {
	return slices.ContainsFunc(p.plan.Settings, func(s plan.Setting) bool { return strings.HasPrefix(s.Name, "Stress") }) ||
		slices.ContainsFunc(p.user, func(flag string) bool { return strings.HasPrefix(flag, "-XX:+Stress") })
}

// value returns what a flag will be under the plan.
func (p *Planner) value(name string) string {
	if value, ok := p.user.Value(name); ok {
		return value
	}
	if value, ok := p.plan.Setting(name); ok {
		return value
	}
	return p.jvm.Flags[name].Default
}

// number is 0 for a flag that is missing or no number.
func (p *Planner) number(name string) int {
	n, _ := strconv.Atoi(p.value(name))
	return n
}

// smallSize returns the size up to which a callee is inlined even if it is not hot.
func (p *Planner) smallSize() int {
	if p.plan.Compiler == plan.C1 && p.jvm.Has("C1MaxInlineSize") {
		return p.number("C1MaxInlineSize")
	}
	return p.number("MaxInlineSize")
}

func (p *Planner) inlinesLate() bool {
	return p.value("IncrementalInline") == "true" && p.value("Inline") != "false"
}

// Recompilations returns how often the worker may compile a root again while main runs.
func (p *Planner) Recompilations() int { return p.number(plan.Recompilations) }

// Option returns the command-line form of one of Settings.
func Option(jvm *jdk.JDK, s plan.Setting) string {
	if !strings.HasPrefix(s.Name, graalPrefix) {
		return jdk.Option(s.Name, s.Value)
	}
	if jvm.Feature >= 22 {
		return "-Djdk." + s.Name + "=" + s.Value
	}
	return "-D" + s.Name + "=" + s.Value
}
