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
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// attempts is how often a run is made whose JVM keeps being killed from outside.
const attempts = 8

// loaded is a compiled program. It implements target.Loaded.
type loaded struct {
	target  *Target
	program *program
	// interpreted is the longest time that the interpreter has taken over the program.
	interpreted time.Duration
}

// result is what one attempt at a run gives.
type result struct {
	outcome target.Outcome
	spent   watchdog
}

func (l *loaded) Interpret(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, error) {
	if err := l.target.vet(ctx, p.Flags); err != nil {
		return target.Outcome{}, err
	}
	fresh := l.needsFreshJVM(how)
	flags, limits, plain := interpreterFlags(p.Flags), interpreterLimits(how.Patience), fresh && p.History() == (plan.History{})
	if how.Control {
		pilot, err := l.pilot(ctx, p)
		if err != nil {
			return target.Outcome{}, err
		}
		if plain = p.Trigger != plan.OnDemand; plain {
			flags = pilot.PlainFlags()
		} else {
			flags, _ = pilot.WorkerFlags()
			flags = append(l.target.steeringOptions(), flags...)
		}
		// The plan's flags make the interpreter profile, which slows it.
		flags, limits = append(flags, compileNothing()...), compiledLimits(how.Patience, l.interpreted)
	}
	if how.Fresh {
		flags = append(flags, perturbation(how.Perturb)...)
	}
	r, err := undisturbed(func() (result, error) {
		if plain {
			return l.runPlain(ctx, l.plainLaunch(flags), limits, nil)
		}
		return l.runWorker(ctx, l.workerLaunch(flags), limits, fresh, &script{program: l.program, history: p.History()})
	})
	if err == nil && r.outcome.End == target.Finished && !how.Control {
		l.interpreted = max(l.interpreted, r.spent.program, time.Millisecond)
	}
	return r.outcome, err
}

func (l *loaded) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	return l.runWithin(ctx, p, how, compiledLimits(how.Patience, l.interpreted))
}

func (l *loaded) runWithin(ctx context.Context, p plan.Plan, how target.RunOptions, limits limits) (target.Outcome, target.Trace, error) {
	pilot, err := l.pilot(ctx, p)
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	var tracer *tracer
	r, err := undisturbed(func() (result, error) {
		tracer = newTracer(pilot, l.program.code, how)
		if p.Trigger != plan.OnDemand {
			flags := slices.Concat(pilot.PlainFlags(), l.target.logOptions(p.Compiler))
			return l.runPlain(ctx, l.plainLaunch(flags), limits, tracer)
		}
		start, s := l.onDemand(p, pilot, tracer)
		fresh := l.needsFreshJVM(how)
		s.hurried = !fresh
		return l.runWorker(ctx, start, limits, fresh, s)
	})
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	if tracer.failure != nil && r.outcome.End != target.Crashed {
		r.outcome = target.Outcome{End: target.Crashed, Crash: tracer.failure}
	}
	return r.outcome, tracer.finish(&r.spent), nil
}

func (l *loaded) Close() { os.RemoveAll(l.program.dir) }

func (l *loaded) pilot(ctx context.Context, p plan.Plan) (*steer.Pilot, error) {
	kit := l.target.jdk
	if !slices.Contains(kit.Compilers, p.Compiler) {
		return nil, badinput.Errorf("JDK %s has no compiler %q: it has %v", kit.Info.Release, p.Compiler, kit.Compilers)
	}
	if err := l.target.vet(ctx, p.Flags); err != nil {
		return nil, err
	}
	return steer.New(kit, steer.ForUsersProgram(p, l.program.source, l.program.code), l.program.code), nil
}

// onDemand returns the worker and the script of an OnDemand plan.
func (l *loaded) onDemand(p plan.Plan, pilot *steer.Pilot, tracer *tracer) (launch, *script) {
	flags, live := pilot.WorkerFlags()
	own := slices.Concat(l.target.steeringOptions(), l.target.logOptions(p.Compiler))
	// Graal writes nothing there, and a user's own log is the user's.
	detailed := tracer.how.Events && p.Compiler != plan.Graal && !slices.ContainsFunc(p.Flags, isLogFlag)
	if detailed {
		own = append(own, jvmlog.DetailOptions()...)
	}
	start := l.workerLaunch(append(own, flags...))
	start.detailed = detailed
	return start, &script{program: l.program, history: p.History(), pilot: pilot, live: live, tracer: tracer, resolves: l.target.resolves()}
}

func isLogFlag(flag string) bool { return strings.HasPrefix(steer.FlagName(flag), "Log") }

func (l *loaded) needsFreshJVM(how target.RunOptions) bool {
	return how.Fresh || l.target.isolate || l.program.ownsProcess
}

// undisturbed repeats an attempt until its JVM is left alone.
func undisturbed(attempt func() (result, error)) (result, error) {
	var err error
	for range attempts {
		var r result
		if r, err = attempt(); !errors.Is(err, errDisturbed) {
			return r, err
		}
	}
	return result{}, fmt.Errorf("%d times in a row, %w", attempts, err)
}
