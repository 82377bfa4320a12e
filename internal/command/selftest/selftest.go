// Package selftest measures the fuzzer against the built-in compiler's planted faults.
package selftest

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// The defaults take about a minute on two cores.
const (
	DefaultBudget = 8000
	DefaultSeeds  = 3
	// plansPerProgram is small because a hunt is counted in checks, and a new program is worth more than a new plan.
	plansPerProgram = 4
)

// Request says what to hunt, and for how long.
type Request struct {
	// Faults and Policies are all of them if empty.
	Faults   []string
	Policies []plan.Policy
	Seed     uint64
	// Seeds is the number of hunts for each fault and policy, and Budget the most checks in each.
	Seeds  int
	Budget int
	Jobs   int
	// Progress, if set, is told of each seed that ends for a fault.
	Progress func(done, total int)
}

// Fault is the result for one planted fault.
type Fault struct {
	Name    string `json:"name"`
	Pass    string `json:"pass"`
	Summary string `json:"summary"`
	// ChecksToDetect holds the median over the seeds, or nil where most hunts used up their budget.
	ChecksToDetect map[plan.Policy]*int `json:"checks_to_detect"`
}

// missed stands for a hunt that used up its budget, and sorts last.
const missed = math.MaxInt

// Run hunts each fault alone, with the same programs and plan seeds under each policy.
func Run(ctx context.Context, r Request) ([]Fault, error) {
	if len(r.Policies) == 0 {
		r.Policies = plan.Policies()
	}
	faults, err := chosen(r.Faults)
	if err != nil {
		return nil, err
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.Jobs, 1))
	for _, fault := range faults {
		group.Go(func() error {
			return r.measure(ctx, fault, func() {
				if r.Progress != nil {
					r.Progress(int(done.Add(1)), len(faults)*r.Seeds)
				}
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return faults, nil
}

// measure fills in a fault's medians, and calls progress after each seed.
func (r Request) measure(ctx context.Context, fault Fault, progress func()) (err error) {
	target, err := oracle.Open(ctx, oracle.Config{Faults: []string{fault.Name}})
	if err != nil {
		return err
	}
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close(), target.Close()) }()
	tallies := make([]tally, len(r.Policies))
	for seed := range r.Seeds {
		hunts := make([]*hunt, len(r.Policies))
		for i, policy := range r.Policies {
			hunts[i] = &hunt{policy: policy, budget: tallies[i].worthwhile(r.Seeds, r.Budget), foundAt: missed}
		}
		if err := pursue(ctx, checker, target.Space(), plan.Hash(r.Seed+uint64(seed)<<32, "selftest"), hunts); err != nil {
			return err
		}
		for i, h := range hunts {
			tallies[i].add(h.foundAt)
		}
		progress()
	}
	for i, policy := range r.Policies {
		fault.ChecksToDetect[policy] = tallies[i].median()
	}
	return nil
}

func chosen(names []string) ([]Fault, error) {
	if _, err := builtin.New(names); err != nil {
		return nil, err
	}
	var faults []Fault
	for _, f := range builtin.Faults() {
		if len(names) == 0 || slices.Contains(names, f.Name) {
			faults = append(faults, Fault{f.Name, f.Pass, f.Summary, map[plan.Policy]*int{}})
		}
	}
	return faults, nil
}

// tally holds the results of one policy's hunts, in ascending order.
type tally []int

func (t *tally) add(checks int) {
	*t = append(*t, checks)
	slices.Sort(*t)
}

// median takes the upper one of an even number.
func (t tally) median() *int {
	if t[len(t)/2] == missed {
		return nil
	}
	return &t[len(t)/2]
}

// worthwhile returns the checks beyond which a further hunt cannot change the median of all.
func (t tally) worthwhile(seeds, budget int) int {
	middle := seeds / 2
	if firstMiss := slices.Index(t, missed); firstMiss >= 0 && len(t)-firstMiss >= seeds-middle {
		return 0
	}
	if len(t) > middle {
		return min(t[middle], budget)
	}
	return budget
}
