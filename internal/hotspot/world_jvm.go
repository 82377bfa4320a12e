package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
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
	*jvm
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
func (t *Target) libraryFlags(library *target.Library, p plan.Plan) []string {
	flags := []string{"-Djava.awt.headless=true", "-Djava.io.tmpdir=.", "-Duser.home=."}
	if library.AllModules && t.jdk.Feature >= 9 {
		flags = append(flags, "--add-modules=ALL-SYSTEM")
	}
	return append(flags, steer.SoloFlags(t.jdk, p)...)
}

func (t *Target) libraryLaunch(library *target.Library, p plan.Plan) launch {
	flags := slices.Concat(t.workerOptions(), t.steeringOptions(), t.logOptions(p.Compiler), t.libraryFlags(library, p))
	return t.launch(flags, t.worker, worker.MainClass)
}

func openLibrary(program target.Program) worker.Step {
	return worker.OpenLibrary(program.Classpath, program.Library.NoInit, program.Library.Muted)
}

func (t *Target) touch(class string, lookup jvmlog.Lookup) worker.Step {
	if !t.resolves() {
		return worker.Touch(class, nil)
	}
	return worker.Touch(class, lookup(class))
}

func (t *Target) startLibrary(ctx context.Context, program target.Program, p plan.Plan) (*libraryJVM, error) {
	start := t.libraryLaunch(program.Library, p)
	start.serves = true
	started, err := t.start(start)
	if err != nil {
		return nil, err
	}
	j := &libraryJVM{started, p.Compiler}
	a, err := j.ask(ctx, openLibrary(program), time.Minute)
	if err == nil && a.reply != worker.Done {
		err = fmt.Errorf("the JVM that compiles the library did not start: %s", summary(a.cause+withoutWarnings(a.log)))
	}
	if err != nil {
		j.close()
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
	return j.take(ctx, step, limits{program: limit, compilation: time.Minute}, false)
}

func (j *libraryJVM) take(ctx context.Context, step worker.Step, bounds limits, compiling bool) (answer, error) {
	// The last step's reading is as good as a new one, and far cheaper.
	j.dog = watchdog{limits: bounds, slowness: j.dog.slowness, last: j.dog.last}
	fields, err := j.call(ctx, step, compiling)
	a := answer{log: j.log.take(maxLog)}
	if errors.Is(err, errStopped) {
		outcome, err := j.ending()
		a.cause, a.death, outcome.Stdout = outcome.Stdout, &outcome, ""
		return a, err
	}
	if err != nil {
		return a, err
	}
	switch a.reply = worker.Reply(fields[len(fields)-1]); {
	case slices.Contains(fields, string(worker.Failed)):
		a.reply, a.cause = worker.Failed, fields[len(fields)-1]
	case a.reply == worker.Exhausted:
		a.death = &target.Outcome{End: target.Exhausted}
	}
	if j.log.taken > keptOutput || j.stdout.size() > keptOutput {
		err = errors.Join(j.log.clear(), j.stdout.clear(), j.stderr.clear())
	}
	return a, err
}

// compile takes the steps of one compilation. The outcome is Finished, Crashed or CompileTimedOut.
// Any other end of the JVM is the doing of a thread that some initializer started, and so a disturbance.
func (j *libraryJVM) compile(ctx context.Context, steps []worker.Step, bounds limits) (answer, target.Outcome, error) {
	bounds.program = bounds.compilation // No program runs, so all time is the compilation's.
	a, err := j.take(ctx, worker.Batch(steps), bounds, true)
	switch {
	case err != nil:
		return a, target.Outcome{}, err
	case a.death != nil && (a.death.End == target.Crashed || a.death.End == target.CompileTimedOut):
		return a, *a.death, nil
	case a.death != nil:
		return a, target.Outcome{}, fmt.Errorf("%w: it %s outside the compiler", errDisturbed, a.death.End)
	case a.reply == worker.Failed:
		return a, target.Outcome{}, fmt.Errorf("the worker failed at %s", a.cause)
	}
	if j.compiler == plan.Graal {
		if crash := graalFailure(a.log); crash != nil {
			return a, target.Outcome{End: target.Crashed, Crash: crash}, nil
		}
	}
	return a, target.Outcome{End: target.Finished}, nil
}

// compileSteps returns the steps that compile a Solo pilot's root.
func compileSteps(pilot *steer.Pilot, task steer.Task) []worker.Step {
	steps := []worker.Step{worker.Flags(pilot.LiveSettings())}
	if pilot.Control() == plan.Setter {
		steps = append(steps, worker.Hold(pilot.Setters()))
	}
	return append(steps, worker.CompileOnce(task))
}
