package java

import "strings"

func infoAt(at Pos) ExprInfo { return ExprInfo{Pos: at} }

// binaryOp returns the binary operator that text spells, or NoOp.
func binaryOp(text string) Op {
	if text == "" || strings.IndexByte(");,]}", text[0]) >= 0 {
		return NoOp
	}
	for op := Add; op <= Ge; op++ {
		if operators[op].text == text {
			return op
		}
	}
	return NoOp
}

func assignmentOp(t *token) (op Op, ok bool) {
	if t.kind != tokenSymbol || !strings.HasSuffix(t.text, "=") || binaryOp(t.text) != NoOp {
		return NoOp, false
	}
	return binaryOp(t.text[:len(t.text)-1]), true
}

func (p *parser) expr() Expr {
	p.enter(p.reporter, p.pos())
	defer p.leave()
	if p.startsLambda() {
		return p.lambda()
	}
	x := p.conditional()
	if op, ok := assignmentOp(p.peek()); ok {
		return &Assign{ExprInfo: infoAt(p.next().Pos), Op: op, Target: x, Value: p.expr()}
	}
	return x
}

func (p *parser) parenthesized() Expr {
	p.expect("(")
	x := p.expr()
	p.expect(")")
	return x
}

func (p *parser) conditional() Expr {
	x := p.binary(precOrOr)
	if !p.is("?") {
		return x
	}
	p.enter(p.reporter, p.pos())
	defer p.leave()
	c := &Conditional{ExprInfo: infoAt(p.next().Pos), Cond: x}
	c.Then = p.expr()
	p.expect(":")
	if p.startsLambda() {
		c.Else = p.lambda()
	} else {
		c.Else = p.conditional()
	}
	return c
}

// binary reads operators that bind at least as tightly as loosest.
func (p *parser) binary(loosest precedence) Expr {
	x := p.unary()
	defer func(depth int) { p.depth = depth }(p.depth)
	for {
		at := p.pos()
		switch op := binaryOp(p.peek().text); {
		case op != NoOp && operators[op].precedence >= loosest:
			p.next()
			x = &Binary{infoAt(at), op, x, p.binary(operators[op].precedence + 1)}
		case loosest <= precRelational && p.accept("instanceof"):
			if p.startsVariable(0) {
				p.unsupported(p.pos(), "a pattern")
			}
			x = &InstanceOf{infoAt(at), x, p.typeName()}
			p.refuse("(", "a pattern")
		default:
			return x
		}
		p.enter(p.reporter, at) // A chain of operators deepens the tree too.
	}
}

func (p *parser) unary() Expr {
	at := p.pos()
	if p.peek().kind != tokenSymbol {
		return p.postfix(p.primary())
	}
	p.enter(p.reporter, at)
	defer p.leave()
	switch {
	case p.is("-") && p.ahead(1).kind == tokenNumber && p.ahead(1).text[0] != '0':
		p.next()
		return p.number(at, true)
	case p.is("++") || p.is("--"):
		return &IncDec{ExprInfo: infoAt(at), Op: binaryOp(p.next().text[:1]), Target: p.unary()}
	case p.startsCast():
		p.next()
		to := p.typeName()
		p.expect(")")
		if p.startsLambda() {
			return &Cast{infoAt(at), to, p.lambda()}
		}
		return &Cast{infoAt(at), to, p.unary()}
	}
	for op := Plus; op <= Not; op++ {
		if p.accept(op.String()) {
			return &Unary{infoAt(at), op, p.unary()}
		}
	}
	return p.postfix(p.primary())
}

func (p *parser) startsCast() bool {
	if !p.is("(") {
		return false
	}
	end := p.afterType(1)
	if end < 0 || p.ahead(end).text != ")" {
		return false
	}
	if p.ahead(1).isPrimitive() {
		return true
	}
	after := p.ahead(end + 1)
	if after.kind == tokenSymbol {
		return after.text == "(" || after.text == "!" || after.text == "~"
	}
	return after.kind != tokenEnd && after.text != "instanceof"
}

func (p *parser) startsLambda() bool {
	if !p.is("(") {
		return p.ahead(1).text == "->"
	}
	first, second := p.ahead(1), p.ahead(2).text
	return first.text == ")" || p.startsVariable(1) ||
		first.kind == tokenIdent && (second == "," || second == ")" && p.ahead(3).text == "->")
}

