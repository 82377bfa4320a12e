package oracle

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// dice is a program whose runs print "rare" at one rate when they are compiled, and at another when not.
type dice struct {
	random                *rand.Rand
	interpreted, compiled float64
}

func (d dice) throw(rate float64) Outcome {
	return Outcome{End: target.Finished, Stdout: strconv.FormatBool(d.random.Float64() < rate)}
}

func (d dice) Interpret(context.Context, Plan, target.RunOptions) (Outcome, error) {
	return d.throw(d.interpreted), nil
}

func (d dice) Run(context.Context, Plan, target.RunOptions) (Outcome, Trace, error) {
	return d.throw(d.compiled), Trace{Compiled: 1}, nil
}

func (dice) Close() {}

// findings counts the programs, of 2,000, for which a suspicion becomes a finding, and those left undecided.
func (d dice) findings(t *testing.T) (found, undecided int) {
	target := open(t, Config{})
	suspect := Result{Verdict: WrongResult, Actual: d.throw(1), Trace: Trace{Compiled: 1}}
	for range 2000 {
		subject := &Subject{target: target, program: Program{Name: "Dice.java"}, loaded: d}
		f, err := subject.Confirm(t.Context(), Plan{Compiler: plan.Builtin, Trigger: plan.Threshold, Explicit: true}, suspect)
		if f != nil {
			found++
		} else if errors.Is(err, ErrUndecided) {
			undecided++
		}
	}
	return found, undecided
}

func TestChanceIsNoBugAtAnyRate(t *testing.T) {
	for _, rate := range []float64{0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.8} {
		if found, _ := (dice{rand.New(rand.NewPCG(1, 2)), rate, rate}).findings(t); found > 1 {
			t.Errorf("rate %v: %d findings", rate, found)
		}
	}
}

func TestAFlakyBugIsFoundOrElseNeverPassed(t *testing.T) {
	for rate, least := range map[float64]int{1: 2000, 0.5: 2000, 0.25: 1900, 0.02: 0} {
		if found, undecided := (dice{rand.New(rand.NewPCG(1, 2)), 0, rate}).findings(t); found < least || found+undecided != 2000 {
			t.Errorf("rate %v: %d findings, %d undecided", rate, found, undecided)
		}
	}
}

func TestABuildIsKnownByItsContent(t *testing.T) {
	c := Case{Program: withMain("")}
	product, patched := TargetInfo{Home: "/a", Release: "25.0.2", Build: "1"}, TargetInfo{Home: "/a", Release: "25.0.2", Build: "2"}
	if identify(product, c) == identify(patched, c) {
		t.Error("two builds of one release give one id")
	}
	moved, elsewhere := product, c
	moved.Home, elsewhere.Program.Dir = "/b", "/c"
	if identify(product, c) != identify(moved, elsewhere) {
		t.Error("the id depends on a folder")
	}
}

func TestNoiseHidesOnlyTheLinesThatVary(t *testing.T) {
	var n noise
	n.learn("sum 1\ntook 3.5 ms\n", "sum 1\ntook 12.25 ms\n")
	if got := n.filter(Outcome{Stderr: "sum 2\ntook 7.0 ms\n"}).Stderr; got != "sum 2\n" {
		t.Errorf("got %q", got)
	}
	if n.learn("a\nb\n", "b\na\n"); n.filter(Outcome{Stderr: "b\na\n"}).Stderr != "" {
		t.Error("lines in any order are still compared")
	}
}

// crashing is a program whose compiled runs end in one crash. It counts its runs in the interpreter.
type crashing struct {
	crash       target.Crash
	interpreted *int
}

func (c crashing) Interpret(context.Context, Plan, target.RunOptions) (Outcome, error) {
	*c.interpreted++
	return Outcome{End: target.Finished}, nil
}

func (c crashing) Run(context.Context, Plan, target.RunOptions) (Outcome, Trace, error) {
	return Outcome{End: target.Crashed, Crash: &c.crash}, Trace{Compiled: 1}, nil
}

func (crashing) Close() {}

func TestOnlyACompilersCrashOnAGeneratedProgramGetsNoControl(t *testing.T) {
	tested := open(t, Config{})
	for _, c := range []struct {
		thread                string
		generated, controlled bool
	}{{"c2", true, false}, {"java", true, true}, {"c2", false, true}} {
		program := crashing{target.Crash{Problem: "SIGSEGV", Thread: c.thread}, new(int)}
		subject := &Subject{target: tested, program: Program{Name: "Crash.java"}, loaded: program, generated: c.generated, repeatable: c.generated}
		suspect := Result{Verdict: Crash, Expected: Outcome{End: target.Finished}, Actual: Outcome{End: target.Crashed, Crash: &program.crash}}
		f, err := subject.Confirm(t.Context(), Plan{Compiler: plan.Builtin, Trigger: plan.Threshold, Explicit: true}, suspect)
		if f == nil || f.Kind != Crash || *program.interpreted > 0 != c.controlled {
			t.Errorf("%+v: got %v and %v after %d controls", c, f, err, *program.interpreted)
		}
	}
}

