package minimize

import (
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanModifiers drops modifiers, annotations, supertypes, type arguments, throws clauses and the package.
func offerSpanModifiers(e *editor) {
	source := e.base.Program.Source
	for _, n := range e.nodes() {
		switch {
		case e.base.attributed.frozen[n]:
		case n.Is("ANNOTATION", "PACKAGE"), slices.Contains([]string{"Throws", "ImplementsClause", "ExtendsClause", "PermitsClause"}, n.Slot),
			n.Slot == "TypeArguments" && len(n.Parent.All(n.Slot)) == 1:
			e.offerOn(n, func() { e.delete(n) })
		case n.Is("MODIFIERS") && !e.isEntryNode(n.Parent):
			for word := range java.Lexemes(n.Text()) {
				start := n.Start + word.Start
				if isOptionalModifier(word.Text, n.Parent) {
					e.offerAbout(fmt.Sprint(word.Text, e.base.attributed.births[start]), 1, func() {
						e.cuts = append(e.cuts, wholeLines(source, start, start+len(word.Text)))
					})
				}
			}
		}
	}
}

func isOptionalModifier(word string, declaration *node) bool {
	if word == "public" {
		return !declaration.Traits.Has(target.Overrides)
	}
	return slices.Contains([]string{"private", "protected", "final", "volatile", "transient", "synchronized", "strictfp", "sealed"}, word)
}
