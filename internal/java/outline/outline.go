// Package outline finds the named classes and their methods in any Java source,
// so that text can be added to a program without a compiler. It checks nothing:
// of a file that does not compile it returns what it can.
package outline

import (
	"slices"
	"strings"
)

// Span is a range of byte offsets. End is exclusive.
type Span struct{ Start, End int }

// File is the outline of a source file.
type File struct {
	Package string
	// Classes lists top-level and member classes, each before its members.
	Classes []Class
	// Exits are the places of "System.exit".
	Exits []Span
}

// Class is a class, an interface, an enum or a record.
type Class struct {
	// Name is the binary name.
	Name string
	// Path is the name in source, from the top level: Main.Inner.
	Path string
	// Public is the place of that keyword, or empty.
	Public Span
	// Close is the offset of the closing brace.
	Close   int
	Methods []Method
}

// TopLevel reports whether the class is a member of no other.
func (c Class) TopLevel() bool { return !strings.Contains(c.Path, ".") }

// Method is a method or a constructor that has a body. Its texts are on one line each.
type Method struct {
	Name   string
	Static bool
	// Result is the result's type, after any type parameters.
	Result string
	// Params holds each parameter's type and name.
	Params []Param
	// Throws is the clause with its keyword, or empty.
	Throws string
	// Body includes the braces.
	Body Span
}

// Param is a formal parameter.
type Param struct{ Type, Name string }

// Class returns the class with a binary name, or nil.
func (f File) Class(name string) *Class {
	if i := slices.IndexFunc(f.Classes, func(c Class) bool { return c.Name == name }); i >= 0 {
		return &f.Classes[i]
	}
	return nil
}

// Method returns the static method with a name and with parameters of the
// types as they are written, or nil.
func (c Class) Method(name string, types ...string) *Method {
	for i, m := range c.Methods {
		if m.Static && m.Name == name && slices.EqualFunc(m.Params, types, func(p Param, t string) bool { return p.Type == t }) {
			return &c.Methods[i]
		}
	}
	return nil
}

// Main returns the class's static main method, or nil.
func (c Class) Main() *Method {
	for _, param := range []string{"String[]", "java.lang.String[]"} {
		if m := c.Method("main", param); m != nil {
			return m
		}
	}
	return nil
}

// Edit replaces a span, which may be empty.
type Edit struct {
	Span
	Text string
}

// Insert returns the Edit that puts text at an offset.
func Insert(offset int, text string) Edit { return Edit{Span{offset, offset}, text} }

// AddMembers returns the Edit that adds members to the class. It moves no line
// of the source, if members is one line.
func (c Class) AddMembers(members string) Edit {
	return Insert(c.Close, "; "+members+" ") // The semicolon ends an enum's constants.
}

// Apply makes edits that do not overlap.
func Apply(source string, edits ...Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	var out strings.Builder
	at := 0
	for _, edit := range edits {
		out.WriteString(source[at:edit.Start])
		out.WriteString(edit.Text)
		at = edit.End
	}
	return out.String() + source[at:]
}
