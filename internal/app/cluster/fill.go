package cluster

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// The queue holds spareRanges, and rangesPerJob for each job that has a range or waits for one.
// Workers go on with those while the coordinator is away.
const (
	spareRanges  = 16
	rangesPerJob = 4
)

// fill makes the queue hold the ranges that the ledger needs next. It compares
// the two afresh each time, so it mends whatever a kill or the server has lost.
func (c *coordinator) fill(ctx context.Context) error {
	ctx, cancel := c.link.transfer(ctx)
	defer cancel()
	queue, err := c.survey(ctx)
	if err != nil {
		return err
	}
	window := spareRanges + rangesPerJob*queue.jobs
	for _, r := range c.ledger.Pending(c.pace.RangeSize, window) {
		subject := c.link.rangeSubject(c.brief.Campaign, r)
		// A range that is not in the queue may be among the unread results, unless it was never queued.
		neverQueued := c.queuedBelow > 0 && r.From >= c.queuedBelow
		if queue.subjects[subject] == 0 && (queue.unread == 0 || neverQueued) {
			if _, err := c.link.js.Publish(ctx, subject, nil); err != nil {
				return err
			}
			c.queuedBelow = max(c.queuedBelow, r.To)
		}
	}
	c.nextFill, c.untilFill = time.Now().Add(pollPause), window/2
	return c.prune(ctx, queue)
}

// prune removes the ranges that are of another campaign, done, or past this run's bound,
// and takes note of those that an earlier run has queued.
func (c *coordinator) prune(ctx context.Context, queue queueState) error {
	for _, subject := range slices.Sorted(maps.Keys(queue.subjects)) {
		if campaign, r, ok := c.link.parseRangeSubject(subject); !ok || campaign != c.brief.Campaign || !c.ledger.Needs(r) {
			if err := queue.stream.Purge(ctx, jetstream.WithPurgeSubject(subject)); err != nil {
				return err
			}
		} else {
			c.queuedBelow = max(c.queuedBelow, r.To)
		}
	}
	return nil
}

type queueState struct {
	stream   jetstream.Stream
	subjects map[string]uint64
	// jobs have a range or wait for one, and unread results wait for the coordinator.
	jobs, unread int
}

// survey looks at the ranges first: a worker sends a result before it lets its range go.
func (c *coordinator) survey(ctx context.Context) (q queueState, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	if q.stream, err = c.link.js.Stream(ctx, c.link.stream(rangesQueue)); err != nil {
		return q, err
	}
	ranges, err := q.stream.Info(ctx, jetstream.WithSubjectFilter(c.link.subject(rangesQueue, ">")))
	if err != nil {
		return q, err
	}
	workers, err := q.stream.Consumer(ctx, rangesQueue)
	if err != nil {
		return q, err
	}
	results, err := c.link.js.Stream(ctx, c.link.stream(resultsQueue))
	if err != nil {
		return q, err
	}
	q.subjects, q.jobs = ranges.State.Subjects, workers.CachedInfo().NumAckPending+workers.CachedInfo().NumWaiting
	q.unread = int(results.CachedInfo().State.Msgs)
	return q, nil
}
