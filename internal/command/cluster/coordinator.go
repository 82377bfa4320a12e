package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
)

const (
	minLease = time.Second
	// pollPause is the longest that an idle coordinator or worker goes without looking around.
	pollPause = time.Second
	// The state is posted at most postsPerLease times in a lease, and at least once in repostPause.
	postsPerLease = 4
	repostPause   = time.Hour
)

// Pace says how work is handed out.
type Pace struct {
	// RangeSize is the number of programs in a seed range.
	RangeSize int
	// Lease is how long a silent worker keeps its range.
	Lease time.Duration
}

// Check returns a badinput.Error for a pace that cannot work.
func (p Pace) Check() error {
	if p.RangeSize < 1 || p.RangeSize > maxRangeSize || p.Lease < minLease {
		return badinput.Errorf("a range has from 1 to %d programs, and a lease lasts at least %s", maxRangeSize, minLease)
	}
	return nil
}

type coordinator struct {
	link     *Link
	ledger   *campaign.Ledger
	settings settings
	pace     Pace
	results  inbox

	// declared is cleared by any trouble with the server, which may have lost its data.
	declared bool
	// posted is the last state, and nextLook the time to see whether it is out of date.
	posted             []byte
	postedAt, nextLook time.Time
	// The queue is filled at nextFill, or after untilFill more results.
	nextFill  time.Time
	untilFill int
	// queuedBelow is the end of the last range that is known to have been queued.
	queuedBelow uint64
}

// storeError is the work folder's failure. Unlike the server's, it ends the run.
type storeError struct{ error }

// Coordinate returns the Delegate of a campaign with this configuration, which has one target.
func Coordinate(link *Link, config campaign.Config, pace Pace) func(context.Context, *campaign.Ledger) error {
	return func(ctx context.Context, ledger *campaign.Ledger) error {
		return newCoordinator(link, config, pace, ledger).run(ctx)
	}
}

func newCoordinator(link *Link, config campaign.Config, pace Pace, ledger *campaign.Ledger) *coordinator {
	target := config.Targets[0]
	b := settings{
		Release: target.Info().Release, Build: target.Info().Build, Compilers: target.Space().Compilers, Faults: target.Info().Faults,
		Policy: config.Policy, Flags: config.Flags, Plans: config.Plans, NoFeedback: config.NoFeedback, Lease: pace.Lease,
	}
	b.Campaign, b.Seed = ledger.Campaign()
	return &coordinator{link: link, ledger: ledger, settings: b, pace: pace, results: inbox{link: link, queue: resultsQueue}}
}

func (c *coordinator) run(ctx context.Context) error {
	presence, err := c.claimName(ctx)
	if err != nil {
		return err
	}
	defer presence.Unsubscribe()
	if err := c.prepare(ctx); err != nil && !errors.Is(err, errFull) {
		return fmt.Errorf("cannot set up the cluster's streams: %w", err)
	}
	c.link.log.Info().Str("name", c.link.name).Msg("queuing seed ranges for coldcall cluster work")
	for ctx.Err() == nil && len(c.ledger.Pending(c.pace.RangeSize, 1)) > 0 {
		err := c.step(ctx)
		if failure, ok := errors.AsType[storeError](err); ok {
			return failure.error
		}
		if err != nil {
			c.declared = false
			if err := c.link.pauseAfter(ctx, "work with the NATS server", err); err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
	// After Ctrl-C the workers stay, since the coordinator may be back.
	if !errors.Is(ctx.Err(), context.Canceled) {
		c.announceEnd(ctx)
	}
	return nil
}

// claimName keeps two coordinators from taking each other's results.
func (c *coordinator) claimName(ctx context.Context) (*nats.Subscription, error) {
	subject := c.link.subject("coordinator")
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	if _, err := c.link.conn.RequestWithContext(ctx, subject, nil); err == nil {
		return nil, badinput.Errorf("the cluster %q has a coordinator already: stop it, or give this one another --name", c.link.name)
	}
	return c.link.conn.Subscribe(subject, func(question *nats.Msg) { _ = question.Respond(nil) })
}

// prepare makes the streams, and posts the state before any range that needs it.
func (c *coordinator) prepare(ctx context.Context) error {
	if err := c.link.declare(ctx, c.pace.Lease); err != nil {
		return err
	}
	c.posted, c.nextFill = nil, time.Time{}
	err := c.post(ctx, false)
	c.declared = err == nil
	return err
}

func (c *coordinator) step(ctx context.Context) (err error) {
	switch now := time.Now(); {
	case !c.declared:
		err = c.prepare(ctx)
	case now.After(c.nextLook):
		err = c.post(ctx, false)
	case now.After(c.nextFill) || c.untilFill <= 0:
		err = c.fill(ctx)
	}
	// Results are taken even after trouble, which may be that they have filled the server.
	return errors.Join(err, c.receive(ctx))
}

// post replaces the state if it has changed, or before the server would let it expire.
func (c *coordinator) post(ctx context.Context, finished bool) error {
	advice, err := c.ledger.Advice()
	if err != nil {
		return storeError{err}
	}
	data, err := encodeState(state{Settings: c.settings, Finished: finished, Advice: advice})
	if err != nil {
		return storeError{err}
	}
	if !bytes.Equal(data, c.posted) || time.Since(c.postedAt) > repostPause {
		if err := c.link.putFile(ctx, stateName, data); err != nil {
			return err
		}
		c.posted, c.postedAt = data, time.Now()
	}
	c.nextLook = time.Now().Add(max(c.pace.Lease/postsPerLease, pollPause))
	return nil
}

// receive takes in one result, if one comes.
func (c *coordinator) receive(ctx context.Context) error {
	message, err := c.results.next(ctx, pollPause/2)
	if message == nil {
		return err
	}
	c.untilFill--
	var r result
	data, err := c.link.resultData(ctx, message)
	if err == nil {
		r, err = decodeResult(data, c.settings.Flags)
	}
	switch {
	case errors.Is(err, errMalformed):
		c.link.log.Warn().Err(err).Msg("dropped a result")
	case err != nil:
		return err
	case r.Campaign != c.settings.Campaign:
		c.link.log.Warn().Int("findings", r.Findings).Msg("dropped a result of another campaign, which runs that range again when it is resumed")
	default:
		if r.Failed {
			r.Batch = failedBatch(r.Batch.Range)
			c.link.log.Error().Uint64("from", r.Batch.Range.From).Uint64("to", r.Batch.Range.To).Msgf("gave up a seed range on which %d workers failed", maxTries)
		}
		if err := c.ledger.Absorb(r.Batch); err != nil {
			return storeError{err}
		}
	}
	return c.link.settle(ctx, message)
}

// announceEnd tells the workers that the run is over.
func (c *coordinator) announceEnd(ctx context.Context) {
	ctx, cancel := parting(ctx)
	defer cancel()
	if err := c.post(ctx, true); err != nil {
		c.link.log.Warn().Err(err).Msg("could not tell the workers to stop")
	}
}
