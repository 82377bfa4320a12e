package java

import (
	"slices"
	"strings"
)

func (c *checker) call(e *Call) Type {
	var class *Class
	if e.X != nil {
		if class = c.receiver(e.X); class == nil {
			c.unknown(e.X.Position(), Print(e.X))
		}
	}
	c.arguments(&e.Invocation)
	if e.X == nil {
		class = c.class
		for class.Outer != nil && len(c.findMethods(class, e.Name)) == 0 {
			class = class.Outer
		}
	}
	m := c.invoke(e.Pos, &e.Invocation, class, e.Name)
	switch {
	case e.X == nil:
		if !m.Flags.Has(Static) {
			c.useThis(e.Pos, class, e.Name)
		}
	case e.X.Info().Type.IsArray() && e.Name == "clone":
		return e.X.Info().Type
	default:
		c.checkQualifiedCall(e, class)
	}
	c.throwAll(e.Pos, m.Throws)
	if m.returnsItsArgumentType() && e.Args[0].Info().Type.Kind() != Null {
		return boxed(e.Args[0].Info().Type)
	}
	return m.Result
}

// returnsItsArgumentType picks out the library's generic methods, whose stubs are erased.
func (m *Method) returnsItsArgumentType() bool {
	return m.Owner.Library && (m.Name == "requireNonNull" || m.Name == "copyOf" || m.Name == "copyOfRange")
}

func (c *checker) checkQualifiedCall(e *Call, class *Class) {
	m := e.Method
	this, _ := e.X.(*This)
	onSuper, onClass := this != nil && this.Super, ClassOf(e.X) != nil
	switch {
	case onClass && !m.Flags.Has(Static):
		c.fail(e.Pos, "method %s is not static", e.Name)
	case !onClass && m.Flags.Has(Static) && m.Owner.Interface:
		c.fail(e.Pos, "static method %s must be called through its interface", e.Name)
	case onSuper && m.Flags.Has(Abstract):
		c.fail(e.Pos, "method %s is abstract", e.Name)
	case m.Flags.Has(Protected) && m.Owner.Library && !onSuper && !c.isWithinSuperclassOf(class):
		c.fail(e.Pos, "method %s is protected", e.Name)
	}
}

func (c *checker) isWithinSuperclassOf(class *Class) bool {
	for around := c.class; around != nil; around = around.Outer {
		if !around.Interface && class.IsSubclassOf(around) {
			return true
		}
	}
	return false
}

func (c *checker) creation(e *New) Type {
	c.reifiableType(&e.Class)
	t := e.Class.Type
	if !t.IsClass() || t.Class.Flags.Has(Abstract) {
		c.fail(e.Pos, "%s cannot be instantiated", t)
	}
	c.arguments(&e.Invocation)
	c.throwAll(e.Pos, c.invoke(e.Pos, &e.Invocation, t.Class, ConstructorName).Throws)
	return t
}

func (c *checker) constructorCall(m *Method) {
	if m.Chain == nil {
		m.Chain = &ConstructorCall{Pos: m.Pos, Super: true, Implicit: true}
	}
	call, class := m.Chain, m.Owner
	if call.Super {
		class = class.Super
	}
	c.static = true
	c.arguments(&call.Invocation)
	c.throwAll(call.Pos, c.invoke(call.Pos, &call.Invocation, class, ConstructorName).Throws)
	c.static = false
}

// arguments gives the call its id, and checks the arguments that have a type of their own.
func (c *checker) arguments(call *Invocation) {
	if call.ID > 0 && int(call.ID) < len(c.seenSites) && !c.seenSites[call.ID] {
		c.seenSites[call.ID] = true
	} else {
		c.file.LastSite++
		call.ID = c.file.LastSite
	}
	for _, arg := range call.Args {
		if !needsTarget(arg) {
			c.value(arg)
		}
	}
}

// findMethods lists the methods of this name that class declares or inherits. The next call overwrites the list.
func (c *checker) findMethods(class *Class, name string) []*Method {
	found := c.candidates[:0]
	for above := class; above != nil; above = above.Super {
		overriders := found
		for _, m := range above.Methods {
			if m.Name == name && (above == class || m.isInheritedBy(class) && !slices.ContainsFunc(overriders, m.SameSignature)) {
				found = append(found, m)
			}
		}
	}
	for _, face := range class.allInterfaces {
		for _, m := range face.Methods {
			if m.Name != name || m.Flags.Has(Static) {
				continue
			}
			if i := slices.IndexFunc(found, m.SameSignature); i < 0 {
				found = append(found, m)
			} else if m.supersedes(found[i]) {
				found[i] = m
			}
		}
	}
	c.candidates = found
	return found
}

