package minimize

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// The places of the two arrays among the arguments of System.arraycopy.
const copySource, copyDestination = 0, 2

// tellingIndexes are those at which a wrong array is looked at. A loop that goes wrong mostly does so in its first trips, or from some unrolled trip on.
func tellingIndexes() []int32 { return []int32{0, 1, 2, 3, 4, 5, 6, 7, 15, 31, 63, 127} }

// offerArrays lets one element stand for an array that the library copies or sums up. It also fills a copy's destination in place of its source.
func offerArrays(e *editor) {
	element := func(array java.Expr, index int32) java.Expr {
		return &java.Index{Array: java.Clone(array), Index: java.IntLit(index)}
	}
	indexes := literalIndexes(e.tree)
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		declarations := map[*java.Var]*java.LocalDecl{}
		java.EachStmt(member, func(slot *java.Stmt) {
			switch s := (*slot).(type) {
			case *java.LocalDecl:
				declarations[s.Var] = s
			case *java.For:
				e.offerOneTrip(slot, s, indexes)
			case *java.ExprStmt:
				call, ok := s.X.(*java.Call)
				if !ok || call.Name != "arraycopy" || !call.Method.Owner.Library {
					return
				}
				from, to := call.Args[copySource], call.Args[copyDestination]
				if source := declarations[java.VarOf(from)]; source != nil {
					e.offer(s, func() { source.Init, *slot = java.Clone(to), block() })
				}
				e.offer(s, func() { s.X = &java.Assign{Target: element(to, 0), Value: element(from, 0)} })
			}
		})
		eachValue(member, func(slot *java.Expr) {
			if call, ok := (*slot).(*java.Call); ok && len(call.Args) == 1 && typeOf(call.Args[0]).IsArray() && typeOf(call).IsPrimitive() {
				for _, index := range tellingIndexes() {
					e.offerReplacement(slot, func() java.Expr { return element(call.Args[0], index) })
					if typeOf(call.Args[0]).Base != typeOf(call).Base {
						e.offerReplacement(slot, func() java.Expr { return &java.Cast{To: java.NameOf(typeOf(call)), X: element(call.Args[0], index)} })
					}
				}
			}
		})
	})
}

// literalIndexes lists the first few numbers, other than 0, at which a program indexes an array.
func literalIndexes(f *java.File) (indexes []int32) {
	java.EachExpr(f, func(slot *java.Expr) {
		if x, ok := (*slot).(*java.Index); ok && len(indexes) < maxStandIns {
			if literal, ok := x.Index.(*java.Literal); ok && literal.Value.Int != 0 {
				indexes = appendNew(indexes, int32(literal.Value.Int))
			}
		}
	})
	return indexes
}

// offerOneTrip keeps only that trip of a loop which makes an element that is named elsewhere.
func (e *editor) offerOneTrip(slot *java.Stmt, loop *java.For, indexes []int32) {
	if len(loop.Init) != 1 {
		return
	}
	counter, _ := definition(loop.Init[0])
	if counter == nil || !java.Contains(loop.Body, func(x java.Expr) bool { _, ok := x.(*java.Index); return ok && uses(x, counter) }) {
		return
	}
	for _, index := range indexes {
		e.offer(loop, func() {
			substitute(loop.Body, counter, java.IntLit(index))
			*slot = withoutJumps(loop, loop.Body)
		})
	}
}

// offerSpanArrays is offerArrays for other Java, without the loops.
func offerSpanArrays(e *editor) {
	element := func(array *node, index int32) []piece {
		if isPrimary(array) {
			return append(textOf(array), say(fmt.Sprintf("[%d]", index))...)
		}
		return append(append(say("("), textOf(array)...), say(fmt.Sprintf(")[%d]", index))...)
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
			e.offerInstead(call, element(to, 0), say(" = "), element(from, 0))
		case len(arguments) == 1 && strings.HasSuffix(arguments[0].Type, "[]") && syntax.IsPrimitive(call.Type) && call.IsOperand():
			for _, index := range tellingIndexes() {
				e.offerInstead(call, element(arguments[0], index))
				if arguments[0].Type != call.Type+"[]" {
					e.offerInstead(call, say("("+call.Type+") "), element(arguments[0], index))
				}
			}
		}
	}
}
