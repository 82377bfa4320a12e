package java

import "slices"

func (c *checker) block(b *Block) {
	if b == nil {
		c.fail(Pos{}, "a block is missing")
	}
	outer := len(c.scope)
	c.stmts(b.Stmts)
	c.scope = c.scope[:outer]
}

func (c *checker) stmts(list []Stmt) {
	for _, s := range list {
		if decl, ok := s.(*LocalDecl); ok {
			c.localDecl(decl)
		} else {
			c.stmt(s)
		}
	}
}

func (c *checker) localDecl(s *LocalDecl) {
	v := s.Var
	c.declareVar(v, c.variableType(&v.TypeName))
	if s.Init == nil {
		return
	}
	if c.initializer(s.Init, v.Type); v.Final {
		v.Const = c.variableConstant(s.Init, v.Type)
	}
}

// stmt checks any statement but a declaration, which only a list may hold.
func (c *checker) stmt(stmt Stmt) {
	if stmt == nil {
		c.fail(Pos{}, "a statement is missing")
	}
	c.enter(c.reporter, stmt.Position())
	scope := len(c.scope)
	switch s := stmt.(type) {
	case *Block:
		c.stmts(s.Stmts)
	case *LocalDecl:
		c.fail(s.Pos, "a variable cannot be declared here")
	case *ExprStmt:
		c.effect(s.X)
	case *If:
		c.condition(s.Cond)
		if c.stmt(s.Then); s.Else != nil {
			c.stmt(s.Else)
		}
	case *While:
		c.condition(s.Cond)
		c.within(s, s.Body)
	case *DoWhile:
		c.within(s, s.Body)
		c.condition(s.Cond)
	case *For:
		c.forStmt(s)
	case *ForEach:
		c.forEach(s)
	case *Switch:
		c.switchStmt(s)
	case *Labeled:
		if c.findLabel(s.Label) != nil {
			c.fail(s.Pos, "label %s is already in use", s.Label)
		}
		c.within(s, s.Body)
	case *Jump:
		s.Target = c.jumpTarget(s)
	case *Return:
		c.returnStmt(s)
	case *Throw:
		c.throwStmt(s)
	case *Try:
		c.tryStmt(s)
	case *Sync:
		if t := c.value(s.Lock); t.Kind() != Reference {
			c.fail(s.Pos, "%s cannot be locked", t)
		}
		c.block(s.Body)
	}
	c.scope = c.scope[:scope]
	c.leave()
}

// effect checks an expression whose value is dropped.
func (c *checker) effect(x Expr) {
	if c.anyExpr(x); !IsStatementExpr(x) {
		c.fail(x.Position(), "not a statement")
	}
	if call, ok := x.(*Call); ok && call.Method.Polymorphic && call.Type.IsReference() {
		call.Type, call.As = Type{}, Type{}
	}
}

// within checks the body of a statement that a jump can name.
func (c *checker) within(target, body Stmt) {
	c.around = append(c.around, target)
	c.stmt(body)
	c.around = c.around[:len(c.around)-1]
}

func (c *checker) forStmt(s *For) {
	if !isForHeader(s.Init, true) || !isForHeader(s.Update, false) {
		c.fail(s.Pos, "malformed header of a for loop")
	}
	if c.stmts(s.Init); s.Cond != nil {
		c.condition(s.Cond)
	}
	c.within(s, s.Body)
	c.stmts(s.Update)
}

// isForHeader reports whether list is all ExprStmts or, if it may declare, all declarations of one type.
func isForHeader(list []Stmt, mayDeclare bool) bool {
	for _, stmt := range list {
		first, declares := list[0].(*LocalDecl)
		switch s := stmt.(type) {
		case *ExprStmt:
			if declares {
				return false
			}
		case *LocalDecl:
			if !mayDeclare || !declares || s.Var.Final != first.Var.Final || !s.Var.TypeName.sameElement(first.Var.TypeName) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func (c *checker) forEach(s *ForEach) {
	array := c.value(s.Array)
	c.declareVar(s.Var, c.variableType(&s.Var.TypeName))
	if !array.IsArray() || !Converts(array.Elem(), s.Var.Type) {
		c.fail(s.Pos, "%s is not an array of %s", array, s.Var.Type)
	}
	c.within(s, s.Body)
}

func (c *checker) switchStmt(s *Switch) {
	tag := c.value(s.Tag)
	if kind := tag.Unboxed().Kind(); Byte <= kind && kind <= Int {
		s.Tag.Info().As = Int.Type()
	} else if !c.isString(tag) {
		c.unsupported(s.Pos, "a switch on "+tag.String())
	}
	c.around = append(c.around, s)
	for i, label := range s.Cases {
		if label.Value != nil {
			c.assign(label.Value, tag)
			if label.Value.Info().As = s.Tag.Info().As; label.Value.Info().Const == nil {
				c.fail(label.Pos, "a case needs a constant")
			}
		}
		if slices.ContainsFunc(s.Cases[:i], label.sameLabel) {
			c.fail(label.Pos, "duplicate case")
		}
		c.stmts(label.Stmts)
	}
	c.around = c.around[:len(c.around)-1]
}

func (c *Case) sameLabel(other *Case) bool {
	if c.Value == nil || other.Value == nil {
		return c.Value == other.Value
	}
	a, b := c.Value.Info().Const, other.Value.Info().Const
	return a.Int == b.Int && slices.Equal(a.Chars, b.Chars)
}

// IsLoop reports whether s is one of the four loops.
func IsLoop(s Stmt) bool {
	switch s.(type) {
	case *While, *DoWhile, *For, *ForEach:
		return true
	}
	return false
}

func (c *checker) findLabel(label string) Stmt {
	for _, s := range c.around {
		if labeled, ok := s.(*Labeled); ok && labeled.Label == label {
			return s
		}
	}
	return nil
}

func (c *checker) jumpTarget(s *Jump) Stmt {
	if s.Continue {
		return c.continueTarget(s)
	}
	for _, target := range slices.Backward(c.around) {
		if labeled, ok := target.(*Labeled); ok && labeled.Label == s.Label || !ok && s.Label == "" {
			return target
		}
	}
	c.fail(s.Pos, "no loop, switch or label for this break")
	return nil
}

func (c *checker) continueTarget(s *Jump) Stmt {
	if labeled, ok := c.findLabel(s.Label).(*Labeled); ok && IsLoop(labeled.Body) {
		return labeled.Body
	}
	for _, target := range slices.Backward(c.around) {
		if IsLoop(target) && s.Label == "" {
			return target
		}
	}
	c.fail(s.Pos, "no loop for this continue")
	return nil
}

func (c *checker) returnStmt(s *Return) {
	m := c.method
	if c.lambda != nil {
		m = c.lambda.Implements
	}
	switch {
	case m == nil:
		c.fail(s.Pos, "return outside a method")
	case m.Result.Kind() == Void && s.X != nil:
		c.fail(s.Pos, "unexpected return value")
	case m.Result.Kind() != Void && s.X == nil:
		c.fail(s.Pos, "missing return value")
	case s.X != nil:
		c.assign(s.X, m.Result)
	}
}
