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
	*Worker
	settings settings
	runner   *campaign.Worker
	// learned is the state whose advice the worker has.
	learned *state
}

func (w *Worker) runJob(ctx context.Context, b settings, config campaign.Config) (err error) {
	runner, err := campaign.NewWorker(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	j := &job{Worker: w, settings: b, runner: runner}
	ranges := inbox{link: w.link, queue: rangesQueue}
	for ctx.Err() == nil {
		message, err := ranges.next(ctx, pollPause)
		if err != nil {
			err = w.link.pauseAfter(ctx, "get a seed range", err)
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
	stop := renewLease(message, j.settings.Lease/renewalsPerLease)
	switch run, r, ok := j.link.parseRangeSubject(message.Subject()); {
	case !ok || run != j.settings.Campaign:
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
	if latest := j.state.Load(); latest != j.learned && latest.Settings.Campaign == j.settings.Campaign {
		j.runner.Learn(latest.Advice)
		j.learned = latest
	}
	batch, runErr := j.runner.Run(ctx, r)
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
	r.Campaign = j.settings.Campaign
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
