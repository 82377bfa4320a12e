package steer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
)

// Open steers JVMs whose code is not known beforehand, by flags alone.
type Open struct {
	planner *Planner
	scope   []plan.Pattern
	// decisions has the groups first, and then the callees by name, which win over them.
	decisions []plan.Decision
}

// NewOpen takes a Threshold or FirstCall plan, the methods that it may compile, and the callees that it decides on by name.
func NewOpen(jvm *jdk.JDK, p plan.Plan, scope []plan.Pattern, callees []string) *Open {
	o := &Open{planner: New(jvm, p, NewCode(nil)), scope: scope, decisions: p.Decisions}
	if p.Explicit {
		return o
	}
	add := func(callee string, action plan.Action) {
		// Only C2 bounds what it is forced to inline.
		if action == plan.Refuse || action != plan.Baseline && p.Compiler == plan.C2 {
			o.decisions = append(o.decisions, plan.Decision{Site: plan.LibrarySite(callee), Action: action})
		}
	}
	// A group is all the methods whose names end in one letter. The JDK's are most of them, so few groups get a decision.
	const bytesPerPercent, mostPercent = 40, 30
	for _, letter := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		group := "*::*" + string(letter)
		if int(plan.Hash(p.Seed, "group", group)%100) < min(p.Rates.LibraryBytes/bytesPerPercent, mostPercent) {
			add(group, p.Decide(plan.LibrarySite(group)))
		}
	}
	for _, callee := range callees {
		if plainName.MatchString(callee) {
			add(callee, p.Decide(plan.LibrarySite(callee)))
		}
	}
	return o
}

// Flags returns the options apart from the compile commands, and those commands. The user's flags come last among the options.
func (o *Open) Flags() (options, commands []string) {
	p := o.planner
	// A hot exception that loses its message fails many a sound test.
	options = slices.Concat(p.machineFlags(), o.triggerFlags(), []string{"-XX:-OmitStackTraceInFastThrow"}, p.options(append(p.Settings(), o.lateBound()...)))
	roots := slices.Clone(p.plan.Roots)
	if len(roots) == 0 {
		for _, pattern := range o.scope {
			roots = append(roots, string(pattern))
		}
		if len(roots) > 0 && p.inlinesOnlyCompilable() {
			roots = append(roots, "java.*::*")
		}
	}
	for _, root := range roots {
		commands = append(commands, "compileonly,"+root)
	}
	for _, d := range o.decisions {
		if d.Action == plan.Refuse {
			commands = append(commands, "dontinline,"+d.Callee)
		} else {
			commands = append(commands, "inline,"+d.Callee)
		}
	}
	return p.complete(options), commands
}

// lateBound stands in for C2's limit on bytecode, which holds for each subtree as that is parsed. Where calls are
// delayed, all are accepted before any is counted, and one forced tree in real code can then take many minutes.
func (o *Open) lateBound() []plan.Setting {
	const cutoff, nodes = "LiveNodeCountInliningCutoff", "5000"
	p := o.planner
	_, chosen := p.plan.Setting(cutoff)
	if chosen || !p.takes(cutoff) || p.value("StressIncrementalInlining") != "true" && p.value("AlwaysIncrementalInline") != "true" {
		return nil
	}
	return []plan.Setting{{Name: cutoff, Value: nodes}}
}

// triggerFlags leave C1 out of a plan for C2 that is not the JVM's own behaviour, since compile commands would force it too.
func (o *Open) triggerFlags() []string {
	p := o.planner.plan
	if !p.Untiered || p.Trigger != plan.Threshold || p.Warmup == 0 {
		return o.planner.triggerFlags()
	}
	return []string{"-XX:-TieredCompilation", jdk.Option("CompileThreshold", strconv.Itoa(p.Warmup))}
}

var (
	innerClass = regexp.MustCompile(`,[^,:]*\$`)
	innerName  = regexp.MustCompile(`::(\w*)\$.*`)
)

// Options returns all the flags as options that need no quoting in a shell's variable or a makefile.
func (o *Open) Options() []string {
	options, commands := o.Flags()
	for i, command := range commands {
		if !strings.Contains(command, "*") {
			command = innerName.ReplaceAllString(innerClass.ReplaceAllLiteralString(command, ",*"), "::${1}*")
		}
		commands[i] = strings.NewReplacer("<init>", "*init*", "<clinit>", "*clinit*").Replace(command)
	}
	return slices.Concat([]string{"-XX:+IgnoreUnrecognizedVMOptions"}, compileCommands(slices.Compact(commands)), options)
}

// IsPlanned reports whether a compilation is by the plan's compiler.
func (o *Open) IsPlanned(task jvmlog.Task) bool { return o.planner.IsPlanned(task) }

// Forced is Planner.Forced, with the JDK's classes in system.
func (o *Open) Forced(tree jvmlog.Tree, counts jvmlog.CallCounts, system jvmlog.Lookup) []bool {
	if o.planner.Library == nil {
		o.planner.Library = NewLibrary(o.planner.code, system)
	}
	return o.planner.Forced(tree, counts)
}

// Frozen returns the arguments of the Plan.Freeze that repeats a run with these roots and callees.
func (o *Open) Frozen(roots, callees []Name) (patterns []string, decisions []plan.Decision) {
	if o.planner.inlinesOnlyCompilable() {
		roots = slices.Concat(roots, callees)
	}
	patterns = patternsOf(roots)
	byName := map[string]plan.Action{}
	for _, d := range o.decisions {
		byName[d.Callee] = d.Action
	}
	for _, callee := range patternsOf(callees) {
		action, named := byName[callee]
		if !named {
			action = byName["*::*"+callee[len(callee)-1:]]
		}
		if action == plan.Late {
			action = plan.Inline
		}
		if action != plan.Baseline {
			decisions = append(decisions, plan.Decision{Site: plan.LibrarySite(callee), Action: action})
		}
	}
	return patterns, decisions
}

// patternsOf gives a hidden class, whose name differs in each run, a star.
func patternsOf(methods []Name) (patterns []string) {
	for _, m := range methods {
		if stable := m.Stable(); !plainName.MatchString(stable.String()) {
			continue
		} else if m.Hidden() {
			m = Name{Class: stable.Class + "*", Name: m.Name}
		}
		patterns = append(patterns, m.String())
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}
