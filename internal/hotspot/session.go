package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// errExhausted means that the program ran out of stack or heap in the worker.
var errExhausted = errors.New("the program ran out of stack or heap")

// session is one run in a worker.
type session struct {
	ctx context.Context
	*resident
	// steps are those that were sent.
	steps []worker.Step
}

func (l *loaded) workerLaunch(flags []string) launch {
	classPath := l.target.worker
	if l.program.ownsProcess {
		classPath = l.program.classPath(l.target.worker)
	}
	start := l.target.launch(slices.Concat(l.target.workerOptions(), l.program.options, flags), classPath, worker.MainClass)
	start.inputs = l.program.inputs
	return start
}

// runWorker plays a script in a worker. A fresh one serves this run alone.
func (l *loaded) runWorker(ctx context.Context, start launch, bounds limits, fresh bool, play *script) (result, error) {
	w, err := l.target.hire(start, fresh)
	if err != nil {
		return result{}, err
	}
	s := &session{ctx: ctx, resident: w}
	outcome, reusable, err := l.conduct(s, bounds, play)
	play.sent = s.steps
	spent := w.dog
	if reusable && !fresh {
		l.target.crew.keep(w)
	} else {
		w.close()
	}
	return result{outcome, spent}, err
}

func (l *loaded) conduct(s *session, bounds limits, play *script) (outcome target.Outcome, reusable bool, err error) {
	if err := s.prepare(play); err != nil {
		outcome, err := l.unprepared(s, err)
		return outcome, false, err
	}
	s.watch(bounds)
	reply, err := play.run(s)
	if err == nil && l.program.ownsProcess {
		err = s.leave()
	}
	log := s.log.take(maxLog)
	if play.tracer != nil {
		play.tracer.readRun(log)
		play.tracer.events.addDetails(s.takeDetails())
	}
	switch {
	case errors.Is(err, errExhausted):
		return s.outcome(target.Exhausted), false, nil
	case errors.Is(err, errStopped):
		outcome, err = s.ending()
		if reply == worker.Threw && outcome.End == target.Finished && outcome.Exit == 0 {
			outcome.Exit = 1
		}
		return outcome, false, err
	case err != nil:
		return target.Outcome{}, false, err
	case reply == worker.Threw:
		outcome = s.finished(1)
	default:
		outcome = s.finished(0)
	}
	return outcome, outcome.End == target.Finished, nil
}

// prepare takes the steps that run none of the program, and drops what the JVM printed before.
func (s *session) prepare(play *script) error {
	// The user's flags, such as -Xcomp, can make a worker's start long.
	s.watch(limits{program: time.Minute, compilation: time.Minute})
	if _, err := s.take(play.preamble()...); err != nil {
		return err
	}
	return errors.Join(s.stdout.clear(), s.stderr.clear(), s.log.clear())
}

// unprepared says what it means that a worker failed before the program had started.
func (l *loaded) unprepared(s *session, cause error) (target.Outcome, error) {
	switch {
	case s.ctx.Err() != nil:
		return target.Outcome{}, cause
	case s.runs > 0:
		return target.Outcome{}, fmt.Errorf("%w before the run: %v", errDisturbed, cause)
	case !errors.Is(cause, errStopped):
		return target.Outcome{}, cause
	}
	log := s.log.take(maxLog)
	outcome, err := s.ending()
	if err != nil || outcome.End == target.Crashed {
		return outcome, err
	}
	return target.Outcome{}, l.startFailure(outcome.Stdout + log)
}

// take returns the replies to steps, or errStopped or errExhausted if the run is over.
func (s *session) take(steps ...worker.Step) ([]worker.Reply, error) { return s.send(steps, false) }

func (s *session) send(steps []worker.Step, compiling bool) ([]worker.Reply, error) {
	s.steps = append(s.steps, steps...)
	answer, err := s.call(s.ctx, worker.Batch(steps), compiling)
	var replies []worker.Reply
	for i, field := range answer {
		switch reply := worker.Reply(field); reply {
		case worker.Exhausted:
			return replies, errExhausted
		case worker.Failed:
			return replies, fmt.Errorf("the worker failed at %s", answer[i+1])
		default:
			replies = append(replies, reply)
		}
	}
	return replies, err
}

// leave lets the JVM end by itself, after the program's threads and shutdown hooks.
func (s *session) leave() error {
	_ = s.pipe.Send(worker.Leave()) // If it has ended already, await says so.
	return s.await(s.ctx)
}
