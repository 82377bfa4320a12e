package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerStatements deletes a statement, a case or a catch clause. The uses of a deleted variable become zeros.
func offerStatements(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		java.EachStmt(member, func(slot *java.Stmt) {
			stmt := *slot
			e.offer(stmt, func() {
				*slot = block()
				if decl, ok := stmt.(*java.LocalDecl); ok {
					substitute(member, decl.Var, zeroOf(decl.Var.Type))
				} else {
					ensureReturn(member)
				}
			})
			e.offerClauses(stmt)
		})
	})
}

// ensureReturn ends a method that has lost its last return with a new one.
func ensureReturn(member java.Member) {
	if m, ok := member.(*java.Method); ok && m.Result.Kind() != java.Void && java.CanComplete(m.Body) {
		m.Body.Stmts = append(m.Body.Stmts, &java.Return{Pos: m.Pos, X: zeroOf(m.Result)})
	}
}

func (e *editor) offerClauses(stmt java.Stmt) {
	switch s := stmt.(type) {
	case *java.Switch:
		for _, c := range s.Cases {
			e.offer(&java.Block{Pos: c.Pos, Stmts: c.Stmts}, func() { s.Cases = without(slices.Clone(s.Cases), c) })
		}
	case *java.Try:
		for _, c := range s.Catches {
			e.offer(c.Body, func() { s.Catches = without(slices.Clone(s.Catches), c) })
			for _, t := range c.Types[1:] {
				e.offer(c.Body, func() { c.Types = []java.TypeName{t} })
			}
			if len(c.Types) > 1 {
				e.offer(c.Body, func() { c.Types = c.Types[:1] })
			}
		}
		if s.Finally != nil {
			e.offer(s.Finally, func() { s.Finally = nil })
		}
	}
}
