package jvm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// stepLimit bounds each step of a dialog.
const stepLimit = 2 * time.Minute

// Dialog is a worker that is asked for results, one step at a time. It makes no
// check, so its end is an error and not an outcome. It serves one goroutine at a time.
type Dialog struct {
	*JVM
	answered bool
}

// StartDialog starts a worker. Detailed means that the flags turn LogCompilation on.
func (l *Launcher) StartDialog(flags, classPath []string, detailed bool) (*Dialog, error) {
	how := l.WorkerLaunch(flags, classPath...)
	how.Detailed = detailed
	j, err := l.Start(how)
	return &Dialog{JVM: j}, err
}

// Ask returns the fields that follow the worker's reply.
func (d *Dialog) Ask(ctx context.Context, step worker.Step) (jdk.Message, error) {
	d.Watch(Limits{Program: stepLimit, Compilation: stepLimit})
	answer, err := d.call(ctx, step, false)
	if err == nil {
		err = failureOf(answer)
	}
	switch {
	case errors.Is(err, ErrStopped):
		return nil, d.whyEnded()
	case errors.Is(err, ErrExhausted):
		return nil, badinput.Errorf("%w", err)
	case err != nil:
		return nil, err
	}
	d.answered = true
	return answer[1:], nil
}

func (d *Dialog) whyEnded() error {
	switch outcome, err := d.Ending(); {
	case err != nil:
		return err
	case outcome.End == target.Crashed:
		return fmt.Errorf("%w: %s, in %s", target.ErrCrashed, outcome.Crash.Problem, outcome.Crash.Thread)
	case outcome.End == target.TimedOut, outcome.End == target.CompileTimedOut:
		return badinput.Errorf("a step took over %v: lower the warm-up, or have the driver do less", stepLimit)
	case outcome.End != target.Finished:
		return badinput.Errorf("the JVM was stopped: %s", outcome.End)
	case d.answered:
		return badinput.Errorf("the program ended the JVM, with status %d: the driver must return", outcome.Exit)
	default:
		return badinput.Errorf("the JVM did not start: %s", Summary(outcome.Stdout+d.Log()))
	}
}
