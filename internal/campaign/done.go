package campaign

import (
	"iter"
	"math"
	"slices"
	"sort"
)

// Range is the programs of a shard from number From up to, but without, To.
type Range struct {
	From uint64 `json:"from"`
	To   uint64 `json:"to"`
}

// Done is the set of a shard's programs that have been run.
type Done struct {
	// Below is the first that has not, and Above lists the later ones that have, in order and apart.
	Below uint64  `json:"below"`
	Above []Range `json:"above,omitempty"`
}

func (d *Done) has(n uint64) bool { return d.overlaps(Range{n, n + 1}) }

func (d *Done) overlaps(r Range) bool {
	at := sort.Search(len(d.Above), func(i int) bool { return d.Above[i].To > r.From })
	return r.From < d.Below || at < len(d.Above) && d.Above[at].From < r.To
}

func (d *Done) add(r Range) {
	first := sort.Search(len(d.Above), func(i int) bool { return d.Above[i].To >= r.From })
	end := first
	for ; end < len(d.Above) && d.Above[end].From <= r.To; end++ {
		r = Range{min(r.From, d.Above[end].From), max(r.To, d.Above[end].To)}
	}
	d.Above = slices.Replace(d.Above, first, end, r)
	if lowest := d.Above[0]; lowest.From <= d.Below {
		d.Above, d.Below = d.Above[1:], max(d.Below, lowest.To)
	}
}

// gaps yields the programs that have not been run. The last gap has no real end.
func (d *Done) gaps() iter.Seq[Range] {
	return func(yield func(Range) bool) {
		from := d.Below
		for _, r := range d.Above {
			if !yield(Range{from, r.From}) {
				return
			}
			from = r.To
		}
		yield(Range{from, math.MaxUint64})
	}
}

// endAfter returns the number below which just count programs have not been run.
func (d *Done) endAfter(count uint64) uint64 {
	for gap := range d.gaps() {
		if count <= gap.To-gap.From {
			return gap.From + count
		}
		count -= gap.To - gap.From
	}
	return math.MaxUint64
}