func (p *parser) lambda() Expr {
	l := &Lambda{ExprInfo: infoAt(p.pos())}
	untyped := func(p *parser) *Var {
		at := p.pos()
		return &Var{Pos: at, Name: p.ident()}
	}
	switch {
	case !p.accept("("):
		l.Params = []*Var{untyped(p)}
	case p.startsVariable(0):
		l.Params = commaList(p, ")", func(p *parser) *Var {
			v, _ := p.param()
			return v
		})
	default:
		l.Params = commaList(p, ")", untyped)
	}
	p.expect("->")
	if p.is("{") {
		l.Body = p.block()
	} else {
		l.X = p.expr()
	}
	return l
}

func (p *parser) arguments() []Expr {
	p.expect("(")
	return commaList(p, ")", (*parser).expr)
}

func (p *parser) postfix(x Expr) Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	for {
		switch at := p.pos(); {
		case p.accept("."):
			p.refuse("new", "an inner class")
			p.refuse("<", "generics")
			x = p.member(x)
		case p.accept("["):
			x = &Index{infoAt(at), x, p.expr()}
			p.expect("]")
		case p.is("++") || p.is("--"):
			x = &IncDec{ExprInfo: infoAt(at), Op: binaryOp(p.next().text[:1]), Postfix: true, Target: x}
		default:
			p.refuse("::", "a method reference")
			return x
		}
		p.enter(p.reporter, x.Position())
	}
}

// member reads a name or a call, of x unless that is nil.
func (p *parser) member(x Expr) Expr {
	info := infoAt(p.pos())
	name := p.ident()
	switch {
	case p.is("("):
		return &Call{info, x, name, Invocation{Args: p.arguments()}}
	case x != nil:
		return &Select{ExprInfo: info, X: x, Name: name}
	}
	return &Name{ExprInfo: info, Ident: name}
}

func (p *parser) primary() Expr {
	at := p.pos()
	if end := p.afterType(0); end >= 0 && (p.ahead(end).text == "." || p.ahead(end).text == "::") {
		return p.afterTypeName()
	}
	switch {
	case p.peek().kind == tokenIdent:
		return p.member(nil)
	case p.is("("):
		p.lastParenthesized = p.parenthesized()
		return p.lastParenthesized
	case p.is("this") || p.is("super"):
		this := &This{ExprInfo: infoAt(at), Super: p.is("super")}
		p.next()
		p.refuse("(", "a constructor call that is not a constructor's first statement")
		return this
	case p.accept("new"):
		return p.creation(at)
	}
	p.refuse("switch", "a switch expression")
	return p.literal()
}

// afterTypeName reads a type, a dot and a keyword.
func (p *parser) afterTypeName() Expr {
	of := p.typeName()
	p.refuse("::", "a method reference")
	p.expect(".")
	p.refuse("this", "a qualified this")
	p.refuse("new", "an inner class")
	p.refuse("<", "generics")
	if p.accept("super") {
		return &This{infoAt(of.Pos), true, &of}
	}
	if !p.accept("class") {
		p.expected("a name")
	}
	return &ClassLiteral{infoAt(of.Pos), of}
}

func (p *parser) creation(at Pos) Expr {
	of := p.elementTypeName()
	if !p.is("[") {
		n := &New{infoAt(at), of, Invocation{Args: p.arguments()}}
		p.refuse("{", "an anonymous class")
		return n
	}
	var lengths []Expr
	for p.ahead(1).text != "]" && p.accept("[") {
		lengths = append(lengths, p.expr())
		p.expect("]")
	}
	of.Dims = len(lengths) + p.dims()
	if len(lengths) == 0 {
		return p.arrayLiteral(at, &of)
	}
	if p.is("[") {
		p.expected("']'")
	}
	return &NewArray{infoAt(at), of, lengths}
}

// initializer reads an expression or a bare array literal.
func (p *parser) initializer() Expr {
	if p.is("{") {
		return p.arrayLiteral(p.pos(), nil)
	}
	return p.expr()
}

func (p *parser) arrayLiteral(at Pos, of *TypeName) Expr {
	p.enter(p.reporter, at)
	defer p.leave()
	literal := &ArrayLiteral{ExprInfo: infoAt(at), Of: of}
	p.expect("{")
	for !p.is("}") {
		literal.Elements = append(literal.Elements, p.initializer())
		if !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return literal
}
