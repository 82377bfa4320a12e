package investigate

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/minimize"
	"github.com/coldcall/coldcall/oracle"
)

// Turn is how long a search may go on while other work waits for it.
const Turn = 3 * time.Minute

// Options says how a finding is minimized.
type Options struct {
	Jobs int
	// Stop ends the search when it is closed. The best case so far is then finished as usual.
	Stop <-chan struct{}
	// Thorough tries every step once more on the form without WhiteBox, where each test costs a JVM.
	Thorough bool
	Progress func(minimize.Progress)
	// InHand ends the search early, once the case is seen to be one of these bugs.
	InHand InHand
}

// shrinking is one finding's way through the minimizer.
type shrinking struct {
	*bench
	Options
	// search ends when Stop is closed.
	search context.Context

	mu sync.Mutex
	// trail holds cases that failed, each smaller than the one before.
	trail []oracle.Case
	// history is that of the last case that failed.
	history plan.History
	// passes counts the tests since then.
	passes int
	// cutShort means that a search has ended because the case looks like a bug in hand.
	cutShort bool
}

// Minimize returns the finding's smallest form: verified in fresh processes,
// blamed, signed, and with its reproducer. It returns an InputError if the
// finding does not reproduce.
func Minimize(ctx context.Context, target *oracle.Target, f *oracle.Finding, options Options) (_ *oracle.Finding, err error) {
	search, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-options.Stop:
			cancel()
		case <-search.Done():
		}
	}()
	s := &shrinking{bench: newBench(target, f, options.Jobs), Options: options, search: search, trail: []oracle.Case{f.Case}, history: f.Case.Plan.History()}
	defer func() { err = errors.Join(err, s.close()) }()
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	if err := s.pin(ctx); err != nil {
		return nil, err
	}
	small, err := s.shrinkAndVerify(ctx, f.Case)
	if err == nil && s.cutShort {
		if repeat, err := s.asRepeat(ctx, small); repeat != nil || err != nil {
			return repeat, err
		}
		s.InHand = nil
		small, err = s.shrinkAndVerify(ctx, small.Case)
	}
	if err != nil {
		return nil, err
	}
	if small, err = s.finish(ctx, small); err != nil {
		return nil, err
	}
	if sturdier := s.shownByScript(small); sturdier != nil {
		return s.finish(ctx, sturdier)
	}
	return small, nil
}

// MinimizeFor gives a finding a minimized form, or a smaller one, within some time. It leaves it
// as it is if it does not reproduce, or if each test would cost a time limit.
func MinimizeFor(ctx context.Context, limit time.Duration, target *oracle.Target, f *oracle.Finding, inHand ...*oracle.Finding) error {
	if !IsQuickToMinimize(target, f) || IsOnBase(f.Signature) {
		return nil
	}
	search, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	small, err := Minimize(ctx, target, f.Smallest(), Options{Stop: search.Done(), InHand: inHand})
	if err == nil {
		f.Minimized = small
	} else if badinput.Is(err) {
		return nil
	}
	return err
}

// finish signs a verified form, and gives it its plainest reproducer.
func (s *shrinking) finish(ctx context.Context, small *oracle.Finding) (_ *oracle.Finding, err error) {
	pinned := s.pinned
	s.pinned = nil
	defer func() { s.pinned = pinned }()
	// Blame is found before the plain form, while tests are cheap and decisions are by call site.
	if err := s.signSmall(ctx, small); err != nil {
		return nil, err
	}
	if small, err = s.withoutWhiteBox(ctx, small); err != nil {
		return nil, err
	}
	small.Reduction = s.reduction(small)
	return small, attachReproducer(ctx, s.target, small)
}

// signSmall gives a verified form its whole blame, and its final signature.
func (s *shrinking) signSmall(ctx context.Context, small *oracle.Finding) error {
	if err := s.blame(ctx, small, false); err != nil {
		return err
	}
	small.Reduction = s.reduction(small)
	if small.Case.Program.Command != nil {
		small.Signature = s.finding.Signature
	} else if isBlamable(s.target, small) && (small.Case.Token == "" || !small.Blame.Narrow && IsSmall(small)) {
		small.Blame.Constructs = ConstructsOf(small)
		small.Signature = oracle.Sign(small)
	}
	return nil
}

func (s *shrinking) reduction(small *oracle.Finding) *finding.Reduction {
	r := finding.Reduction{TokensBefore: tokensOf(s.finding.Case)}
	if earlier := s.finding.Reduction; earlier != nil {
		r = *earlier
	}
	r.TokensAfter, r.Tests, r.Complete = tokensOf(small.Case), r.Tests+int(s.tests.Load()), s.search.Err() == nil
	r.Repeats = ""
	return &r
}

func (s *shrinking) shrinkAndVerify(ctx context.Context, start oracle.Case) (*oracle.Finding, error) {
	switch result, err := s.shrink(start); {
	case errors.Is(err, minimize.ErrDoesNotFail):
		// The worker showed the failure by luck, or no longer does.
	case err != nil:
		return nil, err
	default:
		if small, err := s.verifyUnpinned(ctx, result.Case); small != nil || err != nil {
			return small, err
		}
	}
	c, err := s.leaveWorker(ctx)
	if err == nil {
		c, err = best(s.shrink(c))
	}
	if err != nil {
		return nil, err
	}
	if small, err := s.verifyUnpinned(ctx, c); small != nil || err != nil {
		return small, err
	}
	if small, err := s.lastVerified(ctx, func(*oracle.Finding) bool { return true }); small != nil || err != nil {
		return small, err
	}
	unchanged := *s.finding
	unchanged.Minimized = nil
	return &unchanged, nil
}

