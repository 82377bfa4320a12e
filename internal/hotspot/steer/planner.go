// Package steer translates a plan into what a JVM understands: flags, compile
// commands, directives and replay data. It starts no process.
package steer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Planner steers one JVM through one plan for one body of code. Like Code, it
// serves one goroutine at a time.
type Planner struct {
	jvm     *jdk.JDK
	plan    plan.Plan
	code    *Code
	user    UserFlags
	control plan.Control

	// LoopsRun are on-stack replacements that the warm-up can cause. See NeedsLoopsRun.
	LoopsRun []jvmlog.Compilation
	// Library is the JDK around the code. See NeedsLibrary.
	Library *Library

	// The rest is worked out when it is first needed.
	roots   []Method
	orders  map[Method]Orders
	decided []plan.Decision
}

// New returns a planner. What the JVM lacks of the plan is left out, and a control
// that it lacks gives way to a coarser one.
func New(jvm *jdk.JDK, p plan.Plan, code *Code) *Planner {
	return &Planner{jvm: jvm, plan: p, code: code, user: p.Flags, control: chooseControl(jvm, p), orders: map[Method]Orders{}}
}

// Controls lists the controls that a JVM has for a compiler, finest first.
func Controls(jvm *jdk.JDK, compiler plan.Compiler) []plan.Control {
	var controls []plan.Control
	// No flag announces replay inline data: 17 takes the options and ignores them.
	if compiler == plan.C2 && jvm.Has("InlineDataFile") && jvm.Feature >= 21 {
		controls = append(controls, plan.PerSite)
	}
	if compiler != plan.Graal && hasDirectives(jvm) {
		controls = append(controls, plan.Directive)
	}
	return append(controls, plan.Setter, plan.Command)
}

func hasDirectives(jvm *jdk.JDK) bool { return jvm.Has("CompilerDirectivesFile") }

func chooseControl(jvm *jdk.JDK, p plan.Plan) plan.Control {
	if p.Trigger != plan.OnDemand {
		return plan.Command
	}
	controls := Controls(jvm, p.Compiler)
	if slices.Contains(controls, p.Control) {
		return p.Control
	}
	return controls[0]
}

// Control returns the control that is in use. Without WhiteBox it is always Command.
func (p *Planner) Control() plan.Control { return p.control }

// Compiler returns the plan's compiler.
func (p *Planner) Compiler() plan.Compiler { return p.plan.Compiler }

// Roots returns the methods to compile, in a seeded order, since a callee that
// is already compiled may be refused. A scope that selects none selects a layer.
func (p *Planner) Roots() []Method {
	if p.roots != nil {
		return p.roots
	}
	methods := p.code.Methods()
	if p.plan.Trigger == plan.OnDemand {
		// An initializer has run before it could be compiled. Above tests and their
		// driver, main would be the dearest compilation, and of nothing new but printing.
		var skipped []Method
		if len(p.plan.Roots) == 0 && hasDrivenTests(methods) {
			skipped = slices.Concat(p.setUp(methods), named(methods, "main"), p.hidingInnerRoots(methods))
		}
		methods = slices.DeleteFunc(methods, func(m Method) bool { return m.Name == "<clinit>" || slices.Contains(skipped, m) })
	}
	p.roots = slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return !p.plan.IsRoot(m.ID().String()) })
	if len(p.roots) == 0 && len(p.plan.Roots) == 0 {
		p.roots = p.layer(methods)
	}
	slices.SortStableFunc(p.roots, func(a, b Method) int {
		return cmp.Compare(p.roll("order", a), p.roll("order", b))
	})
	return p.roots
}

// setUp returns what only the initializers call. It looks handles up and fills tables, and would never run compiled.
func (p *Planner) setUp(methods []Method) []Method {
	driven := p.code.Reach(named(methods, target.DriverMethod)...)
	return slices.DeleteFunc(p.code.Reach(named(methods, "<clinit>")...), func(m Method) bool { return slices.Contains(driven, m) })
}

