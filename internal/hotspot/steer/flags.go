package steer

import (
	"math"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

// PlainFlags returns all the flags of a Threshold or FirstCall plan, for a plain
// java command. The user's come last.
func (p *Planner) PlainFlags() []string {
	flags := slices.Concat(p.machineFlags(), p.triggerFlags(), p.options(p.Settings()))
	flags = append(flags, compileCommands(slices.Concat(p.rootCommands(), p.orderCommands()))...)
	return p.complete(flags)
}

// WorkerKind is a way to start the JVM of an OnDemand plan.
type WorkerKind int

const (
	// OwnWorker serves one run.
	OwnWorker WorkerKind = iota
	// SharedWorker serves many programs. The methods that its own start runs do not call
	// the runtime at every invocation, which halves that start. JDK 8 cannot change this later.
	SharedWorker
	// PresetWorker serves one run, and starts with all of the plan's settings, as a user's JVM would.
	PresetWorker
)

// WorkerFlags splits an OnDemand plan into the flags that its JVM starts with,
// the user's last, and the settings that are made once it runs.
func (p *Planner) WorkerFlags(kind WorkerKind) (start []string, live []plan.Setting) {
	live = slices.DeleteFunc(p.profileSettings(), func(s plan.Setting) bool { return !p.takes(s.Name) })
	var lasting []plan.Setting
	for _, s := range p.Settings() {
		if isLive(p.jvm, s.Name) {
			live = append(live, s)
		} else {
			lasting = append(lasting, s)
		}
	}
	if kind == PresetWorker {
		lasting = slices.Concat(live, lasting)
	}
	// WhiteBox sees only the flags that are unlocked.
	start = slices.Concat(jdk.Unlock(), p.machineFlags(), p.options(onDemandTiers()), p.options(lasting), compileCommands(p.orderCommands()), p.user)
	if kind == SharedWorker && p.jvm.Feature > 8 && p.takes(invokeNotification) {
		start, live = append(start, jdk.Option(invokeNotification, "3")), append(live, plan.Setting{Name: invokeNotification, Value: "0"})
	}
	return start, live
}

// onDemandTiers makes the interpreter profile each method from its first call,
// so that a warm-up needs no C1 code, and keeps the top tier for the roots alone.
// Only what is really hot, the worker and the JDK above all, gets to tier 3.
func onDemandTiers() []plan.Setting {
	never := strconv.Itoa(math.MaxInt32)
	return []plan.Setting{
		{Name: "Tier0ProfilingStartPercentage", Value: "0"},
		{Name: invokeNotification, Value: "0"},
		{Name: "Tier3InvocationThreshold", Value: "2000"},
		{Name: "Tier3MinInvocationThreshold", Value: "20"},
		{Name: "Tier3CompileThreshold", Value: "20000"},
		{Name: "Tier4InvocationThreshold", Value: never},
		{Name: "Tier4MinInvocationThreshold", Value: never},
		{Name: "Tier4CompileThreshold", Value: never},
		{Name: "Tier4BackEdgeThreshold", Value: never},
	}
}

// profileSettings decides whether a profile is trusted. Maturity is a share of
// the top tier's thresholds, so at 0 every profile has it, and otherwise none.
func (p *Planner) profileSettings() []plan.Setting {
	var settings []plan.Setting
	if p.plan.Profile == plan.Mature || p.plan.Profile == plan.Polluted {
		settings = append(settings, plan.Setting{Name: "ProfileMaturityPercentage", Value: "0"})
	}
	if p.plan.OSR {
		// A loop looks for code to enter only when it notifies the runtime.
		settings = append(settings,
			plan.Setting{Name: "Tier0BackedgeNotifyFreqLog", Value: "1"},
			plan.Setting{Name: "Tier3BackedgeNotifyFreqLog", Value: "4"})
	}
	return settings
}

// machineFlags choose the top tier's compiler and the collector.
func (p *Planner) machineFlags() []string {
	flags := p.jvm.CompilerOptions(p.plan.Compiler)
	if slices.Contains(p.jvm.Collectors, p.plan.Collector) && !p.user.MayChooseCollector() {
		flags = append(flags, jdk.CollectorOption(p.plan.Collector))
	}
	if !slices.Contains(p.plan.Flags, "-Xbatch") {
		flags = append(flags, "-Xbatch")
	}
	// A debug build crashes on purpose when a compilation takes a gigabyte. Forced inlining may rightly get there.
	if p.jvm.Debug && p.jvm.Feature >= 23 && (p.plan.Policy != plan.Default || len(p.plan.Decisions) > 0) {
		flags = append(flags, compileCommands([]string{"MemLimit,*.*,1G~stop"})...)
	}
	return flags
}

// triggerFlags stay with tiered compilation for Threshold, as only its
// thresholds mean the same on every release.
func (p *Planner) triggerFlags() []string {
	var flags []string
	tier := "Tier4"
	if p.plan.Compiler == plan.C1 {
		flags, tier = []string{jdk.Option(stopAtLevel, strconv.Itoa(p.Level()))}, "Tier3"
	}
	switch calls := strconv.Itoa(p.plan.Warmup); {
	case p.plan.Trigger == plan.FirstCall && p.plan.Compiler == plan.C1:
		return append(flags, "-Xcomp")
	case p.plan.Trigger == plan.FirstCall:
		return []string{"-Xcomp", "-XX:-TieredCompilation"}
	case p.plan.Untiered && p.plan.Compiler != plan.C1:
		return []string{"-XX:-TieredCompilation"}
	case p.plan.Warmup > 0:
		flags = append(flags, "-XX:Tier0ProfilingStartPercentage=0", "-XX:Tier0InvokeNotifyFreqLog=0",
			"-XX:Tier3InvokeNotifyFreqLog=0", jdk.Option(tier+"InvocationThreshold", calls))
		if p.plan.OSR {
			flags = append(flags, "-XX:Tier0BackedgeNotifyFreqLog=0", jdk.Option(tier+"BackEdgeThreshold", calls))
		}
	}
	return flags
}

// leavesRootsOpen reports whether the JVM compiles what it likes, JDK methods too.
func (p *Planner) leavesRootsOpen() bool {
	return p.plan.Trigger == plan.Threshold && p.plan.Warmup == 0 && p.plan.Scope == plan.AllMethods && len(p.plan.Roots) == 0
}

// CompilesOnlyTheProgram reports whether the plan keeps the JDK's methods from being roots of its compiler.
func (p *Planner) CompilesOnlyTheProgram() bool {
	return p.plan.Trigger == plan.OnDemand || !p.leavesRootsOpen() && !p.user.choosesRoots() && !p.inlinesOnlyCompilable()
}

func (p *Planner) rootCommands() []string {
	if p.leavesRootsOpen() || p.user.choosesRoots() {
		return nil
	}
	var commands []string
	for _, name := range p.rootPatterns() {
		commands = append(commands, "compileonly,"+name)
	}
	return commands
}

func (p *Planner) rootPatterns() []string {
	var classes, roots []string
	for _, class := range p.code.classes {
		classes = append(classes, class.Name+"::*")
	}
	for _, root := range p.Roots() {
		roots = append(roots, root.ID().String())
	}
	switch {
	case p.inlinesOnlyCompilable():
		return append(classes, "java.lang.*::*")
	case len(roots) == len(p.code.Methods()):
		return classes
	case len(roots) == 0:
		// With no pattern at all the JVM would compile everything.
		return p.plan.Roots
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// inlinesOnlyCompilable reports whether the compiler refuses the callees that
// compileonly leaves out, as do Graal, all of JDK 8, and C1 before 17.
func (p *Planner) inlinesOnlyCompilable() bool {
	return p.plan.Compiler == plan.Graal || !hasDirectives(p.jvm) || p.plan.Compiler == plan.C1 && p.jvm.Feature < 17
}

func (p *Planner) orderCommands() []string {
	if p.control != plan.Command {
		return nil
	}
	var commands []string
	for _, order := range p.ordersFor(Method{}) {
		if order.Force {
			commands = append(commands, "inline,"+order.Callee.String())
		} else {
			commands = append(commands, "dontinline,"+order.Callee.String())
		}
	}
	return commands
}

func compileCommands(commands []string) []string {
	if len(commands) == 0 {
		return nil
	}
	flags := []string{"-XX:CompileCommand=quiet"}
	for _, command := range commands {
		flags = append(flags, "-XX:CompileCommand="+command)
	}
	return flags
}

func (p *Planner) options(settings []plan.Setting) []string {
	options := make([]string, len(settings))
	for i, s := range settings {
		options[i] = Option(p.jvm, s)
	}
	return options
}

// complete puts before the flags what unlocks them, and the user's after.
func (p *Planner) complete(flags []string) []string {
	flags = append(flags, p.user...)
	var unlock []string
	for i, kind := range []jdk.FlagKind{jdk.Diagnostic, jdk.Experimental} {
		if option := jdk.Unlock()[i]; slices.ContainsFunc(flags, func(flag string) bool { return p.kindOf(flag) == kind }) {
			unlock = append(unlock, option)
		}
	}
	return append(unlock, flags...)
}

func (p *Planner) kindOf(flag string) jdk.FlagKind { return p.jvm.Flags[FlagName(flag)].Kind }
