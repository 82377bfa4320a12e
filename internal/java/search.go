package java

import "slices"

// EachExpr visits the slot of each expression below root, as Walk does.
func EachExpr(root Node, visit func(*Expr)) {
	Walk(root, Visitor{Expr: func(slot *Expr) bool { visit(slot); return true }})
}

// EachStmt visits the slot of each statement below root, as Walk does.
func EachStmt(root Node, visit func(*Stmt)) {
	Walk(root, Visitor{Stmt: func(slot *Stmt) bool { visit(slot); return true }})
}

// Find lists the expressions of one kind in root, as Walk meets them.
func Find[E Expr](root Node) (found []E) {
	EachExpr(root, func(slot *Expr) {
		if e, ok := (*slot).(E); ok {
			found = append(found, e)
		}
	})
	return found
}

// UsedVars lists the variables that a checked root uses, in order of first use.
func UsedVars(root Node) (vars []*Var) {
	for _, name := range Find[*Name](root) {
		if name.Var != nil && !slices.Contains(vars, name.Var) {
			vars = append(vars, name.Var)
		}
	}
	return vars
}

// Contains reports whether root or an expression below it matches.
func Contains(root Node, match func(Expr) bool) bool {
	found := false
	Walk(root, Visitor{Expr: func(slot *Expr) bool {
		found = found || match(*slot)
		return !found
	}})
	return found
}

// TargetOf returns what an expression assigns to, or nil.
func TargetOf(x Expr) Expr {
	switch x := x.(type) {
	case *Assign:
		return x.Target
	case *IncDec:
		return x.Target
	}
	return nil
}
