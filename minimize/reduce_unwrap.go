package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerUnwrapping replaces a statement by one inside it, or by some of what its expressions do.
func offerUnwrapping(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		java.EachStmt(member, func(slot *java.Stmt) {
			stmt := *slot
			become := func(replacement func() java.Stmt) {
				e.offer(stmt, func() {
					*slot = replacement()
					ensureReturn(member)
				})
			}
			offerInnerStmts(stmt, become)
			offerEffects(member, stmt, become)
			offerIdleParts(member, stmt, become)
		})
	})
}

func offerInnerStmts(stmt java.Stmt, become func(func() java.Stmt)) {
	switch s := stmt.(type) {
	case *java.If:
		if become(func() java.Stmt { return s.Then }); s.Else != nil {
			become(func() java.Stmt { return s.Else })
			become(func() java.Stmt { return &java.If{Pos: s.Pos, Cond: negated(s.Cond), Then: s.Else} })
		}
	case *java.While:
		become(func() java.Stmt { return withoutJumps(s, s.Body) })
	case *java.DoWhile:
		become(func() java.Stmt { return withoutJumps(s, s.Body) })
	case *java.For:
		become(func() java.Stmt { return withoutJumps(s, slices.Concat(s.Init, []java.Stmt{s.Body})...) })
	case *java.ForEach:
		become(func() java.Stmt { return withoutJumps(s, declare(s.Var, zeroOf(s.Var.Type)), s.Body) })
		become(func() java.Stmt { return withoutJumps(s, declare(s.Var, firstElement(s.Array)), s.Body) })
	case *java.Switch:
		for _, c := range s.Cases {
			become(func() java.Stmt { return withoutJumps(s, c.Stmts...) })
		}
	case *java.Labeled:
		become(func() java.Stmt { return withoutJumps(s, s.Body) })
	case *java.Sync:
		become(func() java.Stmt { return s.Body })
	case *java.Try:
		if become(func() java.Stmt { return s.Body }); s.Finally != nil {
			become(func() java.Stmt { return block(s.Body, s.Finally) })
		}
		for _, c := range s.Catches {
			become(func() java.Stmt { substitute(c.Body, c.Var, java.NullLit()); return c.Body })
		}
	}
}

func negated(cond java.Expr) java.Expr {
	opposite := map[java.Op]java.Op{java.Eq: java.Ne, java.Ne: java.Eq, java.Lt: java.Ge, java.Ge: java.Lt, java.Gt: java.Le, java.Le: java.Gt}
	if b, ok := cond.(*java.Binary); ok && b.Op.IsComparison() {
		return &java.Binary{ExprInfo: b.ExprInfo, Op: opposite[b.Op], X: b.X, Y: b.Y}
	}
	if not, ok := cond.(*java.Unary); ok {
		return not.X
	}
	return &java.Unary{Op: java.Not, X: cond}
}

func firstElement(array java.Expr) java.Expr {
	if literal, ok := array.(*java.ArrayLiteral); ok && len(literal.Elements) > 0 {
		return literal.Elements[0]
	}
	return &java.Index{Array: array, Index: java.IntLit(0)}
}

// withoutJumps returns statements from inside target, without their jumps to it.
func withoutJumps(target java.Stmt, stmts ...java.Stmt) java.Stmt {
	inner := block(slices.Clone(stmts)...)
	labeled, _ := target.(*java.Labeled)
	java.EachStmt(inner, func(slot *java.Stmt) {
		switch s, jumps := (*slot).(*java.Jump); {
		case jumps && s.Target == target:
			*slot = block()
		case jumps && s.Continue && labeled != nil && s.Label == labeled.Label:
			s.Label = ""
		}
	})
	return inner
}

// offerEffects keeps the calls and assignments in a statement's expression, all of them or one.
func offerEffects(member java.Member, stmt java.Stmt, become func(func() java.Stmt)) {
	x := headOf(stmt)
	if x == nil {
		return
	}
	inner := effects(*x)
	if _, ok := stmt.(*java.ExprStmt); ok {
		inner = nil
		for _, operand := range operandsOf(*x) {
			inner = append(inner, effects(*operand)...)
		}
	}
	keep := func(kept ...java.Stmt) {
		become(func() java.Stmt {
			if decl, ok := stmt.(*java.LocalDecl); ok {
				substitute(member, decl.Var, zeroOf(decl.Var.Type))
			}
			return block(kept...)
		})
	}
	for _, effect := range inner {
		keep(effect)
	}
	if len(inner) > 1 {
		keep(inner...)
	}
}

// offerIdleParts lets a variable that nothing reads hold a part of its value, of whatever type: a load or an allocation is no statement by itself.
func offerIdleParts(member java.Member, stmt java.Stmt, become func(func() java.Stmt)) {
	decl, ok := stmt.(*java.LocalDecl)
	if !ok || decl.Init == nil || uses(member, decl.Var) {
		return
	}
	for _, operand := range operandsOf(decl.Init) {
		if part := *operand; part.Info().Const == nil && (typeOf(part).IsPrimitive() || typeOf(part).IsReference()) {
			t := typeOf(part)
			if !t.IsPrimitive() {
				t = java.Library().Object.Type()
			}
			become(func() java.Stmt {
				decl.Var.TypeName, decl.Var.Type, decl.Init = java.NameOf(t), t, part
				return decl
			})
		}
	}
}

// headOf returns the expression that a statement evaluates first and once, or nil.
func headOf(stmt java.Stmt) *java.Expr {
	var head *java.Expr
	switch s := stmt.(type) {
	case *java.ExprStmt:
		head = &s.X
	case *java.LocalDecl:
		head = &s.Init
	case *java.Return:
		head = &s.X
	case *java.Throw:
		head = &s.X
	case *java.If:
		head = &s.Cond
	case *java.Switch:
		head = &s.Tag
	case *java.Sync:
		head = &s.Lock
	case *java.ForEach:
		head = &s.Array
	}
	if head == nil || *head == nil {
		return nil
	}
	return head
}

// operandsOf returns the slots of an expression's children.
func operandsOf(x java.Expr) []*java.Expr {
	var operands []*java.Expr
	java.Walk(x, java.Visitor{Expr: func(slot *java.Expr) bool {
		if *slot != x {
			operands = append(operands, slot)
		}
		return *slot == x
	}})
	return operands
}
