package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/trace"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// initializerLimit bounds the time that one class may take, awake or asleep, to load and initialize.
	initializerLimit = 3 * time.Second
	// keptOutput is how much of a JVM's output may pile up on disk after it has been read.
	keptOutput = 1 << 20
)

// libraryJVM is a worker that compiles a library's methods.
type libraryJVM struct {
	*jvm.JVM
	compiler plan.Compiler
}

// answer is what came of one step, or of the last that a batch took.
type answer struct {
	reply worker.Reply
	// cause explains a reply of worker.Failed.
	cause string
	log   string
	// death is set if the JVM is of no more use.
	death *target.Outcome
}

// libraryFlags name no path but the JVM's own folder, where they send what initializers write.
func (h *Host) libraryFlags(library *target.Library, p plan.Plan) []string {
	flags := []string{"-Djava.awt.headless=true", "-Djava.io.tmpdir=.", "-Duser.home=."}
	if library.AllModules && h.jvms.JDK.Feature >= 9 {
		flags = append(flags, "--add-modules=ALL-SYSTEM")
	}
	return append(flags, steer.SharedFlags(h.jvms.JDK, p)...)
}

func (h *Host) libraryLaunch(library *target.Library, p plan.Plan) jvm.Launch {
	return h.jvms.WorkerLaunch(slices.Concat(h.jvms.SteeringOptions(), h.jvms.LogOptions(p.Compiler), h.libraryFlags(library, p)))
}

func openLibrary(program target.Program) worker.Step {
	return worker.OpenLibrary(program.Classpath, program.Library.NoInit, program.Library.Muted)
}

func (h *Host) touch(class string, lookup jvmlog.Lookup) worker.Step {
	if !h.jvms.Resolves() {
		return worker.Touch(class, nil)
	}
	return worker.Touch(class, lookup(class))
}

func (h *Host) startLibrary(ctx context.Context, program target.Program, p plan.Plan) (*libraryJVM, error) {
	started, err := h.jvms.Start(h.libraryLaunch(program.Library, p))
	if err != nil {
		return nil, err
	}
	j := &libraryJVM{started, p.Compiler}
	a, err := j.ask(ctx, openLibrary(program), time.Minute)
	if err == nil && a.reply != worker.Done {
		err = fmt.Errorf("the JVM that compiles the library did not start: %s", jvm.Summary(a.cause+withoutWarnings(a.log)))
	}
	if err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

func withoutWarnings(log string) string {
	lines := slices.Collect(strings.Lines(log))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Warning:") }), "")
}

// ask takes a step that is no compilation.
func (j *libraryJVM) ask(ctx context.Context, step worker.Step, limit time.Duration) (answer, error) {
	// Under the user's -Xcomp, any step may wait for the compiler.
	return j.take(ctx, step, jvm.Limits{Program: limit, Compilation: time.Minute}, false)
}

func (j *libraryJVM) take(ctx context.Context, step worker.Step, bounds jvm.Limits, compiling bool) (answer, error) {
	j.WatchFromLastStep(bounds)
	replies, err := j.Send(ctx, step, compiling)
	a := answer{log: j.Log()}
	var failed *jvm.StepError
	switch {
	case errors.Is(err, jvm.ErrStopped):
		outcome, err := j.Ending()
		a.cause, a.death, outcome.Stdout = outcome.Stdout, &outcome, ""
		return a, err
	case errors.Is(err, jvm.ErrExhausted):
		a.reply, a.death = worker.Exhausted, &target.Outcome{End: target.Exhausted}
	case errors.As(err, &failed):
		a.reply, a.cause = worker.Failed, failed.Cause
	case err != nil:
		return a, err
	default:
		a.reply = replies[len(replies)-1]
	}
	if stdout, log := j.OutputSize(); max(stdout, log) > keptOutput {
		return a, j.ClearOutput()
	}
	return a, nil
}

// compile takes the steps of one compilation. The outcome is Finished, Crashed or CompileTimedOut.
// Any other end of the JVM is the doing of a thread that some initializer started, and so a disturbance.
func (j *libraryJVM) compile(ctx context.Context, steps []worker.Step, bounds jvm.Limits) (answer, target.Outcome, error) {
	bounds.Program = bounds.Compilation // No program runs, so all time is the compilation's.
	a, err := j.take(ctx, worker.Batch(steps), bounds, true)
	switch {
	case err != nil:
		return a, target.Outcome{}, err
	case a.death != nil && (a.death.End == target.Crashed || a.death.End == target.CompileTimedOut):
		return a, *a.death, nil
	case a.death != nil:
		return a, target.Outcome{}, fmt.Errorf("%w: it %s outside the compiler", jvm.ErrDisturbed, a.death.End)
	case a.reply == worker.Failed:
		return a, target.Outcome{}, fmt.Errorf("the worker failed at %s", a.cause)
	}
	if j.compiler == plan.Graal {
		if crash := trace.GraalFailure(a.log); crash != nil {
			return a, target.Outcome{End: target.Crashed, Crash: crash}, nil
		}
	}
	return a, target.Outcome{End: target.Finished}, nil
}

// compileSteps returns the steps that compile a ForMethod planner's root.
func compileSteps(planner *steer.Planner, task steer.Task) []worker.Step {
	steps := []worker.Step{worker.Flags(planner.LiveSettings())}
	if planner.Control() == plan.Setter {
		steps = append(steps, worker.Hold(planner.Setters()))
	}
	return append(steps, worker.CompileOnce(task))
}
