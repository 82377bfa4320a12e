package bytecode

import (
	"iter"
	"math/bits"
)

// Bits is a set of small numbers.
type Bits []uint64

// NewBits returns an empty set with room for the numbers below n.
func NewBits(n int) Bits { return make(Bits, (n+63)/64) }

// Has reports whether n is in the set.
func (b Bits) Has(n int32) bool { return b[n>>6]>>(n&63)&1 != 0 }

// Add puts n into the set.
func (b Bits) Add(n int32) { b[n>>6] |= 1 << (n & 63) }

// Count returns the size of the set.
func (b Bits) Count() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the numbers in ascending order.
func (b Bits) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (b Bits) remove(n int32) { b[n>>6] &^= 1 << (n & 63) }

// union adds other's numbers, and reports whether any was new.
func (b Bits) union(other Bits) bool {
	grew := false
	for i, word := range other {
		grew = grew || word&^b[i] != 0
		b[i] |= word
	}
	return grew
}
