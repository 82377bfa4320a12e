package campaign

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// A campaign has one minimizer beside its jobs, and one more for each jobsPerMinimizer of them.
	jobsPerMinimizer = 8
	// In the last 1/closingPart of a timed run, minimizing comes before fuzzing.
	closingPart = 4
	// The last 1/finishingPart, up to maxFinishing, is left for verifying what the minimizer has.
	finishingPart = 10
	maxFinishing  = 20 * time.Second
	// Minimizing gets minimizingShare of the jobs' time, and at least minimizingAllowance, since most new signatures come early in a campaign.
	minimizingShare, minimizingAllowance = 0.2, 6 * time.Minute
	// The repeats wait while it has taken more than repeatsShare. What waits is looked at again after backlogPoll.
	repeatsShare = 0.1
	backlogPoll  = 5 * time.Second
	// turn is short, so that one search in fresh JVMs cannot use up that share.
	turn = investigate.Turn / 2
)

// backlog holds the findings that wait for the minimizer.
type backlog struct {
	config *Config
	// marks is nil in a Worker, which minimizes nothing.
	marks *investigate.Marks
	// sparing leaves all but the findings that only minimizing can tell from a marked bug.
	sparing bool
	wake    chan struct{}
	// turn bounds one search. A finding that has gained by then gets another after the others.
	turn time.Duration

	mu sync.Mutex
	// firsts have a signature that is new, or are listed as new until they are told from a marked bug. They go before the repeats.
	firsts, repeats []string
	// crashPaths are those of the firsts so far.
	crashPaths [][]string
	active     int
	// spent is the time of the searches that have ended.
	spent time.Duration
}

// newBacklog starts with what earlier runs on these targets left unminimized.
func newBacklog(config *Config) (*backlog, error) {
	b := &backlog{config: config, marks: &investigate.Marks{Store: config.Store, Known: config.Known}, sparing: config.NoMinimize, wake: make(chan struct{}, 1), turn: turn}
	if marked, err := b.marks.Marked(); err != nil || b.sparing && len(marked) == 0 {
		return b, err
	}
	ids, err := config.Store.Unminimized()
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, id := range ids {
		f, err := config.Store.Finding(id)
		if err != nil {
			config.Log.Warn().Err(err).Msg("a finding is damaged")
			continue
		}
		marked, err := b.marks.IsMarked(id)
		if err != nil {
			return nil, err
		}
		// The samples of a marked signature may turn out to be several bugs.
		isNew := !marked
		if config.targetOf(f) == nil || !isNew && (b.sparing || investigate.IsSignedExactly(f)) {
			continue
		}
		if err := b.add(f, isNew && !seen[f.Signature]); err != nil {
			return nil, err
		}
		seen[f.Signature] = true
	}
	return b, nil
}

func (c *Config) targetOf(f *oracle.Finding) *oracle.Target {
	for _, t := range c.Targets {
		if t.Info().Same(f.Target) {
			return t
		}
	}
	return nil
}

