package minimize

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// profiles lists the profiles from the plainest.
func profiles() []plan.Profile {
	return []plan.Profile{plan.NoProfile, plan.Immature, plan.Mature, plan.Polluted}
}

// planSize falls with each edit of a plan.
func planSize(p plan.Plan) int {
	size := len(p.Roots) + len(p.Decisions) + len(p.Settings) + len(p.Flags) + bits.Len(uint(p.Warmup)) +
		slices.Index(profiles(), p.Profile) + slices.Index(plan.Policies(), p.Policy)
	for _, d := range p.Decisions {
		if d.Action == plan.Late {
			size++
		}
	}
	for _, set := range []bool{p.OSR, p.LazyInit, p.Collector != "", p.Rates.Inline > 0, p.Rates.Refuse > 0, p.Rates.Late > 0, p.Rates.Deopt > 0, p.Rates.LibraryBytes > 0} {
		if set {
			size++
		}
	}
	return size
}

// offerRoots compiles fewer methods, which also makes each later test faster.
func offerRoots(e *editor) {
	for _, root := range e.base.Plan.Roots {
		e.offerAbout(root, 0, func() { e.plan.Roots = without(e.plan.Roots, root) })
	}
}

func offerDecisions(e *editor) {
	for _, d := range e.base.Plan.Decisions {
		subject := d.Site.String() + " " + string(d.Action)
		e.offerAbout(subject, 0, func() { e.plan.Decisions = without(e.plan.Decisions, d) })
		if d.Action == plan.Late {
			e.offerAbout(subject, 0, func() {
				if i := slices.Index(e.plan.Decisions, d); i >= 0 {
					e.plan.Decisions[i].Action = plan.Inline
				}
			})
		}
	}
}

func offerSettings(e *editor) {
	for _, setting := range e.base.Plan.Settings {
		e.offerAbout(setting.Name, 0, func() { e.plan.Settings = without(e.plan.Settings, setting) })
	}
	for _, flag := range e.base.Plan.Flags {
		if !steadies(flag) {
			e.offerAbout(flag, 0, func() { e.plan.Flags = without(e.plan.Flags, flag) })
		}
	}
}

// steadies reports whether a failure that passes one test without the flag would still be a
// worse reproducer: a race with the compiler, a compilation of the whole JDK, or noise in the output.
func steadies(flag string) bool {
	return slices.Contains([]string{"-Xbatch", "-XX:-BackgroundCompilation", "-XX:CompileCommand=quiet"}, flag) ||
		strings.HasPrefix(flag, "-XX:CompileCommand=compileonly") || strings.HasPrefix(flag, "-XX:CompileOnly=")
}

// offerSimplerPlan moves each of the plan's single choices toward its plainest value.
func offerSimplerPlan(e *editor) {
	p := &e.plan
	for _, policy := range plan.Policies() {
		e.offerAbout("policy", 0, func() { p.Policy = policy })
	}
	if p.Trigger == plan.OnDemand {
		e.offerAbout("profile", 0, func() { p.Profile, p.Warmup = plan.NoProfile, 0 })
		e.offerAbout("profile", 0, func() { p.Profile = plan.Mature })
	}
	for _, warmup := range smallerNumbers(int64(p.Warmup)) {
		e.offerAbout("warmup", 0, func() { p.Warmup = int(warmup) })
	}
	e.offerAbout("osr", 0, func() { p.OSR = false })
	e.offerAbout("lazy init", 0, func() { p.LazyInit = false })
	e.offerAbout("collector", 0, func() { p.Collector = "" })
	e.offerAbout("inline rate", 0, func() { p.Rates.Inline = 0 })
	e.offerAbout("refuse rate", 0, func() { p.Rates.Refuse = 0 })
	e.offerAbout("late rate", 0, func() { p.Rates.Late = 0 })
	e.offerAbout("library", 0, func() { p.Rates.LibraryBytes = 0 })
	e.offerAbout("deopt rate", 0, func() { p.Rates.Deopt = 0 })
}
