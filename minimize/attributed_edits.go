package minimize

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

func (e *editor) nodes() []*node { return e.base.attributed.Nodes }

// offerOn offers an edit of an attributed program.
func (e *editor) offerOn(n *node, apply func()) {
	a := e.base.attributed
	e.offerAbout(a.keyOf(n), a.weigh(n), apply)
}

// keyOf recognizes a node for as long as it does not change.
func (a *attributed) keyOf(n *node) string {
	return fmt.Sprint(n.Kind, a.births[n.Start], a.births[n.End-1], len(n.Subtree))
}

func (e *editor) offerInstead(n *node, with ...[]piece) {
	e.offerOn(n, func() { e.put(n, with...) })
}

func (e *editor) put(n *node, with ...[]piece) {
	e.cuts = append(e.cuts, cut{n.Start, n.End, slices.Concat(with...)})
}

// claim reports whether no other edit of the batch has claimed any of the nodes.
func (e *editor) claim(nodes ...*node) bool {
	if slices.ContainsFunc(nodes, func(n *node) bool { return slices.Contains(e.claimed, n) }) {
		return false
	}
	e.claimed = append(e.claimed, nodes...)
	return true
}

func textOf(n *node) []piece { return []piece{{start: n.Start, end: n.End}} }

// insideOf returns a block without its braces.
func insideOf(block *node) []piece {
	if len(block.Children) == 0 {
		return nil
	}
	return []piece{{start: block.Children[0].Start, end: block.Children[len(block.Children)-1].End}}
}

// substituted returns a range of the source with other pieces in the place of some of it.
func substituted(start, end int, cuts []cut) (pieces []piece) {
	slices.SortStableFunc(cuts, func(a, b cut) int { return a.start - b.start })
	for _, c := range cuts {
		if start <= c.start && c.end <= end {
			pieces, start = append(append(pieces, piece{start: start, end: c.start}), c.with...), c.end
		}
	}
	return append(pieces, piece{start: start, end: end})
}

func isPrimary(x *node) bool {
	return x.Is("IDENTIFIER", "MEMBER_SELECT", "METHOD_INVOCATION", "ARRAY_ACCESS", "PARENTHESIZED", "NEW_CLASS") ||
		strings.HasSuffix(x.Kind, "_LITERAL") && x.Text()[0] != '-'
}

// takesAny reports whether any expression can stand in a place without parentheses.
func takesAny(place *node) bool {
	switch place.Slot {
	case "Arguments", "Initializer", "Initializers", "Index", "Dimensions", "Body":
		return true
	case "Condition":
		return place.Parent.Is("FOR_LOOP")
	}
	return place.Parent.Is("PARENTHESIZED", "RETURN", "THROW", "YIELD", "EXPRESSION_STATEMENT", "ENHANCED_FOR_LOOP") ||
		strings.HasSuffix(place.Parent.Kind, "ASSIGNMENT")
}

func needsParentheses(x, place *node) bool {
	return !isPrimary(x) && !takesAny(place) && !(x.Is("TYPE_CAST") && (place.Parent.Child("LeftOperand") != nil || place.Parent.Is("TYPE_CAST", "CONDITIONAL_EXPRESSION")))
}

// fitted returns the pieces of x so that they can stand in a place.
func fitted(pieces []piece, x, place *node) []piece {
	if needsParentheses(x, place) {
		return slices.Concat(say("("), pieces, say(")"))
	}
	return pieces
}

// converted is fitted, with a cast where the place would else get another type.
func (e *editor) converted(pieces []piece, x, place *node) []piece {
	name := e.typeName(place.Type)
	if x.Is("NEW_ARRAY") && x.Text()[0] == '{' {
		return fitted(slices.Concat(say("new "+name+" "), pieces), x, place)
	}
	needsTarget := x.Is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE", "NULL_LITERAL") && !takesAny(place)
	if name == "" || name == "void" || !needsTarget && (x.Type == place.Type || !syntax.IsPrimitive(x.Type) && !syntax.IsPrimitive(place.Type)) {
		return fitted(pieces, x, place)
	}
	if !isPrimary(x) && !needsTarget {
		pieces = slices.Concat(say("("), pieces, say(")"))
	}
	if pieces = slices.Concat(say("("+name+") "), pieces); place.Parent.Is("MEMBER_SELECT", "ARRAY_ACCESS") {
		return slices.Concat(say("("), pieces, say(")"))
	}
	return pieces
}

// typeName shortens the name of a class that the source knows by its simple name.
func (e *editor) typeName(qualified string) string {
	class := strings.TrimRight(qualified, "[]")
	simple := simpleName(class)
	if simple != class && !strings.Contains(class, "<") && (class == "java.lang."+simple ||
		slices.ContainsFunc(e.nodes(), func(n *node) bool { return n.Is("IDENTIFIER") && n.Name == simple })) {
		return simple + qualified[len(class):]
	}
	return qualified
}

// constantsOf lists the plainest values of a type. They have just that type, so that no overload or handle sees another.
func constantsOf(typeName string) []string {
	switch typeName {
	case "int":
		return []string{"0", "1"}
	case "long":
		return []string{"0L", "1L"}
	case "float":
		return []string{"0f", "1f"}
	case "double":
		return []string{"0d", "1d"}
	case "byte", "short":
		return []string{"(" + typeName + ") 0", "(" + typeName + ") 1"}
	case "char":
		return []string{"'a'"}
	case "boolean":
		return []string{"false", "true"}
	case "java.lang.String":
		return []string{`""`}
	}
	if element, ok := strings.CutSuffix(typeName, "[]"); ok && syntax.IsPrimitive(element) {
		return []string{"new " + element + "[64]", "null"}
	}
	return []string{"null"}
}

