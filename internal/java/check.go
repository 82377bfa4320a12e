package java

import "slices"

// checker holds the state of one Check.
type checker struct {
	reporter
	nesting
	context
	file *File
	lib  *Lib
	// stub says that the file is one of the library's.
	stub bool
	// seenSites is indexed by the ids that were given before this Check.
	seenSites []bool
	// lambdas lists those of the current class, each after those inside it.
	lambdas []*Lambda
	// candidates is findMethods' buffer.
	candidates []*Method
}

// context describes the place of the code that is being checked.
type context struct {
	class *Class
	// method is nil in a field's initializer and in an Initializer.
	method *Method
	// position is the index of the member in class.Members.
	position int
	// static is also set in the arguments of this(...) and super(...).
	static bool
	scope  []*Var
	// lambda is the innermost one around the code, or nil.
	lambda *lambdaFrame
	// around lists the loops, switches and labels around the code, up to the lambda.
	around []Stmt
	// thrown lists the checked exceptions that no catch has taken yet.
	thrown []thrownAt
	// handlers lists the catch clauses around the code.
	handlers []handler
}

func newChecker(f *File, lib *Lib) *checker {
	return &checker{reporter: reporter{f.Name}, nesting: nesting{limit: MaxNesting}, file: f, lib: lib}
}

// Check rejects what javac would, and what is outside the subset, with an *Error.
// Otherwise it sets the annotations of every node. It may be run again after edits.
func Check(f *File) (err error) {
	defer Recover(&err)
	c := newChecker(f, Library())
	c.seenSites = make([]bool, f.LastSite+1)
	f.Main = nil
	c.declareClasses()
	c.checkImports()
	c.linkClasses()
	c.declareMembers()
	for _, class := range f.AllClasses {
		c.checkInheritance(class)
		c.checkBodies(class)
		c.checkAssignments(class)
		c.checkCaptures()
	}
	f.Main = c.findMain()
	return nil
}

// Read is Parse and then Check.
func Read(name, src string) (*File, error) {
	f, err := Parse(name, src)
	if err != nil {
		return nil, err
	}
	return f, Check(f)
}

// findMain prefers the public class's main, and then the first.
func (c *checker) findMain() *Method {
	var found *Method
	for _, class := range c.file.AllClasses {
		for _, m := range class.Methods {
			isMain := m.Name == "main" && m.Flags.Has(Static) && m.Result.Kind() == Void &&
				len(m.Params) == 1 && m.Params[0].Type == c.lib.String.Type().Array()
			if isMain && (found == nil || class.Outer == nil && class.Flags.Has(Public)) {
				found = m
			}
		}
	}
	return found
}

// enterMember starts a new context that reuses the old one's memory.
func (c *checker) enterMember(class *Class, position int, static bool) {
	c.context = context{class: class, position: position, static: static, scope: c.scope[:0], around: c.around[:0]}
}

func (c *checker) checkBodies(class *Class) {
	c.lambdas = c.lambdas[:0]
	for position, member := range class.Members {
		switch m := member.(type) {
		case *Field:
			if m.Init != nil {
				c.foldField(m)
				c.enterMember(class, position, m.Flags.Has(Static))
				c.initializer(m.Init, m.Type)
				c.checkInitializerThrows()
			}
		case *Initializer:
			c.enterMember(class, position, m.Static)
			c.block(m.Body)
			if !c.completes(m.Body) {
				c.fail(m.Pos, "an initializer must be able to complete normally")
			}
			c.checkInitializerThrows()
		case *Method:
			c.checkMethod(m)
		}
	}
	if n := len(class.Methods); n > 0 && class.Methods[n-1].isDefaultConstructor() {
		c.checkMethod(class.Methods[n-1])
		class.defaultChain = class.Methods[n-1].Chain.ID
	}
	c.checkConstructorCycles(class)
}

func (m *Method) isDefaultConstructor() bool {
	return m.IsConstructor() && !slices.Contains(m.Owner.Members, Member(m))
}

func (c *checker) checkMethod(m *Method) {
	c.enterMember(m.Owner, 0, m.Flags.Has(Static))
	c.method = m
	for _, param := range m.Params {
		c.declareVar(param, param.Type)
	}
	if m.Body == nil {
		return
	}
	if m.IsConstructor() {
		c.constructorCall(m)
	}
	c.block(m.Body)
	if c.completes(m.Body) && m.Result.Kind() != Void {
		c.fail(m.Pos, "method %s can end without returning a value", m.Name)
	}
	c.checkThrows(m.Throws)
}

func (c *checker) checkConstructorCycles(class *Class) {
	for _, first := range class.Methods {
		steps := 0
		for m := first; m.IsConstructor() && !m.Chain.Super; m = m.Chain.Method {
			if steps++; steps > len(class.Methods) {
				c.fail(first.Pos, "recursive constructor call")
			}
		}
	}
}

func (c *checker) foldFields() {
	for _, class := range c.file.AllClasses {
		for _, field := range class.Fields {
			c.foldField(field)
		}
	}
}

// foldField sets Field.Const, which a use may need before the field's turn has come.
func (c *checker) foldField(f *Field) {
	if f.folded {
		return
	}
	f.folded = true
	if !f.Flags.Has(Final) || f.Init == nil || !c.holdsConstants(f.Type) || !mayBeConstant(f.Init) {
		return
	}
	outer := c.context
	c.context = context{class: f.Owner, position: f.position, static: f.Flags.Has(Static)}
	c.initializer(f.Init, f.Type)
	f.Const = c.variableConstant(f.Init, f.Type)
	c.context = outer
}

func (c *checker) holdsConstants(t Type) bool { return t.IsPrimitive() || c.isString(t) }

func (c *checker) isString(t Type) bool { return t == c.lib.String.Type() }

// variableConstant returns the Const of a final variable.
func (c *checker) variableConstant(init Expr, t Type) *Constant {
	if init.Info().Const == nil || !c.holdsConstants(t) {
		return nil
	}
	return new(init.Info().Const.Convert(t.Kind()))
}

// mayBeConstant reports whether e has only the nodes of a constant expression, which are safe to check twice.
func mayBeConstant(e Expr) bool {
	return !Contains(e, func(part Expr) bool {
		switch part.(type) {
		case *Literal, *Name, *Select, *Unary, *Binary, *Conditional, *Cast:
			return false
		}
		return true
	})
}
