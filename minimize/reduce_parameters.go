package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// maxArguments bounds the arguments that are tried in place of one parameter.
const maxArguments = 3

// offerParameters drops a parameter from a method, its overriders, its lambdas and every call.
// Its uses become an argument that some call passed, or zero.
func offerParameters(e *editor) {
	calls := map[*java.Method][]*java.Invocation{}
	java.Walk(e.tree, java.Visitor{Invocation: func(call *java.Invocation) { calls[call.Method] = append(calls[call.Method], call) }})
	e.eachFamily(func(family []*java.Method) {
		for i, param := range family[0].Params {
			var values []java.Expr
			for _, m := range family {
				for _, call := range calls[m] {
					if !call.Spread && isClosed(call.Args[i]) && len(values) < maxArguments {
						values = append(values, call.Args[i])
					}
				}
			}
			for _, value := range append(values, zeroOf(param.Type)) {
				e.offer(param, func() { e.dropParameter(family, param, value) })
			}
		}
	})
}

func (e *editor) dropParameter(family []*java.Method, param *java.Var, value java.Expr) {
	i := slices.Index(family[0].Params, param)
	if i < 0 {
		return
	}
	value = java.Clone(value)
	last := i == len(family[0].Params)-1
	java.Walk(e.tree, java.Visitor{
		Invocation: func(call *java.Invocation) {
			if slices.Contains(family, call.Method) && last {
				call.Args = call.Args[:min(i, len(call.Args))]
			} else if slices.Contains(family, call.Method) {
				call.Args = withoutIndex(call.Args, i)
			}
		},
		Expr: func(slot *java.Expr) bool {
			if lambda, ok := (*slot).(*java.Lambda); ok && slices.Contains(family, lambda.Implements) && i < len(lambda.Params) {
				substitute(lambda, lambda.Params[i], zeroOf(param.Type))
				lambda.Params = withoutIndex(lambda.Params, i)
			}
			return true
		},
	})
	for _, m := range family {
		v := m.Params[i]
		m.Params, m.Variadic = withoutIndex(m.Params, i), m.Variadic && !last
		if _, isLiteral := value.(*java.Literal); m.Body != nil && !m.IsConstructor() && (v.Reassigned || !isLiteral && countUses(m, v) > 1) {
			m.Body.Stmts = slices.Insert(m.Body.Stmts, 0, declare(v, java.Clone(value)))
		} else {
			substitute(m, v, value)
		}
	}
}

func withoutIndex[T any](items []T, i int) []T {
	if i >= len(items) {
		return items
	}
	return slices.Concat(items[:i], items[i+1:])
}

func countUses(root java.Node, v *java.Var) int {
	count := 0
	java.EachExpr(root, func(slot *java.Expr) {
		if java.VarOf(*slot) == v {
			count++
		}
	})
	return count
}
