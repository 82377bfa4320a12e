package gen

import (
	"slices"
	"strings"
)

const maxFields = 7

// class is tBase or one of its subclasses.
type class struct {
	name, parent      typ
	marked, cloneable bool
	// fields are tBase's alone, apart from one int in some subclasses.
	fields  []field
	methods []string
}

type field struct {
	variable
	// modifier is empty, or a keyword and a space.
	modifier string
}

func (g *generator) drawClasses() {
	g.classes = []*class{{name: tBase, fields: []field{{variable: variable{name: "x", typ: tInt}}}}}
	count := g.Below(2)
	if g.has(hierarchy) || g.has(casts) || g.uses(merges, 60) {
		count = Pick(g.Random, 1, 2, 2, 3, 4)
	}
	for i := range count {
		c := &class{name: typ(rune('B' + i)), parent: Pick(g.Random, tBase, g.subclass()), marked: g.Chance(40)}
		if g.Chance(50) {
			c.fields = []field{{variable{name: "own" + string(c.name), typ: tInt}, Pick(g.Random, "", "final ")}}
		}
		g.classes = append(g.classes, c)
	}
}

func (g *generator) class(t typ) *class { return g.classes[t[0]-tBase[0]] }

// subclass returns any of the program's classes, tBase included.
func (g *generator) subclass() typ { return Pick(g.Random, g.classes...).name }

// instantiable returns a class that fits t.
func (g *generator) instantiable(t typ) typ {
	return Pick(g.Random, Keep(g.classes, func(c *class) bool { return g.fits(c.name, t) })...).name
}

// fieldOf returns a field of tBase with type t, unless there are too many to add one.
func (g *generator) fieldOf(t typ) (variable, bool) {
	base := g.class(tBase)
	same := Keep(base.fields, func(f field) bool { return f.typ == t })
	switch full := len(base.fields) >= maxFields; {
	case len(same) > 0 && (full || len(same) > 1 || g.Chance(85)):
		return Pick(g.Random, same...).variable, true
	case full:
		return variable{}, false
	}
	f := field{variable: variable{name: code("%sField%d", t.stem(), len(base.fields)), typ: t, nullable: t.isRef()}}
	if g.uses(volatiles, 30) {
		f.modifier = "volatile "
	}
	base.fields = append(base.fields, f)
	return f.variable, true
}

// construct returns a new instance of a class that fits t.
func (g *generator) construct(t typ, depth int) string {
	g.spend(callCost)
	name := "new " + string(g.instantiable(t))
	if g.Chance(25) {
		return invocation(name)
	}
	return invocation(name, g.operand(tInt, depth))
}

// classTexts returns the classes and interfaces, if the program uses any of them.
func (g *generator) classTexts(rest string) []string {
	if !mentionsClass(rest) {
		return nil
	}
	texts := []string{indent(g.itemText()), indent("interface " + string(tMarked) + " { }")}
	for _, c := range g.classes {
		texts = append(texts, indent(g.classText(c)))
	}
	return texts
}

func mentionsClass(text string) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \n()[]{},;.", r) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if t := typ(word); t == tItem || t == tMarked || t.isClass() && 'A' <= t[0] && t[0] <= 'Z' {
			return true
		}
	}
	return false
}

func (g *generator) itemText() string {
	members := "int value();\n" + strings.Join(g.itemMethods, "")
	return code("interface %s {\n%s}", tItem, indent(members))
}

func (g *generator) classText(c *class) string {
	header := code("static class %s implements %s", c.name, tItem)
	if c.cloneable {
		header += ", Cloneable"
	}
	if c.parent != "" {
		isLeaf := !slices.ContainsFunc(g.classes, func(d *class) bool { return d.parent == c.name })
		header = code("class %s extends %s", c.name, c.parent)
		if isLeaf && g.Chance(30) {
			header = "final " + header
		}
		if header = "static " + header; c.marked {
			header += " implements " + string(tMarked)
		}
	}
	text := &body{trips: 1}
	for _, f := range c.fields {
		text.line("%s%s %s;", f.modifier, f.typ, f.name)
	}
	g.writeConstructors(text, c)
	return code("%s {\n%s}", header, indent(string(text.text)+strings.Join(c.methods, "")))
}

func (g *generator) writeConstructors(text *body, c *class) {
	if c.parent == "" {
		text.line("%s() { }", c.name)
		text.block(code("%s(int x)", c.name), func() {
			for i, f := range c.fields {
				if f.typ.isNumeric() && (i == 0 || g.Chance(50)) {
					text.assign("this."+f.name, convert(Pick(g.Random, "x", "x", code("(x + %d)", i)), tInt, f.typ))
				}
			}
		})
		text.line("public int value() { return x; }")
		text.line("final int tag() { return 7; }")
		return
	}
	text.line("%s() { this(%d); }", c.name, g.Between(1, 99))
	text.block(code("%s(int x)", c.name), func() {
		text.line("super(x + %d);", g.Between(1, 9))
		for _, f := range c.fields {
			text.assign(f.name, "x")
		}
	})
	if len(c.fields) > 0 {
		text.line("public int value() { return x * 31 + %s; }", c.fields[0].name)
	}
}
