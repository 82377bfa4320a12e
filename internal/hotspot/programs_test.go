package hotspot

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// A program must end the same way in the worker and under the launcher, or the difference is a false alarm.
func TestProgramsEndAlikeEverywhere(t *testing.T) {
	finished := func(stdout string, exit int, exception string) target.Outcome {
		return target.Outcome{End: target.Finished, Stdout: stdout, Exit: exit, Exception: exception}
	}
	packaged := withMain("", `System.out.println(args.length + args[1] + "é日");`)
	packaged.Source, packaged.Args = "package a.b;\n"+packaged.Source, []string{"", "-ü \t\"y\""}
	tests := []struct {
		name    string
		program target.Program
		want    target.Outcome
	}{
		{"package and arguments", packaged, finished("2-ü \t\"y\"é日\n", 0, "")},
		{"exit", withMain("", `System.out.print("a"); try { System.exit(143); } finally { System.out.print("b"); }`), finished("a", 143, "")},
		{"exception", withMain("static class Oops extends Exception { }", `System.out.println(1); throw new Oops();`), finished("1\n", 1, "Main$Oops")},
		{"failed initializer", withMain(`static int zero; static { System.out.println("in"); zero = 1 / zero; }`, ""),
			finished("in\n", 1, "java.lang.ExceptionInInitializerError")},
		{"input and closed streams", withMain("", `System.out.println(System.in.read()); System.in.close(); System.out.close(); System.err.close();`),
			finished("-1\n", 0, "")},
		{"thread and hook", withMain("", `
			Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
			Thread main = Thread.currentThread();
			new Thread(() -> { try { main.join(); } catch (InterruptedException e) { } System.out.println("late"); }).start();
			throw new Error();`), finished("late\nhook\n", 1, "java.lang.Error")},
		{"system property", withMain("", `System.out.println(System.setProperty("seen", "yes"));`), finished("null\n", 0, "")},
		{"stack overflow", withMain("static int down(int n) { return down(n + 1) + 1; }", "down(0);"), target.Outcome{End: target.Exhausted}},
		{"full heap", withMain("", "long[] all = new long[1 << 30];"), target.Outcome{End: target.Exhausted}},
		{"flood", withMain("", `String s = new String(new char[9999]); while (true) System.out.println(s);`), target.Outcome{End: target.Flooded}},
	}
	b := openBench(t, "21.0.0")
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			l := b.load(t, test.program)
			demanded, _ := run(t, l, plan.Plan{Policy: plan.Cold, Compiler: plan.C1, Trigger: plan.OnDemand, Profile: plan.NoProfile}, target.RunOptions{})
			warmed, _ := run(t, l, plan.Plan{Policy: plan.Cold, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: longWarmup}, target.RunOptions{})
			plain, _ := run(t, l, plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.Threshold}, target.RunOptions{})
			for way, got := range map[string]target.Outcome{
				"interpreted": interpret(t, l, plan.Plan{}, target.RunOptions{}), "on demand": demanded, "warmed up": warmed, "plain": plain,
			} {
				if got.End != target.Finished {
					got = target.Outcome{End: got.End}
				}
				if got != test.want {
					t.Errorf("%s: got %+v, want %+v", way, got, test.want)
				}
			}
		})
	}
}

func TestHistory(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain(`
		static String log = "";
		static class Idle { static { log += "I"; } }
		static void run(int n) { log += n; System.out.println("dropped"); throw new IllegalStateException(); }`,
		`log += "m"; System.out.print(log);`))
	for want, p := range map[string]plan.Plan{
		"m":     {Profile: plan.NoProfile, LazyInit: true, Warmup: 3},
		"Im":    {Profile: plan.NoProfile},
		"012m":  {Profile: plan.Immature, LazyInit: true, Warmup: 3},
		"I01mm": {Profile: plan.Polluted, Warmup: 2},
	} {
		p.Policy, p.Compiler, p.Trigger = plan.Default, plan.C1, plan.OnDemand
		compiled, _ := run(t, l, p, target.RunOptions{})
		if interpreted := interpret(t, l, p, target.RunOptions{}); interpreted.Stdout != want || compiled.Stdout != want {
			t.Errorf("%+v: interpreted %q, compiled %q, want %q", p.History(), interpreted.Stdout, compiled.Stdout, want)
		}
	}
}

func TestNoControlInitializesAClassEarly(t *testing.T) {
	l := openBench(t, "21.0.0").load(t, withMain(`
		static String log = "";
		static class Late { static { log += "L"; } static void touch() { } }
		static void test() { log += "t"; Late.touch(); }`,
		`test(); System.out.print(log);`))
	for _, control := range []plan.Control{plan.PerSite, plan.Directive, plan.Setter} {
		p := plan.Plan{Policy: plan.Stress, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.NoProfile, LazyInit: true,
			Roots: []string{"Main::test"}, Control: control, Rates: plan.Rates{Inline: 100}}
		if compiled, _ := run(t, l, p, target.RunOptions{}); compiled.Stdout != "tL" {
			t.Errorf("%s: got %q", control, compiled.Stdout)
		}
	}
}

func TestPerturbingShowsWhatJavaLeavesOpen(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain("static int depth; static void down() { depth++; down(); }", `
		try { down(); } catch (StackOverflowError e) { System.out.println(depth); }
		System.out.println(new Object().hashCode());
		System.out.println(Integer.valueOf(1000) == Integer.valueOf(1000));`))
	usual := strings.Fields(interpret(t, l, plan.Plan{}, target.RunOptions{Fresh: true}).Stdout)
	perturbed := strings.Fields(interpret(t, l, plan.Plan{}, target.RunOptions{Fresh: true, Perturb: 1}).Stdout)
	if len(usual) != 3 || len(perturbed) != 3 || usual[0] == perturbed[0] || usual[1] == perturbed[1] || usual[2] == perturbed[2] {
		t.Errorf("usual %v, perturbed %v", usual, perturbed)
	}
}

