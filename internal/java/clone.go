package java

import "slices"

// Clone returns a deep copy of a node, with its site ids. The copy's annotations
// still point into the original until Check has run on the file that holds it.
func Clone[N Node](node N) N {
	var copied Node
	switch n := Node(node).(type) {
	case nil:
		return node
	case *File:
		file := *n
		file.Imports, file.Classes = slices.Clone(n.Imports), CloneAll(n.Classes)
		copied = &file
	case Member:
		copied = cloneMember(n)
	case Stmt:
		copied = cloneStmt(n)
	case Expr:
		copied = cloneExpr(n)
	case *Var:
		copied = shallow(n)
	case *Case:
		copied = &Case{n.Pos, cloneExpr(n.Value), CloneAll(n.Stmts)}
	case *Catch:
		copied = &Catch{n.Pos, slices.Clone(n.Types), shallow(n.Var), cloneBlock(n.Body)}
	}
	return copied.(N)
}

// CloneAll returns a deep copy of each node.
func CloneAll[N Node](nodes []N) []N {
	copied := slices.Clone(nodes)
	for i, node := range copied {
		copied[i] = Clone(node)
	}
	return copied
}

func shallow[T any](original *T) *T {
	if original == nil {
		return nil
	}
	return new(*original)
}

func cloneMember(member Member) Member {
	switch m := member.(type) {
	case *Class:
		m = shallow(m)
		m.Extends, m.Implements, m.Members = shallow(m.Extends), slices.Clone(m.Implements), CloneAll(m.Members)
		return m
	case *Field:
		m = shallow(m)
		m.Init = cloneExpr(m.Init)
		return m
	case *Method:
		m = shallow(m)
		m.Params, m.Throws, m.Chain, m.Body = CloneAll(m.Params), slices.Clone(m.Throws), shallow(m.Chain), cloneBlock(m.Body)
		if m.Chain != nil {
			m.Chain.Args = CloneAll(m.Chain.Args)
		}
		return m
	case *Initializer:
		return &Initializer{m.Pos, m.Static, cloneBlock(m.Body)}
	}
	return nil
}

func cloneBlock(b *Block) *Block {
	if b == nil {
		return nil
	}
	return &Block{b.Pos, CloneAll(b.Stmts)}
}

func cloneStmt(stmt Stmt) Stmt {
	switch s := stmt.(type) {
	case *Block:
		return cloneBlock(s)
	case *LocalDecl:
		return &LocalDecl{s.Pos, shallow(s.Var), cloneExpr(s.Init)}
	case *ExprStmt:
		return &ExprStmt{s.Pos, cloneExpr(s.X)}
	case *If:
		return &If{s.Pos, cloneExpr(s.Cond), cloneStmt(s.Then), cloneStmt(s.Else)}
	case *While:
		return &While{s.Pos, cloneExpr(s.Cond), cloneStmt(s.Body)}
	case *DoWhile:
		return &DoWhile{s.Pos, cloneStmt(s.Body), cloneExpr(s.Cond)}
	case *For:
		return &For{s.Pos, CloneAll(s.Init), cloneExpr(s.Cond), CloneAll(s.Update), cloneStmt(s.Body)}
	case *ForEach:
		return &ForEach{s.Pos, shallow(s.Var), cloneExpr(s.Array), cloneStmt(s.Body)}
	case *Switch:
		return &Switch{s.Pos, cloneExpr(s.Tag), CloneAll(s.Cases)}
	case *Labeled:
		return &Labeled{s.Pos, s.Label, cloneStmt(s.Body)}
	case *Jump:
		return shallow(s)
	case *Return:
		return &Return{s.Pos, cloneExpr(s.X)}
	case *Throw:
		return &Throw{s.Pos, cloneExpr(s.X)}
	case *Try:
		return &Try{s.Pos, cloneBlock(s.Body), CloneAll(s.Catches), cloneBlock(s.Finally)}
	case *Sync:
		return &Sync{s.Pos, cloneExpr(s.Lock), cloneBlock(s.Body)}
	}
	return nil
}

func (call Invocation) clone() Invocation {
	call.Args = CloneAll(call.Args)
	return call
}

func cloneExpr(expr Expr) Expr {
	switch e := expr.(type) {
	case *Literal:
		return shallow(e)
	case *Name:
		return shallow(e)
	case *Select:
		e = shallow(e)
		e.X = cloneExpr(e.X)
		return e
	case *This:
		return &This{e.ExprInfo, e.Super, shallow(e.Of)}
	case *ClassLiteral:
		return shallow(e)
	case *Index:
		return &Index{e.ExprInfo, cloneExpr(e.Array), cloneExpr(e.Index)}
	case *Call:
		return &Call{e.ExprInfo, cloneExpr(e.X), e.Name, e.clone()}
	case *New:
		return &New{e.ExprInfo, e.Class, e.clone()}
	case *NewArray:
		return &NewArray{e.ExprInfo, e.Of, CloneAll(e.Lengths)}
	case *ArrayLiteral:
		return &ArrayLiteral{e.ExprInfo, shallow(e.Of), CloneAll(e.Elements)}
	case *Unary:
		return &Unary{e.ExprInfo, e.Op, cloneExpr(e.X)}
	case *Binary:
		return &Binary{e.ExprInfo, e.Op, cloneExpr(e.X), cloneExpr(e.Y)}
	case *Assign:
		return &Assign{e.ExprInfo, e.Op, cloneExpr(e.Target), cloneExpr(e.Value), e.OpType}
	case *IncDec:
		return &IncDec{e.ExprInfo, e.Op, e.Postfix, cloneExpr(e.Target), e.OpType}
	case *Conditional:
		return &Conditional{e.ExprInfo, cloneExpr(e.Cond), cloneExpr(e.Then), cloneExpr(e.Else)}
	case *Cast:
		return &Cast{e.ExprInfo, e.To, cloneExpr(e.X)}
	case *InstanceOf:
		return &InstanceOf{e.ExprInfo, cloneExpr(e.X), e.Of}
	case *Lambda:
		e = shallow(e)
		e.Params, e.X, e.Body = CloneAll(e.Params), cloneExpr(e.X), cloneBlock(e.Body)
		return e
	}
	return nil
}
