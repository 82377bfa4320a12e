package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerDeclarations deletes a member together with its uses, which become zeros, or else empties it.
func offerDeclarations(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		if !e.isEntry(member) {
			e.offer(member, func() { e.erase(member) })
		}
		switch m := member.(type) {
		case *java.Field:
			if m.Init != nil {
				e.offer(m, func() { m.Init, m.Modifiers = nil, m.Modifiers&^java.Final })
			}
		case *java.Method:
			e.offerEmptyMethod(m)
		}
	})
	for _, class := range e.tree.AllClasses {
		if !e.isEntry(class) {
			e.offer(class, func() { e.eraseClass(class) })
		}
	}
}

func (e *editor) offerEmptyMethod(m *java.Method) {
	family := e.family(m)
	if len(family) > 1 {
		e.offer(m, func() { e.remove(m) })
	}
	if m.Body == nil || len(family) == 1 && m.Flags.Has(java.Static) && !e.isEntry(m) && countNodes(m.Body) >= large {
		return // If its calls cannot go, it is unlikely that all its body can.
	}
	e.offer(m, func() {
		if m.Body.Stmts = nil; m.Result.Kind() != java.Void {
			m.Body.Stmts = []java.Stmt{&java.Return{Pos: m.Pos, X: zeroOf(m.Result)}}
		}
	})
}

func (e *editor) erase(member java.Member) {
	switch m := member.(type) {
	case *java.Field:
		e.zeroAll(func(x java.Expr) bool { return java.FieldOf(x) == m })
	case *java.Method:
		if m.IsConstructor() {
			e.eraseConstructor(m)
			break
		}
		family := e.family(m)
		e.zeroAll(func(x java.Expr) bool { return slices.Contains(family, calleeOf(x)) })
		for _, relative := range family {
			e.remove(relative)
		}
	}
	e.remove(member)
}

// eraseConstructor leaves the class's creations to its default constructor.
func (e *editor) eraseConstructor(m *java.Method) {
	java.Walk(e.tree, java.Visitor{Invocation: func(call *java.Invocation) {
		if call.Method == m {
			call.Args = nil
		}
	}})
	for _, field := range m.Owner.Fields {
		if field.Init == nil {
			field.Modifiers &^= java.Final
		}
	}
}

func (e *editor) zeroAll(match func(java.Expr) bool) {
	rewrite(e.tree, func(x java.Expr) java.Expr {
		if !match(x) {
			return nil
		}
		return zeroOf(typeOf(x))
	})
}

// eraseClass puts the superclass in the place of a class, without the members that it added.
func (e *editor) eraseClass(class *java.Class) {
	e.zeroAll(func(x java.Expr) bool {
		_, isCall := x.(*java.Call)
		lambda, isLambda := x.(*java.Lambda)
		field, callee := java.FieldOf(x), calleeOf(x)
		return field != nil && field.Owner == class || isLambda && lambda.Type.Class == class ||
			isCall && callee != nil && callee.Owner == class && class.Super.Dispatch(callee) == callee
	})
	java.Walk(e.tree, java.Visitor{Invocation: func(call *java.Invocation) {
		if call.Method != nil && call.Method.Owner == class && call.Method.IsConstructor() {
			call.Args = java.CloneAll(call.Method.Chain.Args)
			for i, arg := range call.Args {
				if !isClosed(arg) {
					call.Args[i] = zeroOf(arg.Info().As)
				}
			}
		}
	}})
	e.replaceClass(class, class.Super)
}
