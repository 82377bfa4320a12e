package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerUnused removes the declarations that nothing reaches.
func offerUnused(e *editor) {
	for _, node := range e.findUnused() {
		e.offer(node, func() { e.remove(node) })
	}
}

// findUnused lists the members that the program's entries do not reach, and the local variables that can simply go.
func (e *editor) findUnused() []java.Node {
	l := &liveness{live: map[java.Node]bool{}}
	for _, class := range e.tree.AllClasses {
		for _, member := range class.Members {
			if e.isEntry(member) || e.isCompiledByName(member) {
				l.mark(member)
			}
		}
	}
	for l.markOverriders(e.tree) {
	}
	var unused []java.Node
	java.Walk(e.tree, java.Visitor{
		Member: func(member java.Member) bool {
			if !l.live[member] {
				unused = append(unused, member)
			}
			return l.live[member]
		},
		Stmt: func(slot *java.Stmt) bool {
			if decl, ok := (*slot).(*java.LocalDecl); ok && !l.live[decl.Var] && len(effects(decl.Init)) == 0 {
				unused = append(unused, decl)
			}
			return true
		},
	})
	return unused
}

// isCompiledByName reports whether the member is the one root, or a flag's: it can crash a compiler without being called.
func (e *editor) isCompiledByName(member java.Member) bool {
	m, ok := member.(*java.Method)
	return ok && (len(e.plan.Roots) == 1 && e.plan.Roots[0] == m.PlanName() || e.flagsMention(m.Name))
}

type liveness struct {
	live map[java.Node]bool
	// virtual lists the live methods that may be overridden.
	virtual []*java.Method
}

func (l *liveness) mark(member java.Member) {
	if l.live[member] {
		return
	}
	l.live[member] = true
	switch m := member.(type) {
	case *java.Class:
		l.markParts(m)
		return
	case *java.Field:
		l.markClass(m.Owner)
	case *java.Method:
		l.markClass(m.Owner)
		if !m.IsConstructor() && !m.Flags.Has(java.Static|java.Private) {
			l.virtual = append(l.virtual, m)
		}
	}
	java.Walk(member, java.Visitor{
		Type:       func(t *java.TypeName) { l.markClass(t.Type.Class) },
		Invocation: func(call *java.Invocation) { l.markMethod(call.Method) },
		Expr:       func(slot *java.Expr) bool { l.markUse(*slot); return true },
	})
}

func (l *liveness) markUse(x java.Expr) {
	if v := java.VarOf(x); v != nil {
		l.live[v] = true
	} else if field := java.FieldOf(x); field != nil && !field.Owner.Library {
		l.mark(field)
	} else if lambda, ok := x.(*java.Lambda); ok {
		l.markMethod(lambda.Implements)
	} else {
		l.markClass(java.ClassOf(x))
	}
}

func (l *liveness) markMethod(m *java.Method) {
	if !m.Owner.Library {
		l.mark(m)
	}
}

func (l *liveness) markClass(c *java.Class) {
	if c != nil && !c.Library {
		l.mark(c)
	}
}

func (l *liveness) markParts(c *java.Class) {
	for _, other := range append([]*java.Class{c.Outer, c.Super}, c.Interfaces...) {
		l.markClass(other)
	}
	for _, member := range c.Members {
		switch m := member.(type) {
		case *java.Initializer:
			l.mark(m)
		case *java.Field:
			if len(effects(m.Init)) > 0 {
				l.mark(m)
			}
		case *java.Method:
			if overridesLibrary(m) {
				l.mark(m)
			}
		}
	}
}

// markOverriders reports whether it found any.
func (l *liveness) markOverriders(f *java.File) (found bool) {
	eachMethod(f, func(m *java.Method) {
		if !l.live[m] && l.live[m.Owner] && slices.ContainsFunc(l.virtual, m.SameSignature) {
			l.mark(m)
			found = true
		}
	})
	return found
}
