package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/plan"
)

// forcedBudget bounds, in bytecode bytes, what forcing one callee may pull in
// where the compiler keeps no total of its own.
const forcedBudget = 2000

// Order forces or refuses a callee at all of its sites.
type Order struct {
	Callee Name
	Force  bool
}

// Orders is a plan's decisions as a control that cannot tell sites apart takes them.
type Orders []Order

func (o Orders) find(callee Name) (Order, bool) {
	if i := slices.IndexFunc(o, func(order Order) bool { return order.Callee == callee }); i >= 0 {
		return o[i], true
	}
	return Order{}, false
}

// Setters returns the orders for the WhiteBox setters, if they are the control.
func (p *Planner) Setters() Orders {
	if p.control != plan.Setter {
		return nil
	}
	return p.ordersFor(Method{})
}

// ordersFor returns the orders in force while root is compiled.
func (p *Planner) ordersFor(root Method) Orders {
	roots := []Method{root}
	if p.control == plan.Setter || p.control == plan.Command {
		root, roots = Method{}, p.Roots()
	}
	orders, known := p.orders[root]
	if !known {
		orders = p.makeOrders(roots)
		p.orders[root] = orders
	}
	return orders
}

// votes is what the sites of one callee ask for.
type votes struct {
	// first is the decision of the nearest site that has one.
	first              plan.Action
	anyForce, anyOther bool
	// largest is of the overloads.
	largest *classfile.Method
}

func (p *Planner) makeOrders(roots []Method) Orders {
	if p.plan.Policy == plan.Default && len(p.plan.Decisions) == 0 {
		return nil
	}
	callees, tally := p.countVotes(roots)
	var orders Orders
	for _, callee := range callees {
		v := tally[callee]
		switch action := p.elect(v); {
		case action != plan.Baseline:
			orders = append(orders, Order{callee, action != plan.Refuse})
		case p.coldForces(v.largest) && !p.user.steers(callee):
			orders = append(orders, Order{callee, true})
		}
	}
	if p.plan.Compiler != plan.C2 || p.control == plan.Setter {
		orders = p.withinBudget(roots, orders)
	}
	return append(orders, p.libraryOrders()...)
}

func (p *Planner) countVotes(roots []Method) (callees []Name, tally map[Name]*votes) {
	tally = map[Name]*votes{}
	for _, caller := range p.code.Reach(roots...) {
		for _, site := range p.code.Sites(caller) {
			action := p.decide(site)
			for _, callee := range site.Callees {
				v := tally[callee.ID()]
				if v == nil {
					v = &votes{}
					tally[callee.ID()], callees = v, append(callees, callee.ID())
				}
				if v.first == plan.Baseline {
					v.first = action
				}
				v.anyForce = v.anyForce || action == plan.Inline || action == plan.Late
				v.anyOther = v.anyOther || action != plan.Refuse
				if v.largest == nil || callee.CodeSize > v.largest.CodeSize {
					v.largest = callee.Method
				}
			}
		}
	}
	return callees, tally
}

// elect returns a callee's one decision. Under PerSite the orders serve the
// survey, which has to inline all that any site may want.
func (p *Planner) elect(v *votes) plan.Action {
	switch {
	case p.control != plan.PerSite:
		return v.first
	case v.anyForce:
		return plan.Inline
	case v.anyOther:
		return plan.Baseline
	}
	return plan.Refuse
}

// coldForces reports whether the cold baseline needs the callee forced. On C2
// flags see to all but those that escape analysis lets be larger: constructors, and what returns an iterator.
func (p *Planner) coldForces(callee *classfile.Method) bool {
	size := callee.CodeSize
	switch {
	case !p.plan.Policy.AcceptsCold() || p.plan.Compiler == plan.C1:
		return false
	case p.plan.Compiler == plan.Graal:
		return size <= p.number("MaxInlineSize")
	}
	return !p.jvm.Has(inlineColdMethods) && (callee.Name == "<init>" || strings.HasSuffix(callee.Descriptor, "Iterator;") && !strings.Contains(callee.Descriptor, ")[")) &&
		size > p.number("MaxInlineSize") && size <= p.number("FreqInlineSize")
}

// withinBudget drops the forcing of recursive callees and of those that pull in
// too much. C1, Graal and the setters pass every limit, and a compilation that
// coldcall made exponential would be a false slow-compile.
func (p *Planner) withinBudget(roots []Method, orders Orders) Orders {
	b := budget{planner: p, orders: orders, small: p.smallSize(), cost: map[Method]int{}, dropped: map[Name]bool{}}
	for _, root := range roots {
		b.measure(root)
	}
	return slices.DeleteFunc(orders, func(o Order) bool { return o.Force && b.dropped[o.Callee] })
}

type budget struct {
	planner *Planner
	orders  Orders
	small   int
	// cost is a method's size with all that it inlines, or 0 while it is being measured.
	cost    map[Method]int
	dropped map[Name]bool
}

func (b *budget) measure(m Method) int {
	cost, seen := b.cost[m]
	if !seen {
		b.cost[m], cost = 0, m.CodeSize
		for _, site := range b.planner.code.Sites(m) {
			for _, callee := range site.Callees {
				cost += b.inlinedCost(callee)
			}
		}
		b.cost[m] = cost
	}
	if cost == 0 || cost > forcedBudget {
		b.dropped[m.ID()] = true
	}
	return min(cost, forcedBudget)
}

func (b *budget) inlinedCost(callee Method) int {
	cost := b.measure(callee)
	order, ordered := b.orders.find(callee.ID())
	if ordered && !order.Force || callee.CodeSize > b.small && (!ordered || b.dropped[callee.ID()]) {
		return 0
	}
	return cost
}

// pattern returns a method pattern for a directive.
func pattern(m Name) string { return strings.ReplaceAll(m.Class, ".", "/") + "." + m.Name }
