//go:build linux

package hotspot

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func sampleCase(t *testing.T, name string) target.Program {
	return readProgram(t, testjdk.Sample("cases", name, "Main.java"))
}

func TestAWorkerKilledInMidCheckCostsOnlyARerun(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain("", `System.out.println("begun"); Thread.sleep(700); System.out.println("ended");`))
	quick := b.load(t, withMain("", ""))
	p := mature(plan.C2, plan.Cold)
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGSEGV} {
		run(t, quick, p, target.RunOptions{})
		victim := b.pool.Idle()[0]
		go func() {
			for printed := int64(0); printed == 0 && t.Context().Err() == nil; printed, _ = victim.OutputSize() {
				time.Sleep(time.Millisecond)
			}
			victim.Process.Signal(signal)
		}()
		got, trace := run(t, l, p, target.RunOptions{})
		if want := (target.Outcome{End: target.Finished, Stdout: "begun\nended\n"}); got != want || trace.Compiled == 0 || b.pool.Idle()[0] == victim {
			t.Errorf("after %v: %+v, %+v", signal, got, trace)
		}
	}
	b.pool.Idle()[0].Process.Kill()
	if got, _ := run(t, quick, p, target.RunOptions{}); got.End != target.Finished {
		t.Errorf("after the death of an idle worker: %+v", got)
	}
}

func TestACrashIsPutDownToItsOwnCase(t *testing.T) {
	b := openBench(t, "21.0.0")
	crasher, innocent := b.load(t, sampleCase(t, "merged-arrays-instanceof")), b.load(t, calls(t))
	p := plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.Polluted, Roots: []string{"Main::arrays"}}
	before, _ := run(t, innocent, mature(plan.C2, plan.Cold), target.RunOptions{})
	got, trace := run(t, crasher, p, withTree)
	if got.End != target.Crashed || got.Crash.Method != "Main::arrays" || len(got.Crash.Files) != 2 || !slices.Equal(trace.Roots, p.Roots) {
		t.Fatalf("got %+v, %+v, %+v", got, got.Crash, trace)
	}
	if after, _ := run(t, innocent, mature(plan.C2, plan.Cold), target.RunOptions{}); after != before || after.End != target.Finished {
		t.Errorf("before the crash %+v, after it %+v", before, after)
	}
}

func TestEndlessProgramsTimeOut(t *testing.T) {
	b := openBench(t, "21.0.0")
	b.jvms.Slowness = func() float64 { return 1 }
	for _, body := range []string{"while (true) { }", "synchronized (args) { args.wait(); }"} {
		if got := interpret(t, b.load(t, withMain("", body)), plan.Plan{}, target.RunOptions{}); got.End != target.TimedOut {
			t.Errorf("%s: got %+v", body, got)
		}
	}
}

func TestAnEndlessCompilationIsNotTheProgramsFault(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, calls(t)).(*loaded)
	p := plan.Plan{Policy: plan.Cold, Compiler: plan.C2, Trigger: plan.OnDemand, Scope: plan.Tests}
	b.jvms.Slowness = func() float64 { return 1 }
	p.Flags = []string{"-XX:CompileCommand=RepeatCompilation,Main::test*,100000000"}
	outcome, trace, err := l.runWithin(t.Context(), p, target.RunOptions{}, jvm.Limits{Program: time.Second, Compilation: 300 * time.Millisecond})
	if err != nil || outcome.End != target.CompileTimedOut || outcome.Crash != nil || trace.CompilerCPU < 300*time.Millisecond {
		t.Errorf("got %+v after %v, %v", outcome, trace.CompilerCPU, err)
	}
}

