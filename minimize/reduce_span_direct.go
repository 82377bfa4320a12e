package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// maxShortcuts bounds the methods that are tried in the place of one indirect call.
const maxShortcuts = 3

// offerSpanShortcuts replaces a call that goes through a lambda, a handle, an interface
// or a constructor by the body that it may run, or by a static method that it may reach.
func offerSpanShortcuts(e *editor) {
	for _, call := range e.nodes() {
		if !call.Is("METHOD_INVOCATION", "NEW_CLASS") || call.CallsConstructor() || call.Callee().Traits.Has(target.Static) || e.base.attributed.frozen[call] {
			continue
		}
		bodies, methods := e.behind(call)
		for _, owner := range bodies[:min(len(bodies), maxShortcuts)] {
			if b, ok := bodyOf(owner); ok && call.Is("METHOD_INVOCATION") && b.fits(call) && !owner.Holds(call) {
				e.offerOn(call, func() {
					if e.claim(call.Member()) {
						e.inlineBody(b, call)
					}
				})
			}
		}
		place := call
		if call.Is("NEW_CLASS") && call.Parent.Is("MEMBER_SELECT") && call.Parent.IsOperand() || call.Parent.Is("TYPE_CAST") && callsHandle(call) {
			place = call.Parent
		}
		for _, m := range methods[:min(len(methods), maxShortcuts)] {
			if !m.Holds(call) && (m.Type == place.Type || widens(m.Type, place.Type) || place.Parent.Is("EXPRESSION_STATEMENT")) {
				e.offerOn(call, func() { e.put(place, directCall(m, call)) })
			}
		}
	}
}

// behind lists the lambdas and overriding methods that a call may run, and the static methods that those and its receiver name.
func (e *editor) behind(call *node) (bodies, methods []*node) {
	var seen []*node
	var follow func(*node)
	follow = func(x *node) {
		if x == nil || slices.Contains(seen, x) {
			return
		}
		seen = append(seen, x)
		for _, n := range x.Subtree {
			switch d := n.Declaration; {
			case n.Is("LAMBDA_EXPRESSION") && n.Type == call.Callee().Child("Expression").Type:
				bodies = appendNew(bodies, n)
			case d.Is("METHOD") && d.Traits.Has(target.Static):
				if methods = appendNew(methods, d); d.Type == x.Type {
					follow(d.Child("Body"))
				}
			case d.Is("VARIABLE") && n.Type != "" && strings.Contains(n.Type, "."):
				follow(d.Child("Initializer"))
				for _, use := range d.Uses {
					if use.IsAssigned() {
						follow(use.Wrapped().Parent)
					}
				}
			case n.Is("STRING_LITERAL"):
				for _, m := range e.nodes() {
					if m.Is("METHOD") && m.Traits.Has(target.Static) && `"`+m.Name+`"` == n.Text() {
						methods = appendNew(methods, m)
					}
				}
			}
		}
	}
	callee := call.Callee()
	if receiver := callee.Child("Expression"); receiver != nil {
		follow(receiver)
	}
	if d := callee.Declaration; d.Is("METHOD") {
		for _, m := range e.nodes() {
			if m == d || m.Is("METHOD") && m.Name == d.Name && m.Traits.Has(target.Overrides) {
				if m.Child("Body") != nil && (m != d || len(d.Uses) > 1) {
					bodies = append(bodies, m)
				}
				for _, n := range m.Subtree {
					if n.Declaration.Is("METHOD") && n.Traits.Has(target.Static) {
						methods = appendNew(methods, n.Declaration)
					}
				}
			}
		}
	}
	return bodies, methods
}

// directCall gives each parameter the next operand of its type that the call has.
func directCall(m, call *node) []piece {
	operands := call.All("Arguments")
	if receiver := call.Callee().Child("Expression").Bare(); receiver != nil {
		operands = append(receiver.All("Arguments"), operands...)
	}
	pieces := say(m.Name + "(")
	if m.Parent != nil && !m.Parent.Holds(call) {
		pieces = say(m.Parent.Name + "." + m.Name + "(")
	}
	for i, p := range m.All("Parameters") {
		if i > 0 {
			pieces = append(pieces, say(", ")...)
		}
		if at := slices.IndexFunc(operands, func(x *node) bool { return x.Type == p.Type }); at >= 0 {
			pieces, operands = append(pieces, textOf(operands[at])...), slices.Delete(operands, at, at+1)
		} else {
			pieces = append(pieces, plainValue(p.Type)...)
		}
	}
	return append(pieces, say(")")...)
}
