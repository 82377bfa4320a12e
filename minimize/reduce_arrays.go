package minimize

import (
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// The places of the two arrays among the arguments of System.arraycopy.
const copySource, copyDestination = 0, 2

// offerArrays lets the first element stand for an array that the library copies or sums up. It also fills a copy's destination in place of its source.
func offerArrays(e *editor) {
	first := func(array java.Expr) java.Expr { return &java.Index{Array: java.Clone(array), Index: java.IntLit(0)} }
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		declarations := map[*java.Var]*java.LocalDecl{}
		java.EachStmt(member, func(slot *java.Stmt) {
			switch s := (*slot).(type) {
			case *java.LocalDecl:
				declarations[s.Var] = s
			case *java.ExprStmt:
				call, ok := s.X.(*java.Call)
				if !ok || call.Name != "arraycopy" || !call.Method.Owner.Library {
					return
				}
				from, to := call.Args[copySource], call.Args[copyDestination]
				if source := declarations[java.VarOf(from)]; source != nil {
					e.offer(s, func() { source.Init, *slot = java.Clone(to), block() })
				}
				e.offer(s, func() { s.X = &java.Assign{Target: first(to), Value: first(from)} })
			}
		})
		eachValue(member, func(slot *java.Expr) {
			if call, ok := (*slot).(*java.Call); ok && len(call.Args) == 1 && typeOf(call.Args[0]).IsArray() && typeOf(call).IsPrimitive() {
				e.offerReplacement(slot, func() java.Expr { return first(call.Args[0]) })
				e.offerReplacement(slot, func() java.Expr { return &java.Cast{To: java.NameOf(typeOf(call)), X: first(call.Args[0])} })
			}
		})
	})
}

// offerSpanArrays is offerArrays for other Java.
func offerSpanArrays(e *editor) {
	first := func(array *node) []piece {
		if isPrimary(array) {
			return append(textOf(array), say("[0]")...)
		}
		return append(append(say("("), textOf(array)...), say(")[0]")...)
	}
	for _, call := range e.nodes() {
		if !call.Is("METHOD_INVOCATION") || e.base.attributed.frozen[call] {
			continue
		}
		switch arguments := call.All("Arguments"); {
		case call.Callee().Name == "arraycopy" && call.Callee().Owner == "java.lang.System" && call.Parent.Is("EXPRESSION_STATEMENT"):
			from, to := arguments[copySource], arguments[copyDestination]
			if source := from.Declaration; source != nil && source.IsLocal() && source.Child("Initializer") != nil {
				e.offerOn(call, func() {
					e.put(source.Child("Initializer"), textOf(to))
					e.delete(call.Parent)
				})
			}
			e.offerInstead(call, first(to), say(" = "), first(from))
		case len(arguments) == 1 && strings.HasSuffix(arguments[0].Type, "[]") && syntax.IsPrimitive(call.Type) && call.IsOperand():
			e.offerInstead(call, first(arguments[0]))
			e.offerInstead(call, say("("+call.Type+") "), first(arguments[0]))
		}
	}
}
