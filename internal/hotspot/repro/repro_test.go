package repro

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func filesOf(t *testing.T, target *hotspot.Target, f *finding.Finding) []target.File {
	t.Helper()
	files, err := Target{target}.Reproduce(t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func expectStatus(t *testing.T, files []target.File, release string, want int, wantText string) {
	t.Helper()
	status, output, err := Try(t.Context(), files, testjdk.Home(t, release))
	if err != nil || status != want || !strings.Contains(output, wantText) {
		t.Errorf("on %s: status %d, error %v; want %d and %q in:\n%s", release, status, err, want, wantText, output)
	}
}

// run starts a command with only the given environment, and returns its status and output.
func run(t *testing.T, folder string, env []string, command ...string) (int, string) {
	t.Helper()
	var output bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folder, env, &output, &output
	exit, err := proc.Run(t.Context(), cmd, proc.Limits{Time: 5 * time.Minute, Memory: 2 << 30})
	if err != nil {
		t.Fatal(err)
	}
	return exit.Code, output.String()
}

func TestWrongResult(t *testing.T) {
	tested := open(t, "21.0.0")
	f := failure(t, tested, target.Case{
		Program: sample(t, "arraycopy-then-deopt"), Token: "token-1",
		Plan: ownBehaviour("-XX:+UnlockDiagnosticVMOptions", "-XX:StressSeed=7", "-Dodd=it's $HOME `id`"),
	})
	f.Case.Token += ` a note with \u000a and \u, */ and` + "\nexit 3\r\u2028"
	files := filesOf(t, tested, f)
	if len(files) != 2 {
		t.Fatalf("a plain case has %d files", len(files))
	}
	for _, want := range []string{"token-1", "JDK " + tested.Info().Release, `Interpreter: prints "cold 29999" on line 2`, `Compiled:    prints "cold `} {
		if !bytes.Contains(files[0].Data, []byte(want)) {
			t.Errorf("the header lacks %q:\n%s", want, files[0].Data)
		}
	}
	expectStatus(t, files, "8.0.472", Passed, "rejects it: -XX:StressSeed=7")

	folder, scratch := filepath.Join(t.TempDir(), "it's a $folder"), t.TempDir()
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	writeOut(t, folder, files)
	script, tools := filepath.Join(folder, finding.ScriptFile), "/usr/bin:/bin"
	env := []string{"PATH=" + tested.Info().Home + "/bin:" + tools, "JAVA_TOOL_OPTIONS=-Xint", "TMPDIR=" + scratch}
	if status, output := run(t, "/", env, "/bin/sh", script); status != Failed || !strings.Contains(output, "< cold 29999") {
		t.Errorf("with the JDK on PATH: status %d\n%s", status, output)
	}
	if status, output := run(t, "/", []string{"PATH=" + tools, "JAVA_HOME=/nowhere"}, "/bin/sh", script); status != Unsure {
		t.Errorf("with no JDK: status %d\n%s", status, output)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("the script left %v behind", left)
	}
}

func TestCrash(t *testing.T) {
	tested := open(t, "21.0.0")
	files := filesOf(t, tested, failure(t, tested, target.Case{Program: sample(t, "merged-arrays-instanceof"), Plan: ownBehaviour()}))
	expectStatus(t, files, "21.0.0", Failed, "the JVM crashed")
	expectStatus(t, files, "23.0.1", Passed, "no bug")
}

// The programs here misbehave on purpose, unless the JVM has no compiler.
func TestVerdicts(t *testing.T) {
	tested := open(t, "17.0.3")
	for name, test := range map[string]struct {
		kind     finding.Verdict
		body     string
		failures int
		status   int
		text     string
	}{
		"a hang":                 {finding.Hang, "while (compiled) Thread.sleep(50);", 4, Failed, "did not end"},
		"a hang that is new":     {finding.WrongResult, "while (compiled) Thread.sleep(50);", 4, Unsure, "did not end"},
		"another exception":      {finding.WrongResult, "throw compiled ? new Exception() : new RuntimeException();", 4, Failed, "uncaught java.lang.Exception"},
		"no determinism":         {finding.WrongResult, "System.out.println(System.nanoTime());", 4, Unsure, "not deterministic"},
		"a stack that overflows": {finding.WrongResult, "if (compiled) main(args);", 4, Unsure, "out of stack"},
		"every second run":       {finding.WrongResult, `System.out.println(compiled && !new java.io.File("mark").createNewFile());`, 1, Failed, "run 2"},
		"arguments":              {finding.WrongResult, `System.out.println(compiled == args[0].equals("a 'b' *") && compiled);`, 4, Failed, "> true"},
	} {
		t.Run(name, func(t *testing.T) {
			program := target.Program{Name: "Odd.java", Args: []string{"a 'b' *"}, Source: `package p; public class Odd {
				public static void main(String[] args) throws Exception {
					boolean compiled = !System.getProperty("java.vm.info").contains("interpreted");` + test.body + "} }"}
			folder := t.TempDir()
			writeOut(t, folder, filesOf(t, tested, &finding.Finding{Kind: test.kind, Runs: 4, Failures: test.failures, Case: target.Case{Program: program, Plan: ownBehaviour()}}))
			env := []string{"PATH=/usr/bin:/bin", "JAVA_HOME=" + tested.Info().Home}
			if strings.Contains(name, "hang") {
				env = append(env, "LIMIT=1")
			}
			if status, output := run(t, folder, env, "/bin/sh", finding.ScriptFile); status != test.status || !strings.Contains(output, test.text) {
				t.Errorf("status %d, want %d and %q in:\n%s", status, test.status, test.text, output)
			}
		})
	}
}

func TestWhiteBoxDriver(t *testing.T) {
	target := open(t, "21.0.0")
	files := filesOf(t, target, failure(t, target, coldBranchCase()))
	expectStatus(t, files, "21.0.0", Failed, "> -5")
	expectStatus(t, files, "11.0.1", Failed, "> -5")
	expectStatus(t, files, "8.0.472", Passed, "no bug")
}

func TestADriverUnlocksItsFlagsOnceAndFirst(t *testing.T) {
	flags := (&driver{}).flags(nil, append(jdk.Unlock(), "-Xbatch"))
	if rest := flags[len(jdk.Unlock()):]; !slices.Equal(flags[:len(jdk.Unlock())], jdk.Unlock()) || slices.Contains(rest, jdk.Unlock()[0]) || !slices.Contains(rest, "-Xbatch") {
		t.Errorf("got %v", flags)
	}
}

// The program prints how often it ran, and the JVM logs what the driver asked of it.
func TestDriverTakesEveryStep(t *testing.T) {
	tested := open(t, "25.0.2")
	c := target.Case{Plan: onDemand("p.Main::test"), Program: target.Program{Source: `package p;
		public class Main {
			static Runnable onPause;
			static int calls;
			static void pause() { if (onPause != null) onPause.run(); }
			static int leaf(int n) { return Integer.valueOf(n).hashCode() + calls++; }
			static int test(int n) {
				pause();
				return leaf(n) + leaf(n + 1);
			}
			static long run(int n) { return test(n); }
			public static void main(String[] args) { System.out.println(run(1)); System.out.println(run(2)); }
		}`}}
	site := plan.Site{Caller: "p.Main::test", Callee: "leaf"}
	c.Plan.Policy, c.Plan.Profile, c.Plan.LazyInit, c.Plan.Explicit = plan.Stress, plan.Polluted, true, true
	c.Plan.Settings = []plan.Setting{{Name: "Recompilations", Value: "2"}}
	c.Plan.Decisions = []plan.Decision{{Site: site, Action: plan.Refuse}, {Site: plan.Site{Caller: site.Caller, Callee: "pause"}, Action: plan.Deopt}}
	c.Plan.Flags = []string{"-XX:+PrintCompilation", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintInlining", "-Xlog:vmoperation=debug:stderr"}
	for control, want := range map[plan.Control][]string{
		plan.PerSite: {"disallowed by ciReplay", "force inline by ciReplay", "WhiteBoxOperation"},
		plan.Setter:  {"don't inline by annotation"},
	} {
		c.Plan.Control = control
		f := try(t, tested, c)
		folder, scratch := t.TempDir(), t.TempDir()
		writeOut(t, folder, filesOf(t, tested, f))
		status, output := run(t, folder, []string{"PATH=/usr/bin:/bin", "JAVA_HOME=" + tested.Info().Home, "KEEP=1", "TMPDIR=" + scratch}, "/bin/sh", finding.ScriptFile)
		kept, _ := filepath.Glob(filepath.Join(scratch, "*"))
		if status != Passed || len(kept) != 1 {
			t.Fatalf("%s: status %d\n%s", control, status, output)
		}
		if stdout, _ := os.ReadFile(filepath.Join(kept[0], "stdout")); string(stdout) != f.Expected.Stdout {
			t.Errorf("%s: the driver printed %q, and coldcall's interpreter %q", control, stdout, f.Expected.Stdout)
		}
		log, _ := os.ReadFile(filepath.Join(kept[0], "stderr"))
		for _, words := range want {
			if !bytes.Contains(log, []byte(words)) {
				t.Errorf("%s: the JVM's log lacks %q", control, words)
			}
		}
	}
}

func TestRuns(t *testing.T) {
	for _, test := range []struct{ failures, runs, want int }{{5, 5, 1}, {1, 2, 7}, {1, 10, 44}, {1, 1000, 100}, {0, 5, 10}} {
		if got := runsFor(&finding.Finding{Failures: test.failures, Runs: test.runs}); got != test.want {
			t.Errorf("%d of %d: %d runs, want %d", test.failures, test.runs, got, test.want)
		}
	}
}

func TestTheDriversSettersInitializeNoClassEarly(t *testing.T) {
	tested := open(t, "21.0.0")
	c := target.Case{Plan: onDemand(), Program: target.Program{Source: `public class Main {
		static class Late { static { System.out.println("late"); } static void touch() { } }
		static void test() { System.out.println("first"); Late.touch(); }
		public static void main(String[] args) { test(); }
	}`}}
	c.Plan.Policy, c.Plan.Profile, c.Plan.LazyInit, c.Plan.Control = plan.Stress, plan.NoProfile, true, plan.Setter
	c.Plan.Roots, c.Plan.Rates = []string{"Main::test"}, plan.Rates{Inline: 100}
	expectStatus(t, filesOf(t, tested, try(t, tested, c)), "21.0.0", Passed, "")
}
