package finding

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/coldcall/coldcall/internal/target"
)

// drawTree gives each call its own index as its Line, and its caller's as its Size.
func drawTree(t *rapid.T) target.Compilation {
	var tree target.Compilation
	callers := []int{-1}
	for i := range rapid.IntRange(0, 30).Draw(t, "calls") {
		depth := rapid.IntRange(1, len(callers)).Draw(t, "depth")
		tree.Calls = append(tree.Calls, target.Call{Depth: depth, Line: i, Size: callers[depth-1]})
		callers = append(callers[:depth], i)
	}
	return tree
}

func TestPrunedTreesAreSmallAndWellFormed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trees := rapid.SliceOfN(rapid.Custom(drawTree), 0, 4).Draw(t, "trees")
		limit := rapid.IntRange(0, 60).Draw(t, "limit")
		before, after := 0, 0
		for i, tree := range Prune(trees, limit) {
			before, after = before+len(trees[i].Calls), after+len(tree.Calls)
			if len(tree.Calls)+tree.Omitted != len(trees[i].Calls) {
				t.Fatalf("tree %d has %d calls and omits %d, of %d", i, len(tree.Calls), tree.Omitted, len(trees[i].Calls))
			}
			callers := []int{-1}
			for _, call := range tree.Calls {
				if call.Depth > len(callers) || callers[call.Depth-1] != call.Size {
					t.Fatalf("call %d of tree %d has lost its caller", call.Line, i)
				}
				callers = append(callers[:call.Depth], call.Line)
			}
		}
		if after != min(before, limit) {
			t.Fatalf("kept %d of %d calls", after, before)
		}
	})
}
