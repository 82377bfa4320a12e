package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

func nameOf(member java.Member) string {
	switch m := member.(type) {
	case *java.Class:
		return m.Name
	case *java.Field:
		return m.Name
	case *java.Method:
		return m.Name
	}
	return ""
}

// remove deletes members, classes and statements, wherever they are.
func (e *editor) remove(nodes ...java.Node) {
	doomed := setOf(nodes)
	e.tree.Classes = slices.DeleteFunc(e.tree.Classes, func(c *java.Class) bool { return doomed[c] })
	for _, class := range e.tree.AllClasses {
		class.Members = slices.DeleteFunc(class.Members, func(m java.Member) bool { return doomed[m] })
	}
	java.EachStmt(e.tree, func(slot *java.Stmt) {
		if doomed[*slot] {
			*slot = block()
		}
	})
}

// family returns the program's methods that must keep the same signature as m, or nil if the library has one.
func (e *editor) family(m *java.Method) []*java.Method {
	if m.IsConstructor() || m.Flags.Has(java.Static|java.Private) {
		return []*java.Method{m}
	}
	var family []*java.Method
	for _, class := range e.tree.AllClasses {
		for _, other := range class.Methods {
			if other.SameSignature(m) && !other.Flags.Has(java.Static|java.Private) {
				if overridesLibrary(other) {
					return nil
				}
				family = append(family, other)
			}
		}
	}
	return family
}

func overridesLibrary(m *java.Method) bool {
	declares := func(c *java.Class) bool { return c.Library && slices.ContainsFunc(c.Methods, m.SameSignature) }
	for class := m.Owner; class != nil && !m.IsConstructor(); class = class.Super {
		if declares(class) || slices.ContainsFunc(class.AllInterfaces(), declares) {
			return true
		}
	}
	return false
}

// eachFamily visits each family of methods once, unless the way to run the program rests on its signature.
func (e *editor) eachFamily(visit func([]*java.Method)) {
	eachMethod(e.tree, func(m *java.Method) {
		if family := e.family(m); len(family) > 0 && family[0] == m && !e.isEntry(m) {
			visit(family)
		}
	})
}

// addMember puts a field after the fields that a class starts with, and any other member before main.
func addMember(class *java.Class, member java.Member) {
	_, isField := member.(*java.Field)
	i := slices.IndexFunc(class.Members, func(other java.Member) bool {
		_, otherIsField := other.(*java.Field)
		return isField && !otherIsField || nameOf(other) == "main"
	})
	if i < 0 {
		i = len(class.Members)
	}
	class.Members = slices.Insert(class.Members, i, member)
}
