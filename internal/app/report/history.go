package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/fuzz"
)

const (
	maxBuckets = 80
	// minBucket spans several points of a young timeline, whose checks arrive a program at a time.
	minBucket = 2.0
)

// history lays campaigns on one axis of running time: the seconds in which any
// of them ran. Shards that ran side by side add up, and a pause takes no room.
type history struct {
	stretches []stretch
	// busy holds the times at which a campaign ran, in order and apart.
	busy []interval
}

// interval is in Unix seconds.
type interval struct{ from, to float64 }

// stretch is one campaign's work between two points of its timeline.
type stretch struct {
	interval
	checks, features int
}

// sample is a value at a second of running time.
type sample struct{ at, value float64 }

func unix(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

func newHistory(records []fuzz.Record) history {
	var h history
	for _, record := range records {
		h.stretches = append(h.stretches, stretchesOf(record)...)
	}
	slices.SortStableFunc(h.stretches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	for _, s := range h.stretches {
		if last := len(h.busy) - 1; last >= 0 && s.from <= h.busy[last].to {
			h.busy[last].to = max(h.busy[last].to, s.to)
		} else {
			h.busy = append(h.busy, s.interval)
		}
	}
	return h
}

func stretchesOf(record fuzz.Record) []stretch {
	var stretches []stretch
	var before fuzz.Point
	add := func(end float64, p fuzz.Point) {
		if p.Seconds > before.Seconds {
			stretches = append(stretches, stretch{interval{end - (p.Seconds - before.Seconds), end}, p.Checks - before.Checks, p.Features})
			before = p
		}
	}
	for _, p := range record.Timeline {
		add(unix(p.Time), p)
	}
	// The totals are ahead of the last point.
	if len(stretches) > 0 {
		add(unix(before.Time)+record.Seconds-before.Seconds, fuzz.Point{Seconds: record.Seconds, Checks: record.Totals.Checks, Features: before.Features})
	}
	return stretches
}

// clock returns the running time that had passed at a Unix second.
func (h history) clock(t float64) float64 {
	passed := 0.0
	for _, b := range h.busy {
		if t <= b.from {
			break
		}
		passed += min(t, b.to) - b.from
	}
	return passed
}

func (h history) length() float64 {
	if len(h.busy) == 0 {
		return 0
	}
	return h.clock(h.busy[len(h.busy)-1].to)
}

// throughput spreads each stretch's checks evenly over its time.
func (h history) throughput() []sample {
	length := h.length()
	if length == 0 {
		return nil
	}
	rates := make([]float64, min(max(int(length/minBucket), 1), maxBuckets))
	width := length / float64(len(rates))
	for _, s := range h.stretches {
		from, to := h.clock(s.from), h.clock(s.to)
		for i := int(from / width); i < len(rates) && float64(i)*width < to && from < to; i++ {
			overlap := min(to, float64(i+1)*width) - max(from, float64(i)*width)
			rates[i] += float64(s.checks) * overlap / (to - from) / width
		}
	}
	samples := []sample{{0, rates[0]}}
	for i, rate := range rates {
		samples = append(samples, sample{(float64(i) + 0.5) * width, rate})
	}
	return append(samples, sample{length, rates[len(rates)-1]})
}

// features follows the campaign that has seen most, since the counts of two cannot be added.
func (h history) features() []sample {
	byEnd := slices.SortedStableFunc(slices.Values(h.stretches), func(a, b stretch) int { return cmp.Compare(a.to, b.to) })
	samples, most := []sample{{}}, 0
	for _, s := range byEnd {
		if s.features > most {
			most = s.features
			samples = append(samples, sample{h.clock(s.to), float64(most)})
		}
	}
	if most == 0 {
		return nil
	}
	return append(samples, sample{h.length(), float64(most)})
}

func (h history) bugs(bugs []corpus.Bug) []sample {
	if h.length() == 0 {
		return nil
	}
	var times []float64
	for _, b := range bugs {
		times = append(times, h.clock(unix(b.FirstSeen)))
	}
	slices.Sort(times)
	samples := []sample{{}}
	for i, at := range times {
		samples = append(samples, sample{at, float64(i + 1)})
	}
	return append(samples, sample{h.length(), float64(len(times))})
}
