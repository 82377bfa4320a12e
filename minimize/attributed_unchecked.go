package minimize

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// access is a call of Unsafe. It is defined only for as long as its address is computed and guarded as it was.
type access struct {
	*attributed
	call *node
	// followed holds the declarations that the address is known to come from.
	followed map[*node]bool
}

// noteAccess freezes the base and the offset of a call of Unsafe, and all that they come from.
func (a *attributed) noteAccess(call *node) {
	c, name := access{a, call, map[*node]bool{}}, call.Callee().Name
	for i, argument := range call.All("Arguments") {
		switch {
		case i < 2 || strings.HasSuffix(name, "Memory"):
			a.freezeAround(call, fmt.Sprint("argument ", i), isCheckedIndex, argument)
			c.followNames(argument)
		case !syntax.IsPrimitive(argument.Type) && !argument.Is("NULL_LITERAL"):
			a.freeze(call, fmt.Sprint("argument ", i), argument) // Nothing checks the class of what is stored.
		}
	}
}

// keep freezes what gives a declaration its value as one hazard, so that no part can go without the others.
func (c access) keep(d *node, nodes ...*node) {
	c.freeze(c.call, fmt.Sprint("source ", c.births[max(d.NameStart(), d.Start)]), nodes...)
	for _, n := range nodes {
		c.followNames(n)
	}
}

func (c access) followNames(x *node) {
	if d := x.Declaration; d != nil && !d.IsClass() && !c.followed[d] && !c.isBounded(x) {
		c.followed[d] = true
		if d.Is("VARIABLE") {
			c.followVariable(d)
		} else {
			c.keep(d, c.bodiesOf(d)...)
		}
	}
	for _, child := range x.Children {
		if !isChecked(child) {
			c.followNames(child)
		}
	}
}

func isCheck(call *node) bool {
	return call.Is("METHOD_INVOCATION") && call.Callee().Owner == "java.util.Objects" &&
		(strings.HasPrefix(call.Callee().Name, "check") || call.Callee().Name == "requireNonNull")
}

// isChecked reports whether x is an index, or an object with fields, that throws unless it is fit for an access.
func isChecked(x *node) bool {
	return isCheck(x.Parent) && x == x.Parent.Child("Arguments") && !x.Parent.Parent.Is("EXPRESSION_STATEMENT") &&
		(syntax.IsPrimitive(x.Type) || x.Type != "java.lang.Object" && !strings.HasSuffix(x.Type, "[]"))
}

func isCheckedIndex(x *node) bool { return isChecked(x) && syntax.IsPrimitive(x.Type) }

// isBounded reports whether a name is the base, and the offset checks against its length, so that any array will do.
func (c access) isBounded(name *node) bool {
	arguments := c.call.All("Arguments")
	base := arguments[0].Bare()
	measures := func(n *node) bool {
		return n.Is("MEMBER_SELECT") && n.Name == "length" && n.Children[0].Declaration == base.Declaration
	}
	return len(arguments) > 1 && name.Declaration == base.Declaration && c.call.Holds(name) &&
		arguments[1].Contains(func(n *node) bool {
			return isCheck(n) && slices.ContainsFunc(n.All("Arguments")[1:], containing(measures))
		})
}

func containing(test func(*node) bool) func(*node) bool {
	return func(n *node) bool { return n.Contains(test) }
}

func (c access) followVariable(v *node) {
	sources := v.All("Initializer")
	if v.Parent.Is("ENHANCED_FOR_LOOP") {
		sources = v.Parent.All("Expression")
	}
	for _, use := range v.Uses {
		if use.IsAssigned() || use.Parent.Is("ARRAY_ACCESS") && use.Slot == "Expression" && use.Parent.IsAssigned() && c.readsElementsOf(v) {
			sources = append(sources, c.assignmentOf(use)...)
		} else if guard := c.guardOf(use); guard != nil {
			sources = appendNew(sources, guard)
		}
	}
	c.keep(v, sources...)
	switch {
	case v.Slot == "Parameters":
		c.followParameter(v)
	case isComponent(v):
		for _, creation := range c.Nodes {
			if creation.Is("NEW_CLASS") && creation.Owner == v.Owner {
				c.keep(v, creation)
			}
		}
	}
}

