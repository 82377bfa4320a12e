package syntax

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// IsClass includes interfaces, enums and records.
func (n *Node) IsClass() bool { return n.Is("CLASS", "INTERFACE", "ENUM", "RECORD", "ANNOTATION_TYPE") }

// IsLoop reports whether the node is a loop of any form.
func (n *Node) IsLoop() bool {
	return n.Is("FOR_LOOP", "ENHANCED_FOR_LOOP", "WHILE_LOOP", "DO_WHILE_LOOP")
}

// IsLocal reports whether the node declares or names a variable that is no field.
func (n *Node) IsLocal() bool {
	return slices.Contains([]string{"LOCAL_VARIABLE", "PARAMETER", "EXCEPTION_PARAMETER", "RESOURCE_VARIABLE", "BINDING_VARIABLE"}, n.Symbol)
}

// IsPrimitive reports whether a type is a number or boolean.
func IsPrimitive(name string) bool {
	return slices.Contains([]string{"int", "long", "boolean", "double", "float", "byte", "short", "char"}, name)
}

// Callee returns the node that names what a call or a creation invokes, or nil.
func (n *Node) Callee() *Node {
	if n.Is("NEW_CLASS") {
		return n
	}
	return n.Child("MethodSelect")
}

// CallsConstructor reports whether the node is this(...) or super(...), or such a statement.
func (n *Node) CallsConstructor() bool {
	if n.Is("EXPRESSION_STATEMENT") {
		n = n.Children[0]
	}
	return n.Is("METHOD_INVOCATION") && n.Callee().Symbol == "CONSTRUCTOR"
}

// Target returns what an assignment or an increment changes, or nil.
func (n *Node) Target() *Node {
	if strings.HasSuffix(n.Kind, "ASSIGNMENT") || strings.HasSuffix(n.Kind, "CREMENT") {
		return n.Children[0].Bare()
	}
	return nil
}

// IsAssigned reports whether the expression is the target of an assignment or an increment.
func (n *Node) IsAssigned() bool {
	parent := n.Wrapped().Parent
	return parent != nil && parent.Target() == n.Bare()
}

// IsOperand reports whether the node has a value that is used, so that another expression may stand in its place.
func (n *Node) IsOperand() bool {
	if !n.Traits.Has(target.Value) || n.Parent == nil || n.Name == "super" || n.IsAssigned() || n.Enclosing("ANNOTATION") != nil {
		return false
	}
	switch parent := n.Parent; {
	case parent.Is("EXPRESSION_STATEMENT", "CONSTANT_CASE_LABEL", "TRY"), parent.Is("VARIABLE") && parent.Symbol == "ENUM_CONSTANT":
		return false
	case parent.Is("CASE"):
		return n.Slot == "Body" || n.Slot == "Guard"
	}
	// These parentheses belong to their statement.
	return !n.Is("PARENTHESIZED") || !n.Parent.Is("IF", "WHILE_LOOP", "DO_WHILE_LOOP", "SWITCH", "SYNCHRONIZED", "SWITCH_EXPRESSION")
}

// IsConstant reports whether javac computes the expression.
func (n *Node) IsConstant() bool {
	switch {
	case n.Is("IDENTIFIER", "MEMBER_SELECT"):
		return n.Traits.Has(target.Constant)
	case strings.HasSuffix(n.Kind, "_LITERAL"):
		return !n.Is("NULL_LITERAL")
	case n.Is("TYPE_CAST"):
		return (IsPrimitive(n.Type) || n.Type == "java.lang.String") && n.Child("Expression").IsConstant()
	case n.Child("LeftOperand") != nil, n.Is("PARENTHESIZED", "CONDITIONAL_EXPRESSION", "UNARY_MINUS", "UNARY_PLUS", "BITWISE_COMPLEMENT", "LOGICAL_COMPLEMENT"):
		return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.IsConstant() })
	}
	return false
}

// IsUsedOutside reports whether the node declares something that is named outside it.
func (n *Node) IsUsedOutside() bool {
	return n.Contains(func(inner *Node) bool {
		return slices.ContainsFunc(inner.Uses, func(use *Node) bool { return !n.Holds(use) })
	})
}

// Destination returns the statement, switch, method or lambda that a jump ends or repeats. It is nil for other nodes.
func (n *Node) Destination() *Node {
	switch {
	case n.Is("RETURN"):
		return n.Enclosing("METHOD", "LAMBDA_EXPRESSION")
	case n.Is("YIELD"):
		return n.Enclosing("SWITCH_EXPRESSION")
	case !n.Is("BREAK", "CONTINUE"):
		return nil
	}
	label := strings.Trim(n.Text()[len(n.Kind):], "; \t\r\n")
	for at := range n.Ancestors() {
		if label == "" && (at.IsLoop() || at.Is("SWITCH") && n.Is("BREAK")) {
			return at
		}
		if name, _, _ := strings.Cut(at.Text(), ":"); at.Is("LABELED_STATEMENT") && strings.TrimSpace(name) == label {
			return at
		}
	}
	return nil
}

// JumpsOut reports whether a jump inside the node leads out of it.
func (n *Node) JumpsOut() bool {
	return n.Contains(func(inner *Node) bool {
		return inner.Is("RETURN", "YIELD", "BREAK", "CONTINUE") && !n.Holds(inner.Destination())
	})
}
