package steer

import (
	"strings"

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
	if loops := root.LoopHeads; p.plan.OSR && len(loops) > 0 {
		task.EntryBCI = loops[p.roll("loop", root)%uint64(len(loops))]
	}
	if p.control == plan.PerSite || p.control == plan.Directive {
		if orders := p.ordersFor(root); len(orders) > 0 {
			task.Directive = p.directive(root, orders, false)
		}
	}
	return task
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
	return `[{match:"` + pattern(root.ID()) + `",` + options + `inline:[` + strings.Join(quoted, ",") + `]}]`
}
