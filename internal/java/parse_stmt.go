package java

func (p *parser) block() *Block {
	b := &Block{Pos: p.pos()}
	p.expect("{")
	b.Stmts = p.stmts()
	p.expect("}")
	return b
}

// stmts reads to the end of a block or a case.
func (p *parser) stmts() []Stmt {
	var list []Stmt
	for !p.is("}") && !p.is("case") && !p.is("default") && p.peek().kind != tokenEnd {
		switch {
		case p.accept(";"):
		case p.startsClass() || p.is("abstract"):
			p.unsupported(p.pos(), "a local class")
		case p.startsVariable(0):
			list = p.appendLocals(list)
			p.expect(";")
		default:
			list = append(list, p.stmt())
		}
	}
	return list
}

func (p *parser) appendLocals(list []Stmt) []Stmt {
	final := p.variableModifiers()
	typeName := p.typeName()
	for more := true; more; more = p.accept(",") {
		v, init := p.declarator(typeName)
		v.Final = final
		list = append(list, &LocalDecl{v.Pos, v, init})
	}
	return list
}

func (p *parser) stmt() Stmt {
	at := p.pos()
	p.enter(p.reporter, at)
	defer p.leave()
	switch {
	case p.is("{"):
		return p.block()
	case p.accept(";"):
		return &Block{Pos: at}
	case p.peek().kind == tokenIdent && p.ahead(1).text == ":":
		label := p.next().text
		p.next()
		return &Labeled{at, label, p.stmt()}
	case p.accept("if"):
		s := &If{at, p.parenthesized(), p.stmt(), nil}
		if p.accept("else") {
			s.Else = p.stmt()
		}
		return s
	case p.accept("while"):
		return &While{at, p.parenthesized(), p.stmt()}
	case p.accept("for"):
		return p.forStmt(at)
	case p.accept("switch"):
		return p.switchStmt(at)
	case p.accept("try"):
		return p.tryStmt(at)
	case p.accept("synchronized"):
		return &Sync{at, p.parenthesized(), p.block()}
	}
	s := p.terminatedStmt(at)
	p.expect(";")
	return s
}

// terminatedStmt reads a statement that ends in a semicolon, without it.
func (p *parser) terminatedStmt(at Pos) Stmt {
	p.refuse("assert", "an assert statement")
	switch {
	case p.accept("do"):
		body := p.stmt()
		p.expect("while")
		return &DoWhile{at, body, p.parenthesized()}
	case p.is("break"), p.is("continue"):
		return &Jump{Pos: at, Continue: p.next().text == "continue", Label: p.optionalLabel()}
	case p.accept("return"):
		return &Return{at, p.optionalExpr()}
	case p.accept("throw"):
		return &Throw{at, p.expr()}
	case p.startsVariable(0):
		p.fail(at, "a variable cannot be declared here")
	}
	return p.exprStmt()
}

func (p *parser) optionalLabel() string {
	if p.is(";") {
		return ""
	}
	return p.ident()
}

func (p *parser) optionalExpr() Expr {
	if p.is(";") {
		return nil
	}
	return p.expr()
}

func (p *parser) exprStmt() Stmt {
	at := p.pos()
	x := p.expr()
	if !IsStatementExpr(x) || x == p.lastParenthesized {
		p.fail(at, "not a statement")
	}
	return &ExprStmt{at, x}
}

// IsStatementExpr reports whether x may stand in an ExprStmt.
func IsStatementExpr(x Expr) bool {
	switch x.(type) {
	case *Assign, *IncDec, *Call, *New:
		return true
	}
	return false
}

func (p *parser) forStmt(at Pos) Stmt {
	p.expect("(")
	s := &For{Pos: at}
	if p.startsVariable(0) {
		s.Init = p.appendLocals(nil)
		if first := s.Init[0].(*LocalDecl); len(s.Init) == 1 && first.Init == nil && p.accept(":") {
			array := p.expr()
			p.expect(")")
			return &ForEach{at, first.Var, array, p.stmt()}
		}
		p.expect(";")
	} else {
		s.Init = commaList(p, ";", (*parser).exprStmt)
	}
	s.Cond = p.optionalExpr()
	p.expect(";")
	s.Update = commaList(p, ")", (*parser).exprStmt)
	s.Body = p.stmt()
	return s
}

func (p *parser) switchStmt(at Pos) Stmt {
	s := &Switch{Pos: at, Tag: p.parenthesized()}
	p.expect("{")
	for !p.accept("}") {
		c := &Case{Pos: p.pos()}
		if !p.accept("default") {
			p.expect("case")
			if p.startsVariable(0) {
				p.unsupported(p.pos(), "a pattern")
			}
			c.Value = p.conditional()
		}
		p.refuse("->", "a switch with arrows")
		p.refuse(",", "a case with several labels")
		p.expect(":")
		c.Stmts = p.stmts()
		s.Cases = append(s.Cases, c)
	}
	return s
}

func (p *parser) tryStmt(at Pos) Stmt {
	p.refuse("(", "try with resources")
	s := &Try{Pos: at, Body: p.block()}
	for p.is("catch") {
		c := &Catch{Pos: p.next().Pos}
		p.expect("(")
		final := p.variableModifiers()
		c.Types = p.typeNames("|")
		c.Var = &Var{Pos: p.pos(), Final: final}
		c.Var.Name = p.ident()
		p.expect(")")
		c.Body = p.block()
		s.Catches = append(s.Catches, c)
	}
	if p.accept("finally") {
		s.Finally = p.block()
	}
	return s
}