func TestAStuckCompilerLeavesItsStackAndReplayData(t *testing.T) {
	for _, test := range []struct {
		release  string
		compiler plan.Compiler
		trigger  plan.Trigger
	}{{"17.0.3", plan.C1, plan.OnDemand}, {"21.0.0", plan.C2, plan.FirstCall}, {"25.0.2", plan.C2, plan.OnDemand}} {
		b := openBench(t, test.release)
		b.jvms.Slowness = func() float64 { return 1 }
		l := b.load(t, calls(t)).(*loaded)
		p := plan.Plan{Policy: plan.Cold, Compiler: test.compiler, Trigger: test.trigger, Scope: plan.Tests}
		p.Flags = []string{"-XX:CompileCommand=RepeatCompilation,Main::test*,100000000"}
		bounds := jvm.Limits{Program: 5 * time.Second, Compilation: 200 * time.Millisecond, Examines: true}
		outcome, _, err := l.runWithin(t.Context(), p, target.RunOptions{Fresh: true}, bounds)
		if err != nil || outcome.End != target.CompileTimedOut || outcome.Crash == nil {
			t.Fatalf("%+v: got %+v, %v", test, outcome, err)
		}
		if c := outcome.Crash; c.Thread != string(test.compiler) || !strings.HasPrefix(c.Method, "Main::test") || len(c.Files) != 2 {
			t.Errorf("%+v: got thread %q, method %q and %d files", test, c.Thread, c.Method, len(c.Files))
		}
	}
}

func TestCancellingEndsTheRunAndItsJVM(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain("", "Thread.sleep(1_000_000);"))
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := l.Interpret(ctx, plan.Plan{}, target.RunOptions{Patience: target.Long})
	left, _ := filepath.Glob(filepath.Join(b.jvms.Scratch(), "jvm*"))
	if !errors.Is(err, context.DeadlineExceeded) || len(left) > 0 {
		t.Errorf("got %v, and these JVMs are left: %v", err, left)
	}
}

func TestAStagedCaseFailsWithoutColdcall(t *testing.T) {
	b := openBench(t, "21.0.0")
	program := sampleCase(t, "generated-cold-inline")
	l := b.load(t, program)
	right := interpret(t, l, plan.Plan{}, target.RunOptions{}).Stdout
	for _, trigger := range []plan.Trigger{plan.OnDemand, plan.Threshold} {
		p := plan.Plan{
			Policy: plan.Stress, Compiler: plan.C2, Trigger: trigger, Profile: plan.Immature, Warmup: 1,
			Roots: []string{"Main::body"}, Rates: plan.Rates{Inline: 100}, Collector: "Serial",
		}
		wrong, _ := run(t, l, p, target.RunOptions{Fresh: true})
		argv, err := b.Stage(t.Context(), target.Case{Program: program, Plan: p}, filepath.Join(t.TempDir(), "a case"))
		if err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
		cmd.Dir = t.TempDir()
		stdout, err := cmd.Output()
		if err != nil || string(stdout) != wrong.Stdout || wrong.Stdout == right {
			t.Errorf("%s: %v printed\n%s%v", trigger, argv, stdout, err)
		}
		if usesWhiteBox := strings.Contains(strings.Join(argv, " "), "WhiteBox"); usesWhiteBox != (trigger == plan.OnDemand) {
			t.Errorf("%s: %v", trigger, argv)
		}
	}
}

func TestIsolateKeepsNoJVM(t *testing.T) {
	b := openConfig(t, Config{Spec: testjdk.Home(t, "8.0.472"), Isolate: true})
	l := b.load(t, calls(t))
	p := mature(plan.C2, plan.Cold)
	got, trace := run(t, l, p, target.RunOptions{})
	if want := interpret(t, l, p, target.RunOptions{}); got != want || got.Stdout == "" || trace.Compiled != 3 || len(b.pool.Idle()) > 0 {
		t.Errorf("got %+v, %+v and %d workers, want %+v", got, trace, len(b.pool.Idle()), want)
	}
}

func TestAnExceptionInGraalIsACrash(t *testing.T) {
	b := openBench(t, "graal")
	p := mature(plan.Graal, plan.Cold)
	p.Flags = []string{"-Dgraal.CrashAt=Main.testLoop"}
	got, _ := run(t, b.load(t, calls(t)), p, target.RunOptions{})
	if got.End != target.Crashed || got.Crash.Problem != "RuntimeException" || got.Crash.Method != "Main::testLoop" || len(got.Crash.Frames) == 0 {
		t.Errorf("got %+v, %+v", got, got.Crash)
	}
}