func plainValue(typeName string) []piece { return say(constantsOf(typeName)[0]) }

func isStatementExpression(x *node) bool {
	return x.Is("METHOD_INVOCATION", "NEW_CLASS") || x.Target() != nil
}

// isListed reports whether a statement stands in a list, where any number of them may take its place.
func isListed(s *node) bool { return s.Slot == "Statements" }

// putStatements is put for any number of statements.
func (e *editor) putStatements(s *node, with ...[]piece) {
	if e.movesLines = true; !isListed(s) {
		with = slices.Concat([][]piece{say("{\n")}, with, [][]piece{say("\n}")})
	}
	e.put(s, with...)
}

// delete removes a member, a statement, a clause or an item of a list.
func (e *editor) delete(n *node) {
	source := e.base.Program.Source
	switch {
	case len(itemsAround(n)) > 0:
		e.dropped = appendNew(e.dropped, n)
	case n.Slot == "ElseStatement":
		e.cuts = append(e.cuts, cut{start: n.Parent.Child("ThenStatement").End, end: n.End})
	case n.Slot == "Body":
		e.put(n, say("{}"))
	case n.Role == target.RoleStatement && !isListed(n) && !n.Is("CASE") && !n.Parent.Is("FOR_LOOP", "TRY") || n.Slot == "Statement":
		e.put(n, say(";"))
	default:
		e.cuts = append(e.cuts, wholeLines(source, n.Start, n.End))
	}
}

func isComponent(n *node) bool {
	return n.Is("VARIABLE") && n.Parent.Is("RECORD") && !n.Traits.Has(target.Static)
}

func isEnumConstant(n *node) bool { return n.Is("VARIABLE") && n.Symbol == "ENUM_CONSTANT" }

// itemsAround returns the list with commas that a node is an item of, or nil.
func itemsAround(n *node) []*node {
	if n.Parent == nil {
		return nil
	}
	keep := func(belongs func(*node) bool) []*node {
		return slices.DeleteFunc(n.Parent.All(n.Slot), func(item *node) bool { return !belongs(item) })
	}
	switch n.Slot {
	case "Arguments", "Parameters", "Initializers", "Update", "Throws", "ImplementsClause", "ExtendsClause", "PermitsClause", "TypeArguments", "TypeParameters":
		return n.Parent.All(n.Slot)
	}
	switch {
	case isComponent(n):
		return keep(isComponent)
	case isEnumConstant(n):
		return keep(isEnumConstant)
	case n.Is("VARIABLE"):
		if sharing := keep(func(item *node) bool { return item.Start == n.Start }); len(sharing) > 1 {
			return sharing
		}
	}
	return nil
}

// cutDroppedItems deletes the items of each list together, since neighbours share a comma.
func (e *editor) cutDroppedItems() {
	source := e.base.Program.Source
	for len(e.dropped) > 0 {
		items := itemsAround(e.dropped[0])
		first, last := items[0], items[len(items)-1]
		start, end := func(n *node) int { return n.Start }, func(n *node) int { return n.End }
		if len(items) > 1 && first.Start == last.Start { // int a, b;
			start = func(n *node) int { return max(n.NameStart(), n.Start) }
			end = func(n *node) int { return n.Start + len(strings.TrimRight(n.Text(), ",;")) }
		}
		kept := len(items)
		for kept > 0 && slices.Contains(e.dropped, items[kept-1]) {
			kept--
		}
		for i, item := range items[:kept] {
			if slices.Contains(e.dropped, item) {
				e.cuts = append(e.cuts, cut{start: start(item), end: start(items[i+1])})
			}
		}
		switch {
		case kept == 0:
			e.cuts = append(e.cuts, wholeList(source, first, last))
		case kept < len(items):
			e.cuts = append(e.cuts, cut{start: end(items[kept-1]), end: end(last)})
		}
		e.dropped = slices.DeleteFunc(e.dropped, func(n *node) bool { return slices.Contains(items, n) })
	}
}

// wholeList deletes a list with the keyword or the brackets that it cannot be empty in.
func wholeList(source string, first, last *node) cut {
	start, end := first.Start, last.End
	switch {
	case first.Slot == "TypeArguments" || first.Slot == "TypeParameters":
		start, end = max(strings.LastIndexByte(source[:start], '<'), 0), end+strings.IndexByte(source[end:], '>')+1
	case first.Slot == "Throws" || strings.HasSuffix(first.Slot, "Clause"):
		for lexeme := range java.Lexemes(source[first.Parent.Start:first.Start]) {
			if lexeme.Word {
				start = first.Parent.Start + lexeme.Start
			}
		}
	}
	return wholeLines(source, start, end)
}

// callOf returns the call or the creation whose callee a name is, or nil.
func callOf(use *node) *node {
	if use.Is("NEW_CLASS") {
		return use
	}
	if use.Slot == "MethodSelect" {
		return use.Parent
	}
	return nil
}

// isSetOnce reports whether a variable keeps the value of its initializer.
func isSetOnce(v *node) bool {
	return v.Is("VARIABLE") && v.Child("Initializer") != nil && !isEnumConstant(v) && !slices.ContainsFunc(v.Uses, (*node).IsAssigned)
}

// namesNoLocal reports whether an expression means the same in another method.
func namesNoLocal(x *node) bool {
	return !x.Contains(func(n *node) bool {
		return n.IsLocal() && !n.Is("VARIABLE") && !x.Holds(n.Declaration) || n.Name == "this"
	})
}