func (b *backlog) add(f *oracle.Finding, first bool) error {
	if b.marks == nil || investigate.IsOnBase(f.Signature) || f.Placed() && b.marks.Known.ReferenceOf(f.Signature) != "" || !investigate.IsQuickToMinimize(b.config.targetOf(f), f) {
		return nil
	}
	resembles, err := b.marks.Resemble(f)
	if err != nil || b.sparing && !resembles {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if first && b.claimPath(f.Actual.Crash) || resembles && f.Minimized == nil {
		b.firsts = append(b.firsts, f.ID)
	} else {
		b.repeats = append(b.repeats, f.ID)
	}
	b.wakeOne()
	return nil
}

// claimPath reports whether no earlier crash was in the same place. One that only names another node or type there is most likely a repeat.
func (b *backlog) claimPath(crash *target.Crash) bool {
	if !crash.InCompiler() || len(crash.Frames) == 0 {
		return true
	}
	if slices.ContainsFunc(b.crashPaths, func(path []string) bool { return slices.Equal(path, crash.Path()) }) {
		return false
	}
	b.crashPaths = append(b.crashPaths, crash.Path())
	return true
}

func (b *backlog) wakeOne() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// room is the time that minimizing may have taken: in all, and when a repeat starts.
type room struct{ all, repeats time.Duration }

func roomForAll() room { return room{math.MaxInt64, math.MaxInt64} }

// take starts a search only if the room holds a whole turn for it, and for each that is under way.
func (b *backlog) take(r room) (id string, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.spent+time.Duration(b.active+1)*(b.turn+maxFinishing) > r.all {
		return "", false
	}
	for _, queue := range []*[]string{&b.firsts, &b.repeats} {
		if len(*queue) > 0 && (queue == &b.firsts || b.spent <= r.repeats) {
			id, *queue = (*queue)[0], (*queue)[1:]
			b.active++
			b.wakeOne() // More may be waiting.
			return id, true
		}
	}
	return "", false
}

func (b *backlog) finish(took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.active, b.spent = b.active-1, b.spent+took
}

func (b *backlog) timeSpent() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

func (b *backlog) size() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.firsts) + len(b.repeats) + b.active
}

// followBacklog minimizes beside the jobs, until they are done with fuzzing.
func (c *Campaign) followBacklog(ctx context.Context, fuzzed <-chan struct{}) error {
	for {
		select {
		case <-fuzzed:
			return nil
		case <-c.backlog.wake:
		case <-time.After(backlogPoll):
		}
		if err := c.drainBacklog(ctx, c.room); err != nil {
			return err
		}
	}
}

// room is for all in process, where minimizing is quick.
func (c *Campaign) room() room {
	if c.config.Targets[0].Space().InProcess {
		return roomForAll()
	}
	worked := float64(c.worked())
	return room{all: max(time.Duration(minimizingShare*worked), minimizingAllowance), repeats: time.Duration(repeatsShare * worked)}
}

func (c *Campaign) drainBacklog(ctx context.Context, room func() room) error {
	for ctx.Err() == nil && c.minimizingTime(ctx) > 0 {
		id, ok := c.backlog.take(room())
		if !ok {
			break
		}
		began := time.Now()
		if err := c.minimize(ctx, id); err != nil {
			return err
		}
		c.backlog.finish(time.Since(began))
	}
	return nil
}

func (c *Campaign) isClosing(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ok && time.Until(deadline) < c.config.Duration/closingPart
}

func (c *Campaign) minimizingTime(ctx context.Context) time.Duration {
	deadline, ok := ctx.Deadline()
	if !ok {
		return c.backlog.turn
	}
	return min(c.backlog.turn, time.Until(deadline)-min(maxFinishing, c.config.Duration/finishingPart))
}

func (c *Campaign) minimize(ctx context.Context, id string) error {
	f, err := c.config.Store.Finding(id)
	if badinput.Is(err) {
		c.config.Log.Warn().Err(err).Str("id", id).Msg("not minimized")
		return nil
	} else if err != nil {
		return err
	}
	inHand, err := investigate.InHandFor(c.config.Store, f)
	if err != nil || inHand.Has(f) {
		return err
	}
	before, began := f.Smallest(), time.Now()
	if err := investigate.MinimizeFor(ctx, c.minimizingTime(ctx), c.config.targetOf(f), f, inHand...); err != nil {
		return err
	} else if f.Smallest() == before {
		c.config.Log.Warn().Str("id", id).Msg("not minimized, since it does not reproduce")
		return nil
	}
	r := f.Minimized.Reduction
	c.config.Log.Debug().Str("id", id).Str("signature", f.Minimized.Signature).Int("tokens", r.TokensAfter).Str("repeats", r.Repeats).
		Int("seconds", int(time.Since(began).Seconds())).Msg("minimized")
	if err := c.backlog.marks.File(ctx, c.config.targetOf(f), f); err != nil {
		return err
	}
	if !r.Complete && r.Repeats == "" && r.TokensAfter < java.CountTokens(before.Case.Program.Source) {
		return c.backlog.add(f, false)
	}
	return nil
}
