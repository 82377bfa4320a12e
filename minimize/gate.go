package minimize

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"
)

// gate stands before the predicate, and asks it about each case only once.
type gate struct {
	predicate Predicate
	jobs      int
	calls     atomic.Int64
	running   singleflight.Group

	mu       sync.Mutex
	verdicts map[string]bool
}

func newGate(predicate Predicate, jobs int) *gate {
	return &gate{predicate: predicate, jobs: max(jobs, 1), verdicts: map[string]bool{}}
}

func (g *gate) tests() int { return int(g.calls.Load()) }

func (g *gate) fails(ctx context.Context, c Candidate) (bool, error) {
	plan, err := json.Marshal(c.Plan)
	if err != nil {
		return false, err
	}
	sum := sha256.Sum256(append(plan, c.Program.Source...))
	key := string(sum[:])
	verdict, err, _ := g.running.Do(key, func() (any, error) { return g.ask(ctx, key, c) })
	return verdict.(bool), err
}

func (g *gate) ask(ctx context.Context, key string, c Candidate) (bool, error) {
	g.mu.Lock()
	verdict, known := g.verdicts[key]
	g.mu.Unlock()
	if known || ctx.Err() != nil {
		return verdict, ctx.Err()
	}
	g.calls.Add(1)
	c.Plan = c.Plan.Clone()
	verdict, err := g.predicate(ctx, c)
	if err != nil {
		return false, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.verdicts[key] = verdict
	return verdict, nil
}

// trial is what became of one candidate.
type trial struct {
	// tested is false for a candidate that was invalid or no smaller.
	tested bool
	// accepted is the candidate, if it still fails.
	accepted *draft
	err      error
}

// first tries the candidates that build makes of 0 to count-1, and returns
// their trials up to the first that is accepted or ends in an error. With
// several jobs it also starts on later ones, and ignores what comes of them.
func (g *gate) first(ctx context.Context, count int, build func(int) *draft) []trial {
	trials := make([]trial, count)
	var (
		next    atomic.Int64
		decided atomic.Bool
		workers sync.WaitGroup
	)
	for range min(g.jobs, count) {
		workers.Go(func() {
			for !decided.Load() {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				if trials[i] = g.try(ctx, build(i)); trials[i].decides() {
					decided.Store(true)
				}
			}
		})
	}
	workers.Wait()
	for i, t := range trials {
		if t.decides() {
			return trials[:i+1]
		}
	}
	return trials
}

func (t trial) decides() bool { return t.accepted != nil || t.err != nil }

func (g *gate) try(ctx context.Context, d *draft) trial {
	if d == nil {
		return trial{err: ctx.Err()}
	}
	fails, err := g.fails(ctx, d.Case)
	if !fails {
		d = nil
	}
	return trial{true, d, err}
}
