package ctw

import (
	"context"
	"errors"
	"sync"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// maxSlowPursuits bounds the compilations of one run that are waited on to tell slow from stuck.
const maxSlowPursuits = 5

// pursuer turns failed attempts into findings, one at a time, so that two jobs that meet one bug store it once.
type pursuer struct {
	config *Config

	mu           sync.Mutex
	slowPursuits int
}

// pursue returns the id of the finding that a failed attempt belongs to, or "".
func (p *pursuer) pursue(ctx context.Context, attempt target.Attempt) (id string, err error) {
	if attempt.Outcome.End == target.Finished {
		return "", nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	log := p.config.Log.With().Str("method", attempt.Method).Logger()
	suspect := &oracle.Finding{Kind: oracle.Crash, Case: oracle.Case{Plan: attempt.Plan}, Actual: attempt.Outcome}
	if attempt.Outcome.End == target.CompileTimedOut {
		log.Warn().Msg("a compilation was cut off at the time limit")
		if p.slowPursuits++; p.slowPursuits > maxSlowPursuits {
			return "", nil
		}
		suspect.Kind = oracle.SlowCompile
	} else if known, err := p.config.Store.SamplesLike(oracle.Sign(suspect)); err != nil {
		return "", err
	} else if len(known) > 0 && p.config.Target.Base() == nil {
		return known[0].ID, nil
	}
	checker := p.config.Target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	subject, err := loadSimplest(ctx, checker, suspect, attempt.Replays)
	if err != nil {
		return "", err
	}
	defer subject.Close()
	f, _, err := investigate.Pursue(ctx, investigate.Suspicion{
		Target: p.config.Target, Subject: subject, Case: suspect.Case, Result: oracle.Result{Verdict: suspect.Kind, Actual: suspect.Actual}})
	if badinput.Is(err) {
		log.Warn().Err(err).Str("signature", oracle.Sign(suspect)).Msg("a failure cannot be replayed")
		return "", nil
	} else if f == nil || err != nil {
		return "", err
	}
	if known, err := p.config.Store.SamplesLike(f.Signature); err != nil {
		return "", err
	} else if len(known) > 0 && investigate.IsSignedExactly(f) && f.Kind == oracle.Crash {
		return known[0].ID, nil
	}
	if err := p.config.Store.Add(f); err != nil {
		return "", err
	}
	log.Info().Str("id", f.ID).Str("signature", f.Signature).Float64("reproduces", f.Rate()).Msg("found")
	if !p.config.NoMinimize && f.Failures > 0 && p.config.Known.ReferenceOf(f.Signature) == "" {
		if err := investigate.MinimizeFor(ctx, investigate.Turn, p.config.Target, f); err != nil {
			return "", err
		}
	}
	return f.ID, p.config.Store.Add(f)
}

// loadSimplest gives the suspect the simplest program that repeats its failure, or else the fullest.
func loadSimplest(ctx context.Context, checker *oracle.Checker, suspect *oracle.Finding, programs []target.Program) (*oracle.Subject, error) {
	suspect.Case.Program = programs[0]
	subject, err := checker.Load(ctx, programs[0], oracle.Options{Brief: true})
	if err != nil || len(programs) == 1 {
		return subject, err
	}
	result, err := subject.Check(ctx, suspect.Case.Plan)
	if err == nil && result.SameFailure(suspect) {
		return subject, nil
	}
	subject.Close()
	// Alone, a class may not even initialize.
	if err != nil && !badinput.Is(err) {
		return nil, err
	}
	return loadSimplest(ctx, checker, suspect, programs[1:])
}
