package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
)

// offerResults makes a method void. Its returns keep only their effects.
func offerResults(e *editor) {
	offer := func(family []*java.Method) {
		if family[0].Result.Kind() != java.Void {
			e.offer(family[0], func() { e.dropResult(family) })
		}
	}
	e.eachFamily(offer)
	for _, m := range e.tree.Main.Owner.Methods {
		if m.Name == target.DriverMethod && e.isEntry(m) {
			offer([]*java.Method{m})
		}
	}
}

func (e *editor) dropResult(family []*java.Method) {
	for _, m := range family {
		if m.ResultName = java.Named("void"); m.Body != nil {
			replaceReturns(m.Body, func(s *java.Return, last bool) java.Stmt {
				if last {
					return block(effects(s.X)...)
				}
				return block(append(effects(s.X), &java.Return{Pos: s.Pos})...)
			})
		}
	}
	// A call whose value was used now comes before its statement.
	isCall := func(x java.Expr) bool { return slices.Contains(family, calleeOf(x)) }
	var slots []*java.Stmt
	java.EachStmt(e.tree, func(slot *java.Stmt) { slots = append(slots, slot) })
	for _, slot := range slices.Backward(slots) {
		head := headOf(*slot)
		if head == nil {
			continue
		}
		var before []java.Stmt
		*head = rewritten(*head, func(x java.Expr) java.Expr {
			if !isCall(x) {
				return nil
			}
			before = append(before, &java.ExprStmt{Pos: x.Position(), X: x})
			return zeroOf(typeOf(x))
		})
		if len(before) > 0 {
			*slot = block(append(before, *slot)...)
		}
	}
}

// replaceReturns replaces a body's own returns, and not those of its lambdas. last marks one that ends the body.
func replaceReturns(body *java.Block, replacement func(s *java.Return, last bool) java.Stmt) {
	java.Walk(body, java.Visitor{
		Expr: func(*java.Expr) bool { return false },
		Stmt: func(slot *java.Stmt) bool {
			s, isReturn := (*slot).(*java.Return)
			if isReturn {
				*slot = replacement(s, slot == &body.Stmts[len(body.Stmts)-1])
			}
			return !isReturn
		},
	})
}
