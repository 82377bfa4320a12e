package oracle

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/sabotage"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func open(t *testing.T, config Config) *Target {
	t.Helper()
	target, err := Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { target.Close() })
	return target
}

func load(t *testing.T, target *Target, program Program, options Options) *Subject {
	t.Helper()
	checker := target.NewChecker()
	t.Cleanup(func() { checker.Close() })
	subject, err := checker.Load(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(subject.Close)
	return subject
}

func withMain(body string) Program {
	return Program{Name: "Test.java", Source: "public class Main { static int calls; static long run(int n) { return ++calls; }\n" +
		"static int deep(int n) { try { return deep(n + 1); } catch (StackOverflowError e) { return n; } }\n" +
		"public static void main(String[] args) { " + body + " } }"}
}

func warmed(compiler plan.Compiler) Plan {
	return Plan{Policy: plan.Cold, Compiler: compiler, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 50}
}

// checkAndConfirm returns the finding of one plan, or nil.
func checkAndConfirm(t *testing.T, subject *Subject, p Plan) *Finding {
	t.Helper()
	result, err := subject.Check(t.Context(), p)
	if err != nil || result.Verdict == Invalid {
		t.Fatalf("%+v, %v", result, err)
	}
	if !result.Verdict.Failed() {
		return nil
	}
	f, err := subject.Confirm(t.Context(), p, result)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEachDifferenceIsConfirmed(t *testing.T) {
	const sound = "System.out.println(1);"
	for _, c := range []struct {
		compiled   string
		kind       Verdict
		difference string
	}{
		{"System.out.println(2);", WrongResult, `line 1 is "2" instead of "1"`},
		{sound + sound, WrongResult, `line 2 is "1" instead of nothing`},
		{sound + "System.exit(3);", WrongResult, "exit status 3 instead of 0"},
		{sound + "throw new IllegalStateException();", WrongResult, "threw java.lang.IllegalStateException instead of nothing"},
	} {
		target := New(sabotage.New(open(t, Config{}).Backend(), sound, c.compiled))
		f := checkAndConfirm(t, load(t, target, withMain(sound), Options{Generated: true}), warmed(plan.Builtin))
		if f == nil || f.Kind != c.kind || f.Rate() != 1 || f.Runs < steadyRuns || Difference(f.Expected, f.Actual) != c.difference {
			t.Errorf("%s: got %+v", c.compiled, f)
		}
	}
}

func TestAResultThatDependsOnTheWarmUpIsNoFailure(t *testing.T) {
	subject := load(t, open(t, Config{}), withMain("System.out.println(run(0));"), Options{Generated: true})
	for _, warmup := range []int{50, 7} {
		p := warmed(plan.Builtin)
		p.Warmup = warmup
		result, err := subject.Check(t.Context(), p)
		if want := fmt.Sprintln(warmup + 1); err != nil || result.Verdict != OK || result.Actual.Stdout != want {
			t.Errorf("got %+v, %v, want ok and %q", result, err, want)
		}
	}
}

func TestASuspicionThatFreshRunsDoNotShare(t *testing.T) {
	program := withMain("System.out.println(1);")
	right := Outcome{End: target.Finished, Stdout: "1\n"}
	wrong := Result{Verdict: WrongResult, Expected: right, Actual: Outcome{End: target.Finished, Stdout: "2\n"}, Trace: Trace{Compiled: 1}}
	for _, c := range []struct {
		name    string
		options Options
		suspect Result
		kept    bool
	}{
		{"a generated program's wrong result", Options{Generated: true}, wrong, true},
		{"a user's program's", Options{}, wrong, false},
		{"one with no compiled code", Options{Generated: true}, Result{Verdict: WrongResult, Expected: right, Actual: wrong.Actual}, false},
		{"one against a wrong reference", Options{Generated: true}, Result{Verdict: WrongResult, Expected: wrong.Actual, Actual: right}, false},
		{"a time limit", Options{Generated: true}, Result{Verdict: Hang, Expected: right, Actual: Outcome{End: target.TimedOut}}, false},
	} {
		f, err := load(t, open(t, Config{}), program, c.options).Confirm(t.Context(), warmed(plan.Builtin), c.suspect)
		if err != nil || (f != nil) != c.kept || f != nil && (f.Failures != 0 || f.Runs != absentRuns) {
			t.Errorf("%s: got %+v, %v", c.name, f, err)
		}
	}
}

func TestSignatures(t *testing.T) {
	crash := func(thread string) Outcome {
		return Outcome{End: target.Crashed, Crash: &target.Crash{Problem: "SIGSEGV", Thread: thread, Frames: []string{"a", "b", "c", "d"}}}
	}
	blame := &finding.Blame{Switches: []string{"lock-elimination", "escape-analysis"}}
	for want, f := range map[string]Finding{
		"crash c2: SIGSEGV in a < b < c":                                           {Kind: Crash, Actual: crash("c2"), Blame: blame},
		"crash c2: SIGSEGV in java thread, needs lock-elimination escape-analysis": {Kind: Crash, Actual: crash("java"), Blame: blame},
		"wrong-result c2: needs lock-elimination escape-analysis":                  {Kind: WrongResult, Blame: blame},
		"wrong-result c2":    {Kind: WrongResult, Blame: &finding.Blame{}},
		"hang c2: compiling": {Kind: Hang, Actual: Outcome{End: target.CompileTimedOut}},
		"slow-compile c2":    {Kind: SlowCompile},
	} {
		f.Case.Plan.Compiler = plan.C2
		if got := Sign(&f); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnAssertIsSignedByItsFileAndMessage(t *testing.T) {
	for problem, want := range map[string]string{
		"assert(n != nullptr) failed: sanity (superword.cpp)": "crash c2: assert(n != nullptr) failed: sanity (superword.cpp)",
		"assert(i < _max) failed: oob: i=N (node.hpp)":        "crash c2: assert(i < _max) failed: oob: i=N (node.hpp) in a < b",
	} {
		if got := Sign(&Finding{Kind: Crash, Actual: Outcome{Crash: &CrashReport{Problem: problem, Thread: "c2", Frames: []string{"a", "b"}}}}); got != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestAShortRunCanStandForAStuckCompiler(t *testing.T) {
	stuckIn := func(phase string) Outcome {
		return Outcome{End: target.CompileTimedOut, Crash: &target.Crash{Thread: "c2", Frames: []string{phase}}}
	}
	f := &Finding{Kind: Hang, Actual: stuckIn("a")}
	for _, test := range []struct {
		actual Outcome
		want   bool
	}{{Outcome{End: target.CompileTimedOut}, true}, {stuckIn("a"), true}, {stuckIn("b"), false}} {
		if got := (Result{Verdict: SlowCompile, Actual: test.actual}).SameFailure(f); got != test.want {
			t.Errorf("%+v: got %v", test.actual.Crash, got)
		}
	}
}

func TestOpenNamesTheCause(t *testing.T) {
	for cause, config := range map[string]Config{
		"no-such-fault":               {Faults: []string{"no-such-fault"}},
		"takes no JVM flags":          {Flags: []string{"-Xbatch"}},
		`no compiler "c2"`:            {Compiler: "c2"},
		"only in the built-in target": {Target: "jdk", Faults: []string{"x"}},
		"no-such-jdk":                 {Target: "no-such-jdk"},
	} {
		if _, err := Open(t.Context(), config); !badinput.Is(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", config, err, cause)
		}
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many JVMs")
	}
}

func TestVetRejectsWhatJavaLeavesOpen(t *testing.T) {
	skipIfShort(t)
	target := open(t, Config{Target: testjdk.Home(t, "21.0.0")})
	for body, cause := range map[string]string{
		"System.out.println(System.nanoTime());":                   "not deterministic",
		"System.out.println(new Object().hashCode());":             "not deterministic",
		"System.out.println(deep(0));":                             "not deterministic",
		"main(args);":                                              "out of stack",
		"while (true) System.out.println(\"flood\".repeat(1000));": "floods its output",
	} {
		_, err := load(t, target, withMain(body), Options{}).Vet(t.Context(), mainAlone(nil))
		if !badinput.Is(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", body, err, cause)
		}
	}
}

// Each sample fails with its own flags on a shipped JDK, in the way that its case.json says.
func TestShippedBugs(t *testing.T) {
	skipIfShort(t)
	entries, err := os.ReadDir(testjdk.Sample("cases"))
	if err != nil || len(entries) == 0 {
		t.Fatal("no samples: ", err)
	}
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			sample := testjdk.Case(t, entry.Name())
			target := open(t, Config{Target: sample.FailingHome(t), Flags: sample.Flags})
			p := Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.Threshold, Flags: sample.Flags}
			replay, err := load(t, target, Program{Name: "Main.java", Source: sample.Source}, Options{}).Replay(t.Context(), p, 1)
			if err != nil || replay.Verdict != Verdict(sample.Kind) || replay.Expected.Stdout != sample.Stdout {
				t.Fatalf("got %s (%s), %v", replay.Verdict, Difference(replay.Expected, replay.Actual), err)
			}
			if crash := replay.Actual.Crash; crash != nil && (!crash.InCompiler() || len(crash.Files) != 2) {
				t.Errorf("want a compiler's crash with its report and replay file, got %s with %d files", crash.Thread, len(crash.Files))
			}
		})
	}
}
