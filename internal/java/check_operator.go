package java

// operand returns a constant expression's value after its conversion.
func (e *ExprInfo) operand() Constant { return e.Const.Convert(e.As.Kind()) }

func (c *checker) unary(e *Unary) Type {
	from := c.value(e.X)
	kind := from.Unboxed().Kind()
	t := promote(kind, Int)
	switch {
	case e.Op == Not && kind == Boolean:
		t = Boolean.Type()
	case e.Op == Complement && kind.IsIntegral(), (e.Op == Plus || e.Op == Neg) && kind.IsNumeric():
	default:
		c.fail(e.Pos, "operator %s does not take %s", e.Op, from)
	}
	x := e.X.Info()
	if x.As = t; x.Const != nil {
		e.Const = new(foldUnary(e.Op, x.operand()))
	}
	return t
}

func (c *checker) binary(e *Binary) Type {
	x, y := e.X.Info(), e.Y.Info()
	var t Type
	t, x.As, y.As = c.operator(e.Pos, e.Op, c.value(e.X), c.value(e.Y))
	if x.Const != nil && y.Const != nil {
		if folded, ok := foldBinary(e.Op, x.operand(), y.operand()); ok {
			c.checkStringSize(e.Pos, folded.Chars)
			e.Const = new(folded)
		}
	}
	return t
}

// operator returns the type of a binary operation, and the types that its operands are converted to.
func (c *checker) operator(at Pos, op Op, x, y Type) (result, asX, asY Type) {
	a, b := x.Unboxed().Kind(), y.Unboxed().Kind()
	boolean, promoted, equality := Boolean.Type(), promote(a, b), op == Eq || op == Ne
	switch {
	case op == Add && (c.isString(x) || c.isString(y)):
		return c.lib.String.Type(), x, y
	case equality && x.IsReference() && y.IsReference():
		if castable(x, y) {
			return boolean, x, y
		}
	case a == Boolean && b == Boolean:
		if equality || op.IsBitwise() || op == AndAnd || op == OrOr {
			return boolean, boolean, boolean
		}
	case !a.IsNumeric() || !b.IsNumeric():
	case op.IsComparison():
		return boolean, promoted, promoted
	case Add <= op && op <= Rem, op.IsBitwise() && promoted.Kind().IsIntegral():
		return promoted, promoted, promoted
	case op.IsShift() && promoted.Kind().IsIntegral():
		return promote(a, Int), promote(a, Int), promote(b, Int)
	}
	c.fail(at, "operator %s does not take %s and %s", op, x, y)
	return
}

func (c *checker) assignment(e *Assign) Type {
	t := c.target(e.Target, e.Op == NoOp)
	e.OpType = Type{}
	if e.Op == NoOp {
		c.assign(e.Value, t)
		return t
	}
	from := c.value(e.Value)
	e.OpType, _, e.Value.Info().As = c.operator(e.Pos, e.Op, t, from)
	if e.Op > Xor || !castable(e.OpType, t) {
		c.fail(e.Pos, "operator %s= does not take %s and %s", e.Op, t, from)
	}
	return t
}

func (c *checker) incDec(e *IncDec) Type {
	t := c.target(e.Target, false)
	kind := t.Unboxed().Kind()
	if !kind.IsNumeric() || e.Op != Add && e.Op != Sub {
		c.fail(e.Pos, "operator %s%[1]s does not take %s", e.Op, t)
	}
	e.OpType = promote(kind, Int)
	return t
}

// target checks what is assigned to. plain says that its old value is not read.
func (c *checker) target(target Expr, plain bool) Type {
	info := target.Info()
	if name, ok := target.(*Name); ok && plain {
		name.Const = nil
		name.Type = c.name(name, true)
		name.As = name.Type
	} else {
		c.value(target)
	}
	_, isElement := target.(*Index)
	switch field := FieldOf(target); {
	case field != nil && field.Flags.Has(Final) && !c.mayInitialize(target, field):
		c.fail(info.Pos, "field %s is final", field.Name)
	case isPackage(target):
		c.unknown(info.Pos, Print(target))
	case field == nil && VarOf(target) == nil && !isElement:
		c.fail(info.Pos, "%s is not a variable", describe(target))
	}
	return info.Type
}

func (c *checker) mayInitialize(target Expr, f *Field) bool {
	inInitializer := c.method == nil || c.method.IsConstructor() && !f.Flags.Has(Static)
	return inInitializer && c.lambda == nil && f.Init == nil && f.Owner == c.class &&
		f.Flags.Has(Static) == c.static && namesOwnField(target)
}

// namesOwnField reports whether a use of a field has the form "f" or "this.f".
func namesOwnField(e Expr) bool {
	selection, ok := e.(*Select)
	if !ok {
		return true
	}
	this, ok := selection.X.(*This)
	return ok && !this.Super
}
