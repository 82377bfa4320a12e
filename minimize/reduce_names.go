package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// The names that each kind of declaration gets, in order. Past them, it keeps its own.
const (
	classNames    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	methodNames   = "fghmpqrtuwdeklo"
	fieldNames    = "xyzwutsrqpo"
	variableNames = "abcdeijklnopqrstuvwxyz"
	labelNames    = "LMNOP"
)

// offerNames gives one-letter names.
func offerNames(e *editor) {
	members := namer{}
	java.Walk(e.tree, java.Visitor{Member: func(member java.Member) bool { members[nameOf(member)] = true; return true }})
	taken := newNamer(e.tree)
	rename := func(node java.Node, taken namer, old, letters string, apply func(name string)) {
		if name := taken.letter(old, letters); name != "" {
			e.offer(node, func() { apply(name) })
		}
	}
	for _, class := range e.tree.AllClasses {
		if !e.keepsName(class) {
			rename(class, taken, class.Name, classNames, func(name string) { class.Name = name; e.renameClassUses(class, name) })
		}
		for _, field := range class.Fields {
			if !e.keepsName(field) {
				rename(field, taken, field.Name, fieldNames, func(name string) { e.renameField(field, name) })
			}
		}
	}
	e.eachFamily(func(family []*java.Method) {
		if m := family[0]; !m.IsConstructor() && !e.keepsName(m) {
			rename(m, members, m.Name, methodNames, func(name string) { e.renameMethods(family, name) })
		}
	})
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		local := namesIn(member)
		java.Walk(member, java.Visitor{
			Var: func(v *java.Var) {
				rename(v, local, v.Name, variableNames, func(name string) { v.Name = name; substitute(member, v, nameFor(v)) })
			},
			Stmt: func(slot *java.Stmt) bool {
				if s, ok := (*slot).(*java.Labeled); ok {
					rename(s, local, s.Label, labelNames, func(name string) { renameLabel(s, name) })
				}
				return true
			},
		})
	})
}

func (e *editor) renameField(field *java.Field, name string) {
	field.Name = name
	java.EachExpr(e.tree, func(slot *java.Expr) {
		if java.FieldOf(*slot) == field {
			renamedUse(*slot, name)
		}
	})
}

func (e *editor) renameMethods(family []*java.Method, name string) {
	for _, m := range family {
		m.Name = name
	}
	for _, call := range java.Find[*java.Call](e.tree) {
		if slices.Contains(family, call.Method) {
			call.Name = name
		}
	}
}

func renameLabel(labeled *java.Labeled, name string) {
	java.EachStmt(labeled, func(slot *java.Stmt) {
		if s, ok := (*slot).(*java.Jump); ok && s.Label == labeled.Label {
			s.Label = name
		}
	})
	labeled.Label = name
}
