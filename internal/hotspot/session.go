package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// session is one run in a worker.
type session struct {
	ctx context.Context
	*jvm.JVM
	// steps are those that were sent.
	steps []worker.Step
}

// workerLaunch gives a worker that is shared the modules of all generated programs, which slow its start.
func (l *loaded) workerLaunch(flags []string, shared bool) jvm.Launch {
	var classPath []string
	options := l.program.options
	if l.program.ownsProcess {
		classPath = []string{l.program.classPath()}
	} else if l.program.source.IsGenerated() && shared {
		options = javac.SharedModuleOptions(l.target.jdk)
	}
	start := l.target.jvms.WorkerLaunch(slices.Concat(options, flags), classPath...)
	start.Inputs = l.program.inputs
	return start
}

// runWorker plays a script in a worker. A fresh one serves this run alone.
func (l *loaded) runWorker(ctx context.Context, start jvm.Launch, bounds jvm.Limits, fresh bool, play *script) (jvm.Result, error) {
	w, err := l.target.pool.Take(l.target.jvms, start, fresh)
	if err != nil {
		return jvm.Result{}, err
	}
	s := &session{ctx: ctx, JVM: w}
	outcome, reusable, err := l.runScript(s, bounds, play)
	play.sent = s.steps
	r := jvm.Result{Outcome: outcome, Spent: w.Spent(), Blocks: w.Blocks()}
	if reusable && !fresh {
		l.target.pool.Keep(w)
	} else {
		w.Close()
	}
	return r, err
}

func (l *loaded) runScript(s *session, bounds jvm.Limits, play *script) (outcome target.Outcome, reusable bool, err error) {
	if err := s.prepare(play); err != nil {
		outcome, err := l.unprepared(s, err)
		return outcome, false, err
	}
	s.Watch(bounds)
	reply, err := play.run(s)
	if err == nil && l.program.ownsProcess {
		err = s.Leave(s.ctx)
	}
	if play.log = s.Log(); play.tracer != nil {
		play.tracer.ReadRun(play.log)
		play.tracer.ReadDetails(s.Details())
	}
	switch {
	case errors.Is(err, jvm.ErrExhausted):
		return s.Outcome(target.Exhausted), false, nil
	case errors.Is(err, jvm.ErrStopped):
		outcome, err = s.Ending()
		if reply == worker.Threw && outcome.End == target.Finished && outcome.Exit == 0 {
			outcome.Exit = 1
		}
		return outcome, false, err
	case err != nil:
		return target.Outcome{}, false, err
	case reply == worker.Threw:
		outcome = s.Finished(1)
	default:
		outcome = s.Finished(0)
	}
	return outcome, outcome.End == target.Finished, nil
}

// prepare takes the steps that run none of the program, and drops what the JVM printed before.
func (s *session) prepare(play *script) error {
	// The user's flags, such as -Xcomp, can make a worker's start long.
	s.Watch(jvm.Limits{Program: time.Minute, Compilation: time.Minute})
	if _, err := s.take(play.preamble()...); err != nil {
		return err
	}
	return s.ClearOutput()
}

// unprepared says what it means that a worker failed before the program had started.
func (l *loaded) unprepared(s *session, cause error) (target.Outcome, error) {
	switch {
	case s.ctx.Err() != nil:
		return target.Outcome{}, cause
	case s.Runs > 0:
		return target.Outcome{}, fmt.Errorf("%w before the run: %v", jvm.ErrDisturbed, cause)
	case !errors.Is(cause, jvm.ErrStopped):
		return target.Outcome{}, cause
	}
	log := s.Log()
	outcome, err := s.Ending()
	if err != nil || outcome.End == target.Crashed {
		return outcome, err
	}
	return target.Outcome{}, l.startFailure(outcome.Stdout + log)
}

// take returns the replies to steps, or jvm.ErrStopped or jvm.ErrExhausted if the run is over.
func (s *session) take(steps ...worker.Step) ([]worker.Reply, error) { return s.send(steps, false) }

func (s *session) send(steps []worker.Step, compiling bool) ([]worker.Reply, error) {
	s.steps = append(s.steps, steps...)
	return s.Send(s.ctx, worker.Batch(steps), compiling)
}
