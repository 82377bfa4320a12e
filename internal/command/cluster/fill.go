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
		subject := c.link.rangeSubject(c.settings.Campaign, r)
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
		if campaign, r, ok := c.link.parseRangeSubject(subject); !ok || campaign != c.settings.Campaign || !c.ledger.Needs(r) {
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
	var workers *jetstream.ConsumerInfo
	if q.stream, workers, err = c.link.inspect(ctx, rangesQueue); err != nil {
		return q, err
	}
	ranges, err := q.stream.Info(ctx, jetstream.WithSubjectFilter(c.link.subject(rangesQueue, ">")))
	if err != nil {
		return q, err
	}
	results, _, err := c.link.inspect(ctx, resultsQueue)
	if err != nil {
		return q, err
	}
	q.subjects, q.jobs, q.unread = ranges.State.Subjects, workers.NumAckPending+workers.NumWaiting, int(results.CachedInfo().State.Msgs)
	return q, nil
}

// inspect returns a queue's state. A killed server may come back with its consumer past messages that
// the stream still holds. Those would count as queued for ever, so they are dropped, and their ranges queued anew.
func (l *Link) inspect(ctx context.Context, queue string) (jetstream.Stream, *jetstream.ConsumerInfo, error) {
	consumer, err := l.js.Consumer(ctx, l.stream(queue), queue)
	if err != nil {
		return nil, nil, err
	}
	stream, err := l.js.Stream(ctx, l.stream(queue))
	if err != nil {
		return nil, nil, err
	}
	info, held := consumer.CachedInfo(), stream.CachedInfo().State
	passed := info.AckFloor.Stream
	if info.NumAckPending == 0 {
		passed = info.Delivered.Stream
	}
	if held.Msgs > 0 && held.FirstSeq <= passed {
		err = stream.Purge(ctx, jetstream.WithPurgeSequence(min(passed, held.LastSeq)+1))
	}
	return stream, info, err
}
