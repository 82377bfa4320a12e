package builtin_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func programWithMain(body, members string) target.Program {
	return target.Program{Source: "public class Main { public static void main(String[] args) { " + body + " } " + members + " }"}
}

func TestEveryRunEnds(t *testing.T) {
	_, runner := start(t)
	for name, c := range map[string]struct {
		body, members string
		want          target.Outcome
	}{
		"endless loop":                  {"while (true) {}", "", target.Outcome{End: target.TimedOut}},
		"endless recursion":             {"f();", "static void f() { f(); }", target.Outcome{End: target.Exhausted}},
		"recursion through the library": {"String.valueOf(new Main());", `public String toString() { return "" + this; }`, target.Outcome{End: target.Exhausted}},
		"huge array":                    {"kept = new long[1 << 30];", "static Object kept;", target.Outcome{End: target.Exhausted}},
		"leak":                          {"while (true) kept = new Object[] {kept, new int[999]};", "static Object kept;", target.Outcome{End: target.Exhausted}},
		"doubling string":               {`for (String s = "x"; ; s += s) {}`, "", target.Outcome{End: target.Exhausted}},
		"exit":                          {"try { System.exit(258); } finally { System.out.print(1); }", "", target.Outcome{End: target.Finished, Exit: 2}},
		"exception":                     {"throw new Oops();", "static class Oops extends Error {}", target.Outcome{End: target.Finished, Exit: 1, Exception: "Main$Oops"}},
		"failed initializer":            {"", "static int[] a = new int[-1];", target.Outcome{End: target.Finished, Exit: 1, Exception: "java.lang.ExceptionInInitializerError"}},
		"more garbage than heap": {
			"int[] first = {7}; for (int i = 0; i < 9000; i++) kept = new int[1000]; System.out.print(first[0]);", "static Object kept;",
			target.Outcome{End: target.Finished, Stdout: "7"},
		},
		"deep recursion with large frames": {
			"System.out.print(f(9000));", "static int f(int n) { if (n == 0) return 0; int t = f(n - 1); " + strings.Repeat("t = t * n + 1; ", 100) + "return t & 0; }",
			target.Outcome{End: target.Finished, Stdout: "0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := plan.Plan{Policy: plan.Cold, Trigger: plan.FirstCall}
			interpreted, compiled, _ := both(t, load(t, runner, programWithMain(c.body, c.members)), p, target.RunOptions{})
			if interpreted != c.want || compiled != c.want {
				t.Errorf("interpreted %+v, compiled %+v, want %+v", interpreted, compiled, c.want)
			}
		})
	}
}

func TestFloodIsCutOff(t *testing.T) {
	_, runner := start(t)
	got, err := load(t, runner, programWithMain("while (true) System.out.println(Long.MIN_VALUE);", "")).Interpret(t.Context(), plan.Plan{}, target.RunOptions{})
	if err != nil || got.End != target.Flooded || len(got.Stdout) > target.MaxOutput {
		t.Errorf("got %s with %d bytes, %v", got.End, len(got.Stdout), err)
	}
}

