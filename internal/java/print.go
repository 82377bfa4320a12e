package java

import (
	"bytes"
	"strings"
)

const (
	indentStep = "    "
	// oneLineWidth is the longest line that a body is folded into.
	oneLineWidth = 110
)

type printer struct {
	out   []byte
	depth int
}

// Print returns the source text of a file, member, statement or expression. It
// needs no annotations, and adds only the parentheses and braces that Java needs.
func Print(node Node) string {
	var p printer
	switch n := node.(type) {
	case *File:
		p.file(n)
	case Member:
		p.member(n, "")
	case Stmt:
		p.stmt(n)
	case Expr:
		p.expr(n, precAssign)
	}
	return string(p.out)
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *printer) newline() {
	p.write("\n")
	for range p.depth {
		p.write(indentStep)
	}
}

// separated prints each item, with a separator between two.
func separated[T any](p *printer, items []T, separator string, item func(T)) {
	for i := range items {
		if i > 0 {
			p.write(separator)
		}
		item(items[i])
	}
}

func (p *printer) file(f *File) {
	if f.Package != "" {
		p.write("package ", f.Package, ";\n\n")
	}
	for _, imported := range f.Imports {
		p.write("import ", imported.Name, ";\n")
	}
	if len(f.Imports) > 0 {
		p.write("\n")
	}
	separated(p, f.Classes, "\n\n", p.class)
	p.write("\n")
}

// String returns the keywords in their customary order.
func (m Modifiers) String() string {
	var p printer
	p.modifiers(m)
	return strings.TrimSpace(string(p.out))
}

func (p *printer) modifiers(m Modifiers) {
	for bit, name := range modifierNames {
		if m.Has(1 << bit) {
			p.write(name, " ")
		}
	}
}

// String returns the type as the source writes it.
func (t TypeName) String() string {
	var p printer
	p.typeName(t)
	return string(p.out)
}

func (p *printer) typeName(t TypeName) {
	p.write(t.Name)
	if t.Wildcard {
		p.write("<?>")
	}
	p.dims(t.Dims)
}

func (p *printer) dims(count int) {
	for range count {
		p.write("[]")
	}
}

func (t TypeName) withDims(dims int) TypeName {
	t.Dims = dims
	return t
}

func (p *printer) typeList(keyword string, types []TypeName) {
	if len(types) > 0 {
		p.write(" ", keyword, " ")
		separated(p, types, ", ", p.typeName)
	}
}

func (p *printer) class(c *Class) {
	p.modifiers(c.Modifiers)
	if c.Interface {
		p.write("interface ", c.Name)
		p.typeList("extends", c.Implements)
	} else {
		p.write("class ", c.Name)
		if c.Extends != nil {
			p.write(" extends ")
			p.typeName(*c.Extends)
		}
		p.typeList("implements", c.Implements)
	}
	p.write(" ")
	p.braced(true, func() { p.members(c) })
}

// braced prints braces around the lines that content starts with newline.
// If fold is set, a single short line shares the line of the braces.
func (p *printer) braced(fold bool, content func()) {
	p.write("{")
	start := len(p.out)
	p.depth++
	content()
	p.depth--
	inside := bytes.TrimLeft(p.out[start:], "\n ")
	switch {
	case len(inside) == 0:
	case fold && len(inside) < oneLineWidth && !bytes.ContainsAny(inside, "\n{") &&
		start-bytes.LastIndexByte(p.out[:start], '\n')+len(inside) < oneLineWidth:
		p.out = append(append(append(p.out[:start], ' '), inside...), ' ')
	default:
		p.newline()
	}
	p.write("}")
}

func (p *printer) members(c *Class) {
	var previous *Field
	for i, member := range c.Members {
		field, _ := member.(*Field)
		if sharesDeclaration(previous, field) {
			p.out = p.out[:len(p.out)-len(";")]
			p.write(", ", field.Name, ";")
			continue
		}
		if i > 0 && (previous == nil || field == nil) {
			p.write("\n")
		}
		p.newline()
		p.member(member, c.Name)
		previous = field
	}
}

func sharesDeclaration(a, b *Field) bool {
	return a != nil && b != nil && a.Init == nil && b.Init == nil && a.Modifiers == b.Modifiers &&
		a.TypeName.sameElement(b.TypeName) && a.TypeName.Dims == b.TypeName.Dims
}

func (t TypeName) sameElement(u TypeName) bool { return t.Name == u.Name && t.Wildcard == u.Wildcard }

func (p *printer) member(member Member, className string) {
	switch m := member.(type) {
	case *Class:
		p.class(m)
	case *Field:
		p.modifiers(m.Modifiers)
		p.typeName(m.TypeName)
		p.write(" ", m.Name)
		p.initializer(m.Init)
		p.write(";")
	case *Method:
		p.method(m, className)
	case *Initializer:
		if m.Static {
			p.write("static ")
		}
		p.body(nil, m.Body)
	}
}

func (p *printer) initializer(init Expr) {
	if init != nil {
		p.write(" = ")
		p.expr(init, precAssign)
	}
}

func (p *printer) method(m *Method, className string) {
	p.modifiers(m.Modifiers)
	if m.IsConstructor() {
		p.write(className, "(")
	} else {
		p.typeName(m.ResultName)
		p.write(" ", m.Name, "(")
	}
	separated(p, m.Params, ", ", func(v *Var) { p.variable(v, m.Variadic && v == m.Params[len(m.Params)-1]) })
	p.write(")")
	p.typeList("throws", m.Throws)
	if m.Body == nil {
		p.write(";")
		return
	}
	p.write(" ")
	p.body(m.Chain, m.Body)
}

func (p *printer) variable(v *Var, variadic bool) {
	if v.Final {
		p.write("final ")
	}
	switch {
	case variadic:
		p.typeName(v.TypeName.withDims(v.TypeName.Dims - 1))
		p.write("... ")
	case v.TypeName.Name != "":
		p.typeName(v.TypeName)
		p.write(" ")
	}
	p.write(v.Name)
}

func (p *printer) body(chain *ConstructorCall, b *Block) {
	p.braced(len(b.Stmts) == 0 || isSimple(b.Stmts[0]), func() {
		if chain != nil && !chain.Implicit {
			p.newline()
			p.write(thisOrSuper(chain.Super))
			p.arguments(chain.Args)
			p.write(";")
		}
		p.stmts(b.Stmts)
	})
}

func thisOrSuper(super bool) string {
	if super {
		return "super"
	}
	return "this"
}
