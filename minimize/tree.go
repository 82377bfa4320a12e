package minimize

import (
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/java"
)

func eachExpr(root java.Node, visit func(*java.Expr)) {
	java.Walk(root, java.Visitor{Expr: func(slot *java.Expr) bool { visit(slot); return true }})
}

func eachStmt(root java.Node, visit func(*java.Stmt)) {
	java.Walk(root, java.Visitor{Stmt: func(slot *java.Stmt) bool { visit(slot); return true }})
}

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
			if target := targetOf(*slot); target != nil {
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
	eachExpr(root, func(slot *java.Expr) { slots = append(slots, slot) })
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

func contains(root java.Node, match func(java.Expr) bool) bool {
	found := false
	java.Walk(root, java.Visitor{Expr: func(slot *java.Expr) bool {
		found = found || match(*slot)
		return !found
	}})
	return found
}

func uses(root java.Node, v *java.Var) bool {
	return contains(root, func(x java.Expr) bool { return java.VarOf(x) == v })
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

// targetOf returns what an expression assigns to, or nil.
func targetOf(x java.Expr) java.Expr {
	switch x := x.(type) {
	case *java.Assign:
		return x.Target
	case *java.IncDec:
		return x.Target
	}
	return nil
}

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
	return !contains(x, func(x java.Expr) bool { return java.VarOf(x) != nil || needsThis(x) })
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

// namer makes names that a file does not use yet.
type namer map[string]bool

func newNamer(f *java.File) namer {
	taken := namer{}
	java.Walk(f, java.Visitor{
		Var:    func(v *java.Var) { taken[v.Name] = true },
		Member: func(member java.Member) bool { taken[nameOf(member)] = true; return true },
	})
	return taken
}

func (taken namer) fresh(stem string) string {
	name := stem
	for n := 1; taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

func nameOf(member java.Member) string {
	switch m := member.(type) {
	case *java.Class:
		return m.Name
	case *java.Field:
		return m.Name
	case *java.Method:
		return m.Name
	}
	return ""
}

// remove deletes members, classes and statements, wherever they are.
func (e *editor) remove(nodes ...java.Node) {
	doomed := setOf(nodes)
	e.tree.Classes = slices.DeleteFunc(e.tree.Classes, func(c *java.Class) bool { return doomed[c] })
	for _, class := range e.tree.AllClasses {
		class.Members = slices.DeleteFunc(class.Members, func(m java.Member) bool { return doomed[m] })
	}
	eachStmt(e.tree, func(slot *java.Stmt) {
		if doomed[*slot] {
			*slot = block()
		}
	})
}

// family returns the program's methods that must keep the same signature as m, or nil if the library has one.
func (e *editor) family(m *java.Method) []*java.Method {
	if m.IsConstructor() || m.Flags.Has(java.Static|java.Private) {
		return []*java.Method{m}
	}
	var family []*java.Method
	for _, class := range e.tree.AllClasses {
		for _, other := range class.Methods {
			if other.SameSignature(m) && !other.Flags.Has(java.Static|java.Private) {
				if overridesLibrary(other) {
					return nil
				}
				family = append(family, other)
			}
		}
	}
	return family
}

func overridesLibrary(m *java.Method) bool {
	declares := func(c *java.Class) bool { return c.Library && slices.ContainsFunc(c.Methods, m.SameSignature) }
	for class := m.Owner; class != nil && !m.IsConstructor(); class = class.Super {
		if declares(class) || slices.ContainsFunc(class.AllInterfaces(), declares) {
			return true
		}
	}
	return false
}

// eachFamily visits each family of methods once, unless the way to run the program rests on its signature.
func (e *editor) eachFamily(visit func([]*java.Method)) {
	eachMethod(e.tree, func(m *java.Method) {
		if family := e.family(m); len(family) > 0 && family[0] == m && !e.isEntry(m) {
			visit(family)
		}
	})
}
