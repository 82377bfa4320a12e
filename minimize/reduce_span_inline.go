package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanInlining replaces the calls of a method by its body, if it has one call or is one expression.
func offerSpanInlining(e *editor) {
	for _, m := range e.nodes() {
		if !m.Is("METHOD") || m.Symbol == "CONSTRUCTOR" || len(m.Uses) == 0 || e.isEntryNode(m) {
			continue
		}
		body, ok := bodyOf(m)
		if !ok || len(m.Uses) > 1 && len(body.statements) > 0 ||
			slices.ContainsFunc(m.Uses, func(use *node) bool { return !body.fits(callOf(use)) || m.Holds(use) }) {
			continue
		}
		e.offerOn(m, func() {
			hosts := []*node{m}
			for _, use := range m.Uses {
				hosts = appendNew(hosts, use.Member())
			}
			if !e.claim(hosts...) {
				return
			}
			for _, use := range m.Uses {
				e.inlineBody(body, callOf(use))
			}
			if !e.isPinned(m) && !m.Traits.Has(target.Overrides) {
				e.delete(m)
			}
		})
	}
}

// body is that of a method or a lambda that returns only at its end.
type body struct {
	owner      *node
	statements []*node
	// result is nil if there is no last expression.
	result *node
}

func bodyOf(owner *node) (b body, ok bool) {
	block := owner.Child("Body")
	if !block.Is("BLOCK") {
		return body{owner: owner, result: block}, block != nil
	}
	b = body{owner: owner, statements: block.Children}
	if n := len(b.statements) - 1; n >= 0 && (b.statements[n].Is("RETURN") || n == 0 && b.statements[n].Is("EXPRESSION_STATEMENT")) {
		b.statements, b.result = b.statements[:n], b.statements[n].Child("Expression")
	}
	returns := func(n *node) bool { return n.Is("RETURN") && n.Destination() == owner }
	return b, !slices.ContainsFunc(b.statements, func(s *node) bool { return s.Contains(returns) })
}

func (b body) fits(call *node) bool {
	return call != nil && len(call.All("Arguments")) == len(b.owner.All("Parameters"))
}

// statementAround returns the statement before which code can be put that an expression needs, or nil.
func statementAround(x *node) *node {
	for at := range x.Ancestors() {
		if at.Role == target.RoleMember || at.Is("LAMBDA_EXPRESSION") {
			break
		}
		if at.Role == target.RoleStatement && !at.Is("CASE") && at.Slot != "Initializer" && at.Slot != "Update" && at.Slot != "Resources" {
			return at
		}
	}
	return nil
}

// bound returns the statements that give a body its parameters at a call and then run it, and its result.
func (e *editor) bound(b body, call *node, changes []cut) (before, result []piece) {
	statement, arguments := statementAround(call), call.All("Arguments")
	changes = append(changes, e.adaptations(b, call)...)
	for i, p := range b.owner.All("Parameters") {
		argument := arguments[i]
		needsVariable := slices.ContainsFunc(p.Uses, func(use *node) bool { return use.IsAssigned() || e.base.attributed.frozen[use] }) ||
			len(p.Uses) > 1 && len(argument.Children) > 0
		if needsVariable && statement != nil {
			if p.Child("Type") == nil {
				before = append(before, say(e.typeName(p.Type)+" ")...)
			}
			before = slices.Concat(before, substituted(p.Start, p.End, changes), say(" = "), textOf(argument), say(";\n"))
			continue
		}
		changes = slices.DeleteFunc(changes, func(c cut) bool {
			return slices.ContainsFunc(p.Uses, func(use *node) bool { return use.Start == c.start })
		})
		for _, use := range p.Uses {
			changes = append(changes, cut{use.Start, use.End, e.converted(textOf(argument), argument, use)})
		}
	}
	if n := len(b.statements); n > 0 {
		before = slices.Concat(before, substituted(b.statements[0].Start, b.statements[n-1].End, changes), say("\n"))
	}
	if b.result != nil {
		result = substituted(b.result.Start, b.result.End, changes)
	}
	return before, result
}

func (e *editor) inlineBody(b body, call *node) {
	statement := statementAround(call)
	before, result := e.bound(b, call, nil)
	switch isStatement := call.Parent == statement && statement.Is("EXPRESSION_STATEMENT"); {
	case isStatement && b.result != nil && isStatementExpression(b.result):
		e.putStatements(statement, before, result, say(";"))
	case isStatement:
		e.putStatements(statement, before)
	case b.result != nil:
		if e.put(call, e.converted(result, b.result, call)); len(before) > 0 && statement != nil {
			e.putStatements(statement, before, textOf(statement))
		}
	}
}

// adaptations returns the cuts that let a body stand at a call: new names for the variables that the caller has too, and owners for members.
func (e *editor) adaptations(b body, call *node) (cuts []cut) {
	taken, callers := namer{}, namer{}
	for _, n := range b.owner.Subtree {
		taken[n.Name] = true
	}
	for _, n := range call.Member().Subtree {
		if !b.owner.Holds(n) {
			taken[n.Name], callers[n.Name] = true, true
		}
	}
	receiver := call.Callee().Child("Expression")
	if !b.owner.Is("METHOD") || receiver == nil || !receiver.Traits.Has(target.Value) {
		receiver = nil
	}
	for _, n := range b.owner.Subtree {
		d := n.Declaration
		switch {
		case n.Is("VARIABLE") && n.IsLocal() && callers[n.Name]:
			cuts = append(cuts, renaming(n, taken.fresh(strings.TrimRight(n.Name, "0123456789")))...)
		case !n.Is("IDENTIFIER"):
		case n.Name == "this" && receiver != nil:
			cuts = append(cuts, cut{n.Start, n.End, textOf(receiver)})
		case d == nil || d.Role != target.RoleMember || d.Parent == nil || d.Parent.Holds(call) && (receiver == nil || d.Traits.Has(target.Static)):
		case d.Traits.Has(target.Static):
			cuts = append(cuts, cut{n.Start, n.End, slices.Concat(say(d.Parent.Name+"."), textOf(n))})
		case receiver != nil && !d.IsClass():
			cuts = append(cuts, cut{n.Start, n.End, slices.Concat(textOf(receiver), say("."), textOf(n))})
		}
	}
	return cuts
}
