package java

// declareMembers resolves the types of fields and the signatures of methods.
func (c *checker) declareMembers() {
	for _, class := range c.file.AllClasses {
		c.context = context{class: class}
		hasConstructor := false
		for position, member := range class.Members {
			switch m := member.(type) {
			case *Field:
				m.position = position
				c.declareField(m)
			case *Method:
				hasConstructor = hasConstructor || m.IsConstructor()
				c.declareMethod(m)
			case *Initializer:
				if class.Interface {
					c.fail(m.Pos, "an interface cannot have an initializer")
				}
			}
		}
		if !hasConstructor && !class.Interface && !c.stub {
			c.declareMethod(defaultConstructor(class))
		}
	}
}

func defaultConstructor(class *Class) *Method {
	chain := &ConstructorCall{Pos: class.Pos, Super: true, Implicit: true, Invocation: Invocation{ID: class.defaultChain}}
	return &Method{Pos: class.Pos, Modifiers: class.Flags & accessModifiers, Name: ConstructorName, Chain: chain, Body: &Block{}}
}

func (c *checker) declareField(f *Field) {
	if c.class.ownField(f.Name) != nil {
		c.fail(f.Pos, "field %s is declared twice", f.Name)
	}
	f.Owner, f.Flags, f.Type = c.class, f.Modifiers, c.variableType(&f.TypeName)
	f.Const, f.folded, f.slot = nil, false, untracked
	allowed := accessModifiers | Static | Final | Transient | Volatile
	if c.class.Interface {
		allowed = Public | Static | Final
		f.Flags |= allowed
	}
	c.checkModifiers(f.Pos, f.Modifiers, allowed)
	c.checkExclusive(f.Pos, f.Flags, Final, Volatile)
	c.class.Fields = append(c.class.Fields, f)
}

func (c *checker) declareMethod(m *Method) {
	m.Owner, m.Flags, m.Result = c.class, c.methodFlags(m), Type{}
	m.Polymorphic = m.Flags.Has(Native) && m.Variadic
	if !m.IsConstructor() {
		m.Result = c.resolveType(&m.ResultName)
	}
	c.declareParams(m)
	for i := range m.Throws {
		c.throwableType(&m.Throws[i])
	}
	for _, earlier := range c.class.Methods {
		if earlier.SameSignature(m) {
			c.fail(m.Pos, "method %s is declared twice", m.Signature())
		}
	}
	c.class.Methods = append(c.class.Methods, m)
}

func (c *checker) declareParams(m *Method) {
	slots := len(m.Params)
	if !m.Flags.Has(Static) {
		slots++
	}
	for _, param := range m.Params {
		param.Type = c.variableType(&param.TypeName)
		if kind := param.Type.Kind(); kind == Long || kind == Double {
			slots++
		}
	}
	if slots > maxParamSlots {
		c.fail(m.Pos, "too many parameters")
	}
	if m.Variadic && (len(m.Params) == 0 || !m.Params[len(m.Params)-1].Type.IsArray()) {
		c.fail(m.Pos, "a variadic method must end in an array parameter")
	}
}

func (c *checker) methodFlags(m *Method) Modifiers {
	flags, allowed := m.Modifiers, accessModifiers|Abstract|Static|Final|Synchronized|Native|Strictfp
	switch {
	case m.IsConstructor() && c.class.Interface:
		c.fail(m.Pos, "an interface cannot have a constructor")
	case m.IsConstructor():
		allowed = accessModifiers
	case c.class.Interface && flags.Has(Private):
		c.unsupported(m.Pos, "a private method in an interface")
	case c.class.Interface:
		allowed, flags = Public|Abstract|Default|Static|Strictfp, flags|Public
		if !flags.Has(Default | Static) {
			flags |= Abstract
		}
	}
	c.checkModifiers(m.Pos, m.Modifiers, allowed)
	c.checkExclusive(m.Pos, flags, Abstract, Private|Static|Final|Default|Synchronized|Native|Strictfp)
	c.checkExclusive(m.Pos, flags, Default, Static)
	switch {
	case c.stub:
	case flags.Has(Native):
		c.unsupported(m.Pos, "a native method")
	case flags.Has(Abstract) && m.Body != nil:
		c.fail(m.Pos, "abstract method %s cannot have a body", m.Name)
	case !flags.Has(Abstract) && m.Body == nil:
		c.fail(m.Pos, "method %s needs a body", m.Name)
	}
	return flags
}

