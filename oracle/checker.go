package oracle

import (
	"context"
	"fmt"
	"time"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Checker makes checks for one goroutine. On a JDK, the checkers of a target share long-lived JVMs.
type Checker struct {
	target *Target
	runner target.Runner
}

// NewChecker is cheap: processes start when they are first needed.
func (t *Target) NewChecker() *Checker { return &Checker{t, t.backend.NewRunner()} }

// Close ends the processes that the other checkers do not need.
func (c *Checker) Close() error { return c.runner.Close() }

// Options says how a program is checked.
type Options struct {
	// Generated says that the program comes from coldcall's generator: it is
	// quick, and its result seldom depends on earlier calls. Its checks then share one reference.
	Generated bool
	// Brief holds any other program to the short limits of a generated one.
	Brief bool
	// Hasty cuts Check's compilations off far sooner still. Confirm waits as usual.
	Hasty bool
	// Fresh makes every run in a new process, except the interpreter's of a generated program, which cannot tell.
	Fresh bool
	// Events fills Trace.Events.
	Events bool
	// Forced fills Trace.Forced.
	Forced bool
	// Coverage fills Trace.Blocks. The runs that confirm or blame a failure have no probes.
	Coverage bool
	// Tree fills Trace.Compilations and Trace.Roots.
	Tree bool
}

// Subject is a loaded program, ready to be checked under many plans.
type Subject struct {
	target    *Target
	program   Program
	loaded    target.Loaded
	how       target.RunOptions
	generated bool
	watched   bool
	// repeatable means that main is taken to print the same whatever ran before it.
	repeatable  bool
	references  map[plan.History]Outcome
	controls    map[string]Outcome
	compilerCPU time.Duration
	noise       noise
	// blinded are the versions of the program that cannot see what Java leaves open, once they are needed.
	blinded []*Subject
	// sighted means that a difference has rested on such a thing. Each plan then goes to blinded[0] first.
	sighted bool
}

// Load compiles the program. The plans that a Subject is checked under must
// agree on the Flags that a program can notice.
func (c *Checker) Load(ctx context.Context, program Program, options Options) (*Subject, error) {
	loaded, err := c.runner.Load(ctx, program)
	if err != nil {
		return nil, err
	}
	how := target.RunOptions{Fresh: options.Fresh, Events: options.Events, Forced: options.Forced, Tree: options.Tree, Coverage: options.Coverage, Hasty: options.Hasty, Patience: target.Normal}
	if options.Generated || options.Brief {
		how.Patience = target.Brief
	}
	return &Subject{
		target: c.target, program: program, loaded: loaded, how: how, generated: options.Generated, watched: options.Coverage || options.Events || options.Forced,
		repeatable: options.Generated, references: map[plan.History]Outcome{}, controls: map[string]Outcome{},
	}, nil
}

// Close frees the program's classes.
func (s *Subject) Close() {
	s.loaded.Close()
	for _, version := range s.blinded {
		version.Close()
	}
}

// carefully turns coverage and haste off until its result is called.
func (s *Subject) carefully() (restore func()) {
	usual := s.how
	s.how.Coverage, s.how.Hasty = false, false
	return func() { s.how = usual }
}

// CompilerCPU returns the time inside the compiler under test over all the
// program's runs, those that confirm and blame included, and surveys left out.
func (s *Subject) CompilerCPU() time.Duration { return s.compilerCPU }

// Reference returns what main alone does in the interpreter under the JVM
// flags. It returns an InputError if main does not finish there.
func (s *Subject) Reference(ctx context.Context, flags []string) (Outcome, error) {
	reference, err := s.reference(ctx, mainAlone(flags))
	if err != nil {
		return Outcome{}, err
	}
	return reference, reference.Unusable(s.program)
}

// Check runs the program under the plan and compares it with the interpreter.
func (s *Subject) Check(ctx context.Context, p Plan) (Result, error) {
	if s.sighted {
		if result, err := s.blinded[0].checkExactly(ctx, p); err != nil || !result.Verdict.Failed() {
			return result, err
		}
	}
	if !s.repeatable {
		return s.checkExactly(ctx, p)
	}
	expected, err := s.reference(ctx, mainAlone(p.Flags))
	if err != nil {
		return Result{}, err
	}
	result, err := s.run(ctx, p, expected, s.how)
	if err != nil || result.Verdict != WrongResult {
		return result, err
	}
	// The shortcut holds only if earlier calls leave no mark on the result.
	for _, earlier := range []Plan{p, longHistory(p.Flags)} {
		after, err := s.reference(ctx, earlier)
		if err != nil {
			return Result{}, err
		}
		if !sameOutcome(after, expected) {
			s.repeatable = false
			return s.checkExactly(ctx, p)
		}
	}
	return result, nil
}

// Repeatable reports whether one more run in the interpreter gives the plan's reference again.
func (s *Subject) Repeatable(ctx context.Context, p Plan) (bool, error) {
	expected, err := s.reference(ctx, p)
	if err != nil {
		return false, err
	}
	again, err := s.loaded.Interpret(ctx, p, target.RunOptions{Fresh: s.how.Fresh, Patience: s.how.Patience})
	return err == nil && sameResult(expected, again), err
}

// checkExactly compares with an interpreter that makes the same calls, each side from a fresh state.
func (s *Subject) checkExactly(ctx context.Context, p Plan) (Result, error) {
	expected, err := s.reference(ctx, p)
	if err != nil {
		return Result{}, err
	}
	result, err := s.run(ctx, p, expected, s.how)
	if err != nil || result.Verdict != WrongResult || s.program.IsGenerated() {
		return result, err
	}
	// All plans share that reference, so the program may only have noticed this one's collector or flags.
	// Plans that differ only in settings, as those of blame do, share a control. Confirm makes the exact one.
	key := fmt.Sprint(p.Compiler, p.Trigger, p.Untiered, p.Collector, p.Flags, p.History())
	control, known := s.controls[key]
	if !known {
		if control, err = s.loaded.Interpret(ctx, p, target.RunOptions{Fresh: s.how.Fresh, Control: true, Patience: s.how.Patience}); err != nil {
			return Result{}, err
		}
		s.controls[key] = control
	}
	return judge(s.noise.filter(control), result.Actual, result.Trace), nil
}

func (s *Subject) run(ctx context.Context, p Plan, expected Outcome, how target.RunOptions) (Result, error) {
	if expected.End != target.Finished {
		return Result{Verdict: Invalid, Expected: expected}, nil
	}
	actual, trace, err := s.loaded.Run(ctx, p, how)
	if err != nil {
		return Result{}, err
	}
	s.compilerCPU += trace.CompilerCPU - trace.SurveyCPU
	return judge(s.noise.filter(expected), s.noise.filter(actual), trace), nil
}

func (s *Subject) reference(ctx context.Context, p Plan) (Outcome, error) {
	if known, ok := s.references[p.History()]; ok {
		return known, nil
	}
	outcome, err := s.loaded.Interpret(ctx, p, target.RunOptions{Fresh: s.how.Fresh && !s.program.IsGenerated(), Forced: s.how.Forced, Patience: s.how.Patience})
	if err == nil {
		s.references[p.History()] = outcome
	}
	return outcome, err
}

func mainAlone(flags []string) Plan {
	return Plan{Policy: plan.Default, Trigger: plan.Threshold, Flags: flags}
}

// longHistory makes every kind of call that a worker makes before main.
func longHistory(flags []string) Plan {
	return Plan{Policy: plan.Default, Trigger: plan.OnDemand, Profile: plan.Polluted, Warmup: 100, Flags: flags}
}
