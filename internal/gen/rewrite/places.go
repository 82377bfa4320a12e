package rewrite

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// pick returns a node that suits, the likelier the hotter it looks, or nil.
func (m *mutation) pick(file *syntax.File, suits func(*syntax.Node) bool) (picked *syntax.Node) {
	total := 0
	for _, n := range file.Nodes {
		if weight := heat(n); weight > 0 && suits(n) {
			if total += weight; m.Below(total) < weight {
				picked = n
			}
		}
	}
	return picked
}

// heat guesses how much of a test's point lies in a node. It is 0 where nothing may change.
func heat(n *syntax.Node) int {
	host := n.Member()
	if !host.Is("METHOD") || !host.Child("Body").Holds(n) || n.Slot == "Body" && n.Parent == host || host.Name == target.PauseMethod {
		return 0
	}
	loops, reports := 0, false
	for at := range n.Ancestors() {
		switch {
		case at.CallsConstructor(), at.IsClass() && addedClass.MatchString(at.Name), at.Symbol == "ENUM_CONSTANT":
			return 0
		case at.IsLoop():
			loops++
		case at.Is("THROW", "CATCH", "ASSERT"), at.Is("METHOD_INVOCATION") && at.Callee().Owner == "java.io.PrintStream":
			reports = true
		}
	}
	weight := 4 + 8*min(loops, 3)
	switch {
	case reports:
		return 1
	case host.Name == "main":
		return weight
	case strings.HasPrefix(host.Name, plan.TestPrefix):
		return 8 * weight
	}
	return 4 * weight
}

// isValue reports whether a call that returns the expression's type can stand in its place, and mean the same.
func isValue(n *syntax.Node) bool {
	if !n.IsOperand() || n.Type == "" || n.Is("PARENTHESIZED") || n.Is("NEW_ARRAY") && n.Text()[0] == '{' || n.IsUsedOutside() {
		return false
	}
	parent := n.Wrapped().Parent
	if n.IsConstant() {
		// Elsewhere, being constant may decide a type, an identity or what is reachable.
		computes := parent.Child("LeftOperand") != nil && !parent.IsConstant() || strings.HasSuffix(parent.Kind, "_ASSIGNMENT") || parent.Is("ARRAY_ACCESS")
		return computes && syntax.IsPrimitive(n.Type) && n.Type != "boolean"
	}
	// The cast is a part of the signature of a handle's call.
	return !n.Is("METHOD_INVOCATION") || !parent.Is("TYPE_CAST") || !strings.HasPrefix(n.Callee().Owner, "java.lang.invoke.")
}

// isStatement reports whether a block can stand in the node's place.
func isStatement(n *syntax.Node) bool {
	if n.Role != target.RoleStatement || n.Is("VARIABLE", "CASE", "EMPTY_STATEMENT") || n.IsClass() || n.CallsConstructor() || n.IsUsedOutside() {
		return false
	}
	return !n.Parent.Is("LABELED_STATEMENT") && (!n.Parent.Is("FOR_LOOP") || n.Slot == "Statement")
}

// freeLocals lists the variables of the method that a node names and does not declare, and those of them that it assigns.
func freeLocals(n *syntax.Node) (free, assigned []*syntax.Node) {
	for _, use := range n.Subtree {
		v := use.Declaration
		if v == nil || !use.IsLocal() || n.Holds(v) || !n.Member().Holds(v) {
			continue
		}
		if !slices.Contains(free, v) {
			free = append(free, v)
		}
		if use.IsAssigned() && !slices.Contains(assigned, v) {
			assigned = append(assigned, v)
		}
	}
	return free, assigned
}

// isSetAtOnce reports whether a variable has a value wherever it can be named.
func isSetAtOnce(v *syntax.Node) bool {
	return v.Child("Initializer") != nil && !v.Parent.Is("CASE") || v.Role == target.RoleOther
}