// hidingInnerRoots returns the driver and half of the tests, where inner methods are
// roots. Those run their own code only if a caller is left to the interpreter.
func (p *Planner) hidingInnerRoots(methods []Method) []Method {
	if p.plan.Scope != plan.SomeMethods {
		return nil
	}
	tests := slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return !strings.HasPrefix(m.Name, plan.TestPrefix) })
	callsTest := func(site Site) bool {
		return slices.ContainsFunc(site.Callees, func(m Method) bool { return slices.Contains(tests, m) })
	}
	return slices.DeleteFunc(slices.Clone(methods), func(m Method) bool {
		if slices.Contains(tests, m) {
			return p.roll("hides", m)%2 == 0
		}
		return !slices.ContainsFunc(p.code.Sites(m), callsTest)
	})
}

func named(methods []Method, name string) []Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return m.Name != name })
}

func hasDrivenTests(methods []Method) bool {
	return slices.ContainsFunc(methods, func(m Method) bool { return strings.HasPrefix(m.Name, plan.TestPrefix) }) &&
		slices.ContainsFunc(methods, func(m Method) bool { return m.Name == target.DriverMethod && m.Descriptor == "(I)J" })
}

// layer returns the methods at one seeded distance from main, or all if main
// calls none. A compiled caller hides the code of the callees that it inlines,
// so it is in a layer that each root's own code gets to run.
func (p *Planner) layer(methods []Method) []Method {
	const deepest = 3
	layers := p.code.layers(named(methods, "main"))
	if len(layers) < 2 {
		return methods
	}
	return layers[1+plan.Hash(p.plan.Seed, "layer")%uint64(min(len(layers)-1, deepest))]
}

// MayCompile reports whether a compilation of this root can be the plan's doing.
func (p *Planner) MayCompile(root Name) bool {
	if p.plan.Trigger != plan.OnDemand {
		return p.code.Lookup(root.Class) != nil
	}
	return slices.ContainsFunc(p.Roots(), func(m Method) bool { return m.ID() == root })
}

func (p *Planner) roll(purpose string, m Method) uint64 {
	return plan.Hash(p.plan.Seed, purpose, m.Class.Name, m.Name)
}

// FrozenRoots and FrozenDecisions return the arguments of the Plan.Freeze that repeats the plan.
func (p *Planner) FrozenRoots() (roots []string) {
	if p.leavesRootsOpen() {
		return nil
	}
	for _, root := range p.Roots() {
		roots = append(roots, root.ID().String())
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

func (p *Planner) FrozenDecisions() (decisions []plan.Decision) {
	seen := map[plan.Site]bool{}
	for _, caller := range p.code.Reach(p.Roots()...) {
		for _, site := range p.code.Sites(caller) {
			if action := p.decide(site); action != plan.Baseline && !seen[site.Site] {
				seen[site.Site] = true
				decisions = append(decisions, plan.Decision{Site: site.Site, Action: action})
			}
		}
	}
	decisions = append(decisions, p.libraryDecisions()...)
	for _, pause := range p.Pauses() {
		decisions = append(decisions, plan.Decision{Site: pause.Site, Action: plan.Deopt})
	}
	return decisions
}

// decide leaves alone the calls that are no sites, and the user's own choices.
func (p *Planner) decide(site Site) plan.Action {
	if site.Site == (plan.Site{}) || slices.ContainsFunc(site.Callees, func(m Method) bool { return p.user.steers(m.ID()) }) {
		return plan.Baseline
	}
	return p.plan.Decide(site.Site)
}

// Pause is a call of the program's pause method at which the stack is deoptimized.
type Pause struct {
	Site   plan.Site
	Caller Name
	Line   int
}

// Pauses lists the plan's forced deoptimizations. They need WhiteBox, so only OnDemand has any.
func (p *Planner) Pauses() []Pause {
	if p.plan.Trigger != plan.OnDemand {
		return nil
	}
	var pauses []Pause
	for _, caller := range p.code.Methods() {
		for _, call := range caller.Calls {
			if call.Name == target.PauseMethod && p.plan.DeoptsAt(call.Site) {
				pauses = append(pauses, Pause{call.Site, caller.ID(), call.Line})
			}
		}
	}
	return pauses
}
