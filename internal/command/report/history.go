package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
)

// minWindow, in seconds, spans several points of a young timeline, whose checks arrive a program at a time.
const minWindow = 2.0

// history lays campaigns on one axis of running time: the seconds in which any
// of them ran. Shards that ran side by side add up, and a pause takes no room.
type history struct {
	// stretches are in running time, of which there is length in all.
	stretches []stretch
	length    float64
	// busy holds the Unix times at which a campaign ran, in order and apart.
	busy []interval
}

// interval is in seconds.
type interval struct{ from, to float64 }

// stretch is one campaign's work between two points of its timeline.
type stretch struct {
	interval
	checks, features, blocks int
}

func unix(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

func newHistory(records []campaign.Record) history {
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
	for i, s := range h.stretches {
		h.stretches[i].interval = interval{h.clock(s.from), h.clock(s.to)}
	}
	h.length = h.clock(math.Inf(1))
	return h
}

func stretchesOf(record campaign.Record) []stretch {
	var stretches []stretch
	var before campaign.Point
	add := func(end float64, p campaign.Point) {
		if p.Seconds > before.Seconds {
			stretches = append(stretches, stretch{interval{end - (p.Seconds - before.Seconds), end}, p.Checks - before.Checks, p.Features, p.Blocks})
			before = p
		}
	}
	for _, p := range record.Timeline {
		add(unix(p.Time), p)
	}
	// The totals are ahead of the last point.
	if len(stretches) > 0 {
		add(unix(before.Time)+record.Seconds-before.Seconds, campaign.Point{Seconds: record.Seconds, Checks: record.Totals.Checks, Features: before.Features, Blocks: before.Blocks})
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

// throughput returns the checks a second around a time. It spreads each stretch's checks evenly.
func (h history) throughput(at float64) float64 {
	reach := max(minWindow, h.length/curveSteps) / 2
	from, to, checks := max(at-reach, 0), min(at+reach, h.length), 0.0
	for _, s := range h.stretches {
		if overlap := min(to, s.to) - max(from, s.from); overlap > 0 {
			checks += float64(s.checks) * overlap / (s.to - s.from)
		}
	}
	return checks / (to - from)
}

func (h history) features(at float64) float64 {
	return h.most(at, func(s stretch) int { return s.features })
}
func (h history) blocks(at float64) float64 {
	return h.most(at, func(s stretch) int { return s.blocks })
}

// most follows the campaign that has seen most, since the counts of two cannot be added.
func (h history) most(at float64, count func(stretch) int) float64 {
	most := 0
	for _, s := range h.stretches {
		if s.to <= at {
			most = max(most, count(s))
		}
	}
	return float64(most)
}

// bugs counts those that were known at a time.
func (h history) bugs(bugs []store.Bug, at float64) float64 {
	known := 0.0
	for _, b := range bugs {
		if h.clock(unix(b.FirstSeen)) <= at {
			known++
		}
	}
	return known
}
