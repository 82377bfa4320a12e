package java

// promote returns the type that numeric operands are widened to.
func promote(a, b Kind) Type { return max(a, b, Int).Type() }

// widens reports whether a primitive converts to another without a cast.
func widens(from, to Kind) bool {
	return from == to || from.IsNumeric() && to.IsNumeric() && from < to && to != Char
}

// passes reports whether a value can be passed as another type, without boxing.
func passes(from, to Type) bool {
	if from.IsPrimitive() {
		return widens(from.Kind(), to.Kind())
	}
	return from.IsSubtypeOf(to)
}

// Converts reports whether a value of one type can be passed as another, boxing included.
func Converts(from, to Type) bool {
	if from.IsPrimitive() && to.IsReference() {
		return boxed(from).IsSubtypeOf(to)
	}
	if to.IsPrimitive() {
		from = from.Unboxed()
	}
	return passes(from, to)
}

func boxed(t Type) Type {
	if t.IsPrimitive() {
		return Library().Box(t.Kind()).Type()
	}
	return t
}

// narrowsTo reports whether e is a constant that an assignment narrows to a small primitive or its box.
func (e *ExprInfo) narrowsTo(to Type) bool {
	small := func(k Kind) bool { return Byte <= k && k <= Int }
	kind := to.Unboxed().Kind()
	return e.Const != nil && small(e.Const.Kind) && small(kind) && kind != Int && e.Const.Convert(kind).Int == e.Const.Int
}

// castable reports whether Java allows a cast between the types.
func castable(from, to Type) bool {
	switch {
	case from.IsPrimitive() && to.IsPrimitive():
		return from.Kind().IsNumeric() == to.Kind().IsNumeric()
	case from.IsPrimitive() || to.IsPrimitive():
		return Converts(from, to) || to.IsPrimitive() && boxed(to).IsSubtypeOf(from)
	case from.IsSubtypeOf(to) || to.IsSubtypeOf(from):
		return true
	case from.IsArray() && to.IsArray():
		return from.Elem().IsReference() && to.Elem().IsReference() && castable(from.Elem(), to.Elem())
	case !from.IsClass() || !to.IsClass():
		return false
	}
	a, b := from.Class, to.Class
	return (a.Interface || b.Interface) && !(a.Flags | b.Flags).Has(Final)
}

// commonType returns the nearest type above two reference types. Where Java
// has an intersection, it takes the class, or else the most specific interface.
func commonType(a, b Type) Type {
	object := Library().Object
	switch {
	case a.IsSubtypeOf(b):
		return b
	case b.IsSubtypeOf(a):
		return a
	case a.IsArray() && b.IsArray() && a.Elem().IsReference() && b.Elem().IsReference():
		return commonType(a.Elem(), b.Elem()).Array()
	case a.IsArray() || b.IsArray():
		return object.Type()
	}
	best := a.Class
	for !b.Class.IsSubclassOf(best) {
		best = best.Super
	}
	for _, face := range a.Class.allInterfaces {
		if b.Class.IsSubclassOf(face) && face.IsSubclassOf(best) {
			best = face
		}
	}
	return best.Type()
}

// conditionalType returns the type of a conditional with these branches.
func conditionalType(a, b *ExprInfo) Type {
	x, y := a.Type.Unboxed(), b.Type.Unboxed()
	switch {
	case a.Type == b.Type:
		return a.Type
	case x == y:
		return x
	case !x.Kind().IsNumeric() || !y.Kind().IsNumeric():
		return commonType(boxed(a.Type), boxed(b.Type))
	case b.Type.Kind() == Int && b.narrowsTo(x), widens(y.Kind(), x.Kind()) && !(a.Type.Kind() == Int && a.narrowsTo(y)):
		return x
	case a.Type.Kind() == Int && a.narrowsTo(y), widens(x.Kind(), y.Kind()):
		return y
	}
	return promote(x.Kind(), y.Kind())
}

// needsTarget reports whether e has no type until it is told which one is wanted.
func needsTarget(expr Expr) bool {
	switch e := expr.(type) {
	case *Lambda:
		return true
	case *Conditional:
		return needsTarget(e.Then) || needsTarget(e.Else)
	}
	return false
}

// asReferenceConditional returns a checked conditional whose branches meet the
// target type each for itself, which is one that is not boolean or numeric.
func asReferenceConditional(e Expr) (*Conditional, bool) {
	conditional, ok := e.(*Conditional)
	return conditional, ok && conditional.Type.IsReference() && !conditional.Type.Unboxed().IsPrimitive()
}

// initializer checks the initializer of a variable or of an array's element.
func (c *checker) initializer(e Expr, to Type) {
	if literal, ok := e.(*ArrayLiteral); ok && literal.Of == nil {
		c.enter(c.reporter, literal.Pos)
		literal.Type, literal.As = c.arrayElements(literal, to), to
		c.leave()
		return
	}
	c.assign(e, to)
}

// assign checks an expression whose value is assigned to a variable of some type.
func (c *checker) assign(e Expr, to Type) {
	if !needsTarget(e) {
		c.value(e)
	}
	c.convert(e, to)
}

// convert finishes an expression that is checked already, unless it needs a target.
func (c *checker) convert(expr Expr, to Type) {
	info := expr.Info()
	conditional, isReference := asReferenceConditional(expr)
	switch {
	case needsTarget(expr):
		c.targetTyped(expr, to)
	case isReference && to.IsReference() && !info.Type.IsSubtypeOf(to):
		c.convert(conditional.Then, to)
		c.convert(conditional.Else, to)
		info.Type = to
	case !Converts(info.Type, to) && !info.narrowsTo(to):
		c.fail(info.Pos, "%s cannot be converted to %s", info.Type, to)
	}
	info.As = to
}

func (c *checker) targetTyped(expr Expr, to Type) {
	c.enter(c.reporter, expr.Position())
	defer c.leave()
	switch e := expr.(type) {
	case *Lambda:
		c.checkLambda(e, to)
	case *Conditional:
		c.condition(e.Cond)
		c.assign(e.Then, to)
		c.assign(e.Else, to)
	}
	*expr.Info() = ExprInfo{Pos: expr.Position(), Type: to, As: to}
}