// readsElementsOf reports whether an array may hold addresses, and is not just the memory that they point into.
func (c access) readsElementsOf(array *node) bool {
	return c.call.Child("Arguments").Bare().Declaration != array
}

// assignmentOf returns the statement of a body that makes an assignment, and the calls that lead there from another method.
func (c access) assignmentOf(use *node) []*node {
	at := use
	for at.Parent.Role != target.RoleMember && at.Parent.Slot != "Body" && !at.Parent.Holds(c.call) {
		at = at.Parent
	}
	nodes := []*node{at}
	if use.IsLocal() {
		return nodes
	}
	for hosts, i := []*node{use.Member()}, 0; i < len(hosts); i++ {
		for _, caller := range hosts[i].Uses {
			if hosts[i].Is("METHOD") && !hosts[i].Holds(c.call) {
				nodes, hosts = append(nodes, caller), appendNew(hosts, caller.Member())
			}
		}
	}
	return nodes
}

// guardOf returns the test that a use is a part of, if that can keep a value from the address.
func (c access) guardOf(use *node) *node {
	if !use.IsLocal() && use.Member() != c.call.Member() {
		return nil
	}
	for at := use; at.Role == target.RoleExpression; at = at.Parent {
		switch around := at.Parent; {
		case isCheck(at) && around.Is("EXPRESSION_STATEMENT"):
			return around
		case at.Slot != "Condition" && !around.Is("SWITCH", "SWITCH_EXPRESSION") && !(at.Slot == "LeftOperand" && around.Is("CONDITIONAL_AND", "CONDITIONAL_OR")):
		case around.Holds(c.call):
			return at
		case around.JumpsOut() || around.Contains(func(n *node) bool { return n.Is("THROW") }):
			return around
		case around.Contains(func(n *node) bool { return n.Declaration.Is("METHOD") && n.Declaration.Holds(c.call) }):
			return at
		}
	}
	return nil
}

// followParameter keeps the argument of each call that may reach a method. Each is a hazard of its own, since a call may go.
func (c access) followParameter(p *node) {
	host, index := p.Parent, slices.Index(itemsAround(p), p)
	_, onlyCalled := callsOf([]*node{host})
	isHidden := !onlyCalled || host.Is("LAMBDA_EXPRESSION") || host.Traits.Has(target.Overrides) || strings.Contains(c.Source, `"`+host.Name+`"`)
	for _, call := range c.Nodes {
		callee := call.Callee()
		for i, argument := range call.All("Arguments") {
			if callee != nil && (callee.Declaration == host && i >= index && (i == index || host.Traits.Has(target.Varargs)) ||
				isHidden && isIndirect(call) && (argument.Type == p.Type || widens(argument.Type, p.Type))) {
				c.keep(p, argument)
			}
		}
	}
}

// isIndirect reports whether a call may run, or bind an argument of, a method that it does not name.
func isIndirect(call *node) bool {
	callee := call.Callee()
	return callsHandle(call) || call.Is("METHOD_INVOCATION") && !callee.Traits.Has(target.Static) && simpleName(callee.Owner) != "Unsafe"
}

// bodiesOf lists the bodies that a call of a method may run.
func (c access) bodiesOf(method *node) (bodies []*node) {
	for _, n := range c.Nodes {
		if n == method || n.Is("METHOD") && n.Name == method.Name && n.Traits.Has(target.Overrides) ||
			n.Is("LAMBDA_EXPRESSION") && method.Child("Body") == nil && n.Type == method.Parent.Type {
			bodies = append(bodies, n.All("Body")...)
		}
	}
	return bodies
}
