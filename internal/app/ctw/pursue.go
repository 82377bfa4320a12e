package ctw

import (
	"context"
	"errors"
	"sync"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/refine"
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
func (p *pursuer) pursue(ctx context.Context, attempt model.Attempt) (id string, err error) {
	if attempt.Outcome.End == model.Finished {
		return "", nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	log := p.config.Log.With().Str("method", attempt.Method).Logger()
	suspect := &oracle.Finding{Kind: oracle.Crash, Case: oracle.Case{Plan: attempt.Plan}, Actual: attempt.Outcome}
	if attempt.Outcome.End == model.CompileTimedOut {
		log.Warn().Msg("a compilation was cut off at the time limit")
		if p.slowPursuits++; p.slowPursuits > maxSlowPursuits {
			return "", nil
		}
		suspect.Kind = oracle.SlowCompile
	} else if known, err := p.config.Store.SamplesLike(oracle.Sign(suspect)); err != nil {
		return "", err
	} else if len(known) > 0 {
		return known[0].ID, nil
	}
	f, err := p.confirm(ctx, suspect, attempt.Replays)
	if f == nil || err != nil {
		return "", err
	}
	if err := p.config.Store.Add(f); err != nil {
		return "", err
	}
	log.Info().Str("id", f.ID).Str("signature", f.Signature).Float64("reproduces", f.Rate()).Msg("found")
	return f.ID, p.minimize(ctx, f)
}

// confirm takes the simplest program that repeats the failure, or else the fullest.
func (p *pursuer) confirm(ctx context.Context, suspect *oracle.Finding, programs []model.Program) (f *oracle.Finding, err error) {
	checker := p.config.Target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	for i, program := range programs {
		subject, err := checker.Load(ctx, program, oracle.Options{Brief: true})
		if err != nil {
			return nil, err
		}
		defer subject.Close()
		if i < len(programs)-1 {
			// Alone, a class may not even initialize.
			if result, err := subject.Check(ctx, suspect.Case.Plan); err != nil && !model.IsBadInput(err) {
				return nil, err
			} else if err != nil || !result.SameFailure(suspect) {
				continue
			}
		}
		suspect.Case.Program = program
		f, err = refine.Confirm(ctx, p.config.Target, subject, suspect, oracle.Result{Verdict: suspect.Kind, Actual: suspect.Actual})
		if model.IsBadInput(err) {
			p.config.Log.Warn().Err(err).Str("signature", oracle.Sign(suspect)).Msg("a failure cannot be replayed")
			return nil, nil
		}
		return f, err
	}
	return nil, nil
}

// minimize leaves slow compilations as they are, since each test of one costs a time limit.
func (p *pursuer) minimize(ctx context.Context, f *oracle.Finding) (err error) {
	if p.config.NoMinimize || !f.Kind.IsBug() || f.Failures == 0 {
		return nil
	}
	search, cancel := context.WithTimeout(ctx, refine.Turn)
	defer cancel()
	f.Minimized, err = refine.Minimize(ctx, p.config.Target, f, refine.Options{Jobs: 1, Stop: search.Done()})
	if model.IsBadInput(err) {
		p.config.Log.Warn().Err(err).Str("id", f.ID).Msg("not minimized")
		return nil
	}
	if err != nil {
		return err
	}
	return p.config.Store.Add(f)
}
