package steer

import (
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Audit checks a compilation against the plan. It counts the decisions at the
// statically bound sites that the compiler reached, and those that it followed.
// A control coarser than PerSite is held to its Orders. Forcing does not lift
// the limits on depth, recursion and total size, nor make a callee compilable, so
// a call that these stop is not counted.
func (p *Planner) Audit(tree jvmlog.Tree) (planned, obeyed int) {
	if tree.Body == nil {
		return 0, 0
	}
	orders := p.ordersFor(Method{p.code.Lookup(tree.Root.Class), tree.Body})
	for _, n := range tree.Nodes {
		site, callee, ok := p.code.match(n)
		if !ok || !site.Bound {
			continue
		}
		action := p.asked(site, callee, orders)
		if action == plan.Baseline || action != plan.Refuse && !n.Inlined && isBeyondForcing(n.Reason) {
			continue
		}
		planned++
		if n.Inlined == (action != plan.Refuse) && (action != plan.Late || n.Late) {
			obeyed++
		}
	}
	return planned, obeyed
}

// asked returns what the JVM was told about a site.
func (p *Planner) asked(site Site, callee Method, orders Orders) plan.Action {
	if p.control == plan.PerSite {
		if action := p.decide(site); action != plan.Late || p.inlinesLate() {
			return action
		}
		return plan.Inline
	}
	switch order, ordered := orders.find(callee.ID()); {
	case !ordered:
		return plan.Baseline
	case order.Force:
		return plan.Inline
	}
	return plan.Refuse
}

func isBeyondForcing(reason target.Reason) bool {
	switch reason {
	case target.ReasonTooDeep, target.ReasonRecursive, target.ReasonTotalSize, target.ReasonNotLoaded, target.ReasonNotCompilable:
		return true
	}
	return false
}

// match returns the site and the callee that a logged call stands for, if both are the code's own.
func (c *Code) match(n jvmlog.Node) (Site, Method, bool) {
	if n.Instruction == nil || n.Body == nil {
		return Site{}, Method{}, false
	}
	site := c.siteAt(n.Instruction)
	for _, callee := range site.Callees {
		if callee.Method == n.Body {
			return site, callee, true
		}
	}
	return Site{}, Method{}, false
}
