package java

// EachExpr visits the slot of each expression below root, as Walk does.
func EachExpr(root Node, visit func(*Expr)) {
	Walk(root, Visitor{Expr: func(slot *Expr) bool { visit(slot); return true }})
}

// EachStmt visits the slot of each statement below root, as Walk does.
func EachStmt(root Node, visit func(*Stmt)) {
	Walk(root, Visitor{Stmt: func(slot *Stmt) bool { visit(slot); return true }})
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
