package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// eachMember visits the members that are not classes.
func eachMember(f *java.File, visit func(*java.Class, java.Member)) {
	for _, class := range f.AllClasses {
		for _, member := range class.Members {
			if _, nested := member.(*java.Class); !nested {
				visit(class, member)
			}
		}
	}
}

func eachMethod(f *java.File, visit func(*java.Method)) {
	eachMember(f, func(_ *java.Class, member java.Member) {
		if m, ok := member.(*java.Method); ok {
			visit(m)
		}
	})
}

// eachValue visits the expressions that are read for their value, and so can be replaced by another.
func eachValue(root java.Node, visit func(*java.Expr)) {
	skipped := map[java.Expr]bool{}
	java.Walk(root, java.Visitor{
		Stmt: func(slot *java.Stmt) bool {
			if s, ok := (*slot).(*java.ExprStmt); ok {
				skipped[s.X] = true
			}
			return true
		},
		Expr: func(slot *java.Expr) bool {
			if target := java.TargetOf(*slot); target != nil {
				skipped[target] = true
			}
			if !skipped[*slot] && typeOf(*slot).Kind() != java.Void {
				visit(slot)
			}
			return true
		},
	})
}

// rewrite replaces each expression for which replacement returns one. It goes from the inside out.
func rewrite(root java.Node, replacement func(java.Expr) java.Expr) {
	var slots []*java.Expr
	java.EachExpr(root, func(slot *java.Expr) { slots = append(slots, slot) })
	for _, slot := range slices.Backward(slots) {
		if x := replacement(*slot); x != nil {
			replace(slot, x)
		}
	}
}

// rewritten is rewrite for a root that may be replaced itself.
func rewritten(x java.Expr, replacement func(java.Expr) java.Expr) java.Expr {
	holder := &java.Return{X: x}
	rewrite(holder, replacement)
	return holder.X
}

// replace gives a new node the position of the old one, which tells its edits from those of other new nodes.
func replace(slot *java.Expr, x java.Expr) {
	if *slot == nil || x == nil {
		return // Another edit has emptied one of the two places.
	}
	if x.Position() == (java.Pos{}) {
		x.Info().Pos = (*slot).Position()
	}
	*slot = x
}

// substitute replaces each use of a variable by a copy of value.
func substitute(root java.Node, v *java.Var, value java.Expr) {
	value = java.Clone(value)
	rewrite(root, func(x java.Expr) java.Expr {
		if java.VarOf(x) != v {
			return nil
		}
		return java.Clone(value)
	})
}

func uses(root java.Node, v *java.Var) bool {
	return java.Contains(root, func(x java.Expr) bool { return java.VarOf(x) == v })
}

func countNodes(root java.Node) int {
	count := 0
	java.Walk(root, java.Visitor{
		Member: func(java.Member) bool { count++; return true },
		Stmt:   func(*java.Stmt) bool { count++; return true },
		Expr:   func(*java.Expr) bool { count++; return true },
		Type:   func(*java.TypeName) { count++ },
	})
	return count
}

func typeOf(x java.Expr) java.Type { return x.Info().Type }

// calleeOf returns the method or constructor that an expression calls, or nil.
func calleeOf(x java.Expr) *java.Method {
	switch x := x.(type) {
	case *java.Call:
		return x.Method
	case *java.New:
		return x.Method
	}
	return nil
}

// plainAssignment returns the assignment that a statement is, if it has no operator.
func plainAssignment(s java.Stmt) *java.Assign {
	if s, ok := s.(*java.ExprStmt); ok {
		if assign, ok := s.X.(*java.Assign); ok && assign.Op == java.NoOp {
			return assign
		}
	}
	return nil
}

// effects returns the outermost calls, creations and assignments of an expression, as statements.
func effects(x java.Expr) []java.Stmt {
	var list []java.Stmt
	java.Walk(x, java.Visitor{Expr: func(slot *java.Expr) bool {
		if java.IsStatementExpr(*slot) {
			list = append(list, &java.ExprStmt{Pos: (*slot).Position(), X: *slot})
			return false
		}
		_, isLambda := (*slot).(*java.Lambda)
		return !isLambda
	}})
	return list
}

// isClosed reports whether x uses neither a local variable nor this, so that it can move to another method.
func isClosed(x java.Expr) bool {
	return !java.Contains(x, func(x java.Expr) bool { return java.VarOf(x) != nil || needsThis(x) })
}

func needsThis(x java.Expr) bool {
	switch x := x.(type) {
	case *java.This:
		return true
	case *java.Name:
		return x.Field != nil && !x.Field.Flags.Has(java.Static)
	case *java.Call:
		return x.X == nil && x.Method != nil && !x.Method.Flags.Has(java.Static)
	}
	return false
}

// movable returns a copy of an initializer that may stand wherever a value of its type may.
func movable(init java.Expr, t java.Type) java.Expr {
	init = java.Clone(init)
	if literal, ok := init.(*java.ArrayLiteral); ok && literal.Of == nil {
		literal.Of = new(java.NameOf(t))
	}
	return init
}

// zeroOf returns the plainest value of a type. For void it is one that tidy drops.
func zeroOf(t java.Type) java.Expr {
	literal := java.NullLit()
	if kind := t.Unboxed().Kind(); kind.IsPrimitive() {
		literal.Value.Kind = kind
	} else if t == java.Library().String.Type() {
		literal = java.StringLit("")
	}
	literal.Type, literal.As = t, t
	return literal
}

func isNull(x java.Expr) bool {
	literal, ok := x.(*java.Literal)
	return ok && literal.Value.Kind == java.Null
}

// block stands for any number of statements: tidy splices it into a list.
func block(stmts ...java.Stmt) *java.Block { return &java.Block{Stmts: stmts} }

func declare(v *java.Var, init java.Expr) java.Stmt {
	return &java.LocalDecl{Pos: v.Pos, Var: v, Init: init}
}

func nameFor(v *java.Var) *java.Name {
	return &java.Name{ExprInfo: java.ExprInfo{Pos: v.Pos, Type: v.Type, As: v.Type}, Ident: v.Name, Var: v}
}
