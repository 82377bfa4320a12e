package heap_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/heap"
)

func TestCollectionKeepsExactlyWhatIsReachable(t *testing.T) {
	const references, numbers = 0, 1
	classes := []*bc.Class{references: {Elem: bc.Ref}, numbers: {Elem: bc.Long}}
	rapid.Check(t, func(t *rapid.T) {
		var h heap.Heap
		h.Reset()
		count := rapid.Int64Range(1, 12).Draw(t, "objects")
		someRefs := rapid.SliceOfN(rapid.Int64Range(0, count), 0, 3)
		contents := map[bc.Word][]bc.Word{}
		for range count {
			words := someRefs.Draw(t, "contents")
			ref := h.Allocate(rapid.Int32Range(references, numbers).Draw(t, "class"), int32(len(words)))
			contents[ref] = words
			copy(h.Slots(ref), words)
		}
		roots := someRefs.Draw(t, "roots")
		reached, size := map[bc.Word]bool{0: true}, 3
		for pending := slices.Clone(roots); len(pending) > 0; pending = pending[1:] {
			if ref := pending[0]; !reached[ref] {
				reached[ref], size = true, size+3+len(contents[ref])
				if h.Objects[ref].Class == references {
					pending = append(pending, contents[ref]...)
				}
			}
		}
		if h.Collect(classes, 0, append(roots, -1, 1<<40)); h.Size() != size {
			t.Fatalf("%d words are left, want %d", h.Size(), size)
		}
		if fresh := h.Allocate(numbers, 2); reached[fresh] || !slices.Equal(h.Slots(fresh), []bc.Word{0, 0}) {
			t.Fatalf("object %d is not new", fresh)
		}
		for ref, words := range contents {
			if reached[ref] && !slices.Equal(h.Slots(ref), words) {
				t.Fatalf("object %d holds %v, want %v", ref, h.Slots(ref), words)
			}
		}
	})
}
