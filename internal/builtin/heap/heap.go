// Package heap holds a running program's objects in two flat slices. They
// contain no Go pointers, so a heap is copied in microseconds and costs Go's
// collector nothing.
package heap

import (
	"math"

	"github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// Header describes one object.
type Header struct {
	// Offset and Length place the fields or elements in Heap.Words.
	Offset, Length int32
	Class          int32
	// Locks counts the entries into the object's monitor.
	Locks int32
	// Hash is the identity hash, or 0 if nobody has asked for it.
	Hash int32
}

// unmapped is the header of null and of a freed object. Any access through it panics.
func unmapped() Header { return Header{Offset: math.MinInt32 / 2, Class: -1} }

// Heap is a set of objects. A reference is a position in Objects.
type Heap struct {
	Objects []Header
	Words   []bytecode.Word
	free    []int32
}

// Reset leaves only null.
func (h *Heap) Reset() {
	h.Objects, h.Words, h.free = append(h.Objects[:0], unmapped()), h.Words[:0], h.free[:0]
}

// CopyFrom makes h a copy of other, reusing h's memory.
func (h *Heap) CopyFrom(other *Heap) {
	h.Objects = append(h.Objects[:0], other.Objects...)
	h.Words = append(h.Words[:0], other.Words...)
	h.free = append(h.free[:0], other.free...)
}

// Size returns the words in use, with a header counted as three.
func (h *Heap) Size() int { return len(h.Words) + 3*(len(h.Objects)-len(h.free)) }

// Allocate returns a new object of length zeroed words.
func (h *Heap) Allocate(class, length int32) bytecode.Word {
	header := Header{Offset: int32(len(h.Words)), Length: length, Class: class}
	h.Words = append(h.Words, make([]bytecode.Word, length)...)
	if last := len(h.free) - 1; last >= 0 {
		ref := h.free[last]
		h.Objects[ref], h.free = header, h.free[:last]
		return bytecode.Word(ref)
	}
	h.Objects = append(h.Objects, header)
	return bytecode.Word(len(h.Objects) - 1)
}

// Slot returns the place of a field or an element. It is valid until the next allocation.
func (h *Heap) Slot(ref bytecode.Word, slot int32) *bytecode.Word {
	return &h.Words[h.Objects[ref].Offset+slot]
}

// Slots returns all fields or elements of an object. They are valid until the next allocation.
func (h *Heap) Slots(ref bytecode.Word) []bytecode.Word {
	header := &h.Objects[ref]
	return h.Words[header.Offset:][:header.Length]
}
