package triage

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// DefaultRuns is how often a case is replayed, unless its rate calls for more.
const DefaultRuns = 3

// TokenCase regenerates the case of a token for a target.
func TokenCase(token mutate.Token, target *oracle.Target, flags []string) (oracle.Case, error) {
	program, err := mutate.NewGenerator(target.Backend()).Program(token)
	p := mutate.Plan(token, target.Space())
	p.Flags = flags
	return oracle.Case{Program: program, Plan: p, Token: token.String()}, err
}

// RunsFor returns how many runs give the finding's failure a fair chance to show.
func RunsFor(f *finding.Finding) int { return max(DefaultRuns, f.Attempts()) }

// Replay runs a case in fresh processes of the target.
func Replay(ctx context.Context, target *oracle.Target, c oracle.Case, runs int) (_ oracle.Replay, err error) {
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	subject, err := checker.Load(ctx, c.Program, oracle.Options{})
	if err != nil {
		return oracle.Replay{}, err
	}
	defer subject.Close()
	return subject.Replay(ctx, c.Plan, runs)
}

// Recheck is one finding on several targets.
type Recheck struct {
	ID        string `json:"id"`
	Signature string `json:"signature"`
	// Release is the one that it was found on.
	Release string `json:"release"`
	Results []Cell `json:"results"`
}

// Cell is one finding on one target.
type Cell struct {
	Target   string         `json:"target"`
	Release  string         `json:"release"`
	Verdict  oracle.Verdict `json:"verdict"`
	Runs     int            `json:"runs"`
	Failures int            `json:"failures"`
	// Fixed means that a failure which showed in fresh runs shows in neither of the finding's forms.
	Fixed bool `json:"fixed"`
	// Error says why the case is Invalid on this target.
	Error string `json:"error,omitempty"`
}

// RecheckAll replays each finding on each target, and calls progress after each pair.
func RecheckAll(ctx context.Context, findings []*finding.Finding, targets []*oracle.Target, jobs int, progress func(done, total int)) ([]Recheck, error) {
	rows := make([]Recheck, len(findings))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	var mu sync.Mutex
	done := 0
	for i, f := range findings {
		rows[i] = Recheck{f.ID, f.Smallest().Signature, f.Target.Release, make([]Cell, len(targets))}
		for j, target := range targets {
			group.Go(func() (err error) {
				rows[i].Results[j], err = recheck(ctx, f, target)
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(done, len(findings)*len(targets))
				return err
			})
		}
	}
	return rows, group.Wait()
}

// recheck tries the original too, since a minimized case may lean on one release's accidents.
func recheck(ctx context.Context, f *finding.Finding, target *oracle.Target) (Cell, error) {
	cell := Cell{Target: target.Info().Home, Release: target.Info().Release, Verdict: oracle.Invalid}
	for _, form := range []*finding.Finding{f.Minimized, f} {
		if form == nil {
			continue
		}
		c := form.Case
		c.Plan = target.Adapt(c.Plan)
		replay, err := Replay(ctx, target, c, RunsFor(form))
		if badinput.Is(err) {
			cell.Error = err.Error()
			continue
		}
		if err != nil {
			return cell, err
		}
		cell.Verdict, cell.Runs, cell.Failures = replay.Verdict, replay.Runs, replay.Failures
		if replay.Failures > 0 {
			break
		}
	}
	if cell.Verdict != oracle.Invalid {
		cell.Error = ""
	}
	cell.Fixed = cell.Verdict == oracle.OK && f.Failures > 0
	return cell, nil
}
