package oracle

import (
	"context"
	"errors"
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Replay is the result of running one case several times.
type Replay struct {
	// Result is the first failure, or else the last run.
	Result
	Runs     int
	Failures int
}

// Replay runs the case in fresh processes. It returns an InputError if the
// interpreter gives no one result to compare with.
func (s *Subject) Replay(ctx context.Context, p Plan, runs int) (Replay, error) {
	expected, err := s.Vet(ctx, p)
	if err != nil {
		return Replay{}, err
	}
	var replay Replay
	for replay.Runs < runs {
		result, err := s.run(ctx, p, expected, target.RunOptions{Fresh: true, Patience: target.Normal, Tree: true})
		if err == nil && (result.Verdict == SlowCompile || result.Verdict == Hang) {
			runs = replay.Runs + 1
			result, err = s.runPatiently(ctx, p, expected)
		}
		if err != nil {
			return Replay{}, err
		}
		if replay.Runs++; replay.Failures == 0 {
			replay.Result = result
		}
		if result.Verdict.Failed() {
			replay.Failures++
		}
	}
	if replay.Verdict == WrongResult && !s.program.IsGenerated() {
		err = s.ruleOutOpenness(ctx, &Finding{Kind: WrongResult, Case: Case{Plan: p}, Expected: expected, Actual: replay.Actual})
	}
	if errors.Is(err, errNoise) {
		return s.Replay(ctx, p, runs)
	}
	return replay, err
}

// runPatiently makes a fresh run with long limits, to tell slow from stuck.
func (s *Subject) runPatiently(ctx context.Context, p Plan, expected Outcome) (Result, error) {
	result, err := s.run(ctx, p, expected, target.RunOptions{Fresh: true, Patience: target.Long, Tree: true})
	switch {
	case result.Verdict == SlowCompile:
		result.Verdict = Hang
	case result.Verdict == OK && result.Trace.Slow:
		result.Verdict = SlowCompile
	}
	return result, err
}

// Adapt returns a plan from another target without what this one lacks.
func (t *Target) Adapt(p Plan) Plan {
	p = p.Clone()
	if !slices.Contains(t.space.Compilers, p.Compiler) {
		p.Compiler = t.space.Compilers[0]
		if slices.Contains(t.space.Compilers, plan.C2) {
			p.Compiler = plan.C2
		}
		p.Settings = nil
	}
	if !slices.Contains(t.space.Collectors, p.Collector) {
		p.Collector = ""
	}
	offered := func(offer plan.Offer) bool {
		return offer.Compiler == p.Compiler && slices.Contains(offer.Controls, p.Control)
	}
	if p.Control != plan.Command && !slices.ContainsFunc(t.space.Controls, offered) {
		p.Control = plan.Finest
	}
	if !t.TakesFlags() {
		p.Flags = nil
	}
	return p
}
