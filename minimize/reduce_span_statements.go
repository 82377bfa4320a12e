package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// isPlainStatement leaves out bodies and variables, which have steps of their own.
func isPlainStatement(n *node) bool {
	return n.Role == target.RoleStatement && !n.Is("VARIABLE") && !n.Parent.Is("METHOD", "LAMBDA_EXPRESSION") && n.Slot != "Block"
}

// offerSpanStatements deletes a statement, a case or a catch.
func offerSpanStatements(e *editor) {
	for _, n := range e.nodes() {
		if (isPlainStatement(n) && n.Slot != "FinallyBlock" || n.Is("CATCH") && len(n.Parent.Children) > 2) && !n.IsUsedOutside() && !givesResult(n) {
			e.offerOn(n, func() { e.delete(n) })
		}
	}
}

// givesResult reports whether a statement is the last of a body, and returns or yields a value.
func givesResult(n *node) bool {
	return n.Is("RETURN", "YIELD") && len(n.Children) > 0 && n.Parent.Slot == "Body"
}

// offerSpanUnwrapping replaces a statement by those inside it, or by a call that it makes.
func offerSpanUnwrapping(e *editor) {
	for _, n := range e.nodes() {
		if !isPlainStatement(n) && !(n.Is("VARIABLE") && isListed(n) && len(n.Uses) == 0) || n.Is("CASE") || n.Slot == "FinallyBlock" {
			continue
		}
		offer := func(with ...[]piece) { e.offerOn(n, func() { e.putStatements(n, with...) }) }
		switch {
		case n.Is("BLOCK") && isListed(n):
			offer(insideOf(n))
		case n.Is("BLOCK"):
			if len(n.Children) == 1 && !n.Children[0].Is("VARIABLE") && n.Slot != "Body" {
				e.offerInstead(n, insideOf(n))
			}
		case n.Is("ENHANCED_FOR_LOOP"):
			v, values := n.Child("Variable"), n.Child("Expression")
			first := plainValue(v.Type)
			if element := values.Child("Initializers"); element != nil {
				first = textOf(element)
			}
			offer(textOf(v), say(" = "), first, say(";\n"), unbracedText(n.Child("Statement")))
		default:
			for _, inner := range innerStatements(n) {
				offer(declarationsOf(n), unbracedText(inner))
			}
		}
		if !n.Is("BLOCK") && !n.Parent.Is("FOR_LOOP") || isListed(n) {
			for _, call := range callsAtTop(n) {
				if givesResult(n) {
					offer(textOf(call), say(";\n"), substituted(n.Start, n.End, []cut{{n.Children[0].Start, n.Children[0].End, plainValue(n.Children[0].Type)}}))
				} else {
					e.offerInstead(n, textOf(call), say(";"))
				}
			}
		}
	}
}

// unbracedText returns a statement, a block or a case as a list of statements.
func unbracedText(s *node) []piece {
	if s.Is("BLOCK") {
		return insideOf(s)
	}
	if !s.Is("CASE") {
		return textOf(s)
	}
	var pieces []piece
	for _, inner := range s.Children {
		if inner.Role == target.RoleStatement && !inner.Is("BREAK") {
			pieces = slices.Concat(pieces, unbracedText(inner), say("\n"))
		}
	}
	return pieces
}

func innerStatements(n *node) (inner []*node) {
	for _, child := range n.Children {
		if child.Is("CATCH") {
			continue
		}
		if child.Role == target.RoleStatement && !child.Is("VARIABLE") && child.Slot != "Initializer" && child.Slot != "Update" {
			inner = append(inner, child)
		}
	}
	return inner
}

// declarationsOf returns the start of a for loop, or the resources of a try, as statements.
func declarationsOf(n *node) (pieces []piece) {
	if start := n.All("Initializer"); n.Is("FOR_LOOP") && len(start) > 0 {
		return []piece{{start: start[0].Start, end: start[len(start)-1].End}, {text: ";\n"}}
	}
	for _, resource := range n.All("Resources") {
		if value := resource.Child("Initializer"); value != nil {
			pieces = append(pieces, piece{start: resource.Start, end: value.End}, piece{text: ";\n"})
		}
	}
	return pieces
}

// callsAtTop lists the outermost calls in a statement's own expressions, other than the statement itself.
func callsAtTop(s *node) (calls []*node) {
	var walk func(*node)
	walk = func(x *node) {
		if x.Is("METHOD_INVOCATION") && !x.Parent.Is("EXPRESSION_STATEMENT") {
			calls = append(calls, x)
			return
		}
		for _, child := range x.Children {
			if child.Role == target.RoleExpression && !child.Is("LAMBDA_EXPRESSION") {
				walk(child)
			}
		}
	}
	walk(s)
	return calls
}
