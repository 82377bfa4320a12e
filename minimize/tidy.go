package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// tidy mends what edits leave behind, so that a reducer can put a constant in
// place of any expression and a block in place of any statement. It also drops
// needless braces. It changes nothing that a valid program does.
func tidy(f *java.File) {
	java.Walk(f, java.Visitor{Member: func(member java.Member) bool {
		_, isClass := member.(*java.Class)
		if !isClass {
			tidyMember(member)
		}
		return isClass
	}})
}

func tidyMember(member java.Member) {
	var slots []anySlot
	// declared counts the variables of each name. A field's name counts as one more.
	declared := map[string]int{}
	java.Walk(member, java.Visitor{
		Var:  func(v *java.Var) { declared[v.Name]++ },
		List: func(list *[]java.Stmt) { slots = append(slots, anySlot{list: list}) },
		Stmt: func(slot *java.Stmt) bool { slots = append(slots, anySlot{stmt: slot}); return true },
		Expr: func(slot *java.Expr) bool {
			if name, ok := (*slot).(*java.Name); ok && name.Field != nil {
				declared[name.Ident]++
			}
			slots = append(slots, anySlot{expr: slot})
			return true
		},
	})
	for _, slot := range slices.Backward(slots) {
		switch {
		case slot.expr != nil:
			replace(slot.expr, tidyExpr(*slot.expr))
		case slot.stmt != nil:
			*slot.stmt = tidyStmt(*slot.stmt)
		default:
			*slot.list = tidyList(*slot.list, declared)
		}
	}
}

type anySlot struct {
	expr *java.Expr
	stmt *java.Stmt
	list *[]java.Stmt
}

func isVariable(x java.Expr) bool {
	switch x.(type) {
	case *java.Name, *java.Select, *java.Index:
		return true
	}
	return false
}

func tidyExpr(expr java.Expr) java.Expr {
	var object java.Expr
	switch x := expr.(type) {
	case *java.Assign:
		if !isVariable(x.Target) {
			return x.Value
		}
	case *java.IncDec:
		if !isVariable(x.Target) {
			return x.Target
		}
	case *java.Lambda:
		if x.X != nil && x.Implements != nil && x.Implements.Result.Kind() == java.Void && !java.IsStatementExpr(x.X) {
			x.X, x.Body = nil, block(effects(x.X)...)
		}
	case *java.Select:
		object = x.X
	case *java.Index:
		object = x.Array
	case *java.Call:
		object = x.X
	}
	if literal, ok := object.(*java.Literal); ok && literal.Value.Kind != java.Reference {
		return zeroOf(typeOf(expr))
	}
	return expr
}

func tidyStmt(stmt java.Stmt) java.Stmt {
	switch s := stmt.(type) {
	case *java.ExprStmt:
		if !java.IsStatementExpr(s.X) {
			return block(effects(s.X)...)
		}
	case *java.If:
		s.Then, s.Else = unbraced(s.Then), unbraced(s.Else)
		if b, ok := s.Else.(*java.Block); ok && len(b.Stmts) == 0 {
			s.Else = nil
		}
	case *java.While:
		s.Body = unbraced(s.Body)
	case *java.DoWhile:
		s.Body = unbraced(s.Body)
	case *java.For:
		s.Init, s.Update, s.Body = tidyList(s.Init, nil), tidyList(s.Update, nil), unbraced(s.Body)
	case *java.ForEach:
		if s.Body = unbraced(s.Body); isNull(s.Array) {
			return block()
		}
	case *java.Labeled:
		s.Body = unbraced(s.Body)
	case *java.Sync:
		if isNull(s.Lock) {
			return s.Body
		}
	case *java.Try:
		if len(s.Catches) == 0 && s.Finally == nil {
			return s.Body
		}
	}
	return stmt
}

func unbraced(s java.Stmt) java.Stmt {
	if b, ok := s.(*java.Block); ok && len(b.Stmts) == 1 {
		if _, declares := b.Stmts[0].(*java.LocalDecl); !declares {
			return b.Stmts[0]
		}
	}
	return s
}

// tidyList splices blocks whose variables have names of their own, and drops what follows a jump.
func tidyList(list []java.Stmt, declared map[string]int) []java.Stmt {
	clashes := func(s java.Stmt) bool {
		decl, ok := s.(*java.LocalDecl)
		return ok && declared[decl.Var.Name] > 1
	}
	for i := len(list) - 1; i >= 0; i-- {
		if b, ok := list[i].(*java.Block); ok && !slices.ContainsFunc(b.Stmts, clashes) {
			list = slices.Concat(list[:i], b.Stmts, list[i+1:])
		}
	}
	if i := slices.IndexFunc(list, isJump); i >= 0 {
		return list[:i+1]
	}
	return list
}

func isJump(s java.Stmt) bool {
	switch s.(type) {
	case *java.Return, *java.Throw, *java.Jump:
		return true
	}
	return false
}
