// Package opt holds the built-in compiler's passes. Each takes an analyzed
// graph, and its caller runs Graph.Analyze afterwards.
package opt

import "github.com/coldcall/coldcall/internal/builtin/ir"

// Optimizer holds the working memory of the passes, for one graph after another.
type Optimizer struct {
	values  []*ir.Value
	table   []*ir.Value
	facts   facts
	memory  memory
	escapes escapes
}

// cleared returns a slice of n zero elements, in the memory of old if it fits.
func cleared[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }
