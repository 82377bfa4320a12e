package java

import "strings"

func (p *printer) stmts(list []Stmt) {
	for _, s := range list {
		p.newline()
		p.stmt(s)
	}
}

func (p *printer) block(b *Block) { p.braced(false, func() { p.stmts(b.Stmts) }) }

// isSimple reports whether s holds no other statement.
func isSimple(s Stmt) bool {
	switch s.(type) {
	case *ExprStmt, *LocalDecl, *Return, *Throw, *Jump:
		return true
	}
	return false
}

func (p *printer) stmt(stmt Stmt) {
	switch s := stmt.(type) {
	case *Block:
		p.block(s)
	case *If:
		p.ifStmt(s)
	case *While:
		p.header("while", s.Cond)
		p.nested(s.Body)
	case *DoWhile:
		p.write("do")
		p.nested(s.Body)
		p.after(s.Body)
		p.header("while", s.Cond)
		p.write(";")
	case *For:
		p.forStmt(s)
	case *ForEach:
		p.write("for (")
		p.variable(s.Var, false)
		p.write(" : ")
		p.expr(s.Array, precAssign)
		p.write(")")
		p.nested(s.Body)
	case *Switch:
		p.switchStmt(s)
	case *Labeled:
		p.write(s.Label, ": ")
		p.stmt(s.Body)
	case *Try:
		p.tryStmt(s)
	case *Sync:
		p.header("synchronized", s.Lock)
		p.nested(s.Body)
	default:
		p.simpleStmt(s)
		p.write(";")
	}
}

func (p *printer) simpleStmt(stmt Stmt) {
	switch s := stmt.(type) {
	case *LocalDecl:
		p.variable(s.Var, false)
		p.initializer(s.Init)
	case *ExprStmt:
		p.expr(s.X, precAssign)
	case *Jump:
		p.jump(s)
	case *Return:
		p.write("return")
		p.optionalExpr(s.X)
	case *Throw:
		p.write("throw")
		p.optionalExpr(s.X)
	}
}

func (p *printer) jump(s *Jump) {
	keyword := "break"
	if s.Continue {
		keyword = "continue"
	}
	p.write(strings.TrimSpace(keyword + " " + s.Label))
}

func (p *printer) optionalExpr(x Expr) {
	if x != nil {
		p.write(" ")
		p.expr(x, precAssign)
	}
}

func (p *printer) header(keyword string, x Expr) {
	p.write(keyword, " (")
	p.expr(x, precAssign)
	p.write(")")
}

// nested prints the body of a branch or a loop.
func (p *printer) nested(s Stmt) {
	if _, isBlock := s.(*Block); isBlock || isSimple(s) {
		p.write(" ")
		p.stmt(s)
		return
	}
	p.depth++
	p.newline()
	p.stmt(s)
	p.depth--
}

// after goes to the place of the keyword that follows a nested statement.
func (p *printer) after(s Stmt) {
	if _, isBlock := s.(*Block); isBlock {
		p.write(" ")
	} else {
		p.newline()
	}
}

func (p *printer) ifStmt(s *If) {
	p.header("if", s.Cond)
	then := s.Then
	if s.Else != nil && endsInOpenIf(then) {
		then = &Block{Stmts: []Stmt{then}}
	}
	p.nested(then)
	if s.Else == nil {
		return
	}
	p.after(then)
	p.write("else")
	if chained, ok := s.Else.(*If); ok {
		p.write(" ")
		p.ifStmt(chained)
	} else {
		p.nested(s.Else)
	}
}

// endsInOpenIf reports whether an else after the statement would become part of it.
func endsInOpenIf(stmt Stmt) bool {
	switch s := stmt.(type) {
	case *If:
		return s.Else == nil || endsInOpenIf(s.Else)
	case *While:
		return endsInOpenIf(s.Body)
	case *For:
		return endsInOpenIf(s.Body)
	case *ForEach:
		return endsInOpenIf(s.Body)
	case *Labeled:
		return endsInOpenIf(s.Body)
	}
	return false
}

func (p *printer) forStmt(s *For) {
	p.write("for (")
	if len(s.Init) > 0 {
		if first, ok := s.Init[0].(*LocalDecl); ok {
			p.declarations(first.Var, s.Init)
		} else {
			separated(p, s.Init, ", ", p.simpleStmt)
		}
	}
	p.write(";")
	p.optionalExpr(s.Cond)
	p.write(";")
	if len(s.Update) > 0 {
		p.write(" ")
	}
	separated(p, s.Update, ", ", p.simpleStmt)
	p.write(")")
	p.nested(s.Body)
}

// declarations prints LocalDecls of one element type as one declaration.
func (p *printer) declarations(first *Var, list []Stmt) {
	shared := Var{Final: first.Final, TypeName: first.TypeName}
	for _, s := range list {
		shared.TypeName.Dims = min(shared.TypeName.Dims, s.(*LocalDecl).Var.TypeName.Dims)
	}
	p.variable(&shared, false)
	separated(p, list, ", ", func(s Stmt) {
		decl := s.(*LocalDecl)
		p.write(decl.Var.Name)
		p.dims(decl.Var.TypeName.Dims - shared.TypeName.Dims)
		p.initializer(decl.Init)
	})
}

func (p *printer) switchStmt(s *Switch) {
	p.header("switch", s.Tag)
	p.write(" ")
	p.braced(false, func() {
		for _, c := range s.Cases {
			p.newline()
			if c.Value == nil {
				p.write("default:")
			} else {
				p.write("case ")
				p.expr(c.Value, precConditional)
				p.write(":")
			}
			p.depth++
			p.stmts(c.Stmts)
			p.depth--
		}
	})
}

func (p *printer) tryStmt(s *Try) {
	p.write("try ")
	p.block(s.Body)
	for _, c := range s.Catches {
		p.write(" catch (")
		if c.Var.Final {
			p.write("final ")
		}
		separated(p, c.Types, " | ", p.typeName)
		p.write(" ", c.Var.Name, ") ")
		p.block(c.Body)
	}
	if s.Finally != nil {
		p.write(" finally ")
		p.block(s.Finally)
	}
}
