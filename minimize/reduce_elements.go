package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerElements shortens array literals, such as a program's list of inputs: by halves, and one by one.
func offerElements(e *editor) {
	for _, literal := range java.Find[*java.ArrayLiteral](e.tree) {
		all := literal.Elements
		drop := func(unwanted []java.Expr) {
			group := &java.ArrayLiteral{ExprInfo: java.ExprInfo{Pos: unwanted[0].Position()}, Elements: unwanted}
			e.offer(group, func() {
				literal.Elements = slices.DeleteFunc(slices.Clone(literal.Elements), func(x java.Expr) bool { return slices.Contains(unwanted, x) })
			})
		}
		if half := len(all) / 2; half > 1 {
			drop(all[half:])
			drop(all[:half])
		}
		for i := range all {
			drop(all[i : i+1])
		}
	}
}