func TestCompiledRunMayTakeAsLongAsTheInterpreterDoes(t *testing.T) {
	_, runner := start(t)
	loaded := load(t, runner, programWithMain("int t = 1; for (int i = 0; i < 2000000; i++) t = t * 31 + i; System.out.print(t);", ""))
	if got, _, err := loaded.Run(t.Context(), plan.Plan{Trigger: plan.FirstCall}, target.RunOptions{}); err != nil || got.End != target.Finished {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCancellingEndsARun(t *testing.T) {
	_, runner := start(t)
	loaded := load(t, runner, programWithMain("while (true) {}", ""))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := loaded.Interpret(ctx, plan.Plan{}, target.RunOptions{Patience: target.Long}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHistoryIsMadeBeforeMain(t *testing.T) {
	_, runner := start(t)
	loaded := load(t, runner, programWithMain(`System.out.print(log += "m");`, `static String log = "";
		static long run(int n) { log += n; System.out.print("silent"); return 1 / n; }
		static class B { static { log += "B"; } } static class A { static { log += "A"; } }`))
	for want, p := range map[string]plan.Plan{
		"m":       {Trigger: plan.Threshold, Warmup: 3},
		"ABm":     {Trigger: plan.OnDemand, Profile: plan.NoProfile, Warmup: 3},
		"012m":    {Trigger: plan.OnDemand, Profile: plan.Immature, Warmup: 3, LazyInit: true},
		"AB01mm":  {Trigger: plan.OnDemand, Profile: plan.Polluted, Warmup: 2},
		"AB0123m": {Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 4},
	} {
		if interpreted, compiled, _ := both(t, loaded, p, target.RunOptions{}); interpreted.Stdout != want || compiled.Stdout != want {
			t.Errorf("got %q and %q, want %q", interpreted.Stdout, compiled.Stdout, want)
		}
	}
}

func TestRunDependsOnNothingThatRanBefore(t *testing.T) {
	tested, used := start(t, "store-spares-other-names", "range-check-ignores-negatives")
	how := target.RunOptions{Tree: true, Events: true}
	for seed := range uint64(8) {
		program, plans := generated(t, seed, plan.Stress, tested.Space())
		loaded := load(t, used, program)
		for _, p := range plans {
			_, got, trace := both(t, loaded, p, how)
			// A frozen plan must repeat the run too.
			want, freshTrace, err := load(t, tested.NewRunner(), program).Run(t.Context(), p.Freeze(trace.Roots, trace.Decisions), how)
			if err != nil || describe(got) != describe(want) || !reflect.DeepEqual(trace.Events, freshTrace.Events) {
				t.Fatalf("seed %d: %v\n%v\n%v", seed, err, trace.Events, freshTrace.Events)
			}
		}
	}
}

func TestPerturbExposesIdentityHashes(t *testing.T) {
	_, runner := start(t)
	loaded := load(t, runner, programWithMain("System.out.print(new Object());", ""))
	plain, _, _ := both(t, loaded, plan.Plan{}, target.RunOptions{})
	if perturbed, _, _ := both(t, loaded, plan.Plan{}, target.RunOptions{Perturb: 1}); perturbed.Stdout == plain.Stdout {
		t.Errorf("both print %s", plain.Stdout)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	fine := programWithMain("", "")
	for want, c := range map[string]struct {
		program target.Program
		how     builtin.ExecuteOptions
	}{
		"no main":                  {program: target.Program{Source: "class Main {}"}},
		"Main.java:1:":             {program: programWithMain("int x = y;", "")},
		"notify(); use --target":   {program: programWithMain("args.notify();", "")},
		"class path":               {program: target.Program{Source: fine.Source, Classpath: []string{"lib.jar"}}},
		"instructions":             {program: programWithMain(strings.Repeat("try { f(); } finally { ", 17)+strings.Repeat("}", 17), "static void f() {}")},
		`unknown fault "nonesuch"`: {fine, builtin.ExecuteOptions{Faults: []string{"nonesuch"}}},
		`unknown pass "nonesuch"`:  {fine, builtin.ExecuteOptions{PrintIRAfter: "nonesuch"}},
		"MaxInlineLevel":           {fine, builtin.ExecuteOptions{Plan: plan.Plan{Settings: []plan.Setting{option.MaxInlineLevel.Set(-1)}}}},
	} {
		if _, err := builtin.Execute(t.Context(), c.program, c.how); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
	}
}

func TestExecutePrintsTheIRAfterAPass(t *testing.T) {
	program := programWithMain("System.out.println(args[0] + new int[] {args.length}[0]);", "")
	program.Args = []string{"é"}
	for pass, allocates := range map[string]bool{"parse": true, "box-elimination": false} {
		var stdout, ir strings.Builder
		outcome, err := builtin.Execute(t.Context(), program, builtin.ExecuteOptions{Plan: plan.Plan{Trigger: plan.FirstCall}, PrintIRAfter: pass, IR: &ir, Stdout: &stdout})
		if err != nil || outcome.End != target.Finished || stdout.String() != "é1\n" {
			t.Fatalf("got %+v, %q, %v", outcome, stdout.String(), err)
		}
		if !strings.HasPrefix(ir.String(), "Main::main after "+pass+"\n") || strings.Contains(ir.String(), "NewArray <[I>") != allocates {
			t.Errorf("after %s:\n%s", pass, ir.String())
		}
	}
}
