package minimize

import "github.com/coldcall/coldcall/internal/java"

// offerTypes turns other numeric types and boxes into int, so that casts can go: everywhere at once, and in one place.
func offerTypes(e *editor) {
	var types []java.Type
	var names []*java.TypeName
	java.Walk(e.tree, java.Visitor{Type: func(name *java.TypeName) {
		if t := elementOf(name.Type); t.Unboxed().Kind().IsNumeric() && t.Kind() != java.Int {
			types, names = appendNew(types, t), append(names, name)
		}
	}})
	for _, t := range types {
		e.offerAbout(t.String(), len(names), func() {
			for _, name := range names {
				if elementOf(name.Type) == t {
					name.Name = "int"
				}
			}
			rewrite(e.tree, func(x java.Expr) java.Expr { return asIntLiteral(x, t.Unboxed().Kind()) })
		})
	}
	for _, name := range names {
		e.offer(name, func() { name.Name = "int" })
	}
}

func elementOf(t java.Type) java.Type {
	t.Dims = 0
	return t
}

// asIntLiteral converts a literal of one kind, and returns nil for any other expression.
func asIntLiteral(x java.Expr, kind java.Kind) java.Expr {
	if literal, ok := x.(*java.Literal); ok && literal.Value.Kind == kind {
		return &java.Literal{Value: literal.Value.Convert(java.Int)}
	}
	return nil
}
