package heap

import "github.com/coldcall/coldcall/internal/builtin/bytecode"

// Collect frees the objects that neither the first pinned objects nor the roots
// reach. Any word that could be a reference counts as one, which is safe because
// references do not change: only the words behind the headers move.
func (h *Heap) Collect(classes []*bytecode.Class, pinned int, roots ...[]bytecode.Word) {
	marked := bytecode.NewBits(len(h.Objects))
	var pending []bytecode.Word
	mark := func(ref bytecode.Word) {
		if ref > 0 && ref < bytecode.Word(len(h.Objects)) && h.Objects[ref].Class >= 0 && !marked.Has(int32(ref)) {
			marked.Add(int32(ref))
			pending = append(pending, ref)
		}
	}
	for ref := range pinned {
		mark(bytecode.Word(ref + 1))
	}
	for _, words := range roots {
		for _, word := range words {
			mark(word)
		}
	}
	live := 0
	for len(pending) > 0 {
		ref := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		class, slots := classes[h.Objects[ref].Class], h.Slots(ref)
		live += len(slots)
		if class.IsArray() && class.Elem != bytecode.Ref {
			continue
		}
		for i, word := range slots {
			if class.IsArray() || class.Fields[i].Kind == bytecode.Ref {
				mark(word)
			}
		}
	}
	h.compact(marked, live)
}

func (h *Heap) compact(marked bytecode.Bits, live int) {
	kept := make([]bytecode.Word, 0, live)
	h.free = h.free[:0]
	for ref := int32(len(h.Objects)) - 1; ref > 0; ref-- {
		if !marked.Has(ref) {
			h.Objects[ref] = unmapped()
			h.free = append(h.free, ref)
			continue
		}
		slots := h.Slots(bytecode.Word(ref))
		h.Objects[ref].Offset = int32(len(kept))
		kept = append(kept, slots...)
	}
	h.Words = append(h.Words[:0], kept...)
}