func (s *shrinking) minimizeOptions() minimize.Options {
	spans, _ := s.target.Backend().(minimize.Spans)
	return minimize.Options{Jobs: s.Jobs, Spans: spans, Observer: s.bench, Progress: s.Progress}
}

func (s *shrinking) shrink(c oracle.Case) (minimize.Result, error) {
	reduce := minimize.Case
	if !c.Program.HasSource() {
		reduce = minimize.Plan
	}
	search, cancel := context.WithCancel(s.search)
	defer cancel()
	options := s.minimizeOptions()
	options.Progress = func(p minimize.Progress) {
		if s.Progress != nil {
			s.Progress(p)
		}
		if len(s.InHand.like(p.Case)) > 0 {
			s.cutShort = true
			cancel()
		}
	}
	return reduce(search, c, s.failsAndNote, options)
}

// best takes a flaky case that failed to fail this time as one that could not be shrunk.
func best(result minimize.Result, err error) (oracle.Case, error) {
	if errors.Is(err, minimize.ErrDoesNotFail) {
		err = nil
	}
	return result.Case, err
}

func (s *shrinking) failsAndNote(ctx context.Context, c oracle.Case) (bool, error) {
	fails, err := s.fails(ctx, c)
	if fails && s.changesHistory(c) {
		// A worker's library is warm, and so hides that a program needs its own warm-up.
		fails, err = s.failsFresh(ctx, c)
	}
	if last, isDue := s.note(c, fails); isDue && err == nil {
		return false, s.checkWorker(ctx, last)
	}
	return fails, err
}

// note takes in a test's result. After each long stretch of passes, the last case that failed is due for another test.
func (s *shrinking) note(c oracle.Case, fails bool) (last oracle.Case, isDue bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last = s.trail[len(s.trail)-1]
	if s.passes++; !fails {
		return last, s.passes%longStretch == 0 && s.canLeaveWorker()
	}
	if s.history, s.passes = c.Plan.History(), 0; len(c.Program.Source) < len(last.Program.Source) {
		s.trail = append(s.trail, c)
	}
	return c, false
}

func (s *shrinking) changesHistory(c oracle.Case) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return c.Plan.History() != s.history && s.canLeaveWorker()
}

// verifyUnpinned is unpin for the end of a search. If the case has come to need a pinned switch, which the finding
// did not, it goes back to the last one that needs none, and shrinks that with the switches both on and off.
func (s *shrinking) verifyUnpinned(ctx context.Context, c oracle.Case) (*oracle.Finding, error) {
	if fails, err := s.failsUnpinned(ctx, c); err != nil {
		return nil, err
	} else if !fails && len(s.pinned) > 0 {
		s.bothWays = true
		if c, err = s.lastFailing(ctx); err == nil {
			c, err = best(s.shrink(c))
		}
		if err != nil {
			return nil, err
		}
	}
	return s.unpin(ctx, c)
}

// unpin verifies a case as it is, without the pinned switches. It returns nil if the case does not verify.
func (s *shrinking) unpin(ctx context.Context, c oracle.Case) (*oracle.Finding, error) {
	if fails, err := s.failsUnpinned(ctx, c); err != nil || !fails && len(s.pinned) > 0 {
		return nil, err
	}
	return s.verify(ctx, c)
}

func (b *bench) reducePlan(ctx context.Context, c oracle.Case) (oracle.Case, error) {
	c, err := best(minimize.Plan(ctx, c, b.fails, minimize.Options{Jobs: cap(b.checkers)}))
	return c, errors.Join(err, ctx.Err())
}

// verify confirms the case as a form of the finding, or returns nil.
func (b *bench) verify(ctx context.Context, c oracle.Case) (form *oracle.Finding, err error) {
	f := b.finding
	// A worker's failure has no fresh run to be confirmed by, so it must show in the worker again.
	err = b.with(ctx, c.Program, oracle.Options{Brief: b.options.Brief, Generated: f.Failures == 0 && f.Case.Token != ""}, func(subject *oracle.Subject) error {
		suspect := oracle.Result{Verdict: f.Kind, Actual: f.Actual}
		if f.Failures == 0 {
			if suspect, err = subject.Check(ctx, c.Plan); err != nil || !suspect.SameFailure(f) {
				return err
			}
		}
		form, err = subject.Confirm(ctx, c.Plan, suspect)
		return err
	})
	if badinput.Is(err) {
		return nil, nil
	}
	if err != nil || form == nil || form.Kind != f.Kind || form.Failures == 0 && f.Failures > 0 {
		return nil, err
	}
	if !IsOnBase(f.Signature) {
		if err := compareWithBase(ctx, b.target, form); err != nil || IsOnBase(form.Signature) {
			return nil, err
		}
	}
	form.ID, form.Case.Token, form.Narrowed, form.Found = f.ID, f.Case.Token, f.Narrowed, f.Found
	return form, nil
}

func tokensOf(c oracle.Case) int {
	if !c.Program.HasSource() {
		return 0
	}
	return java.CountTokens(c.Program.Source)
}
