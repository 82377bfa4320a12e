package java

import (
	"slices"
	"strings"
	"unicode"
)

func (c *checker) checkImports() {
	for _, imported := range c.file.Imports {
		if !strings.HasSuffix(imported.Name, ".*") && c.qualifiedClass(imported.Name) == nil {
			c.unsupported(imported.Pos, "the class "+imported.Name)
		}
	}
}

// qualifiedClass finds a class by its full name, or returns nil.
func (c *checker) qualifiedClass(name string) *Class {
	if class := c.lib.Lookup(name); class != nil {
		return class
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return nil
	}
	if name[:dot] == c.file.Package {
		return classNamed(c.file.Classes, name[dot+1:])
	}
	if outer := c.qualifiedClass(name[:dot]); outer != nil {
		return classNamed(outer.Nested, name[dot+1:])
	}
	return nil
}

// visibleClass finds a class by its simple name, from within a class or, if that is nil, the file.
func (c *checker) visibleClass(from *Class, name string) *Class {
	for ; from != nil; from = from.Outer {
		if class := from.memberClass(name); class != nil {
			return class
		}
	}
	if class := classNamed(c.file.Classes, name); class != nil {
		return class
	}
	for _, imported := range c.file.Imports {
		if prefix, ok := strings.CutSuffix(imported.Name, name); ok && strings.HasSuffix(prefix, ".") {
			return c.qualifiedClass(imported.Name)
		}
	}
	if class := c.lib.bySimpleName[name]; class != nil && (class.Package == langPackage || c.stub) {
		return class
	}
	for _, imported := range c.file.Imports {
		if prefix, ok := strings.CutSuffix(imported.Name, "*"); ok {
			if class := c.qualifiedClass(prefix + name); class != nil {
				return class
			}
		}
	}
	return nil
}

// memberClass finds a nested class that c declares or inherits.
func (c *Class) memberClass(name string) *Class {
	for above := c; above != nil; above = above.Super {
		if class := classNamed(above.Nested, name); class != nil && (above == c || !class.Flags.Has(Private)) {
			return class
		}
	}
	for _, face := range c.allInterfaces {
		if class := classNamed(face.Nested, name); class != nil {
			return class
		}
	}
	return nil
}

// unknown rejects a name that is neither the program's nor the library's, though it may be the JDK's.
func (c *checker) unknown(at Pos, name string) {
	if name == "var" {
		c.unsupported(at, "var")
	}
	if unicode.IsUpper(rune(name[0])) || strings.Contains(name, ".") {
		c.unsupported(at, "the name "+name+", which neither the program nor the subset's library declares")
	}
	c.fail(at, "cannot find %s", name)
}

func (c *checker) resolveType(name *TypeName) Type { return c.resolveTypeIn(c.class, name) }

func (c *checker) resolveTypeIn(from *Class, name *TypeName) Type {
	if name.Dims < 0 || name.Dims > maxDims || name.Name == "" {
		c.fail(name.Pos, "a type needs a name, and at most %d dimensions", maxDims)
	}
	t := Type{Base: Reference, Dims: uint8(name.Dims)}
	if kind, ok := PrimitiveKind(name.Name); ok {
		t.Base = kind
	} else {
		t.Class = c.classByName(from, name)
	}
	if t.Base == Void && t.Dims > 0 || name.Wildcard && t.Class != c.lib.Class {
		c.fail(name.Pos, "there is no type %s", name)
	}
	name.Type = t
	return t
}

func (c *checker) classByName(from *Class, name *TypeName) *Class {
	first, rest, dotted := strings.Cut(name.Name, ".")
	class := c.visibleClass(from, first)
	if class == nil {
		class, dotted = c.qualifiedClass(name.Name), false
	}
	for dotted && class != nil {
		first, rest, dotted = strings.Cut(rest, ".")
		if class = class.memberClass(first); class != nil {
			c.checkPrivate(name.Pos, from, class.Flags, class, first)
		}
	}
	if class == nil {
		c.unknown(name.Pos, name.Name)
	}
	return class
}

func (c *checker) variableType(name *TypeName) Type {
	t := c.resolveType(name)
	if t.Kind() == Void {
		c.fail(name.Pos, "void is not allowed here")
	}
	return t
}

func (c *Class) topLevel() *Class {
	for c != nil && c.Outer != nil {
		c = c.Outer
	}
	return c
}

func (c *checker) checkPrivate(at Pos, from *Class, flags Modifiers, owner *Class, name string) {
	if flags.Has(Private) && owner.topLevel() != from.topLevel() {
		c.fail(at, "%s is private", name)
	}
}

