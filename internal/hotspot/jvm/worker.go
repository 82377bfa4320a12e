package jvm

import (
	"context"
	"errors"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
)

// ErrExhausted means that the program ran out of stack or heap in the worker.
var ErrExhausted = errors.New("the program ran out of stack or heap")

// StepError is a step that threw in the worker.
type StepError struct{ Cause string }

func (e *StepError) Error() string { return "the worker failed at " + e.Cause }

// Send returns the worker's replies to a step or a batch, up to an ErrStopped, an ErrExhausted or
// a *StepError. Compiling means that the worker only waits for compilations.
func (j *JVM) Send(ctx context.Context, step worker.Step, compiling bool) (replies []worker.Reply, err error) {
	answer, err := j.call(ctx, step, compiling)
	for i, field := range answer {
		if err := failureOf(answer[i:]); err != nil {
			return replies, err
		}
		replies = append(replies, worker.Reply(field))
	}
	return replies, err
}

// failureOf returns the error that an answer's first reply stands for, or nil.
func failureOf(answer jdk.Message) error {
	switch worker.Reply(answer[0]) {
	case worker.Exhausted:
		return ErrExhausted
	case worker.Failed:
		return &StepError{answer[1]}
	}
	return nil
}

// call sends the worker a step, and waits for its answer or for ErrStopped.
func (j *JVM) call(ctx context.Context, step jdk.Message, compiling bool) (jdk.Message, error) {
	if j.pipe.Send(step) != nil {
		return nil, j.await(ctx)
	}
	for {
		tick, cancel := context.WithTimeout(ctx, stepPoll)
		answer, err := j.pipe.Receive(tick)
		cancel()
		switch {
		case err == nil && j.overrun == "":
			j.meter.markStarted()
			j.watchdog.charge(j.read(compiling))
			j.watchdog.endStep()
			return answer, nil
		case err == nil, errors.Is(err, jdk.ErrEnded):
			return nil, j.await(ctx)
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		}
		j.enforceLimits(stepPoll, compiling)
	}
}

// Leave lets the JVM end by itself, after the program's threads and shutdown hooks.
func (j *JVM) Leave(ctx context.Context) error {
	_ = j.pipe.Send(worker.Leave()) // If it has ended already, await says so.
	return j.await(ctx)
}
