package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerVariables removes a local variable, or an assignment, by moving its value to where it is used.
func offerVariables(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		var earlier []*java.Var
		java.Walk(member, java.Visitor{
			Var: func(v *java.Var) { earlier = append(earlier, v) },
			List: func(list *[]java.Stmt) {
				for i := range *list {
					e.offerForwarding((*list)[i:])
				}
			},
			Stmt: func(slot *java.Stmt) bool {
				if decl, ok := (*slot).(*java.LocalDecl); ok {
					e.offerPropagation(member, slot, decl)
					e.offerMerging(member, slot, decl, earlier)
				}
				return true
			},
		})
	})
}

func (e *editor) offerPropagation(member java.Member, slot *java.Stmt, decl *java.LocalDecl) {
	if decl.Init != nil {
		e.offer(decl, func() {
			*slot = block()
			substitute(member, decl.Var, movable(decl.Init, decl.Var.Type))
		})
	}
}

// offerMerging lets an earlier variable of the same type do the work of this one too.
func (e *editor) offerMerging(member java.Member, slot *java.Stmt, decl *java.LocalDecl, earlier []*java.Var) {
	offered := 0
	for _, other := range earlier {
		if other.Type != decl.Var.Type || offered == maxStandIns {
			continue
		}
		offered++
		e.offer(decl, func() {
			*slot = block()
			substitute(member, decl.Var, nameFor(other))
		})
		if decl.Init != nil {
			e.offer(decl, func() {
				*slot = &java.ExprStmt{Pos: decl.Pos, X: &java.Assign{Target: nameFor(other), Value: movable(decl.Init, other.Type)}}
				substitute(member, decl.Var, nameFor(other))
			})
		}
	}
}

// offerForwarding moves the value that the first statement gives a variable into the next statement that mentions it.
func (e *editor) offerForwarding(list []java.Stmt) {
	first := list[0]
	v, value := definition(first)
	if v == nil {
		return
	}
	next := 1 + slices.IndexFunc(list[1:], func(s java.Stmt) bool { return uses(s, v) })
	if next == 0 {
		return
	}
	user := list[next]
	_, declares := first.(*java.LocalDecl)
	if redefined, newValue := definition(user); redefined == v {
		e.offer(user, func() {
			holder := &java.Return{X: newValue()}
			if old := value(); old != nil {
				substitute(holder, v, old)
			}
			list[0], list[next] = block(), &java.ExprStmt{Pos: user.Position(), X: &java.Assign{Target: nameFor(v), Value: holder.X}}
			if declares {
				list[next] = declare(v, holder.X)
			}
		})
	} else if !declares {
		e.offer(first, func() {
			list[0] = block()
			substitute(user, v, value())
		})
	}
}

// definition returns the local variable that a statement declares or assigns, and a maker of its new value.
func definition(stmt java.Stmt) (*java.Var, func() java.Expr) {
	switch s := stmt.(type) {
	case *java.LocalDecl:
		return s.Var, func() java.Expr { return movable(s.Init, s.Var.Type) }
	case *java.ExprStmt:
		if assign, ok := s.X.(*java.Assign); ok {
			return java.VarOf(assign.Target), func() java.Expr {
				if assign.Op == java.NoOp {
					return java.Clone(assign.Value)
				}
				return &java.Binary{ExprInfo: assign.ExprInfo, Op: assign.Op, X: java.Clone(assign.Target), Y: java.Clone(assign.Value)}
			}
		}
	}
	return nil, nil
}