func (c *Class) ownField(name string) *Field {
	for _, field := range c.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// findField finds a field that class declares or inherits, or returns nil.
func (c *checker) findField(at Pos, class *Class, name string) *Field {
	var found *Field
	for above := class; above != nil && found == nil; above = above.Super {
		found = above.ownField(name)
	}
	if found != nil && found.Owner == class {
		return found
	}
	if found != nil && found.Flags.Has(Private) {
		found = nil
	}
	for _, face := range class.allInterfaces {
		switch field := face.ownField(name); {
		case field == nil || found != nil && found.Owner.IsSubclassOf(face):
		case found == nil || face.IsSubclassOf(found.Owner):
			found = field
		default:
			c.fail(at, "field %s is ambiguous", name)
		}
	}
	return found
}

func (c *checker) declareVar(v *Var, t Type) {
	if c.findVar(v.Name) >= 0 {
		c.fail(v.Pos, "variable %s is already declared", v.Name)
	}
	v.Type, v.Const, v.Reassigned, v.slot = t, nil, false, untracked
	c.scope = append(c.scope, v)
}

// findVar returns a position in the scope, or -1.
func (c *checker) findVar(name string) int {
	return slices.IndexFunc(c.scope, func(v *Var) bool { return v.Name == name })
}

// name resolves a simple name. written says that it is the target of a plain assignment.
func (c *checker) name(e *Name, written bool) Type {
	e.Var, e.Field, e.Class = nil, nil, nil
	if position := c.findVar(e.Ident); position >= 0 {
		e.Var, e.Const = c.scope[position], c.scope[position].Const
		c.capture(position)
		return e.Var.Type
	}
	for class := c.class; class != nil; class = class.Outer {
		if e.Field = c.findField(e.Pos, class, e.Ident); e.Field == nil {
			continue
		}
		static := e.Field.Flags.Has(Static)
		if !static {
			c.useThis(e.Pos, class, e.Ident)
		}
		if c.method == nil && !written && e.Field.Owner == c.class && static == c.static && e.Field.position >= c.position {
			c.fail(e.Pos, "field %s is used before its declaration", e.Ident)
		}
		c.foldField(e.Field)
		e.Const = e.Field.Const
		return e.Field.Type
	}
	e.Class = c.visibleClass(c.class, e.Ident)
	return Type{}
}

// useThis notes that the code needs the current instance of class.
func (c *checker) useThis(at Pos, class *Class, name string) {
	if c.static || class != c.class {
		c.fail(at, "%s needs an instance, and there is none here", name)
	}
	for frame := c.lambda; frame != nil; frame = frame.outer {
		frame.CapturesThis = true
	}
}

// ClassOf returns the class that a checked expression names, or nil.
func ClassOf(expr Expr) *Class {
	switch e := expr.(type) {
	case *Name:
		return e.Class
	case *Select:
		return e.Class
	}
	return nil
}

// FieldOf returns the field that a checked expression names, or nil.
func FieldOf(expr Expr) *Field {
	switch e := expr.(type) {
	case *Name:
		return e.Field
	case *Select:
		return e.Field
	}
	return nil
}

// VarOf returns the variable that a checked expression names, or nil.
func VarOf(expr Expr) *Var {
	if name, ok := expr.(*Name); ok {
		return name.Var
	}
	return nil
}

// isPackage reports whether a checked expression is a name that stands for no value and no class.
func isPackage(expr Expr) bool {
	switch expr.(type) {
	case *Name, *Select:
		return expr.Info().Type.Kind() == Void && ClassOf(expr) == nil
	}
	return false
}

// receiver checks what stands before a dot, and returns the class in which to look for members.
func (c *checker) receiver(x Expr) *Class {
	switch t := c.anyExpr(x); {
	case isPackage(x):
		return nil
	case ClassOf(x) != nil:
		return ClassOf(x)
	case t.IsArray():
		return c.lib.Object
	case !t.IsClass():
		c.fail(x.Position(), "%s has no members", t)
	}
	return x.Info().Type.Class
}

func (c *checker) selection(e *Select) Type {
	e.Field, e.Class, e.Length = nil, nil, false
	class := c.receiver(e.X)
	if class == nil {
		e.Class = c.qualifiedClass(Print(e))
		return Type{}
	}
	if e.X.Info().Type.IsArray() && e.Name == "length" {
		e.Length = true
		return Int.Type()
	}
	onClass := ClassOf(e.X) != nil
	if e.Field = c.findField(e.Pos, class, e.Name); e.Field == nil {
		if e.Class = class.memberClass(e.Name); e.Class == nil || !onClass {
			c.missingMember(e.Pos, class, "field", e.Name)
		}
		c.checkPrivate(e.Pos, c.class, e.Class.Flags, e.Class, e.Name)
		return Type{}
	}
	c.checkPrivate(e.Pos, c.class, e.Field.Flags, e.Field.Owner, e.Name)
	c.foldField(e.Field)
	if onClass {
		if !e.Field.Flags.Has(Static) {
			c.fail(e.Pos, "field %s is not static", e.Name)
		}
		e.Const = e.Field.Const
	}
	return e.Field.Type
}

// missingMember blames the subset if the JDK's own class may have the member.
func (c *checker) missingMember(at Pos, class *Class, kind, name string) {
	for above := class; above != nil && above != c.lib.Object; above = above.Super {
		if above.Library {
			c.unsupported(at, "the "+kind+" "+above.Name+"."+name)
		}
	}
	c.fail(at, "%s has no %s %s", class.Name, kind, name)
}
