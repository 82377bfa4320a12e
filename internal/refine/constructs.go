package refine

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// constructs lists what the minimizer could not take out of a program, of the
// things that a compiler has code of its own for. Operators come and go with
// the way that a value reaches the output, so they count only where asked for.
func constructs(source string, withOperators bool) []string {
	var found []string
	var last, beforeLast string
	for token := range java.Tokens(source) {
		switch {
		case slices.Contains([]string{"catch", "finally", "synchronized", "instanceof", "switch", "volatile", "null", "->", "arraycopy", "clone"}, token):
			found = append(found, token)
		case withOperators && slices.Contains([]string{"/", "%", "<<", ">>", ">>>", "&", "|", "byte", "short", "char", "float", "double"}, token):
			found = append(found, token)
		case last == "." && slices.Contains([]string{"Math", "Integer", "Long", "Short", "Character", "Float", "Double", "Arrays", "Objects"}, beforeLast):
			if token != "MIN_VALUE" && token != "MAX_VALUE" {
				found = append(found, token)
			}
		}
		last, beforeLast = token, last
	}
	slices.Sort(found)
	return slices.Compact(found)
}
