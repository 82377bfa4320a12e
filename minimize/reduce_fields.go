package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerFields moves a field's value into its uses or into its declaration, makes it a local variable or a scalar, or merges two fields.
func offerFields(e *editor) {
	users := map[*java.Field][]java.Member{}
	stores := map[*java.Field][]*java.Stmt{}
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		java.EachExpr(member, func(slot *java.Expr) {
			if field := java.FieldOf(*slot); field != nil {
				users[field] = appendNew(users[field], member)
			}
		})
		java.EachStmt(member, func(slot *java.Stmt) {
			if assign := plainAssignment(*slot); assign != nil && java.FieldOf(assign.Target) != nil {
				stores[java.FieldOf(assign.Target)] = append(stores[java.FieldOf(assign.Target)], slot)
			}
		})
	})
	for _, class := range e.tree.AllClasses {
		for _, field := range class.Fields {
			if !e.isEntry(field) {
				e.offerFieldValues(field, stores[field])
				e.offerLocalField(field, users[field])
				e.offerMergedField(field)
				e.offerScalarField(field)
			}
		}
	}
}

func (e *editor) replaceField(field *java.Field, replacement func(use java.Expr) java.Expr) {
	e.remove(field)
	rewrite(e.tree, func(x java.Expr) java.Expr {
		if java.FieldOf(x) != field {
			return nil
		}
		return replacement(x)
	})
}

func (e *editor) offerFieldValues(field *java.Field, stores []*java.Stmt) {
	propagate := func(value java.Expr) {
		e.offer(field, func() {
			value := movable(value, field.Type)
			e.replaceField(field, func(java.Expr) java.Expr { return java.Clone(value) })
		})
	}
	if field.Init != nil {
		propagate(field.Init)
	}
	for _, slot := range stores[:min(len(stores), maxArguments)] {
		if value := plainAssignment(*slot).Value; isClosed(value) {
			propagate(value)
			e.offer(field, func() { field.Init, *slot = value, block() })
		}
	}
}

func (e *editor) offerLocalField(field *java.Field, users []java.Member) {
	if len(users) != 1 {
		return
	}
	if m, ok := users[0].(*java.Method); ok {
		e.offer(field, func() {
			v := &java.Var{Pos: field.Pos, TypeName: field.TypeName, Name: newNamer(e.tree).fresh(field.Name), Type: field.Type}
			init := field.Init
			if init == nil {
				init = zeroOf(field.Type)
			}
			e.replaceField(field, func(java.Expr) java.Expr { return nameFor(v) })
			m.Body.Stmts = slices.Insert(m.Body.Stmts, 0, declare(v, init))
		})
	}
}

func (e *editor) offerMergedField(field *java.Field) {
	i := slices.IndexFunc(field.Owner.Fields, func(other *java.Field) bool {
		return other != field && other.Type == field.Type && other.Flags.Has(java.Static) == field.Flags.Has(java.Static)
	})
	if i >= 0 {
		other := field.Owner.Fields[i]
		e.offer(field, func() {
			e.replaceField(field, func(use java.Expr) java.Expr { return renamedUse(use, other.Name) })
		})
	}
}

// offerScalarField lets one variable stand for all the elements of an array that is only indexed.
func (e *editor) offerScalarField(field *java.Field) {
	arrayOf := func(x java.Expr) java.Expr {
		if element, ok := x.(*java.Index); ok && java.FieldOf(element.Array) == field {
			return element.Array
		}
		return nil
	}
	if !java.Contains(e.tree, func(x java.Expr) bool { return arrayOf(x) != nil }) {
		return
	}
	e.offer(field, func() {
		rewrite(e.tree, arrayOf)
		field.TypeName, field.Init = java.NameOf(field.Type.Elem()), nil
	})
}

// renamedUse changes the name in a Name or a Select.
func renamedUse(use java.Expr, name string) java.Expr {
	switch x := use.(type) {
	case *java.Name:
		x.Ident = name
	case *java.Select:
		x.Name = name
	}
	return use
}
