package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanDeclarations deletes a method or a variable together with its uses, or empties a method.
func offerSpanDeclarations(e *editor) {
	for _, n := range e.nodes() {
		isDeclaration := n.Role == target.RoleMember && !n.Is("IMPORT") || n.Is("VARIABLE") && isListed(n)
		if !isDeclaration || isComponent(n) || n.IsClass() && n.IsUsedOutside() {
			continue
		}
		if !e.isEntryNode(n) && !slices.ContainsFunc(n.Uses, func(use *node) bool { return use.Is("MEMBER_REFERENCE") }) {
			e.offerOn(n, func() {
				e.delete(n)
				for _, use := range n.Uses {
					e.eraseUse(use)
				}
			})
		}
		if body := n.Child("Body"); n.Is("METHOD") && body != nil && len(body.Children) > 0 {
			if n.Type == "void" {
				e.offerOn(n, func() { e.put(body, say("{}")) })
			} else {
				e.offerOn(n, func() { e.put(body, say("{ return "), plainValue(n.Type), say("; }")) })
			}
		}
	}
}

// eraseUse removes the least around a name that can do without it.
func (e *editor) eraseUse(x *node) {
	if x.Is("NEW_CLASS") {
		for _, argument := range x.All("Arguments") {
			e.delete(argument)
		}
		return
	}
	for {
		x = x.Wrapped()
		selects := x.Slot == "Expression" && x.Parent.Is("MEMBER_SELECT", "ARRAY_ACCESS")
		if !selects && !x.IsAssigned() && x.Slot != "MethodSelect" && !e.base.attributed.frozen[x] || x.Parent.Role != target.RoleExpression {
			break
		}
		x = x.Parent
	}
	switch {
	case x.Parent.Is("EXPRESSION_STATEMENT", "ENHANCED_FOR_LOOP"):
		e.delete(x.Parent)
	case x.Type == "void":
		e.put(x, say("{}"))
	case x.IsOperand():
		e.put(x, plainValue(x.Type))
	default:
		e.put(x.Bare(), plainValue(x.Type))
	}
}
