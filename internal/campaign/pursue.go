package campaign

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// patienceShare is the part of a campaign's time that may go to waiting on slow runs.
	patienceShare = 0.1
	// A slow compilation is pursued only if this many times its CPU so far fits that part,
	// so that one that is stuck cannot take most of a short campaign.
	slowCompileFactor = 20
)

// patience is the time that a campaign has spent on telling slow from stuck.
type patience struct{ spent atomic.Int64 }

func (p *patience) allows(worked, cost time.Duration) bool {
	return float64(p.spent.Load()+int64(cost)) <= patienceShare*float64(worked)
}

// pursue takes a failed check as far as it deserves: a count for a bug that is
// well known, and else a stored finding. It reports which.
func (j *job) pursue(ctx context.Context, target *oracle.Target, subject *oracle.Subject, d draft, c oracle.Case, result oracle.Result, work *tally) (repeat bool, err error) {
	timedOut := result.Verdict == oracle.Hang || result.Verdict == oracle.SlowCompile
	if timedOut && !target.Space().InProcess {
		var cost time.Duration
		if result.Verdict == oracle.SlowCompile {
			cost = slowCompileFactor * result.Trace.CompilerCPU
		}
		if !j.patience.allows(j.worked(), cost) {
			work.CutOffChecks++
			j.config.Log.Debug().Str("seed", c.Token).Str("suspected", string(result.Verdict)).Msg("cut off")
			return false, nil
		}
		defer func(began time.Time) { j.patience.spent.Add(int64(time.Since(began))) }(time.Now())
	}
	absorb := func(f *oracle.Finding) (bool, error) { return j.keeper.absorb(f, work) }
	f, repeat, err := investigate.Pursue(ctx, investigate.Suspicion{Target: target, Subject: subject, Case: c, Result: result, AsWritten: d.asWritten, Origin: d.origin, Absorb: absorb})
	switch {
	case err != nil:
		return false, err
	case f == nil && !repeat:
		work.Dismissed++
		j.config.Log.Debug().Str("seed", c.Token).Str("suspected", string(result.Verdict)).Msg("dismissed")
		return false, nil
	}
	if work.Failures++; repeat {
		return true, nil
	}
	return false, j.keep(f, work)
}

func (c *Campaign) keep(f *oracle.Finding, work *tally) error {
	first, err := c.keeper.keep(f, work)
	if err != nil {
		return err
	}
	return c.announce(f, first)
}

// announce logs a stored finding, and hands it to the minimizer.
func (c *Campaign) announce(f *oracle.Finding, first bool) error {
	event := c.config.Log.Debug()
	if first && !investigate.IsOnBase(f.Signature) && c.config.Known.ReferenceOf(f.Signature) == "" {
		event = c.config.Log.Info()
	}
	event.Str("id", f.ID).Str("signature", f.Signature).Str("seed", f.Case.Token).Float64("reproduces", f.Rate()).Msg("found")
	return c.backlog.add(f, first)
}
