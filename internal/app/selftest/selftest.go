// Package selftest measures the fuzzer against the built-in compiler's planted faults.
package selftest

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/vm"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// The defaults take about a minute on two cores.
const (
	DefaultBudget = 2000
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
	// Progress, if set, is told of each hunt that ends.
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
	counts := make([]int, len(faults)*len(r.Policies)*r.Seeds)
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.Jobs, 1))
	for i := range counts {
		fault, policy := faults[i/r.Seeds/len(r.Policies)], r.Policies[i/r.Seeds%len(r.Policies)]
		group.Go(func() (err error) {
			counts[i], err = hunt(ctx, fault.Name, policy, plan.Hash(r.Seed+uint64(i%r.Seeds)<<32, "selftest"), r.Budget)
			if r.Progress != nil {
				r.Progress(int(done.Add(1)), len(counts))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, fault := range faults {
		for _, policy := range r.Policies {
			fault.ChecksToDetect[policy], counts = median(counts[:r.Seeds]), counts[r.Seeds:]
		}
	}
	return faults, nil
}

func chosen(names []string) ([]Fault, error) {
	if _, err := vm.New(names); err != nil {
		return nil, err
	}
	var faults []Fault
	for _, f := range vm.Faults() {
		if len(names) == 0 || slices.Contains(names, f.Name) {
			faults = append(faults, Fault{f.Name, f.Pass, f.Summary, map[plan.Policy]*int{}})
		}
	}
	return faults, nil
}

// median takes the upper one of an even number.
func median(counts []int) *int {
	middle := slices.SortedFunc(slices.Values(counts), cmp.Compare)[len(counts)/2]
	if middle == missed {
		return nil
	}
	return &middle
}

// hunt returns the number of checks up to the first failure.
func hunt(ctx context.Context, fault string, policy plan.Policy, seed uint64, budget int) (_ int, err error) {
	target, err := oracle.Open(ctx, oracle.Config{Faults: []string{fault}})
	if err != nil {
		return 0, err
	}
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close(), target.Close()) }()
	for checks := 0; checks < budget; seed++ {
		token := mutate.NewToken(seed, target.Space().Dialect, policy)
		plans := min(plansPerProgram, budget-checks)
		failedAt, err := tryProgram(ctx, checker, target.Space(), token, plans)
		if err != nil && !model.IsBadInput(err) {
			return 0, err
		}
		if failedAt > 0 {
			return checks + failedAt, nil
		}
		checks += plans
	}
	return missed, nil
}

// tryProgram returns which plan, counted from 1, is the first with a confirmed failure, or 0.
func tryProgram(ctx context.Context, checker *oracle.Checker, space oracle.Space, token mutate.Token, plans int) (int, error) {
	program, err := mutate.Program(token)
	if err != nil {
		return 0, err
	}
	subject, err := checker.Load(ctx, program, oracle.Options{Generated: true})
	if err != nil {
		return 0, err
	}
	defer subject.Close()
	for n := range plans {
		token.PlanSeed = uint64(n)
		p := mutate.Plan(token, space)
		result, err := subject.Check(ctx, p)
		if err != nil {
			return 0, err
		}
		if !result.Verdict.Failed() {
			continue
		}
		if f, err := subject.Confirm(ctx, p, result); err != nil {
			return 0, err
		} else if f != nil && f.Kind.IsBug() {
			return n + 1, nil
		}
	}
	return 0, nil
}
