package steer

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

// plainName matches what a method pattern can spell. A class file may hold any other name.
var plainName = regexp.MustCompile(`^[\w$.-]{1,250}::[\w$<>-]{1,250}$`)

// ForMethod returns the planner for one root in code of any size. The plan decides on
// the nearest callees, up to budget bytes of them. Those do not depend on the
// plan, so dropping a decision brings no new one in.
func ForMethod(jvm *jdk.JDK, p plan.Plan, code *Code, root Method, budget int) *Planner {
	if p.Control == plan.Finest || p.Control == plan.PerSite {
		// Replay data would cost a second compilation of each root.
		controls := slices.DeleteFunc(Controls(jvm, p.Compiler), func(c plan.Control) bool { return c == plan.PerSite })
		p.Control = controls[0]
	}
	planner := New(jvm, p, code.around(root, budget))
	planner.roots = []Method{root}
	return planner
}

// around returns code in which root reaches only its nearest callees.
func (c *Code) around(root Method, budget int) *Code {
	near := NewOpenCode(c.classes, c.lookup)
	if !plainName.MatchString(root.ID().String()) {
		near.sites[root.Method] = nil
		return near
	}
	queue := []Method{root}
	admit := func(callee Method) bool {
		if slices.Contains(queue, callee) {
			return true
		}
		if callee.CodeSize > budget || !plainName.MatchString(callee.ID().String()) {
			return false
		}
		budget, queue = budget-callee.CodeSize, append(queue, callee)
		return true
	}
	for i := 0; i < len(queue); i++ {
		var sites []Site
		for _, site := range c.Sites(queue[i]) {
			site.Callees = slices.DeleteFunc(slices.Clone(site.Callees), func(callee Method) bool { return !admit(callee) })
			if len(site.Callees) > 0 {
				sites = append(sites, site)
			}
		}
		near.sites[queue[i].Method] = sites
	}
	return near
}

// SharedFlags returns the flags of a JVM for ForMethod planners with this plan's compiler,
// collector and user flags. It compiles nothing of its own accord, and makes no profile.
func SharedFlags(jvm *jdk.JDK, p plan.Plan) []string {
	planner := New(jvm, p, nil)
	settings := []plan.Setting{{Name: invokeNotification, Value: "30"}, {Name: "Tier0BackedgeNotifyFreqLog", Value: "30"}}
	for _, threshold := range []string{"InvocationThreshold", "MinInvocationThreshold", "CompileThreshold", "BackEdgeThreshold"} {
		settings = append(settings, plan.Setting{Name: "Tier3" + threshold, Value: strconv.Itoa(math.MaxInt32)})
	}
	lasting := slices.DeleteFunc(planner.Settings(), func(s plan.Setting) bool { return isLive(jvm, s.Name) })
	// A flag that is locked cannot be set in the running JVM either.
	return slices.Concat(jdk.Unlock(), planner.machineFlags(), planner.options(settings), planner.options(lasting), p.Flags)
}

// LiveSettings returns the settings that SharedFlags leaves to the running JVM.
func (p *Planner) LiveSettings() []plan.Setting {
	return slices.DeleteFunc(p.Settings(), func(s plan.Setting) bool { return !isLive(p.jvm, s.Name) })
}
