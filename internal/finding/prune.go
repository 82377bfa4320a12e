package finding

import (
	"cmp"
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// MaxStoredCalls bounds the inline trees of a finding, since a compiler that does not end can log millions of calls.
const MaxStoredCalls = 5000

// Prune returns the trees with the limit calls that are nearest to their roots, so each call keeps its caller.
func Prune(trees []target.Compilation, limit int) []target.Compilation {
	type place struct{ depth, tree, call int }
	var places []place
	for t, tree := range trees {
		for c, call := range tree.Calls {
			places = append(places, place{call.Depth, t, c})
		}
	}
	if len(places) <= limit {
		return trees
	}
	// The trees take turns within a depth, so that a huge one leaves room for the others.
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Or(a.depth-b.depth, a.call-b.call) })
	kept := places[:limit]
	slices.SortFunc(kept, func(a, b place) int { return a.call - b.call })
	pruned := slices.Clone(trees)
	for t := range pruned {
		pruned[t].Calls, pruned[t].Omitted = nil, trees[t].Omitted+len(trees[t].Calls)
	}
	for _, p := range kept {
		tree := &pruned[p.tree]
		tree.Calls, tree.Omitted = append(tree.Calls, trees[p.tree].Calls[p.call]), tree.Omitted-1
	}
	return pruned
}
