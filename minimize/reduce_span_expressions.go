package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// Each stand-in for an expression costs a test, and the first few are the likeliest.
const maxParts, maxVariables = 4, 2

// offerSpanExpressions replaces an expression by a constant, a part of itself or a variable, of its type.
func offerSpanExpressions(e *editor) {
	a := e.base.attributed
	for _, x := range a.Nodes {
		if !x.IsOperand() || a.frozen[x] || x.Is("PARENTHESIZED") || strings.HasSuffix(x.Kind, "_LITERAL") {
			continue
		}
		place := x
		if x.Wrapped().IsOperand() {
			place = x.Wrapped()
		}
		offer := func(with []piece) { e.offerOn(x, func() { e.put(place, with) }) }
		isDereferenced := place.Slot == "Expression" && place.Parent.Is("MEMBER_SELECT", "ARRAY_ACCESS", "ENHANCED_FOR_LOOP")
		for _, constant := range constantsOf(x.Type) {
			if constant[0] == '(' && place.Slot != "Arguments" {
				constant = constant[len(constant)-1:] // An int literal narrows by itself.
			}
			if !isDereferenced || constant == `""` {
				offer(say(constant))
			}
		}
		if a.revealsIdentity() && x.Type == "java.lang.Object" {
			continue // Another object may have no hashCode or toString of its own.
		}
		for _, part := range likeParts(x) {
			offer(fitted(textOf(part), part, place))
		}
		if len(x.Children) > 0 {
			for _, v := range variablesAt(x) {
				offer(say(v.Name))
			}
		}
	}
}

// likeParts lists the outermost operands inside an expression that could have its type.
func likeParts(whole *node) (parts []*node) {
	var walk func(*node)
	walk = func(x *node) {
		for _, part := range x.Children {
			converts := x == whole && (whole.Is("TYPE_CAST") || widens(part.Type, whole.Type))
			if part.IsOperand() && (part.Type == whole.Type || converts) && !namesInner(part, whole) {
				if !part.Bare().IsConstant() || x == whole && !syntax.IsPrimitive(whole.Type) || len(whole.Subtree) <= 3 {
					parts = append(parts, part.Bare())
				}
			} else {
				walk(part)
			}
		}
	}
	walk(whole)
	slices.SortStableFunc(parts, func(a, b *node) int { return len(b.Subtree) - len(a.Subtree) })
	return parts[:min(len(parts), maxParts)]
}

func widens(from, to string) bool {
	order := []string{"byte", "short", "char", "int", "long", "float", "double"}
	i := slices.Index(order, from)
	return i >= 0 && slices.Index(order, to) > max(i, 2) || to == "java.lang.Object"
}

// namesInner reports whether a part needs a variable that the rest of the whole declares.
func namesInner(part, whole *node) bool {
	return part.Contains(func(n *node) bool { return whole.Holds(n.Declaration) && !part.Holds(n.Declaration) })
}

// variablesAt lists the nearest local variables that are in scope at an expression, and have its type.
func variablesAt(x *node) (variables []*node) {
	for at := x; at.Parent != nil && at.Role != target.RoleMember; at = at.Parent {
		for _, v := range slices.Backward(at.Parent.Children) {
			if v.Is("VARIABLE") && v.End <= at.Start && v.Type == x.Type && x.Type != "" {
				variables = append(variables, v)
			}
		}
	}
	return variables[:min(len(variables), maxVariables)]
}

// offerSpanParentheses drops the parentheses and the casts that change nothing.
func offerSpanParentheses(e *editor) {
	for _, x := range e.nodes() {
		if !x.Is("PARENTHESIZED", "TYPE_CAST") || !x.IsOperand() || e.base.attributed.frozen[x] {
			continue
		}
		inner := x.Child("Expression")
		if x.Is("PARENTHESIZED") && !needsParentheses(inner, x) || x.Is("TYPE_CAST") && inner.Type == x.Type && syntax.IsPrimitive(x.Type) && !callsHandle(inner) {
			e.offerInstead(x, textOf(inner))
		}
	}
}

func callsHandle(x *node) bool {
	return x.Is("METHOD_INVOCATION") && strings.HasPrefix(x.Callee().Owner, "java.lang.invoke.")
}