// checkInheritance checks what the class overrides, and what it inherits from several places.
func (c *checker) checkInheritance(class *Class) {
	for above := class.Super; above != nil; above = above.Super {
		for _, inherited := range above.Methods {
			c.checkInherited(class, inherited)
		}
	}
	for _, face := range class.allInterfaces {
		for _, inherited := range face.Methods {
			if !inherited.Flags.Has(Static) {
				c.checkInherited(class, inherited)
			}
		}
	}
	for _, m := range class.Methods {
		if m.Flags.Has(Abstract) && !class.Flags.Has(Abstract) {
			c.fail(m.Pos, "class %s is not abstract, but its method %s is", class.Name, m.Name)
		}
	}
}

func (c *checker) checkInherited(class *Class, inherited *Method) {
	if inherited.IsConstructor() || inherited.Flags.Has(Private) || class.Interface && !inherited.Flags.Has(Public) {
		return
	}
	for _, own := range class.Methods {
		if own.SameSignature(inherited) {
			c.checkOverride(own.Pos, own, inherited)
			return
		}
	}
	if !inherited.Owner.Interface && !inherited.Flags.Has(Abstract) {
		return
	}
	chosen := class.Dispatch(inherited)
	switch {
	case chosen.Flags.Has(Abstract) && !class.Flags.Has(Abstract):
		c.fail(class.Pos, "class %s does not implement %s of %s", class.Name, inherited.Signature(), inherited.Owner.Name)
	case chosen.Owner.IsSubclassOf(inherited.Owner):
	case chosen.Owner.Interface && (chosen.Flags | inherited.Flags).Has(Default) && !class.overridesInInterface(inherited):
		c.fail(class.Pos, "%s inherits %s from both %s and %s", class.Name, inherited.Signature(), chosen.Owner.Name, inherited.Owner.Name)
	case !chosen.Flags.Has(Abstract) && (!class.Interface || chosen.Flags.Has(Public)):
		c.checkOverride(class.Pos, chosen, inherited)
	case !chosen.Result.IsSubtypeOf(inherited.Result) && !inherited.Result.IsSubtypeOf(chosen.Result):
		c.fail(class.Pos, "%s inherits %s with two result types", class.Name, inherited.Signature())
	}
}

// overridesInInterface reports whether one of c's interfaces overrides m, so that c does not inherit it.
func (c *Class) overridesInInterface(m *Method) bool {
	for _, face := range c.allInterfaces {
		if face != m.Owner && face.IsSubclassOf(m.Owner) && face.override(m) != nil {
			return true
		}
	}
	return false
}

// openness ranks the kinds of access.
func (m Modifiers) openness() int {
	switch {
	case m.Has(Public):
		return 3
	case m.Has(Protected):
		return 2
	case m.Has(Private):
		return 0
	}
	return 1
}

func (c *checker) checkOverride(at Pos, m, inherited *Method) {
	why := ""
	switch {
	case m.Flags.Has(Static) != inherited.Flags.Has(Static):
		why = "only one of them is static"
	case inherited.Flags.Has(Final):
		why = "that is final"
	case m.Flags.Has(Default) && inherited.Owner == c.lib.Object:
		why = "it is a default method"
	case m.Flags.openness() < inherited.Flags.openness():
		why = "its access is weaker"
	case !m.Result.IsSubtypeOf(inherited.Result):
		why = "its result type does not fit"
	}
	for _, name := range m.Throws {
		if c.isChecked(name.Type.Class) && !covers(inherited.Throws, name.Type.Class) {
			why = "it throws " + name.Name
		}
	}
	if why != "" {
		c.fail(at, "%s of %s cannot override that of %s: %s", m.Signature(), m.Owner.Name, inherited.Owner.Name, why)
	}
}
