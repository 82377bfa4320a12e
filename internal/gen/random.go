package gen

import (
	"math/rand/v2"
	"slices"
)

// Random makes choices in integer arithmetic alone, so that a seed gives the
// same ones on any machine.
type Random struct{ source *rand.PCG }

// NewRandom returns the stream of a seed.
func NewRandom(seed uint64) Random { return Random{rand.NewPCG(seed, seed^0x9e3779b97f4a7c15)} }

// Bits returns 64 random bits.
func (r Random) Bits() uint64 { return r.source.Uint64() }

// Below returns a number from 0 to n-1.
func (r Random) Below(n int) int { return int(r.Bits() % uint64(n)) }

// Between returns a number from low to high, both included.
func (r Random) Between(low, high int) int { return low + r.Below(high-low+1) }

// Chance is true in this many of a hundred calls.
func (r Random) Chance(percent int) bool { return r.Below(100) < percent }

// Pick returns one of the choices.
func Pick[T any](r Random, choices ...T) T { return choices[r.Below(len(choices))] }

// Keep returns a new list of the items that suit.
func Keep[T any](items []T, suits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !suits(item) })
}

// pickRecent favours the last choices, so that what was just made gets used.
func pickRecent[T any](r Random, choices []T) T {
	return choices[max(r.Below(len(choices)), r.Below(len(choices)))]
}

func shuffle[T any](r Random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// weighted is a list of choices, each with its share.
type weighted[T any] struct {
	choices []T
	// ends holds the running total of the shares.
	ends []int
}

func (w *weighted[T]) add(choice T, share int) {
	if share > 0 {
		w.choices, w.ends = append(w.choices, choice), append(w.ends, w.total()+share)
	}
}

func (w *weighted[T]) total() int {
	if len(w.ends) == 0 {
		return 0
	}
	return w.ends[len(w.ends)-1]
}

func (w *weighted[T]) draw(r Random) T {
	i, _ := slices.BinarySearch(w.ends, r.Below(w.total())+1)
	return w.choices[i]
}
