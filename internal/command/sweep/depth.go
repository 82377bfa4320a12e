package sweep

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// DefaultCallers passes every compiler's default depth limit.
	DefaultCallers = 18
	// MostCallers bounds a sweep, and the search for a cliff that has moved.
	MostCallers = 64
)

// DepthOptions are a depth sweep's own.
type DepthOptions struct {
	// Callers is the most callers that the table goes to.
	Callers int
	Warmup  int
	// Limit is the higher value to try for the responsible limit, or 0 for twice its own.
	Limit int
	// Force holds methods as the user wrote them.
	Force []string
}

// Depths is the result of a sweep over the count of callers above a method.
type Depths struct {
	study.Setup
	Outcome
	Warmup int          `json:"warmup"`
	Points []DepthPoint `json:"points"`
	// Cliff is the first count of callers at which inlining is cut, or nil.
	Cliff *int `json:"cliff"`
	// FirstAllocation is the first count that allocates more than the method does alone, or nil.
	FirstAllocation *int `json:"first_allocation"`
	// Limit is the setting that makes the cliff, if one does.
	Limit *target.Limit `json:"limit,omitempty"`
	Moves []Move        `json:"moves"`
}

// DepthPoint is the method compiled under so many callers, the outermost being the root.
type DepthPoint struct {
	Callers int `json:"callers"`
	Sample
	Throughput Throughput `json:"calls_per_second"`
	// Cut is the first call on the way to the method, or inlined in it with no caller, that is now refused.
	Cut *target.ObservedCall `json:"cut,omitempty"`

	limits []target.Limit
}

// Throughput is in calls a second, over several samples.
type Throughput struct {
	Median float64 `json:"median"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
}

// Move is the cliff under a higher limit or with methods forced.
type Move struct {
	Limit *target.Limit `json:"limit,omitempty"`
	Force []string      `json:"force,omitempty"`
	// Cliff is nil if there is none up to MostCallers.
	Cliff *int                 `json:"cliff"`
	Cut   *target.ObservedCall `json:"cut,omitempty"`
}

// Depth measures the method under ever more callers.
func Depth(ctx context.Context, request Request, options DepthOptions) (*Depths, error) {
	if options.Callers < 1 || options.Callers > MostCallers {
		return nil, badinput.Errorf("the count of callers must be from 1 to %d, and is %d", MostCallers, options.Callers)
	}
	if options.Warmup < 0 || options.Limit < 0 {
		return nil, badinput.Errorf("neither the warm-up nor the limit can be negative")
	}
	subject, err := study.Open(ctx, request.Request)
	if err != nil {
		return nil, err
	}
	defer subject.Close()
	force, err := subject.Matching("--force", options.Force)
	if err != nil {
		return nil, err
	}
	l, err := newLadder(ctx, bench{subject, request}, options.Warmup)
	if err != nil {
		return nil, err
	}
	d := &Depths{Setup: subject.Setup, Warmup: options.Warmup, Moves: []Move{}}
	if err := d.climb(ctx, l, options.Callers); err != nil {
		return nil, err
	}
	var moves []Move
	if d.Limit != nil {
		higher := *d.Limit
		if higher.Value = options.Limit; higher.Value == 0 {
			higher.Value = max(1, 2*d.Limit.Value)
		}
		moves = append(moves, Move{Limit: &higher})
	}
	if len(force) > 0 {
		moves = append(moves, Move{Force: force})
	}
	d.Moves, err = inParallel(ctx, request.Jobs, moves, l.findCliff)
	return d, err
}

// climb measures one point at a time, so that none disturbs another's timing.
func (d *Depths) climb(ctx context.Context, l *ladder, mostCallers int) error {
	for step := 0; l.callersAt(step) <= mostCallers; step++ {
		experiment := l.experiment(step)
		experiment.Timed, experiment.Sites = true, step == 0
		point, err := l.measure(ctx, step, experiment)
		if err != nil {
			return err
		}
		if d.FirstAllocation == nil && step > 0 && point.BytesPerCall > d.Points[0].BytesPerCall {
			d.FirstAllocation = new(point.Callers)
			experiment.Timed, experiment.Sites = false, true
			explained, err := l.measure(ctx, step, experiment)
			if err != nil {
				return err
			}
			point.Allocations = explained.Allocations
		}
		if d.Cliff == nil && point.Cut != nil {
			d.Cliff = new(point.Callers)
			if i := slices.IndexFunc(point.limits, func(l target.Limit) bool { return l.Reason == point.Cut.Reason }); i >= 0 {
				d.Limit = &point.limits[i]
			}
		}
		d.add(point.Sample)
		d.Points = append(d.Points, point)
	}
	return nil
}

// findCliff bisects, taking it that a cut stays a cut under more callers.
func (l *ladder) findCliff(ctx context.Context, move Move) (Move, error) {
	whole, cut := 0, len(l.roots)
	for cut-whole > 1 {
		step := (whole + cut) / 2
		experiment := l.experiment(step)
		experiment.Force = move.Force
		if move.Limit != nil {
			experiment.Plan.Settings = []plan.Setting{{Name: move.Limit.Name, Value: strconv.Itoa(move.Limit.Value)}}
		}
		point, err := l.measure(ctx, step, experiment)
		if err != nil {
			return move, err
		}
		if point.Cut == nil {
			whole = step
		} else {
			cut, move.Cliff, move.Cut = step, new(point.Callers), point.Cut
		}
	}
	return move, nil
}

func throughputOf(times []time.Duration, calls int) Throughput {
	if len(times) == 0 {
		return Throughput{}
	}
	times = slices.Sorted(slices.Values(times))
	rate := func(pass time.Duration) float64 { return float64(int64(float64(calls) / max(pass, 1).Seconds())) }
	return Throughput{Median: rate(times[len(times)/2]), Min: rate(times[len(times)-1]), Max: rate(times[0])}
}