// seeded is a program whose compiled runs crash under one seed.
type seeded struct {
	crashing
	seed uint64
}

func (s seeded) Run(ctx context.Context, p Plan, how target.RunOptions) (Outcome, Trace, error) {
	if p.Seed != s.seed {
		return Outcome{End: target.Finished}, Trace{Compiled: 1}, nil
	}
	return s.crashing.Run(ctx, p, how)
}

func TestAWorkersFailureTakesTheSeedThatShowsItAfresh(t *testing.T) {
	tested, p := open(t, Config{}), Plan{Seed: 7, Compiler: plan.Builtin, Trigger: plan.OnDemand, Explicit: true}
	for n, want := range map[int]Finding{
		plan.OtherSeeds:     {Case: Case{Plan: Plan{Seed: p.OtherSeed(plan.OtherSeeds)}}, Runs: steadyRuns, Failures: steadyRuns},
		plan.OtherSeeds + 1: {Case: Case{Plan: p}, Runs: absentRuns},
	} {
		program := seeded{crashing{target.Crash{Problem: "SIGSEGV", Thread: "c2"}, new(int)}, p.OtherSeed(n)}
		subject := &Subject{target: tested, loaded: program, generated: true, repeatable: true}
		f, err := subject.Confirm(t.Context(), p, Result{Verdict: Crash, Expected: Outcome{End: target.Finished}, Actual: Outcome{End: target.Crashed, Crash: &program.crash}})
		if f == nil || f.Case.Plan.Seed != want.Case.Plan.Seed || f.Runs != want.Runs || f.Failures != want.Failures {
			t.Errorf("seed %d: %+v, %v", n, f, err)
		}
	}
}

// lateFlag crashes in every run, or in all but those that start with their settings.
type lateFlag struct {
	crashing
	onlyLate bool
}

func (l lateFlag) Run(ctx context.Context, p Plan, how target.RunOptions) (Outcome, Trace, error) {
	if l.onlyLate && how.SetAtStart {
		return Outcome{End: target.Finished}, Trace{Compiled: 1}, nil
	}
	return l.crashing.Run(ctx, p, how)
}

func TestAFailureThatNeedsAFlagToBeSetLateIsNone(t *testing.T) {
	p := Plan{Compiler: plan.C2, Trigger: plan.OnDemand, Explicit: true, Settings: []plan.Setting{{Name: "NeedsAStub", Value: "true"}}}
	for _, onlyLate := range []bool{false, true} {
		program := lateFlag{crashing{target.Crash{Problem: "SIGSEGV", Thread: "c2"}, new(int)}, onlyLate}
		tested := *open(t, Config{})
		tested.space.InProcess = false
		subject := &Subject{target: &tested, loaded: program, generated: true, repeatable: true}
		f, err := subject.Confirm(t.Context(), p, Result{Verdict: Crash, Expected: Outcome{End: target.Finished}, Actual: Outcome{End: target.Crashed, Crash: &program.crash}})
		if err != nil || (f == nil) != onlyLate {
			t.Errorf("only late %t: %+v, %v", onlyLate, f, err)
		}
	}
}

// warmOnly crashes in no fresh run, and if it needsLog, only where the compiler's events are asked for.
type warmOnly struct {
	crashing
	needsLog bool
}

func (w warmOnly) Run(ctx context.Context, p Plan, how target.RunOptions) (Outcome, Trace, error) {
	if how.Fresh || w.needsLog && !how.Events {
		return Outcome{End: target.Finished}, Trace{Compiled: 1}, nil
	}
	return w.crashing.Run(ctx, p, how)
}

func TestACrashInTheLogThatOnlyColdcallAsksForIsNone(t *testing.T) {
	for _, needsLog := range []bool{false, true} {
		program := warmOnly{crashing{target.Crash{Problem: "SIGSEGV", Thread: "c2"}, new(int)}, needsLog}
		subject := &Subject{target: open(t, Config{}), loaded: program, generated: true, repeatable: true, watched: true, how: target.RunOptions{Events: true}}
		suspect := Result{Verdict: Crash, Expected: Outcome{End: target.Finished}, Actual: Outcome{End: target.Crashed, Crash: &program.crash}}
		if f, err := subject.Confirm(t.Context(), Plan{Compiler: plan.Builtin, Trigger: plan.OnDemand, Explicit: true}, suspect); err != nil || (f == nil) != needsLog {
			t.Errorf("needs the log %t: %+v, %v", needsLog, f, err)
		}
	}
}
