package builtin

import (
	"context"
	"runtime"
	"strings"

	"github.com/coldcall/coldcall/internal/builtin/jit"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Compiled code may take spareSteps, and on top stepFactor times the steps that
// the interpreter took. Correct code needs fewer than the interpreter, apart from
// its checks and moves, so only wrong code is ever cut off.
const (
	spareSteps = 2_000_000
	stepFactor = 32
)

// loaded is a target.Loaded. Every run starts from a copy of a saved state, so each is fresh.
type loaded struct {
	*runner
	image       machine.Image
	args        []string
	boot        *machine.State
	snapshots   []*snapshot
	compileOnly bool
}

func (l *loaded) Close() { l.snapshots = nil }

func (l *loaded) Interpret(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, error) {
	start, err := l.after(ctx, p.History(), how.Patience)
	if start.state == nil {
		return start.ended, err
	}
	return l.interpret(ctx, start, how)
}

func (l *loaded) interpret(ctx context.Context, start *snapshot, how target.RunOptions) (target.Outcome, error) {
	l.startInterpreter(ctx, start.state, how.Patience)
	if how.Perturb > 0 {
		l.machine.PerturbHashes()
	}
	outcome, err := l.captureMain()
	if err == nil && how.Perturb == 0 {
		start.mainSteps = l.machine.Steps()
	}
	return outcome, err
}

func (l *loaded) startInterpreter(ctx context.Context, state *machine.State, patience target.Patience) {
	l.machine.Start(ctx, l.image, state, machine.InterpreterLimits(patience))
	l.machine.Engine = &l.interpreter
}

func (l *loaded) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	options, err := option.Parse(p.Settings)
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	start, err := l.after(ctx, p.History(), how.Patience)
	if start.state == nil {
		return start.ended, target.Trace{}, err
	}
	config := jit.Config{Plan: &p, Options: &options, Faults: l.faults, Tree: how.Tree, Events: how.Events}
	for {
		// Most runs need no more than the spare steps, and so no count of the interpreter's.
		known := start.mainSteps
		l.startCompiler(ctx, start.state, config, machine.InterpreterLimits(how.Patience).ForCompiled(spareSteps+stepFactor*known))
		outcome, err := l.captureMain()
		if err != nil || outcome.End != target.TimedOut || known > 0 {
			return outcome, l.engine.Trace(), err
		}
		trace := l.engine.Trace()
		if reference, err := l.interpret(ctx, start, target.RunOptions{Patience: how.Patience}); err != nil || reference.End == target.TimedOut {
			start.mainSteps = 0
			return outcome, trace, err
		}
	}
}

func (l *loaded) startCompiler(ctx context.Context, state *machine.State, config jit.Config, limits machine.Limits) {
	if config.Plan.Trigger == plan.OnDemand {
		config.Before = state
	}
	l.machine.Start(ctx, l.image, state, limits)
	l.engine.Start(l.machine, config)
}

func (l *loaded) captureMain() (target.Outcome, error) {
	var stdout strings.Builder
	l.machine.Stdout = &stdout
	outcome, err := l.runMain()
	outcome.Stdout = stdout.String()
	return outcome, err
}

func (l *loaded) runMain() (target.Outcome, error) {
	return l.supervise(func() {
		switch {
		case !l.compileOnly:
			l.callMain()
		case l.machine.Engine == &l.engine:
			l.engine.CompileRoots()
		}
		if l.machine.HeldLocks != 0 {
			panic(machine.Fatal("a monitor is still held after main"))
		}
	})
}

func (l *loaded) callMain() {
	m := l.machine
	if m.Initialize(l.image.Main.Owner); m.Thrown != 0 {
		return
	}
	args := m.NewArray(l.image.StringArray, machine.Word(len(l.args)))
	for i, arg := range l.args {
		text := m.NewString(machine.Chars(arg))
		*m.Heap.Slot(args, int32(i)) = text
	}
	m.CallWith(l.image.Main, args)
}

// supervise makes calls on the machine, and says how they ended.
func (r *runner) supervise(calls func()) (outcome target.Outcome, err error) {
	crash := func(problem string) {
		outcome = target.Outcome{End: target.Crashed, Crash: &target.Crash{Problem: problem, Thread: "java"}}
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case machine.Halt:
			outcome, err = target.Outcome{End: cause.End, Exit: cause.Exit, Crash: cause.Crash}, cause.Err
		case machine.Fatal:
			crash(string(cause))
		case runtime.Error:
			// With no compiled code to blame, this is a bug in coldcall.
			if r.machine.Engine != &r.engine {
				panic(cause)
			}
			crash(jit.Describe(cause))
		default:
			panic(cause)
		}
	}()
	calls()
	if r.machine.Thrown != 0 {
		return target.Outcome{End: target.Finished, Exit: 1, Exception: r.machine.ClassOf(r.machine.Thrown).Name}, nil
	}
	return target.Outcome{End: target.Finished}, nil
}
