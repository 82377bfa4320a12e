package java

// Visitor holds the callbacks of Walk. Any may be nil. Each is called before
// the node's children are visited, and one that returns false skips them. A
// callback that is handed a slot may store a replacement in it: Walk goes on
// into what the slot then holds.
type Visitor struct {
	Member func(Member) bool
	// List sees the statements of each Block and Case, before Stmt sees each one.
	List func(*[]Stmt)
	Stmt func(*Stmt) bool
	Expr func(*Expr) bool
	// Invocation sees each Call, New and ConstructorCall, after its receiver.
	Invocation func(*Invocation)
	Var        func(*Var)
	Type       func(*TypeName)
}

// Walk visits root and all below it, in source order. A replacement for root itself is lost.
func Walk(root Node, v Visitor) {
	switch n := root.(type) {
	case *File:
		for _, class := range n.Classes {
			v.member(class)
		}
	case Member:
		v.member(n)
	case Stmt:
		v.stmt(&n)
	case Expr:
		v.expr(&n)
	case *Var:
		v.vars(n)
	case *ConstructorCall:
		v.invocation(&n.Invocation)
	}
}

func (v *Visitor) member(member Member) {
	if v.Member != nil && !v.Member(member) {
		return
	}
	switch m := member.(type) {
	case *Class:
		v.typeName(m.Extends)
		v.typeNames(m.Implements)
		for _, inner := range m.Members {
			v.member(inner)
		}
	case *Field:
		v.typeName(&m.TypeName)
		v.expr(&m.Init)
	case *Method:
		v.typeName(&m.ResultName)
		v.vars(m.Params...)
		v.typeNames(m.Throws)
		if m.Chain != nil {
			v.invocation(&m.Chain.Invocation)
		}
		v.block(m.Body)
	case *Initializer:
		v.block(m.Body)
	}
}

func (v *Visitor) typeName(t *TypeName) {
	if v.Type != nil && t != nil && t.Name != "" {
		v.Type(t)
	}
}

func (v *Visitor) typeNames(list []TypeName) {
	for i := range list {
		v.typeName(&list[i])
	}
}

func (v *Visitor) vars(list ...*Var) {
	for _, variable := range list {
		if v.Var != nil {
			v.Var(variable)
		}
		v.typeName(&variable.TypeName)
	}
}

// block visits a Block that no other statement could replace, which Stmt does not see.
func (v *Visitor) block(b *Block) {
	if b != nil {
		v.list(&b.Stmts)
	}
}

func (v *Visitor) list(list *[]Stmt) {
	if v.List != nil {
		v.List(list)
	}
	v.stmts(*list)
}

func (v *Visitor) stmts(list []Stmt) {
	for i := range list {
		v.stmt(&list[i])
	}
}

func (v *Visitor) stmt(slot *Stmt) {
	if *slot != nil && (v.Stmt == nil || v.Stmt(slot)) {
		v.stmtChildren(*slot)
	}
}

func (v *Visitor) stmtChildren(stmt Stmt) {
	switch s := stmt.(type) {
	case *Block:
		v.block(s)
	case *LocalDecl:
		v.vars(s.Var)
		v.expr(&s.Init)
	case *ExprStmt:
		v.expr(&s.X)
	case *If:
		v.expr(&s.Cond)
		v.stmt(&s.Then)
		v.stmt(&s.Else)
	case *While:
		v.expr(&s.Cond)
		v.stmt(&s.Body)
	case *DoWhile:
		v.stmt(&s.Body)
		v.expr(&s.Cond)
	case *For:
		v.stmts(s.Init)
		v.expr(&s.Cond)
		v.stmts(s.Update)
		v.stmt(&s.Body)
	case *ForEach:
		v.vars(s.Var)
		v.expr(&s.Array)
		v.stmt(&s.Body)
	case *Switch:
		v.expr(&s.Tag)
		for _, c := range s.Cases {
			v.expr(&c.Value)
			v.list(&c.Stmts)
		}
	case *Labeled:
		v.stmt(&s.Body)
	case *Return:
		v.expr(&s.X)
	case *Throw:
		v.expr(&s.X)
	case *Try:
		v.block(s.Body)
		for _, c := range s.Catches {
			v.typeNames(c.Types)
			v.vars(c.Var)
			v.block(c.Body)
		}
		v.block(s.Finally)
	case *Sync:
		v.expr(&s.Lock)
		v.block(s.Body)
	}
}

func (v *Visitor) invocation(call *Invocation) {
	if v.Invocation != nil {
		v.Invocation(call)
	}
	v.exprs(call.Args)
}

func (v *Visitor) exprs(list []Expr) {
	for i := range list {
		v.expr(&list[i])
	}
}

func (v *Visitor) expr(slot *Expr) {
	if *slot != nil && (v.Expr == nil || v.Expr(slot)) {
		v.exprChildren(*slot)
	}
}

func (v *Visitor) exprChildren(expr Expr) {
	switch e := expr.(type) {
	case *Select:
		v.expr(&e.X)
	case *This:
		v.typeName(e.Of)
	case *ClassLiteral:
		v.typeName(&e.Of)
	case *Index:
		v.expr(&e.Array)
		v.expr(&e.Index)
	case *Call:
		v.expr(&e.X)
		v.invocation(&e.Invocation)
	case *New:
		v.typeName(&e.Class)
		v.invocation(&e.Invocation)
	case *NewArray:
		v.typeName(&e.Of)
		v.exprs(e.Lengths)
	case *ArrayLiteral:
		v.typeName(e.Of)
		v.exprs(e.Elements)
	case *Unary:
		v.expr(&e.X)
	case *Binary:
		v.expr(&e.X)
		v.expr(&e.Y)
	case *Assign:
		v.expr(&e.Target)
		v.expr(&e.Value)
	case *IncDec:
		v.expr(&e.Target)
	case *Conditional:
		v.expr(&e.Cond)
		v.expr(&e.Then)
		v.expr(&e.Else)
	case *Cast:
		v.typeName(&e.To)
		v.expr(&e.X)
	case *InstanceOf:
		v.expr(&e.X)
		v.typeName(&e.Of)
	case *Lambda:
		v.vars(e.Params...)
		v.expr(&e.X)
		v.block(e.Body)
	}
}
