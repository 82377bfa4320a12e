package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// maxPartners bounds the classes that one class is tried together with.
const maxPartners = 3

// offerHierarchy cuts a class from a supertype, merges two classes, or makes a method static.
func offerHierarchy(e *editor) {
	for _, class := range e.tree.AllClasses {
		if !e.isEntry(class) {
			for _, partner := range e.partners(class) {
				e.offer(class, func() { e.merge(class, partner, false) })
				e.offer(class, func() { e.merge(class, partner, true) })
			}
		}
		if class.Extends != nil {
			e.offer(class, func() { class.Extends = nil })
			e.offer(class, func() { class.Extends = class.Super.Extends })
		}
		for _, face := range class.Implements {
			e.offer(class, func() { class.Implements = without(slices.Clone(class.Implements), face) })
		}
	}
	e.eachFamily(func(family []*java.Method) {
		if m := family[0]; len(family) == 1 && m.Body != nil && !m.IsConstructor() && !java.Contains(m, needsThis) && m.Owner != e.tree.Main.Owner {
			e.offer(m, func() { e.moveToMain(m) })
		}
	})
}

// partners lists the classes that class may be merged into: its relatives first, and last the main class.
func (e *editor) partners(class *java.Class) []*java.Class {
	var near, far []*java.Class
	for _, other := range e.tree.AllClasses {
		switch {
		case other == class || other.Interface && !class.Interface || e.isEntry(other):
		case class.Super == other || other.Super == class || slices.Contains(other.Interfaces, class) || slices.Contains(class.Interfaces, other):
			near = append(near, other)
		case other.Super == class.Super && other.Interface == class.Interface:
			far = append(far, other)
		}
	}
	all := append(near, far...)
	return append(all[:min(len(all), maxPartners)], e.tree.Main.Owner)
}

// merge moves the members of a class into another. Of two that clash, the mover wins if it prevails.
func (e *editor) merge(class, into *java.Class, prevails bool) {
	for _, member := range class.Members {
		if m, ok := member.(*java.Method); ok && !into.Interface {
			m.Modifiers &^= java.Default
		}
		switch i := slices.IndexFunc(into.Members, func(other java.Member) bool { return clash(member, other) }); {
		case i < 0 && !isAbstract(member):
			addMember(into, member)
		case i >= 0 && !isAbstract(member) && (prevails || isAbstract(into.Members[i])):
			into.Members[i] = member
		}
	}
	switch {
	case into.Super == class, into.Extends == nil && class.Super != into:
		into.Extends = class.Extends
	case class.Super == into:
		into.Modifiers = into.Modifiers&^java.Abstract | class.Modifiers&java.Abstract
	}
	for _, face := range class.Implements {
		if !slices.Contains(into.Interfaces, face.Type.Class) {
			into.Implements = append(into.Implements, face)
		}
	}
	if into.Super == class || class.Super == into {
		dropSuperCalls(into, class)
	}
	class.Members = nil
	e.replaceClass(class, into)
}

// dropSuperCalls mends the constructors of a merged class and superclass.
func dropSuperCalls(merged, gone *java.Class) {
	for _, member := range merged.Members {
		m, ok := member.(*java.Method)
		if !ok || m.Chain == nil || !m.Chain.Super || m.Chain.Method == nil {
			continue
		}
		if callee := m.Chain.Method; callee.Owner == merged || callee.Owner == gone {
			if m.Chain.Super = false; m.Chain.Implicit || !slices.Contains(merged.Members, java.Member(callee)) {
				m.Chain = nil
			}
		}
	}
}

func clash(a, b java.Member) bool {
	m, isMethod := a.(*java.Method)
	other, isOtherMethod := b.(*java.Method)
	if isMethod || isOtherMethod {
		return isMethod && isOtherMethod && m.SameSignature(other)
	}
	return nameOf(a) != "" && nameOf(a) == nameOf(b)
}

func isAbstract(member java.Member) bool {
	m, ok := member.(*java.Method)
	return ok && m.Body == nil
}

// replaceClass removes a class, and names another wherever it was named.
func (e *editor) replaceClass(class, by *java.Class) {
	e.remove(class)
	for _, other := range e.tree.AllClasses {
		other.Implements = slices.DeleteFunc(slices.Clone(other.Implements), func(t java.TypeName) bool {
			return t.Type.Class == other || t.Type.Class == class && (!by.Interface || other == by || slices.Contains(other.Interfaces, by))
		})
		if other.Super == class && other != by && by.Super == nil {
			other.Extends = nil
		}
		if class.Interface && !by.Interface && !by.Library && other != by && other.Extends == nil && slices.Contains(other.Interfaces, class) {
			other.Extends = new(java.NameOf(by.Type()))
		}
	}
	e.renameClassUses(class, java.NameOf(by.Type()).Name)
}

func (e *editor) renameClassUses(class *java.Class, name string) {
	java.Walk(e.tree, java.Visitor{
		Type: func(t *java.TypeName) {
			if t.Type.Class == class {
				t.Name = name
			}
		},
		Expr: func(slot *java.Expr) bool {
			if java.ClassOf(*slot) == class {
				replace(slot, java.Dotted(name))
			}
			return true
		},
	})
}

// moveToMain makes a method that needs no receiver a static one of the main class.
func (e *editor) moveToMain(m *java.Method) {
	e.remove(m)
	qualifyStatics(m)
	m.Modifiers = java.Static
	addMember(e.tree.Main.Owner, m)
	for _, call := range java.Find[*java.Call](e.tree) {
		if call.Method == m {
			call.X = nil
		}
	}
}
