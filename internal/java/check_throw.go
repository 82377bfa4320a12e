package java

import "slices"

// thrownAt is a checked exception and a place that throws it.
type thrownAt struct {
	Pos
	class *Class
}

// handler is a catch clause with the checked exceptions that can reach it, which are all that a rethrow throws.
type handler struct {
	*Catch
	caught []*Class
}

func (c *checker) throwableType(name *TypeName) *Class {
	if t := c.resolveType(name); !t.IsSubtypeOf(c.lib.Throwable.Type()) {
		c.fail(name.Pos, "%s is not a Throwable", t)
	}
	return name.Type.Class
}

func (c *checker) isChecked(class *Class) bool {
	return !class.IsSubclassOf(c.lib.RuntimeException) && !class.IsSubclassOf(c.lib.Error)
}

func covers(names []TypeName, class *Class) bool {
	return slices.ContainsFunc(names, func(name TypeName) bool { return class.IsSubclassOf(name.Type.Class) })
}

func (c *checker) throw(at Pos, class *Class) {
	if c.isChecked(class) {
		c.thrown = append(c.thrown, thrownAt{at, class})
	}
}

func (c *checker) throwAll(at Pos, names []TypeName) {
	for _, name := range names {
		c.throw(at, name.Type.Class)
	}
}

func (c *checker) checkThrows(declared []TypeName) {
	for _, thrown := range c.thrown {
		if !covers(declared, thrown.class) {
			c.fail(thrown.Pos, "%s must be caught or declared", thrown.class.Name)
		}
	}
}

// checkInitializerThrows lets an instance initializer throw what every constructor declares.
func (c *checker) checkInitializerThrows() {
	if c.static {
		c.checkThrows(nil)
	}
	for _, m := range c.class.Methods {
		if m.IsConstructor() {
			c.checkThrows(m.Throws)
		}
	}
}

func (c *checker) throwStmt(s *Throw) {
	t := c.value(s.X)
	c.convert(s.X, c.lib.Throwable.Type())
	for _, h := range c.handlers {
		if h.Var == VarOf(s.X) && !assignsName(h.Body, h.Var.Name) {
			for _, class := range h.caught {
				c.throw(s.Pos, class)
			}
			return
		}
	}
	if t.IsClass() {
		c.throw(s.Pos, t.Class)
	}
}

func assignsName(b *Block, name string) bool {
	return Contains(b, func(x Expr) bool {
		target, ok := TargetOf(x).(*Name)
		return ok && target.Ident == name
	})
}

func (c *checker) tryStmt(s *Try) {
	if len(s.Catches) == 0 && s.Finally == nil {
		c.fail(s.Pos, "try needs catch or finally")
	}
	outer := c.thrown
	c.thrown = nil
	c.block(s.Body)
	fromBody := c.thrown
	c.thrown = nil
	var earlier []TypeName
	for _, clause := range s.Catches {
		c.catchClause(clause, fromBody, earlier)
		earlier = append(earlier, clause.Types...)
	}
	escaping := slices.DeleteFunc(fromBody, func(t thrownAt) bool { return covers(earlier, t.class) })
	escaping = append(escaping, c.thrown...)
	c.thrown = outer
	if s.Finally != nil {
		if c.block(s.Finally); !c.completes(s.Finally) {
			return
		}
	}
	c.thrown = append(c.thrown, escaping...)
}

func (c *checker) catchClause(clause *Catch, fromBody []thrownAt, earlier []TypeName) {
	if len(clause.Types) == 0 {
		c.fail(clause.Pos, "catch needs a type")
	}
	h, t := handler{Catch: clause}, Null.Type()
	for i := range clause.Types {
		class := c.throwableType(&clause.Types[i])
		if covers(earlier, class) || slices.ContainsFunc(clause.Types[:i], func(other TypeName) bool { return related(class, other.Type.Class) }) {
			c.fail(clause.Pos, "%s is already caught", class.Name)
		}
		h.caught = append(h.caught, c.reaching(clause.Pos, class, fromBody, earlier)...)
		t = commonType(t, class.Type())
	}
	c.declareVar(clause.Var, t)
	c.handlers = append(c.handlers, h)
	c.block(clause.Body)
	c.handlers, c.scope = c.handlers[:len(c.handlers)-1], c.scope[:len(c.scope)-1]
	if len(clause.Types) > 1 && assignsName(clause.Body, clause.Var.Name) {
		c.fail(clause.Pos, "the parameter of a multi-catch is final")
	}
}

func related(a, b *Class) bool { return a.IsSubclassOf(b) || b.IsSubclassOf(a) }

// reaching lists the checked exceptions that a catch of class can take.
func (c *checker) reaching(at Pos, class *Class, fromBody []thrownAt, earlier []TypeName) []*Class {
	var caught []*Class
	possible := !c.isChecked(class) || c.lib.RuntimeException.IsSubclassOf(class)
	for _, thrown := range fromBody {
		possible = possible || related(thrown.class, class)
		switch {
		case covers(earlier, thrown.class):
		case thrown.class.IsSubclassOf(class):
			caught = append(caught, thrown.class)
		case class.IsSubclassOf(thrown.class):
			caught = append(caught, class)
		}
	}
	if !possible {
		c.fail(at, "%s is never thrown in the body of this try", class.Name)
	}
	return caught
}
