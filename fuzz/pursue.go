package fuzz

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/refine"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// patienceShare is the part of a campaign's time that may go to waiting on slow runs.
	patienceShare = 0.1
	// slowCompileCost is held back before a JVM's slow compilation is pursued,
	// so that one of them cannot take most of a short campaign.
	slowCompileCost = 20 * time.Second
)

// patience is the time that a campaign has spent on telling slow from stuck.
type patience struct{ spent atomic.Int64 }

func (p *patience) allows(worked, cost time.Duration) bool {
	return float64(p.spent.Load()+int64(cost)) <= patienceShare*float64(worked)
}

// pursue takes a failed check as far as it deserves: a count for a bug that is
// well known, and else a stored finding. It reports which.
func (j *job) pursue(ctx context.Context, target *oracle.Target, subject *oracle.Subject, d draft, c oracle.Case, result oracle.Result, work *tally) (repeat bool, err error) {
	suspect := &oracle.Finding{Kind: result.Verdict, Case: c, Expected: result.Expected, Actual: result.Actual}
	timedOut := result.Verdict == oracle.Hang || result.Verdict == oracle.SlowCompile
	// The built-in target's limits are counts, which cost little to reach.
	if timedOut && !target.IsBuiltin() {
		var cost time.Duration
		if result.Verdict == oracle.SlowCompile {
			cost = slowCompileCost
		}
		if !j.patience.allows(time.Since(j.started)*time.Duration(j.config.Jobs), cost) {
			work.CutOffChecks++
			j.config.Log.Debug().Str("seed", c.Token).Str("suspected", string(result.Verdict)).Msg("cut off")
			return false, nil
		}
		defer func(began time.Time) { j.patience.spent.Add(int64(time.Since(began))) }(time.Now())
	}
	if !timedOut && !d.asWritten {
		// A cheap signature spares the fresh processes of confirming what is well known.
		if err := refine.Sign(ctx, target, subject, suspect); err != nil {
			return false, err
		}
		d.addOrigin(suspect)
		if repeat, err := j.countRepeat(suspect, work); repeat || err != nil {
			return repeat, err
		}
	}
	f, err := refine.Confirm(ctx, target, subject, suspect, result)
	if err != nil {
		return false, err
	}
	if f == nil {
		work.Dismissed++
		return false, nil
	}
	if !d.asWritten {
		d.addOrigin(f)
	} else if err := refine.SignProgram(ctx, target, subject, f); err != nil {
		return false, err
	}
	if repeat, err := j.countRepeat(f, work); repeat || err != nil {
		return repeat, err
	}
	work.Failures++
	return false, j.keep(f, work)
}

// addOrigin keeps the mutants of one user's program from standing for those of another.
func (d draft) addOrigin(f *oracle.Finding) {
	if d.fromUser && !f.Placed() {
		f.Signature += ", from program " + java.Shape(d.origin)
	}
}

func (j *job) countRepeat(f *oracle.Finding, work *tally) (bool, error) {
	repeat, err := j.keeper.absorb(f, work)
	if repeat {
		work.Failures++
	}
	return repeat, err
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
	if first {
		event = c.config.Log.Info()
	}
	event.Str("id", f.ID).Str("signature", f.Signature).Str("seed", f.Case.Token).Float64("reproduces", f.Rate()).Msg("found")
	return c.backlog.add(f, first)
}
