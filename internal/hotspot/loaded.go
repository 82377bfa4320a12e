package hotspot

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/calltree"
	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/trace"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// loaded is a compiled program. It implements target.Loaded.
type loaded struct {
	target  *Target
	program *program
	// interpreted is the longest time that the interpreter has taken over the program.
	interpreted time.Duration
	// loops holds what loopsRun has found.
	loops map[plan.History][]jvmlog.Compilation
	// calls are main's in the interpreter, once they have been recorded.
	calls   calltree.Tree
	library *steer.Library
}

func (l *loaded) Interpret(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, error) {
	if err := l.target.jvms.CheckFlags(ctx, p.Flags); err != nil {
		return target.Outcome{}, err
	}
	fresh := l.needsFreshJVM(how)
	flags, limits, plain := interpreterFlags(p.Flags), jvm.InterpreterLimits(how.Patience), fresh && p.History() == (plan.History{})
	if how.Control {
		planner, err := l.planner(ctx, p)
		if err != nil {
			return target.Outcome{}, err
		}
		if plain = p.Trigger != plan.OnDemand; plain {
			flags = planner.PlainFlags()
		} else {
			flags, _ = planner.WorkerFlags(steer.OwnWorker)
			flags = append(l.target.jvms.SteeringOptions(), flags...)
		}
		// The plan's flags make the interpreter profile, which slows it.
		flags, limits = append(flags, compileNothing()...), jvm.CompiledLimits(how.Patience, l.interpreted)
	}
	if l.program.source.ChecksItself {
		flags, plain = quickFlags(flags), true
	}
	if how.Fresh {
		flags = append(flags, jvm.Perturbation(how.Perturb)...)
	}
	play := &script{program: l.program, history: p.History()}
	if how.Forced && !fresh && !how.Control && l.program.source.IsGenerated() {
		if option, err := l.target.callTreeOption(); err == nil {
			flags, play.recordsCalls = append(flags, option), l.calls == nil
		}
	}
	r, err := jvm.Undisturbed(func() (jvm.Result, error) {
		if plain {
			return l.runPlain(ctx, l.plainLaunch(flags), limits, nil)
		}
		return l.runWorker(ctx, l.workerLaunch(flags, !fresh), limits, fresh, play)
	})
	if play.recordsCalls {
		l.calls = play.calls
	}
	if err == nil && r.Outcome.End == target.Finished && !how.Control {
		l.interpreted = max(l.interpreted, r.Spent.Program, time.Millisecond)
	}
	return l.asChecked(r.Outcome), err
}

func (l *loaded) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	limits := jvm.CompiledLimits(how.Patience, l.interpreted)
	if how.Hasty {
		limits = limits.Hasty()
	}
	return l.runWithin(ctx, p, how, limits)
}

func (l *loaded) runWithin(ctx context.Context, p plan.Plan, how target.RunOptions, limits jvm.Limits) (target.Outcome, target.Trace, error) {
	planner, err := l.planner(ctx, p)
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	if how.Forced && p.Policy != plan.Default {
		if planner.Library, err = l.openLibrary(); err != nil {
			return target.Outcome{}, target.Trace{}, err
		}
	}
	var probes *coverage.Probes
	// Where the JVM compiles what it likes, the blocks would be the JDK's doing as much as the program's.
	if how.Coverage && p.Compiler != plan.Graal && planner.CompilesOnlyTheProgram() {
		probes = l.target.probes.Load()
	}
	var tracer *trace.Tracer
	r, err := jvm.Undisturbed(func() (jvm.Result, error) {
		tracer = trace.New(planner, l.program.code, how)
		if p.Trigger != plan.OnDemand {
			flags := slices.Concat(planner.PlainFlags(), l.target.jvms.LogOptions(p.Compiler))
			return l.runPlain(ctx, probed(l.plainLaunch(flags), probes), limits, tracer)
		}
		start, s := l.onDemand(p, planner, tracer, l.workerKind(how))
		return l.runWorker(ctx, probed(start, probes), limits, l.needsFreshJVM(how), s)
	})
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	if tracer.Failure != nil && r.Outcome.End != target.Crashed {
		r.Outcome = target.Outcome{End: target.Crashed, Crash: tracer.Failure}
	}
	traced := tracer.Finish(r.Spent, l.calls)
	traced.Blocks = r.Blocks
	if r.Outcome.End == target.TimedOut && l.program.source.ChecksItself {
		r.Outcome.End = target.Exhausted // The plan may have left its hot code to the interpreter.
	}
	return l.asChecked(r.Outcome), traced, nil
}

// asChecked drops the output of a test that checks itself.
func (l *loaded) asChecked(o target.Outcome) target.Outcome {
	if l.program.source.ChecksItself {
		o.Stdout, o.Stderr = "", ""
	}
	return o
}

func (l *loaded) Close() { os.RemoveAll(l.program.dir) }

func (l *loaded) planner(ctx context.Context, p plan.Plan) (*steer.Planner, error) {
	kit := l.target.jdk
	if !slices.Contains(kit.Compilers, p.Compiler) {
		return nil, badinput.Errorf("JDK %s has no compiler %q: it has %v", kit.Info.Release, p.Compiler, kit.Compilers)
	}
	if err := l.target.jvms.CheckFlags(ctx, p.Flags); err != nil {
		return nil, err
	}
	planner := steer.New(kit, steer.ForUsersProgram(p, l.program.source, l.program.code), l.program.code)
	var err error
	if planner.NeedsLibrary() {
		planner.Library, err = l.openLibrary()
	}
	if planner.NeedsLoopsRun() && err == nil {
		planner.LoopsRun, err = l.loopsRun(ctx, p)
	}
	return planner, err
}

func (l *loaded) openLibrary() (*steer.Library, error) {
	system, err := l.target.SystemClasses()
	if l.library == nil && err == nil {
		l.library = steer.NewLibrary(l.program.code, system)
	}
	return l.library, err
}

// onDemand returns the worker and the script of an OnDemand plan.
func (l *loaded) onDemand(p plan.Plan, planner *steer.Planner, tracer *trace.Tracer, kind steer.WorkerKind) (jvm.Launch, *script) {
	flags, live := planner.WorkerFlags(kind)
	shared := kind == steer.SharedWorker
	own := slices.Concat(l.target.jvms.SteeringOptions(), l.target.jvms.LogOptions(p.Compiler))
	// Graal writes nothing there, and a user's own log is the user's.
	detailed := tracer.ReadsDetails() && p.Compiler != plan.Graal && !slices.ContainsFunc(p.Flags, isLogFlag)
	if detailed {
		own = append(own, jvmlog.DetailOptions()...)
	}
	start := l.workerLaunch(append(own, flags...), shared)
	start.Detailed = detailed
	return start, &script{program: l.program, history: p.History(), planner: planner, live: live, tracer: tracer, resolves: l.target.jvms.Resolves(), shortcuts: shared}
}

func isLogFlag(flag string) bool { return strings.HasPrefix(steer.FlagName(flag), "Log") }

func (l *loaded) needsFreshJVM(how target.RunOptions) bool {
	return how.Fresh || l.target.isolate || l.program.ownsProcess
}

func (l *loaded) workerKind(how target.RunOptions) steer.WorkerKind {
	switch {
	case !l.needsFreshJVM(how):
		return steer.SharedWorker
	case how.SetAtStart:
		return steer.PresetWorker
	}
	return steer.OwnWorker
}
