package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/coldcall/coldcall/internal/campaign"
)

// renewalsPerLease lets a lease outlast some lost renewals.
const renewalsPerLease = 4

// job runs one range after another on the same warm JVMs.
type job struct {
	*Crew
	brief  brief
	worker *campaign.Worker
	// learned is the board whose advice the worker has.
	learned *board
}

func (c *Crew) runJob(ctx context.Context, b brief, config campaign.Config) (err error) {
	worker, err := campaign.NewWorker(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, worker.Close()) }()
	j := &job{Crew: c, brief: b, worker: worker}
	ranges := inbox{link: c.link, queue: rangesQueue}
	for ctx.Err() == nil {
		message, err := ranges.next(ctx, pollPause)
		if err != nil {
			err = c.link.pauseAfter(ctx, "get a seed range", err)
		} else if message != nil {
			err = j.runRange(ctx, message)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// runRange lets a range go only once the server has its result. If an answer
// about the range is lost, its lease runs out and it is run again, so none is checked.
// A range that is left through no fault of its own is acknowledged too: the
// coordinator queues it anew, and so the server counts only the tries that failed.
func (j *job) runRange(ctx context.Context, message jetstream.Msg) (err error) {
	stop := renewLease(message, j.brief.Lease/renewalsPerLease)
	switch run, r, ok := j.link.parseRangeSubject(message.Subject()); {
	case !ok || run != j.brief.Campaign:
	case isWornOut(message):
		err = j.send(ctx, result{Batch: campaign.Batch{Range: r, Stats: failedBatch(r).Stats}, Failed: true})
	default:
		err = j.runAndSend(ctx, r)
	}
	stop()
	if err != nil && ctx.Err() == nil {
		_ = message.Nak()
	} else {
		_ = message.Ack()
	}
	return err
}

func (j *job) runAndSend(ctx context.Context, r campaign.Range) error {
	if latest := j.board.Load(); latest != j.learned && latest.Brief.Campaign == j.brief.Campaign {
		j.worker.Learn(latest.Advice)
		j.learned = latest
	}
	batch, runErr := j.worker.Run(ctx, r)
	if runErr != nil && len(batch.Findings) == 0 {
		return runErr
	}
	err := j.send(ctx, result{Batch: batch})
	if err == nil && runErr == nil {
		j.count(batch)
	}
	return errors.Join(runErr, err)
}

// send tries for as long as ctx lasts, and then once more.
func (j *job) send(ctx context.Context, r result) error {
	r.Campaign = j.brief.Campaign
	data, err := r.encode()
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		err := j.link.sendResult(ctx, data)
		if err == nil {
			return nil
		}
		if err := j.link.pauseAfter(ctx, "send a result", err); err != nil && ctx.Err() == nil {
			return err
		}
	}
	ctx, cancel := parting(ctx)
	defer cancel()
	return j.link.sendResult(ctx, data)
}

func renewLease(message jetstream.Msg, pause time.Duration) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for sleep(ctx, pause) == nil {
			_ = message.InProgress()
		}
	}()
	return stop
}
