package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
)

// MethodEntry is the EntryBCI of a compilation that is not for on-stack replacement.
const MethodEntry = -1

// TopLevel is the tier of C2 and Graal.
const TopLevel = 4

// Task is one compilation on demand.
type Task struct {
	Root     Method
	Level    int
	EntryBCI int
	// Directive is JSON that is to stand while the root is compiled, or empty.
	Directive string
	// Replay lists all the sites to inline, the root first, or is empty.
	Replay []ReplaySite
}

// Task returns a root's compilation. Under PerSite it is a survey, whose tree goes to Refine.
func (p *Planner) Task(root Method) Task {
	task := Task{Root: root, Level: p.Level(), EntryBCI: MethodEntry}
	if loops := p.loopsOf(root); p.plan.OSR && len(loops) > 0 {
		task.EntryBCI = loops[p.roll("loop", root)%uint64(len(loops))]
	}
	var orders Orders
	if p.control == plan.PerSite || p.control == plan.Directive {
		orders = p.ordersFor(root)
	}
	if len(orders) > 0 || p.forcesCleanup() {
		task.Directive = p.directive(root, orders, false)
	}
	return task
}

// NeedsLoopsRun reports whether the plan replaces a loop only if it is among LoopsRun. No program can make a JVM
// replace one that has not run. A product build declines such a request where it cannot meet it, but a debug build asserts.
func (p *Planner) NeedsLoopsRun() bool {
	return p.jvm.Debug && p.plan.OSR && p.plan.Trigger == plan.OnDemand
}

func (p *Planner) loopsOf(root Method) []int {
	if !p.NeedsLoopsRun() {
		return root.LoopHeads
	}
	return slices.DeleteFunc(slices.Clone(root.LoopHeads), func(head int) bool {
		return !slices.ContainsFunc(p.LoopsRun, func(c jvmlog.Compilation) bool {
			return c.Root == root.ID() && c.Size == root.CodeSize && c.EntryBCI == head
		})
	})
}

// forcesCleanup reports whether a setting must be repeated in a directive. The default directive copies that flag when the JVM starts.
func (p *Planner) forcesCleanup() bool {
	value, _ := p.plan.Setting(forceCleanup)
	return value == "true" && p.takes(forceCleanup) && p.plan.Compiler == plan.C2
}

// Level returns the tier at which the roots are compiled.
func (p *Planner) Level() int {
	if p.plan.Compiler != plan.C1 {
		return TopLevel
	}
	if level := p.number(stopAtLevel); level > 0 && level < TopLevel {
		return level
	}
	return 1
}

// directive repeats the user's compile commands first, since a directive's list hides them.
func (p *Planner) directive(root Method, orders Orders, replay bool) string {
	rules := p.user.inlineRules()
	for _, order := range orders {
		rules = append(rules, inlineRule{pattern(order.Callee), order.Force})
	}
	quoted := make([]string, len(rules))
	for i, rule := range rules {
		quoted[i] = `"-` + rule.pattern + `"`
		if rule.force {
			quoted[i] = `"+` + rule.pattern + `"`
		}
	}
	options := ""
	if replay {
		options = "ReplayInline:true,"
	}
	if p.forcesCleanup() {
		options += forceCleanup + ":true,"
	}
	if len(quoted) > 0 {
		options += `inline:[` + strings.Join(quoted, ",") + `]`
	}
	return `[{match:"` + pattern(root.ID()) + `",` + strings.TrimSuffix(options, ",") + `}]`
}

// IsPlanned reports whether a compilation is by the plan's compiler. An untiered JVM logs no level.
func (p *Planner) IsPlanned(task jvmlog.Task) bool {
	return task.Level == p.Level() || task.Level == 0 && p.Level() == TopLevel
}
