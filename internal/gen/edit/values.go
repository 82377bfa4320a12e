package edit

import (
	"slices"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java"
)

// Constant replaces an int or long literal by a neighbour or by an edge value.
func Constant(p *Program) bool {
	literal, ok := pick(p, dataExprs[*java.Literal](p))
	if !ok || literal.Value.Kind != java.Int && literal.Value.Kind != java.Long {
		return false
	}
	old := literal.Value.Int
	value := gen.Pick(p.Random, old+1, old-1, -old, old*2, gen.EdgeValue(p.Random, 32), gen.EdgeValue(p.Random, 64))
	if literal.Value.Kind == java.Int {
		value = int64(int32(value))
	}
	literal.Value.Int = value
	return value != old
}

// Operator replaces a binary operator by another of its kind.
func Operator(p *Program) bool {
	binary, ok := pick(p, dataExprs[*java.Binary](p))
	if !ok || !binary.X.Info().As.IsPrimitive() || binary.Type.IsReference() {
		return false
	}
	for _, kind := range [][]java.Op{
		{java.Add, java.Sub, java.Mul, java.And, java.Or, java.Xor},
		{java.Div, java.Rem},
		{java.Shl, java.Shr, java.Ushr},
		{java.AndAnd, java.OrOr},
		{java.Eq, java.Ne, java.Lt, java.Le, java.Gt, java.Ge},
	} {
		if at := slices.Index(kind, binary.Op); at >= 0 {
			binary.Op = kind[(at+p.Between(1, len(kind)-1))%len(kind)]
			return true
		}
	}
	return false
}

// dataExprs returns the expressions of one kind whose values are only data.
// They bound no loop or recursion, and size or index no array.
func dataExprs[E java.Expr](p *Program) []E {
	var found []E
	collect := func(slot *java.Expr) bool {
		if e, ok := (*slot).(E); ok {
			found = append(found, e)
		}
		return passesDataOn(*slot)
	}
	for _, m := range p.methods() {
		if hasCallOf(java.Find[*java.Call](m), m) {
			continue
		}
		controls := loopControls(m)
		java.EachStmt(m, func(slot *java.Stmt) {
			if data := dataOf(*slot, controls); data != nil {
				java.Walk(data, java.Visitor{Expr: collect})
			}
		})
	}
	return found
}

// dataOf returns the value that a statement computes, unless a loop depends on it.
func dataOf(stmt java.Stmt, controls []*java.Var) java.Expr {
	switch s := stmt.(type) {
	case *java.If:
		if !counts(s.Cond) {
			return s.Cond
		}
	case *java.Return:
		return s.X
	case *java.LocalDecl:
		if !slices.Contains(controls, s.Var) {
			return s.Init
		}
	case *java.ExprStmt:
		if assign, ok := s.X.(*java.Assign); ok && !slices.Contains(controls, java.VarOf(assign.Target)) {
			return assign.Value
		}
	}
	return nil
}

func passesDataOn(expr java.Expr) bool {
	switch e := expr.(type) {
	case *java.Binary, *java.Unary, *java.Cast, *java.Conditional:
		return true
	case *java.Call:
		return e.Method.Owner.Library && e.Method.Flags.Has(java.Static) && e.Type.IsPrimitive()
	}
	return false
}

// counts reports whether a condition steps a local variable, as one that ends a loop from within does.
func counts(condition java.Expr) bool { return !onlyReads(condition) }

// loopControls returns the variables in the starts of a method's loops, and in the conditions that end them.
func loopControls(m *java.Method) []*java.Var {
	var controls []*java.Var
	note := func(node java.Node) { controls = append(controls, java.UsedVars(node)...) }
	java.EachStmt(m, func(slot *java.Stmt) {
		switch s := (*slot).(type) {
		case *java.If:
			if counts(s.Cond) {
				note(s.Cond)
			}
		case *java.While:
			note(s.Cond)
		case *java.DoWhile:
			note(s.Cond)
		case *java.For:
			note(s.Cond)
			for _, start := range s.Init {
				note(start)
			}
		}
	})
	return controls
}
