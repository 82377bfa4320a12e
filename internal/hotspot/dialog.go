package hotspot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// stepLimit bounds each step of a dialog.
const stepLimit = 2 * time.Minute

// dialog is a worker that is asked for results, one step at a time. It makes no
// check, so its end is an error and not an outcome. It serves one goroutine at a time.
type dialog struct {
	jvm      *jvm
	answered bool
}

func (t *Target) startDialog(flags, classPath []string, detailed bool) (*dialog, error) {
	path := strings.Join(slices.Concat(classPath, []string{t.worker}), string(os.PathListSeparator))
	l := t.launch(slices.Concat(t.workerOptions(), flags), path, worker.MainClass)
	l.serves, l.detailed = true, detailed
	j, err := t.start(l)
	return &dialog{jvm: j}, err
}

// Ask returns the fields that follow the worker's reply.
func (d *dialog) Ask(ctx context.Context, step worker.Step) (jdk.Message, error) {
	d.jvm.watch(limits{program: stepLimit, compilation: stepLimit})
	answer, err := d.jvm.call(ctx, step, false)
	switch {
	case errors.Is(err, errStopped):
		return nil, d.whyEnded()
	case err != nil:
		return nil, err
	case worker.Reply(answer[0]) == worker.Failed:
		return nil, fmt.Errorf("the worker failed at %s", answer[1])
	case worker.Reply(answer[0]) == worker.Exhausted:
		return nil, badinput.Errorf("%w", errExhausted)
	}
	d.answered = true
	return answer[1:], nil
}

func (d *dialog) whyEnded() error {
	switch outcome, err := d.jvm.ending(); {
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
		return badinput.Errorf("the JVM did not start: %s", summary(outcome.Stdout+d.Log()))
	}
}

// Log returns what the JVM has printed since the last call.
func (d *dialog) Log() string { return d.jvm.log.take(maxLog) }

// Details returns what LogCompilation has written since the last call.
func (d *dialog) Details() string { return d.jvm.takeDetails() }

func (d *dialog) Close() { d.jvm.close() }