func (m *Method) isInheritedBy(class *Class) bool {
	return !m.IsConstructor() && !m.Flags.Has(Private) && (!class.Interface || m.Flags.Has(Public))
}

// supersedes reports whether an interface's method describes a call better than another of its signature.
func (m *Method) supersedes(other *Method) bool {
	return other.Owner.Interface && m.Owner.IsSubclassOf(other.Owner) ||
		other.Flags.Has(Abstract) && m.Result != other.Result && m.Result.IsSubtypeOf(other.Result)
}

// phase is a round of overload resolution. Each allows more than the one before.
type phase uint8

const (
	strictPhase phase = iota
	boxingPhase
	spreadPhase
)

// invoke chooses among the overloads, and converts the arguments.
func (c *checker) invoke(at Pos, call *Invocation, class *Class, name string) *Method {
	candidates := slices.DeleteFunc(c.findMethods(class, name), func(m *Method) bool {
		return m.Flags.Has(Private) && m.Owner.topLevel() != c.class.topLevel()
	})
	if len(candidates) == 1 && candidates[0].Polymorphic {
		if slices.ContainsFunc(call.Args, needsTarget) {
			c.fail(at, "a lambda is not expected here")
		}
		call.Method, call.Spread = candidates[0], false
		return call.Method
	}
	for round := strictPhase; round <= spreadPhase; round++ {
		if m := c.mostSpecific(at, candidates, call.Args, round); m != nil {
			call.Method, call.Spread = m, round == spreadPhase
			for i, arg := range call.Args {
				c.convert(arg, m.paramType(i, round))
			}
			return m
		}
	}
	c.missingMember(at, class, "method", name+"("+describeArguments(call.Args)+")")
	return nil
}

func describeArguments(args []Expr) string {
	types := make([]string, len(args))
	for i, arg := range args {
		if types[i] = "lambda"; !needsTarget(arg) {
			types[i] = arg.Info().Type.String()
		}
	}
	return strings.Join(types, ",")
}

func (m *Method) paramType(i int, round phase) Type {
	if last := len(m.Params) - 1; round == spreadPhase && i >= last {
		return m.Params[last].Type.Elem()
	}
	return m.Params[i].Type
}

func (c *checker) mostSpecific(at Pos, candidates []*Method, args []Expr, round phase) *Method {
	applicable := make([]*Method, 0, 8)
	for _, m := range candidates {
		if m.takes(args, round) {
			applicable = append(applicable, m)
		}
	}
	var best *Method
	winners := 0
	for _, m := range applicable {
		if !slices.ContainsFunc(applicable, func(other *Method) bool { return !m.isAsSpecificAs(other, round) }) {
			best, winners = m, winners+1
		}
	}
	if len(applicable) > 0 && winners != 1 {
		if slices.ContainsFunc(args, needsTarget) {
			c.unsupported(at, "a lambda that fits several overloads")
		}
		c.fail(at, "the call is ambiguous between %s and %s", applicable[0].Signature(), applicable[1].Signature())
	}
	return best
}

func (m *Method) isAsSpecificAs(other *Method, round phase) bool {
	for i := range max(len(m.Params), len(other.Params)) {
		if !passes(m.paramType(i, round), other.paramType(i, round)) {
			return false
		}
	}
	return true
}

func (m *Method) takes(args []Expr, round phase) bool {
	if round == spreadPhase && (!m.Variadic || len(args) < len(m.Params)-1) || round != spreadPhase && len(args) != len(m.Params) {
		return false
	}
	for i, arg := range args {
		if !fits(arg, m.paramType(i, round), round) {
			return false
		}
	}
	return true
}

func fits(arg Expr, to Type, round phase) bool {
	if lambda, ok := arg.(*Lambda); ok {
		m := functionOf(to)
		return m != nil && len(m.Params) == len(lambda.Params)
	}
	if conditional, isReference := asReferenceConditional(arg); isReference || needsTarget(arg) {
		return fits(conditional.Then, to, round) && fits(conditional.Else, to, round)
	}
	if round == strictPhase {
		return passes(arg.Info().Type, to)
	}
	return Converts(arg.Info().Type, to)
}
