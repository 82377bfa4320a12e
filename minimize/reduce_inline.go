package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerInlining replaces calls by the body of their method: all calls of a small
// method at once, or any one. That gains tokens where the method can then go.
func offerInlining(e *editor) {
	calls := map[*java.Method][]callSite{}
	eachMember(e.tree, func(class *java.Class, member java.Member) {
		for _, site := range callSitesIn(class, member) {
			if callee := e.likelyCallee(site.call); callee != nil && java.Member(callee) != member {
				calls[callee] = append(calls[callee], site)
			}
		}
	})
	eachMethod(e.tree, func(m *java.Method) {
		sites := calls[m]
		if len(sites) > 1 && countNodes(m) < large {
			e.offer(m, func() {
				for _, site := range slices.Backward(sites) {
					e.inline(site, m)
				}
			})
		}
		if len(sites) == 1 || countNodes(m) < large {
			for _, site := range sites {
				e.offer(site.call, func() { e.inline(site, m) })
			}
		}
	})
}

// callSite is a call with what is around it.
type callSite struct {
	call *java.Call
	slot *java.Expr
	// stmt is the innermost statement around the call that can have others put before it, or nil.
	stmt   *java.Stmt
	member java.Member
	class  *java.Class
}

func callSitesIn(class *java.Class, member java.Member) []callSite {
	around := map[java.Expr]*java.Stmt{}
	var sites []callSite
	java.Walk(member, java.Visitor{
		Stmt: func(slot *java.Stmt) bool {
			if head := headOf(*slot); head != nil {
				java.EachExpr(*head, func(x *java.Expr) { around[*x] = slot })
			}
			return true
		},
		Expr: func(slot *java.Expr) bool {
			if call, ok := (*slot).(*java.Call); ok && !call.Spread {
				sites = append(sites, callSite{call, slot, around[call], member, class})
			}
			return true
		},
	})
	return sites
}

// likelyCallee returns the body that a call most likely runs, or nil.
func (e *editor) likelyCallee(call *java.Call) *java.Method {
	if call.Method.Owner.Library {
		return nil
	}
	if call.Method.Body != nil {
		return call.Method
	}
	for _, m := range e.family(call.Method) {
		if m.Body != nil {
			return m
		}
	}
	return nil
}

func (e *editor) inline(site callSite, callee *java.Method) {
	if *site.slot != java.Expr(site.call) || len(site.call.Args) != len(callee.Params) {
		return // Another edit came first.
	}
	names := newNamer(e.tree)
	body := copyWithOwnVariables(callee, names)
	var before []java.Stmt
	if site.call.X != nil && !callee.Flags.Has(java.Static) {
		receiver := &java.Var{Pos: callee.Pos, TypeName: java.NameOf(callee.Owner.Type()), Name: names.fresh("self"), Type: callee.Owner.Type()}
		useReceiver(body, receiver)
		before = bind(body, receiver, site.call.X, site.stmt == nil)
	}
	if callee.Owner != site.class {
		qualifyStatics(body)
	}
	for i, param := range body.Params {
		before = append(before, bind(body, param, site.call.Args[i], site.stmt == nil)...)
	}
	stmts, result := resultOf(body, names)
	if before = append(before, stmts...); len(before) > 0 {
		if site.stmt == nil {
			return
		}
		*site.stmt = block(append(before, *site.stmt)...)
	}
	replace(site.slot, result)
	if host, ok := site.member.(*java.Method); ok && slices.Contains(e.plan.Roots, callee.PlanName()) {
		e.plan.Roots = appendNew(without(e.plan.Roots, callee.PlanName()), host.PlanName())
	}
}

