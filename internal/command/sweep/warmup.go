package sweep

import (
	"context"
	"math"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/study"
)

// searchBudget bounds the experiments that a search adds to its grid.
const searchBudget = 120

// searchGrid rises by half at most from 200, so that no stretch as wide as that is missed.
func searchGrid() []int {
	return []int{1, 10, 50, 100, 200, 300, 450, 650, 950, 1400, 2000, 3000, 4500, 6500, 9500, 14_000, 20_000}
}

// Warmups is the result of a sweep over warm-up counts.
type Warmups struct {
	study.Setup
	Outcome
	// Points rise. A search keeps its grid and the two sides of each flip.
	Points []WarmupPoint `json:"points"`
	Flips  []Flip        `json:"flips"`
}

// WarmupPoint is the method compiled after so many calls.
type WarmupPoint struct {
	Warmup int `json:"warmup"`
	Sample
}

// Flip is a change of behaviour between two neighbouring points.
type Flip struct {
	From        int     `json:"from"`
	To          int     `json:"to"`
	BytesBefore float64 `json:"bytes_before"`
	BytesAfter  float64 `json:"bytes_after"`
	// Decisions is empty if only the profile of a branch or a type changed.
	Decisions []study.Change `json:"decisions"`
}

// Warmup measures the method after each count of warm-up calls. With no
// counts, it searches for those at which the behaviour flips.
func Warmup(ctx context.Context, request Request, counts []int) (*Warmups, error) {
	counts = slices.Compact(slices.Sorted(slices.Values(counts)))
	if len(counts) > 0 && counts[0] < 0 {
		return nil, badinput.Errorf("a warm-up cannot be negative: %d", counts[0])
	}
	subject, err := study.Open(ctx, request.Request)
	if err != nil {
		return nil, err
	}
	defer subject.Close()
	b, w := bench{subject, request}, &Warmups{Setup: subject.Setup, Flips: []Flip{}}
	if len(counts) > 0 {
		w.Points, err = b.atWarmups(ctx, counts)
	} else {
		w.Points, err = search(ctx, searchGrid(), b.atWarmups)
	}
	if err != nil {
		return nil, err
	}
	for i, point := range w.Points {
		w.add(point.Sample)
		if i > 0 && flips(w.Points[i-1], point) {
			before := w.Points[i-1]
			w.Flips = append(w.Flips, Flip{before.Warmup, point.Warmup, before.BytesPerCall, point.BytesPerCall, flipped(before, point)})
		}
	}
	return w, b.explainAllocations(ctx, stretches(w.Points))
}

func (b bench) atWarmups(ctx context.Context, counts []int) ([]WarmupPoint, error) {
	return inParallel(ctx, b.request.Jobs, counts, func(ctx context.Context, count int) (WarmupPoint, error) {
		result, err := b.measure(ctx, b.Experiment(count))
		return WarmupPoint{count, sampleOf(result)}, err
	})
}

// search measures a grid, and then halves each gap that holds a flip.
func search(ctx context.Context, grid []int, measure func(context.Context, []int) ([]WarmupPoint, error)) ([]WarmupPoint, error) {
	var points []WarmupPoint
	for wanted := grid; len(wanted) > 0 && len(points)+len(wanted) <= len(grid)+searchBudget; wanted = midpoints(points) {
		measured, err := measure(ctx, wanted)
		if err != nil {
			return nil, err
		}
		points = append(points, measured...)
		slices.SortFunc(points, func(a, b WarmupPoint) int { return a.Warmup - b.Warmup })
	}
	var kept []WarmupPoint
	for i, point := range points {
		atFlip := i > 0 && flips(points[i-1], point) || i+1 < len(points) && flips(point, points[i+1])
		if atFlip || slices.Contains(grid, point.Warmup) || point.Interpreter == study.Differs {
			kept = append(kept, point)
		}
	}
	return kept, nil
}

func midpoints(points []WarmupPoint) []int {
	var counts []int
	for i := 1; i < len(points); i++ {
		if low, high := points[i-1], points[i]; high.Warmup-low.Warmup > 1 && flips(low, high) {
			counts = append(counts, (low.Warmup+high.Warmup)/2)
		}
	}
	return counts
}

// flips reports whether two points differ in allocation, deoptimization or compiled calls.
func flips(a, b WarmupPoint) bool {
	return !allocatesAlike(a.BytesPerCall, b.BytesPerCall) || (len(a.Deopts) == 0) != (len(b.Deopts) == 0) ||
		a.Bailout != b.Bailout || len(flipped(a, b)) > 0
}

// allocatesAlike overlooks the drift of a rare allocation's share as the inputs grow.
func allocatesAlike(a, b float64) bool {
	const halfWord, drift = 4, 0.1
	gap := math.Abs(a - b)
	return (a == 0) == (b == 0) && (gap < halfWord || gap < drift*max(a, b))
}

func flipped(a, b WarmupPoint) []study.Change {
	changes := append([]study.Change{}, study.Diff(a.Sites, b.Sites)...)
	return slices.DeleteFunc(changes, func(c study.Change) bool { return !c.ChangesCode() })
}

// stretches splits points at the flips, and keeps the parts that allocate.
func stretches(points []WarmupPoint) [][]WarmupPoint {
	var found [][]WarmupPoint
	for len(points) > 0 {
		size := 1
		for size < len(points) && !flips(points[size-1], points[size]) {
			size++
		}
		if points[0].BytesPerCall > 0 {
			found = append(found, points[:size])
		}
		points = points[size:]
	}
	return found
}

// explainAllocations sets Allocations at the first point of each stretch.
func (b bench) explainAllocations(ctx context.Context, stretches [][]WarmupPoint) error {
	results, err := inParallel(ctx, b.request.Jobs, stretches, func(ctx context.Context, stretch []WarmupPoint) (study.Result, error) {
		experiment := b.Experiment(stretch[0].Warmup)
		experiment.Sites = true
		return b.measure(ctx, experiment)
	})
	for i, result := range results {
		stretches[i][0].Allocations = result.Allocations
	}
	return err
}
