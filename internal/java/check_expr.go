package java

// anyExpr checks an expression that may also be void, a class, a package or super.
func (c *checker) anyExpr(e Expr) Type {
	if e == nil {
		c.fail(Pos{}, "an expression is missing")
	}
	info := e.Info()
	c.enter(c.reporter, info.Pos)
	info.Const = nil
	info.Type = c.typeOf(e)
	info.As = info.Type
	c.leave()
	return info.Type
}

// value checks an expression that must have a value.
func (c *checker) value(e Expr) Type {
	t := c.anyExpr(e)
	if this, ok := e.(*This); ok && this.Super {
		c.fail(this.Pos, "super must be followed by a member")
	}
	if t.Kind() == Void {
		if isPackage(e) {
			c.unknown(e.Position(), Print(e))
		}
		c.fail(e.Position(), "%s has no value", describe(e))
	}
	return t
}

func describe(e Expr) string {
	if call, ok := e.(*Call); ok {
		return "a call of " + call.Name
	}
	return Print(e)
}

func (c *checker) condition(e Expr) { c.assign(e, Boolean.Type()) }

func (c *checker) typeOf(expr Expr) Type {
	switch e := expr.(type) {
	case *Literal:
		return c.literal(e)
	case *Name:
		return c.name(e, false)
	case *Select:
		return c.selection(e)
	case *This:
		return c.this(e)
	case *ClassLiteral:
		c.reifiableType(&e.Of)
		return c.lib.Class.Type()
	case *Index:
		return c.index(e)
	case *Call:
		return c.call(e)
	case *New:
		return c.creation(e)
	case *NewArray:
		return c.newArray(e)
	case *ArrayLiteral:
		if e.Of == nil {
			c.fail(e.Pos, "an array literal needs a type here")
		}
		return c.arrayElements(e, c.resolveType(e.Of))
	case *Unary:
		return c.unary(e)
	case *Binary:
		return c.binary(e)
	case *Assign:
		return c.assignment(e)
	case *IncDec:
		return c.incDec(e)
	case *Conditional:
		return c.conditional(e)
	case *Cast:
		return c.cast(e)
	case *InstanceOf:
		return c.instanceOf(e)
	}
	c.fail(expr.Position(), "a lambda is not expected here")
	return Type{}
}

func (c *checker) literal(e *Literal) Type {
	if e.Value.Kind != Null {
		e.Const = &e.Value
	}
	if e.Value.Kind == Reference {
		c.checkStringSize(e.Pos, e.Value.Chars)
		return c.lib.String.Type()
	}
	return e.Value.Kind.Type()
}

func (c *checker) checkStringSize(at Pos, chars []uint16) {
	size := len(chars)
	for _, char := range chars {
		if char >= 0x800 {
			size += 2
		} else if char >= 0x80 || char == 0 {
			size++
		}
	}
	if size >= maxStringBytes {
		c.fail(at, "constant string too long")
	}
}

func (c *checker) reifiableType(name *TypeName) {
	if c.resolveType(name); name.Wildcard {
		c.fail(name.Pos, "%s is not allowed here", name)
	}
}

func (c *checker) this(e *This) Type {
	c.useThis(e.Pos, c.class, thisOrSuper(e.Super))
	switch {
	case e.Of != nil:
		t := c.resolveType(e.Of)
		if !t.IsClass() || !t.Class.Interface {
			c.unsupported(e.Pos, "a super that a class qualifies")
		}
		if !c.class.implementsOnlyDirectly(t.Class) {
			c.fail(e.Pos, "%s is not a direct superinterface, or is inherited another way too", t)
		}
		return t
	case !e.Super:
		return c.class.Type()
	case c.class.Interface:
		c.fail(e.Pos, "an interface has no super")
	}
	return c.class.Super.Type()
}

func (c *Class) implementsOnlyDirectly(face *Class) bool {
	direct := false
	for _, other := range c.Interfaces {
		if other != face && other.IsSubclassOf(face) {
			return false
		}
		direct = direct || other == face
	}
	return direct && !c.Super.IsSubclassOf(face)
}

func (c *checker) index(e *Index) Type {
	array := c.value(e.Array)
	if !array.IsArray() {
		c.fail(e.Pos, "%s is not an array", array)
	}
	c.assign(e.Index, Int.Type())
	return array.Elem()
}

func (c *checker) newArray(e *NewArray) Type {
	t := c.resolveType(&e.Of)
	if len(e.Lengths) == 0 || len(e.Lengths) > e.Of.Dims {
		c.fail(e.Pos, "the lengths do not fit %s", t)
	}
	for _, length := range e.Lengths {
		c.assign(length, Int.Type())
	}
	return t
}

func (c *checker) arrayElements(e *ArrayLiteral, t Type) Type {
	if !t.IsArray() {
		c.fail(e.Pos, "an array literal cannot initialize %s", t)
	}
	for _, element := range e.Elements {
		c.initializer(element, t.Elem())
	}
	return t
}

func (c *checker) conditional(e *Conditional) Type {
	c.condition(e.Cond)
	c.value(e.Then)
	c.value(e.Else)
	then, otherwise := e.Then.Info(), e.Else.Info()
	t := conditionalType(then, otherwise)
	then.As, otherwise.As = t, t
	if cond := e.Cond.Info().Const; cond != nil && then.Const != nil && otherwise.Const != nil && c.holdsConstants(t) {
		if cond.Int == 0 {
			then = otherwise
		}
		e.Const = new(then.operand())
	}
	return t
}

func (c *checker) cast(e *Cast) Type {
	to := c.variableType(&e.To)
	if lambda, ok := e.X.(*Lambda); ok {
		c.targetTyped(lambda, to)
		return to
	}
	from := c.value(e.X)
	if call, ok := e.X.(*Call); ok && call.Method.Polymorphic && from == c.lib.Object.Type() {
		call.Type, call.As, from = to, to, to
	}
	if !castable(from, to) {
		c.fail(e.Pos, "%s cannot be cast to %s", from, to)
	}
	if x := e.X.Info().Const; x != nil && c.holdsConstants(to) {
		e.Const = new(x.Convert(to.Kind()))
	}
	return to
}

func (c *checker) instanceOf(e *InstanceOf) Type {
	from, to := c.value(e.X), c.resolveType(&e.Of)
	if !from.IsReference() || !to.IsReference() || !castable(from, to) {
		c.fail(e.Pos, "%s cannot be an instance of %s", from, to)
	}
	return Boolean.Type()
}
