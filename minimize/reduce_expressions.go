package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// maxStandIns bounds the variables that are tried in place of one expression.
const maxStandIns = 2

// offerExpressions replaces an expression by a constant, by a part of itself or by a variable.
func offerExpressions(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		var vars []*java.Var
		java.Walk(member, java.Visitor{Var: func(v *java.Var) { vars = append(vars, v) }})
		eachValue(member, func(slot *java.Expr) {
			if _, isLiteral := (*slot).(*java.Literal); !isLiteral {
				e.offerConstants(slot)
				e.offerParts(slot)
				e.offerStandIns(slot, vars)
			}
		})
		java.EachExpr(member, e.offerPlainerForm)
	})
}

func (e *editor) offerReplacement(slot *java.Expr, replacement func() java.Expr) {
	e.offer(*slot, func() { replace(slot, replacement()) })
}

// offerFolding replaces a constant expression by its value.
func offerFolding(e *editor) {
	eachMember(e.tree, func(_ *java.Class, member java.Member) {
		eachValue(member, func(slot *java.Expr) {
			value, t := (*slot).Info().Const, usedType(*slot)
			if _, isLiteral := (*slot).(*java.Literal); !isLiteral && value != nil {
				e.offerReplacement(slot, func() java.Expr { return &java.Literal{Value: value.Convert(t.Kind())} })
			}
		})
	})
}

// usedType is the primitive type that an expression is converted to, or else its own.
func usedType(x java.Expr) java.Type {
	if as := x.Info().As; as.IsPrimitive() {
		return as
	}
	return typeOf(x)
}

func (e *editor) offerConstants(slot *java.Expr) {
	t := usedType(*slot)
	e.offerReplacement(slot, func() java.Expr { return zeroOf(t) })
	switch kind := t.Unboxed().Kind(); {
	case kind == java.Boolean:
		e.offerReplacement(slot, func() java.Expr { return java.BoolLit(true) })
	case kind.IsNumeric():
		e.offerReplacement(slot, func() java.Expr { return &java.Literal{Value: java.IntLit(1).Value.Convert(kind)} })
	case t.IsClass() && !t.Class.Library:
		e.offerReplacement(slot, func() java.Expr { return &java.New{Class: java.NameOf(t)} })
	}
}

// offerParts tries the outermost parts that have a type which may fit. Once one is in place, its own parts get their turn.
func (e *editor) offerParts(slot *java.Expr) {
	whole := *slot
	wanted := typeOf(whole).Unboxed()
	var params []*java.Var
	java.Walk(whole, java.Visitor{
		Var: func(v *java.Var) { params = append(params, v) },
		Expr: func(part *java.Expr) bool {
			t := typeOf(*part).Unboxed()
			fits := t.Kind().IsNumeric() && wanted.Kind().IsNumeric() || t == wanted || t.IsReference() && java.Converts(t, whole.Info().As)
			if _, isCast := whole.(*java.Cast); *part == whole || !fits && !isCast {
				return true
			}
			e.offerReplacement(slot, func() java.Expr { return withZerosFor(*part, params) })
			// A part of another width may be invalid here, and hide one that is not.
			return t != wanted
		},
	})
}

// withZerosFor returns x as it can stand outside the lambdas that declare params.
func withZerosFor(x java.Expr, params []*java.Var) java.Expr {
	var own []*java.Var
	java.Walk(x, java.Visitor{Var: func(v *java.Var) { own = append(own, v) }})
	return rewritten(x, func(x java.Expr) java.Expr {
		if v := java.VarOf(x); slices.Contains(params, v) && !slices.Contains(own, v) {
			return zeroOf(v.Type)
		}
		return nil
	})
}

func (e *editor) offerStandIns(slot *java.Expr, vars []*java.Var) {
	x, offered := *slot, 0
	if java.VarOf(x) != nil {
		return
	}
	for _, v := range vars {
		if offered < maxStandIns && typeOf(x).IsSubtypeOf(v.Type) && v.Type.Class != java.Library().Object && !uses(x, v) {
			offered++
			e.offerReplacement(slot, func() java.Expr { return nameFor(v) })
		}
	}
}

// offerPlainerForm drops a qualifier or an operator, from targets and statements too.
func (e *editor) offerPlainerForm(slot *java.Expr) {
	switch x := (*slot).(type) {
	case *java.Assign:
		if x.Op != java.NoOp {
			e.offer(x, func() { x.Op = java.NoOp })
		}
		if x.Op == java.Add || x.Op == java.Sub {
			e.offerReplacement(slot, func() java.Expr { return &java.IncDec{Op: x.Op, Postfix: true, Target: x.Target} })
		}
		if b, ok := x.Value.(*java.Binary); ok && x.Op == java.NoOp && b.Op <= java.Xor && java.Print(b.X) == java.Print(x.Target) {
			e.offer(x, func() { x.Op, x.Value = b.Op, b.Y })
		}
	case *java.Select:
		if x.Field != nil && !x.Field.Owner.Library {
			e.offerReplacement(slot, func() java.Expr { return java.Ident(x.Name) })
		}
	case *java.Call:
		if x.X != nil && !x.Method.Owner.Library {
			e.offer(x, func() { x.X = nil })
		}
	case *java.ArrayLiteral:
		if x.Of != nil {
			e.offer(x, func() { x.Of = nil })
		}
	case *java.Lambda:
		if x.Body != nil && len(x.Body.Stmts) == 1 && headOf(x.Body.Stmts[0]) != nil {
			body := headOf(x.Body.Stmts[0])
			e.offer(x, func() { x.X, x.Body = *body, nil })
		}
	}
}
