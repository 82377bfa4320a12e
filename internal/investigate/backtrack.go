package investigate

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/coldcall/coldcall/minimize"
	"github.com/coldcall/coldcall/oracle"
)

// A search can shrink a case until its failure rests on the worker's profiles of JDK methods, or on the
// layout of memory, as when a vector loop has just enough trips for one alignment. These go back along its trail.

// longStretch is more passes in a row than a search has while it still gains much.
const longStretch = 40

func (s *shrinking) canLeaveWorker() bool {
	return !s.options.Fresh && s.finding.Failures > 0 && !s.target.Space().InProcess
}

// checkWorker ends a search whose worker has stopped showing a failure, as when that needs a library that has not run yet.
// Every edit would otherwise be tried in vain.
func (s *shrinking) checkWorker(ctx context.Context, failed oracle.Case) error {
	fails, err := s.fails(ctx, failed)
	if err == nil && !fails {
		return minimize.ErrDoesNotFail
	}
	return err
}

// leaveWorker turns to fresh processes, and cuts the trail back to a late case that fails in them.
func (s *shrinking) leaveWorker(ctx context.Context) (oracle.Case, error) {
	// Without the worker's help, the failure may need an optimization that was pinned.
	s.options.Fresh, s.pinned = true, nil
	if err := s.pin(ctx); err != nil {
		return oracle.Case{}, err
	}
	return s.lastFailing(ctx)
}

// lastFailing cuts the trail back to a late case that fails as the bench now runs it.
func (s *shrinking) lastFailing(ctx context.Context) (_ oracle.Case, err error) {
	lost := sort.Search(len(s.trail), func(i int) bool {
		fails, testErr := s.fails(ctx, s.trail[i])
		err = errors.Join(err, testErr)
		return !fails
	})
	s.trail = s.trail[:max(lost, 1)]
	return s.trail[len(s.trail)-1], err
}

// lastVerified returns a late case of the trail that verifies and suits, or nil.
func (s *shrinking) lastVerified(ctx context.Context, suits func(*oracle.Finding) bool) (last *oracle.Finding, err error) {
	trail := slices.Clone(s.trail[1:])
	sort.Search(len(trail), func(i int) bool {
		form, testErr := s.unpin(ctx, trail[i])
		if err = errors.Join(err, testErr); form == nil || !suits(form) {
			return true
		}
		last = form
		return false
	})
	return last, err
}

// shownByScript returns an earlier form whose repro.sh shows the failure, if that of small
// does not. Only a script with a WhiteBox driver runs a case otherwise than coldcall did.
func (s *shrinking) shownByScript(small *oracle.Finding) *oracle.Finding {
	if s.reproducer == nil || !s.reproducer.NeedsDriver(small.Case.Plan) || small.Kind != oracle.WrongResult || small.Failures == 0 || len(small.Case.Program.Classpath) > 0 {
		return nil
	}
	if shows, err := s.reproducer.ScriptShows(s.search, small); shows || err != nil {
		return nil
	}
	// If the search's time ends here, small is still the best that there is.
	sturdier, _ := s.lastVerified(s.search, func(f *oracle.Finding) bool {
		shows, _ := s.reproducer.ScriptShows(s.search, f)
		return shows
	})
	return sturdier
}