// copyWithOwnVariables returns a copy of m whose variables have fresh names, and are the ones that its names point at.
func copyWithOwnVariables(m *java.Method, names namer) *java.Method {
	var originals []*java.Var
	java.Walk(m, java.Visitor{Var: func(v *java.Var) { originals = append(originals, v) }})
	copied, copies := java.Clone(m), map[*java.Var]*java.Var{}
	java.Walk(copied, java.Visitor{Var: func(v *java.Var) {
		v.Name = names.fresh(v.Name)
		copies[originals[0]], originals = v, originals[1:]
	}})
	for _, name := range java.Find[*java.Name](copied) {
		if v := copies[name.Var]; v != nil {
			name.Var, name.Ident = v, v.Name
		}
	}
	return copied
}

// useReceiver puts a variable in the place of this.
func useReceiver(m *java.Method, receiver *java.Var) {
	rewrite(m, func(expr java.Expr) java.Expr {
		if !needsThis(expr) {
			return nil
		}
		switch x := expr.(type) {
		case *java.Name:
			return &java.Select{ExprInfo: x.ExprInfo, X: nameFor(receiver), Name: x.Ident, Field: x.Field}
		case *java.Call:
			x.X = nameFor(receiver)
			return x
		}
		return nameFor(receiver)
	})
}

// qualifyStatics names the class of each static member of a nested class that m uses.
func qualifyStatics(m *java.Method) {
	rewrite(m, func(expr java.Expr) java.Expr {
		switch x := expr.(type) {
		case *java.Name:
			if x.Field != nil && x.Field.Flags.Has(java.Static) && x.Field.Owner.Outer != nil {
				return &java.Select{ExprInfo: x.ExprInfo, X: java.Ident(x.Field.Owner.Name), Name: x.Ident, Field: x.Field}
			}
		case *java.Call:
			if x.X == nil && x.Method != nil && x.Method.Flags.Has(java.Static) && x.Method.Owner.Outer != nil {
				x.X = java.Ident(x.Method.Owner.Name)
			}
		}
		return nil
	})
}

// bind gives a parameter its argument: in place where that is shorter or there
// is no room for a statement, and else by the statement that it returns.
func bind(m *java.Method, param *java.Var, arg java.Expr, inPlace bool) []java.Stmt {
	_, isLambda := arg.(*java.Lambda)
	uses := countUses(m, param)
	switch {
	case uses == 0 && !inPlace:
		return effects(arg)
	case inPlace, !param.Reassigned && !isLambda && (countNodes(arg) == 1 || uses == 1) && java.Converts(typeOf(arg), param.Type):
		substitute(m, param, arg)
		return nil
	}
	return []java.Stmt{declare(param, java.Clone(arg))}
}

// resultOf turns a method's body into statements without returns, and an expression for its result.
func resultOf(m *java.Method, names namer) ([]java.Stmt, java.Expr) {
	early := false
	replaceReturns(m.Body, func(s *java.Return, last bool) java.Stmt {
		early = early || !last
		return s
	})
	if stmts, last := m.Body.Stmts, len(m.Body.Stmts)-1; !early {
		if last >= 0 {
			if s, ok := stmts[last].(*java.Return); ok && s.X != nil {
				return stmts[:last], s.X
			}
		}
		replaceReturns(m.Body, func(*java.Return, bool) java.Stmt { return block() })
		return stmts, zeroOf(m.Result)
	}
	label := names.fresh("done")
	result := &java.Var{Pos: m.Pos, TypeName: m.ResultName, Name: names.fresh("result"), Type: m.Result}
	replaceReturns(m.Body, func(s *java.Return, last bool) java.Stmt {
		b := block()
		if s.X != nil {
			b.Stmts = append(b.Stmts, &java.ExprStmt{Pos: s.Pos, X: &java.Assign{Target: nameFor(result), Value: s.X}})
		}
		if !last {
			b.Stmts = append(b.Stmts, &java.Jump{Pos: s.Pos, Label: label})
		}
		return b
	})
	labeled := &java.Labeled{Pos: m.Pos, Label: label, Body: m.Body}
	if m.Result.Kind() == java.Void {
		return []java.Stmt{labeled}, zeroOf(m.Result)
	}
	return []java.Stmt{declare(result, nil), labeled}, nameFor(result)
}
