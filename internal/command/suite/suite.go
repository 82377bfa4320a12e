// Package suite stresses code that a user already has, under its own oracle: any command, or jtreg tests.
package suite

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// DefaultTimeLimit bounds the run that has no stress.
	DefaultTimeLimit = time.Hour
	// A run under stress gets timeAllowance, and stressSlowness times as long as that run took.
	timeAllowance, stressSlowness = 2 * time.Minute, 30
	// maxCallees keeps a JVM's list of compile commands, which it searches for each call, short.
	maxCallees = 2000
)

// Config is what exec and jtreg share.
type Config struct {
	Target *oracle.Target
	// Store opens the work folder.
	Store func() (*store.Store, error)
	Known known.List
	Settings
	NoMinimize bool
	Log        zerolog.Logger
}

// Settings decide the plans.
type Settings struct {
	Seed   uint64
	Policy plan.Policy
	Flags  []string
	// Plans counts those after the run that has no stress.
	Plans int
}

// Plan returns plan number n of a command. Plan 0 has no stress.
func (s Settings) Plan(n int, space plan.Space, c target.Command) plan.Plan {
	p := mutate.CommandPlan(n, s.Seed, s.Policy, space, len(c.Scope) > 0)
	p.Flags = s.Flags
	return p
}

// Tally is what the runs of some commands have given.
type Tally struct {
	// Runs leaves out those that confirm and narrow a failure.
	Runs int `json:"runs"`
	// Tests counts those that passed under some plan, or that a compiler made fail.
	Tests int `json:"tests"`
	// These three are sums over the runs under stress.
	CompiledMethods int `json:"compiled_methods"`
	InlinedSites    int `json:"inlined_sites"`
	ForcedSites     int `json:"forced_sites"`
	// CutOff counts the runs and tests that ran out of time, stack or memory only under stress.
	CutOff int `json:"cut_off"`
	// ReferenceCPU is that of the runs without stress, and StressCPU that of the others.
	ReferenceCPU float64 `json:"reference_cpu_seconds"`
	StressCPU    float64 `json:"stress_cpu_seconds"`
	Skipped      []Skip  `json:"skipped"`
	// Failures has an element for each test that a compiler made fail.
	Failures []Failure `json:"failures"`
}

// Skip is a test that is set aside.
type Skip struct {
	Test   string `json:"test"`
	Reason string `json:"reason"`
}

// Failure is a test with the finding that it belongs to.
type Failure struct {
	Test    string `json:"test"`
	Finding string `json:"finding"`
}

func newTally() Tally { return Tally{Skipped: []Skip{}, Failures: []Failure{}} }

func (t *Tally) add(other Tally) {
	t.Runs, t.Tests, t.CutOff = t.Runs+other.Runs, t.Tests+other.Tests, t.CutOff+other.CutOff
	t.CompiledMethods, t.InlinedSites, t.ForcedSites = t.CompiledMethods+other.CompiledMethods, t.InlinedSites+other.InlinedSites, t.ForcedSites+other.ForcedSites
	t.ReferenceCPU, t.StressCPU = t.ReferenceCPU+other.ReferenceCPU, t.StressCPU+other.StressCPU
	t.Skipped, t.Failures = append(t.Skipped, other.Skipped...), append(t.Failures, other.Failures...)
}

// Result is a Tally with its bugs.
type Result struct {
	Seed uint64 `json:"seed"`
	Tally
	investigate.Bugs
}

// Untested returns an InputError if the runs say nothing of a compiler.
func (r Result) Untested(policy plan.Policy) error {
	switch {
	case len(r.Failures) > 0:
		return nil
	case r.Tests == 0 && len(r.Skipped) > 0:
		return badinput.Errorf("nothing was tested: %s is set aside, since %s", r.Skipped[0].Test, r.Skipped[0].Reason)
	case r.Tests == 0:
		return badinput.Errorf("nothing was tested: nothing passed under stress, and %d were cut off. Try --scope, or a longer --time-limit", r.CutOff)
	case r.CompiledMethods == 0:
		return badinput.Errorf("nothing was tested: no method was compiled. Look at --scope and the JVM's flags, or try more --plans")
	case r.ForcedSites == 0 && policy == plan.Stress && r.InlinedSites == 0:
		return badinput.Errorf("nothing was stressed: no call was inlined in %d compiled methods. Look at --scope and the JVM's flags, or try more --plans", r.CompiledMethods)
	}
	return nil
}

// suite is what the commands of one run share.
type suite struct {
	Config
	commander target.Commander
	// pursuing makes failures take turns, so that two jobs that meet one bug store it once.
	pursuing *sync.Mutex
}

// CommanderOf returns an InputError for a target that is no JVM.
func CommanderOf(tested *oracle.Target) (target.Commander, error) {
	commander, ok := tested.Backend().(target.Commander)
	if !ok {
		return nil, badinput.Errorf("target %s runs inside coldcall, and a command needs a JVM: use --target jdk", tested.Info().Name())
	}
	return commander, nil
}

func newSuite(config Config) (*suite, error) {
	commander, err := CommanderOf(config.Target)
	return &suite{Config: config, commander: commander, pursuing: &sync.Mutex{}}, err
}

// result looks the failures' bugs up.
func (s *suite) result(t Tally) (Result, error) {
	var bugs []store.Bug
	for _, failure := range t.Failures {
		folder, err := s.Store()
		if err != nil {
			return Result{}, err
		}
		bug, err := folder.BugOf(failure.Finding)
		if badinput.Is(err) {
			continue // The user has deleted its folder.
		} else if err != nil {
			return Result{}, err
		}
		at := slices.IndexFunc(bugs, func(b store.Bug) bool { return b.Signature == bug.Signature })
		if bug.Hits = 0; at < 0 {
			bugs, at = append(bugs, bug), len(bugs)
		}
		bugs[at].Hits++
	}
	return Result{s.Seed, t, investigate.Sort(bugs, s.Known)}, nil
}

// Exec runs a command once without stress, and then under each plan. It tells progress of each run before it starts.
func Exec(ctx context.Context, config Config, c target.Command, progress func(run int)) (Result, error) {
	s, err := newSuite(config)
	if err != nil {
		return Result{}, err
	}
	tally, err := s.stress(ctx, c, progress)
	result, resultErr := s.result(tally)
	return result, errors.Join(err, resultErr)
}

// MoreCallees adds to the methods that a command's plans decide on by name, up to a bound.
func MoreCallees(callees, more []string, seed uint64, bound int) []string {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(callees, more))))
	if len(all) > bound {
		slices.SortFunc(all, func(a, b string) int { return cmp.Compare(plan.Hash(seed, a), plan.Hash(seed, b)) })
		all = slices.Sorted(slices.Values(all[:bound]))
	}
	return all
}