func TestHotExceptionsKeepTheirMessages(t *testing.T) {
	b := openBench(t, "21.0.0")
	program := withMain("static int at(int[] a, int i) { try { return a[i]; } catch (RuntimeException e) { return e.getMessage() == null ? 1 : 0; } }",
		"int lost = 0; for (int i = 0; i < 5000; i++) lost += at(new int[0], i); System.out.print(lost > 0);")
	p := plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.Threshold, Warmup: 50, Roots: []string{"Main::at"}}
	l := b.load(t, program)
	guarded, _ := run(t, l, p, target.RunOptions{})
	p.Flags = []string{"-XX:+OmitStackTraceInFastThrow"}
	if unguarded, _ := run(t, l, p, target.RunOptions{}); guarded.Stdout != "false" || unguarded.Stdout != "true" {
		t.Errorf("messages were lost: %q, and at the user's wish: %q", guarded.Stdout, unguarded.Stdout)
	}
}

func TestLibrariesShareTheProgramsLoader(t *testing.T) {
	b := openBench(t, "21.0.0")
	dir := t.TempDir()
	library := target.Program{Name: "Lib.java", Source: "class Lib { static int twice(int n) { return 2 * n; } public static void main(String[] a) { } }"}
	if _, err := b.compile(t.Context(), library, dir); err != nil {
		t.Fatal(err)
	}
	program := withMain("", "System.out.print(Lib.twice(21));")
	program.Classpath = []string{dir}
	if got, trace := run(t, b.load(t, program), mature(plan.C2, plan.Cold), target.RunOptions{}); got.Stdout != "42" || trace.Compiled == 0 {
		t.Errorf("got %+v, %+v", got, trace)
	}
}

func TestNamesBeyondASCIIAreSteered(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain("static class Größe { static int 倍(int n) { return 2 * n; } }\nstatic int testß(int n) { return Größe.倍(n) + Größe.倍(n); }",
		"System.out.print(testß(3));"))
	for _, trigger := range []plan.Trigger{plan.OnDemand, plan.FirstCall} {
		p := plan.Plan{Policy: plan.Cold, Compiler: plan.C2, Trigger: trigger}.Freeze([]string{"Main::testß"}, []plan.Decision{decision("testß", "倍", 0, plan.Refuse)})
		got, trace := run(t, l, p, withTree)
		calls := inlinedness(callsOf(trace, "Main::testß", "Main$Größe::倍"))
		if got.Stdout != "12" || trace.Compiled != 1 || trace.Ignored || trigger == plan.OnDemand && !slices.Equal(calls, []bool{false, true}) {
			t.Errorf("%s: got %+v, %+v", trigger, got, trace)
		}
	}
}

func TestInstanceMain(t *testing.T) {
	b := openBench(t, "25.0.2")
	l := b.load(t, target.Program{Name: "Hello.java", Source: "int twice(int n) { return 2 * n; }\nvoid main() { System.out.print(twice(4)); }"})
	if got, trace := run(t, l, mature(plan.C2, plan.Cold), target.RunOptions{}); got.Stdout != "8" || trace.Compiled != 1 {
		t.Errorf("got %+v, %+v", got, trace)
	}
}

func TestUserFlags(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchFlagFromTheEnvironment")
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain("", `boolean on = false; assert on = true; System.out.print(on + System.getProperty("word"));`))
	p := mature(plan.C2, plan.Cold)
	p.Flags = []string{"-ea", "-Dword= a,b", "-Xlog:jit+compilation=debug", "-Xms600m"}
	compiled, _ := run(t, l, p, target.RunOptions{})
	if interpreted := interpret(t, l, p, target.RunOptions{}); interpreted.Stdout != "true a,b" || compiled != interpreted {
		t.Errorf("interpreted %+v, compiled %+v", interpreted, compiled)
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("commands", []byte("exclude Main::main\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Flags = []string{"-XX:CompileCommandFile=commands"}
	if _, trace := run(t, l, p, withTree); !slices.Contains(trace.Roots, "Main::main") || trace.Compiled != len(trace.Roots)-1 {
		t.Errorf("with main excluded by a file in the working folder: %+v", trace)
	}
	for _, bad := range []string{"-XX:+NoSuchFlag", "-XX:MaxInlineSize=many", "-version", "word", "-cp"} {
		p.Flags = []string{"-ea", bad, "-Dlater=1"}
		if _, _, err := l.Run(t.Context(), p, target.RunOptions{}); !badinput.Is(err) || !strings.Contains(err.Error(), `"`+bad+`"`) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestAClassWhoseInitializerThrowsStopsNoStep(t *testing.T) {
	for _, release := range []string{"8.0.472", "25.0.2"} {
		l := openBench(t, release).load(t, withMain(`static int zero, broken = 1 / zero; static Runnable onPause;
			static void pause() { } static int testIt() { pause(); return 1; } static long run(int n) { return testIt(); }`, "run(0);"))
		p := mature(plan.C2, plan.Stress)
		p.Control, p.Rates = plan.Setter, plan.Rates{Inline: 100, Deopt: 100}
		if got, _ := run(t, l, p, target.RunOptions{}); got.End != target.Finished || got.Exit != 1 {
			t.Errorf("%s: got %+v", release, got)
		}
	}
}
