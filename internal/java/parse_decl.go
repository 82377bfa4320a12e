package java

import "slices"

// modifierNames is in the order of the Modifiers' bits.
var modifierNames = [...]string{
	"public", "protected", "private", "abstract", "default", "static",
	"final", "transient", "volatile", "synchronized", "native", "strictfp",
}

func (p *parser) file() *File {
	f := &File{Pos: p.pos(), Name: p.fileName}
	if p.accept("package") {
		f.Package = p.dottedName()
		p.expect(";")
	}
	for p.is("import") {
		f.Imports = append(f.Imports, p.importDecl())
	}
	for p.peek().kind != tokenEnd {
		if p.accept(";") {
			continue
		}
		modifiers := p.modifiers()
		if !p.startsClass() {
			if p.startsVariable(0) {
				p.unsupported(p.pos(), "a field or a method outside a class")
			}
			p.expected("a class or an interface")
		}
		f.Classes = append(f.Classes, p.class(modifiers))
	}
	return f
}

func (p *parser) importDecl() Import {
	at := p.next().Pos
	p.refuse("static", "a static import")
	if p.is("module") && p.ahead(1).kind == tokenIdent {
		p.unsupported(at, "a module import")
	}
	name := p.dottedName()
	if p.accept(".") {
		p.expect("*")
		name += ".*"
	}
	p.expect(";")
	return Import{at, name}
}

func (p *parser) modifiers() Modifiers {
	var all Modifiers
	for {
		if p.is("@") {
			p.skipAnnotation()
			continue
		}
		bit := slices.Index(modifierNames[:], p.peek().text)
		if bit < 0 {
			return all
		}
		if all.Has(1 << bit) {
			p.fail(p.pos(), "repeated modifier %s", p.peek().text)
		}
		all |= 1 << bit
		p.next()
	}
}

// skipAnnotation drops the annotations that change nothing in a program that compiles.
func (p *parser) skipAnnotation() {
	at := p.next().Pos
	switch name := p.next().text; name {
	case "Override", "FunctionalInterface", "Deprecated", "SafeVarargs", "SuppressWarnings":
	default:
		p.unsupported(at, "the annotation @"+name)
	}
	if p.accept("(") {
		commaList(p, ")", (*parser).initializer)
	}
}

// startsClass also refuses the kinds of class that the subset lacks.
func (p *parser) startsClass() bool {
	p.refuse("enum", "an enum")
	if p.ahead(1).kind == tokenIdent && (p.ahead(2).text == "(" || p.ahead(2).text == "<") {
		p.refuse("record", "a record")
	}
	if p.ahead(1).kind == tokenKeyword && p.ahead(1).text != "instanceof" {
		p.refuse("sealed", "a sealed class")
	}
	return p.is("class") || p.is("interface")
}

func (p *parser) class(modifiers Modifiers) *Class {
	p.enter(p.reporter, p.pos())
	defer p.leave()
	c := &Class{Modifiers: modifiers, Interface: p.next().text == "interface"}
	c.Pos, c.Name = p.pos(), p.peek().text
	p.ident()
	p.refuse("<", "generics")
	if !c.Interface && p.accept("extends") {
		c.Extends = new(p.typeName())
	}
	if c.Interface && p.accept("extends") || !c.Interface && p.accept("implements") {
		c.Implements = p.typeNames(",")
	}
	p.expect("{")
	c.Members = p.members(c.Name)
	p.expect("}")
	return c
}

// members takes a constructor of any name if className is empty.
func (p *parser) members(className string) []Member {
	var list []Member
	for !p.is("}") && p.peek().kind != tokenEnd {
		if !p.accept(";") {
			list = p.appendMember(list, className)
		}
	}
	return list
}

func (p *parser) appendMember(list []Member, className string) []Member {
	modifiers := p.modifiers()
	p.refuse("<", "generics")
	switch at := p.pos(); {
	case p.is("{") && modifiers&^Static == 0:
		return append(list, &Initializer{at, modifiers == Static, p.block()})
	case p.startsClass():
		return append(list, p.class(modifiers))
	case p.ahead(1).text == "(":
		if name := p.ident(); name != className && className != "" {
			p.fail(at, "method %s needs a result type", name)
		}
		return append(list, p.method(&Method{Pos: at, Modifiers: modifiers, Name: ConstructorName}))
	}
	typeName := p.typeName()
	if at := p.pos(); p.ahead(1).text == "(" {
		return append(list, p.method(&Method{Pos: at, Modifiers: modifiers, ResultName: typeName, Name: p.ident()}))
	}
	for more := true; more; more = p.accept(",") {
		v, init := p.declarator(typeName)
		list = append(list, &Field{Pos: v.Pos, Modifiers: modifiers, TypeName: v.TypeName, Name: v.Name, Init: init})
	}
	p.expect(";")
	return list
}

// declarator reads "name[] = initializer".
func (p *parser) declarator(typeName TypeName) (*Var, Expr) {
	v := p.variableName(typeName)
	if p.accept("=") {
		return v, p.initializer()
	}
	return v, nil
}

func (p *parser) variableName(typeName TypeName) *Var {
	v := &Var{Pos: p.pos(), TypeName: typeName}
	v.Name = p.ident()
	v.TypeName.Dims += p.dims()
	return v
}

// variableModifiers reports whether the variable is final.
func (p *parser) variableModifiers() bool {
	at := p.pos()
	modifiers := p.modifiers()
	if p.startsClass() {
		p.unsupported(at, "a local class")
	}
	if modifiers&^Final != 0 {
		p.fail(at, "a variable takes no modifier but final")
	}
	return modifiers == Final
}

func (p *parser) param() (v *Var, variadic bool) {
	final := p.variableModifiers()
	typeName := p.typeName()
	if variadic = p.accept("..."); variadic {
		typeName.Dims++
	}
	v = p.variableName(typeName)
	v.Final = final
	return v, variadic
}

func (p *parser) method(m *Method) *Method {
	p.expect("(")
	m.Params = commaList(p, ")", func(p *parser) (v *Var) {
		if m.Variadic {
			p.fail(p.pos(), "only the last parameter can be variadic")
		}
		v, m.Variadic = p.param()
		return v
	})
	if !m.IsConstructor() {
		m.ResultName.Dims += p.dims()
	}
	if p.accept("throws") {
		m.Throws = p.typeNames(",")
	}
	if p.accept(";") {
		return m
	}
	m.Body = &Block{Pos: p.pos()}
	p.expect("{")
	if m.IsConstructor() && (p.is("this") || p.is("super")) && p.ahead(1).text == "(" {
		m.Chain = &ConstructorCall{Pos: p.pos(), Super: p.is("super")}
		p.next()
		m.Chain.Args = p.arguments()
		p.expect(";")
	}
	m.Body.Stmts = p.stmts()
	p.expect("}")
	return m
}
