package minimize

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

var walks = flag.Int("walks", 8, "how many programs to edit at random")

// program puts members, and the statements of main after "=>", into a class. Text with imports starts that class itself.
func program(text string) string {
	members, main, _ := strings.Cut(text, "=>")
	if !strings.HasPrefix(members, "import ") {
		members = "public class Main { " + members
	}
	return members + " public static void main(String[] z) { " + main + " } }"
}

func mustDraft(t *testing.T, source string, p plan.Plan) *draft {
	t.Helper()
	d := treeDraft(Candidate{Program: Program{Source: source}, Plan: p})
	if d == nil {
		t.Fatalf("not in the subset: %s", source)
	}
	return d
}

func reducerNamed(name string) *reducer {
	table := append(reducers(), cosmetics()...)
	return &table[slices.IndexFunc(table, func(r reducer) bool { return r.name == name && r.least == 0 })]
}

// outcomes returns what each of a reducer's edits makes of a draft.
func outcomes(d *draft, r *reducer, f *facts) []*draft {
	var list []*draft
	for _, c := range d.choices(r, f) {
		if next := d.edited(r, f, []choice{c}, true); next != nil {
			list = append(list, next)
		}
	}
	return list
}

func TestEachReducerMakesItsEdits(t *testing.T) {
	for _, test := range []struct{ reducer, before, after string }{
		{"unused", "static int x; static void f() { x++; } =>", "static int x; =>"},
		{"unused", "=> int a = 1; int b = z.length;", "=> int b = z.length;"},
		{"declarations", "static int f() { return g(); } static int g() { return 1; } => System.exit(f() + 2);", "=> System.exit(0 + 2);"},
		{"declarations", "static int[] x; => x[0]++; System.exit(x.length);", "=> System.exit(0);"},
		{"declarations", "static class A { A(int x) {} } static class B extends A { int y; B() { super(3); } } => System.exit(new B().y); new B();",
			"static class A { A(int x) {} } => System.exit(0); new A(3);"},
		{"statements", "=> int a = z.length; a++; System.exit(a);", "=> System.exit(0);"},
		{"statements", "=> try { z.clone(); } catch (Error e) {}", "=> z.clone();"},
		{"unwrap", "=> for (int i = 2; i < 9; i++) { if (i > 3) break; System.exit(i); }", "=> int i = 2; if (i > 3) {} System.exit(i);"},
		{"unwrap", "=> switch (z.length) { case 1: z.clone(); break; default: return; }", "=> z.clone();"},
		{"unwrap", "=> System.exit(z[0].length() + 1);", "=> z[0].length();"},
		{"expressions", "=> System.exit((int) (z.length * 2L));", "=> System.exit(z.length);"},
		{"expressions", "interface F { int f(int a); } static int ap(F f) { return f.f(1); } => System.exit(ap(a -> a + z.length));", "=> System.exit(0 + z.length);"},
		{"parameters", "interface F { int f(int a, int b); } static class A implements F { public int f(int c, int d) { return c + d; } } => F f = (a, b) -> b; f.f(7, new A().f(8, 9));",
			"interface F { int f(int b); } static class A implements F { public int f(int d) { return 7 + d; } } => F f = b -> b; f.f(new A().f(9));"},
		{"inline", "static int f(int a) { int b = a * a; return b + 1; } => System.exit(f(z.length));", "=> int a1 = z.length; int b1 = a1 * a1; System.exit(b1 + 1);"},
		{"inline", "static class A { int x; int get(int d) { return x + d; } } => System.exit(new A().get(2));", "static class A { int x; } => System.exit(new A().x + 2);"},
		{"inline", "static synchronized void f(int a) { if (a > 0) return; System.exit(a); } => f(1);", "=> done: { if (1 > 0) break done; System.exit(1); }"},
		{"folding", "=> System.exit(-1 < 0 ? 5 : z.length + 2 * 3);", "=> System.exit(-1 < 0 ? 5 : z.length + 6);"},
		{"variables", "=> int a = z.length; System.exit(a);", "=> System.exit(z.length);"},
		{"variables", "=> int a = 3; a *= z.length; System.exit(a + a);", "=> int a = 3 * z.length; System.exit(a + a);"},
		{"inputs", "=> for (int a : new int[] {1, 2, 3, 4}) {}", "=> for (int a : new int[] {3, 4}) {}"},
		{"arrays", "static int[] x; => int[] a = new int[1]; a[0] = 7; System.arraycopy(a, 0, x, 0, 1);", "static int[] x; => int[] a = x; a[0] = 7;"},
		{"arrays", "static int[] x; => System.arraycopy(new int[1], 0, x, 0, 1);", "static int[] x; => x[0] = (new int[1])[0];"},
		{"arrays", "static int[] x; static int sum(int[] a) { return 0; } => System.exit(sum(x));", "static int[] x; => System.exit(x[5]);"},
		{"arrays", "static int[] x; => for (int i = 0; i < 9; i++) x[i] = i; System.exit(x[7]);", "static int[] x; => x[7] = 7; System.exit(x[7]);"},
		{"unwrap", "=> boolean b = z[0] == null;", "=> Object b = z[0];"},
		{"arrays", "static long[] x; static int sum(long[] a) { return 0; } => System.exit(sum(x));", "static long[] x; => System.exit((int) x[0]);"},
		{"hierarchy", "static class A { int x; int f() { return 1; } } static class B extends A { int f() { return x; } } => A a = new B(); a.f();",
			"static class A { int x; int f() { return x; } } => A a = new A(); a.f();"},
		{"hierarchy", "interface I { int f(); } static class A implements I { public int f() { return 1; } } => I i = new A(); i.f();",
			"static class A { public int f() { return 1; } } => A i = new A(); i.f();"},
		{"fields", "static class A { int x; A() { x = 5; } } => System.exit(new A().x);", "=> System.exit(5);"},
		{"fields", "static int[] x = new int[2]; => x[1]--; System.exit(x[1]);", "static int x; => x--; System.exit(x);"},
		{"fields", "static int x = 2; => x++; System.exit(x);", "=> int x1 = 2; x1++; System.exit(x1);"},
		{"results", "static int x; static int f() { x++; return x + x + 1; } => x = f();", "static int x; static void f() { x++; } => f(); x = 0;"},
		{"modifiers", "static volatile int x; => x++;", "static int x; => x++;"},
		{"types", "=> long a = 1L; a++;", "=> int a = 1; a++;"},
		{"outline", "=> int a = z.length; System.exit((a * 31 + a / 7 ^ a >> 3 ^ a << 9) + (a * 31 + a / 7 ^ a >> 3 ^ a << 9) * (a * 31 + a / 7 ^ a >> 3 ^ a << 9));",
			"static int shared(int a) { return a * 31 + a / 7 ^ a >> 3 ^ a << 9; } => int a = z.length; System.exit(shared(a) + shared(a) * shared(a));"},
		{"numbers", "=> System.exit(31234);", "=> System.exit(3000);"},
		{"names", "static int total; => total++;", "static int x; => x++;"},
	} {
		want := mustDraft(t, program(test.after), plan.Plan{}).Program.Source
		var got []string
		for _, d := range outcomes(mustDraft(t, program(test.before), plan.Plan{}), reducerNamed(test.reducer), &facts{}) {
			got = append(got, d.Program.Source)
		}
		if !slices.Contains(got, want) {
			t.Errorf("%s does not make\n%sbut\n%s", test.reducer, want, strings.Join(got, ""))
		}
	}
}

func TestACallThroughAHandleBecomesDirect(t *testing.T) {
	for _, test := range []struct{ lookup, call, want string }{
		{`findStatic(Main.class, "f", null)`, "h.invoke(7)", " f(7)"},
		{`findStatic(A.class, "g", null)`, "h.invokeExact(7)", " A.g(7)"},
		{`findVirtual(A.class, "k", null)`, "h.invoke(new A(), 7)", " new A().k(7)"},
	} {
		source := `import java.lang.invoke.MethodHandle; import java.lang.invoke.MethodHandles; public class Main {
			static class A { static int g(int a) { return a; } int k(int a) { return a; } }
			static int f(int a) { return a; }
			static MethodHandle find() { try { return MethodHandles.lookup().` + test.lookup + `; } catch (Exception e) { return null; } }
			static final MethodHandle h = find();
			public static void main(String[] z) throws Throwable { System.exit((int) ` + test.call + `); } }`
		got := outcomes(mustDraft(t, source, plan.Plan{}), reducerNamed("handles"), &facts{})
		if len(got) != 1 || !strings.Contains(got[0].Program.Source, test.want) {
			t.Errorf("%s: got %+v", test.call, got)
		}
	}
}

// interpreter is an Observer.
type interpreter struct{}

func (interpreter) Output(ctx context.Context, program Program) (string, error) {
	var stdout strings.Builder
	_, err := builtin.Execute(ctx, program, builtin.ExecuteOptions{Interpret: true, Stdout: &stdout, Stderr: os.Stderr})
	return stdout.String(), err
}

func TestObservedValuesKeepTheOutput(t *testing.T) {
	source := program(`static int collatz(long n) { return n == 1 ? 0 : 1 + collatz(n % 2 == 0 ? n / 2 : 3 * n + 1); }
		=> System.out.print("steps "); System.out.println(collatz(27) / -4f);`)
	prints := func(ctx context.Context, c Candidate) (bool, error) {
		output, err := interpreter{}.Output(ctx, c.Program)
		return err == nil && strings.HasSuffix(output, "-27.75\n"), nil
	}
	result, err := Case(t.Context(), Candidate{Program: Program{Source: source}}, prints, Options{Observer: interpreter{}})
	if want := mustDraft(t, program("=> System.out.println(-27.75f);"), plan.Plan{}).Program.Source; err != nil || result.Case.Program.Source != want {
		t.Errorf("%v, with\n%s", err, result.Case.Program.Source)
	}
}

func TestHazardsAreCounted(t *testing.T) {
	for text, want := range map[string]int{
		"for (int i = 0; i < 9; i++) {} while (true) break; int n = 9; while (n-- > 0) {}": 0,
		"for (int i = 0; i < 9; ) { for (;;) break; }":                                     1,
		"for (int i = 0; i < 9; i += 0) {} for (int i = 0; i < 9; i = 1) {}":               2,
		`System.out.println("" + 1 + z[0] + new Error()); z[0].hashCode();`:                0,
		`System.out.println(new Main()); z[0] += z; z.hashCode();`:                         3,
		`Integer a = 1; boolean c = a == a; c = a == 1; c = z[0] == null;`:                 1,
	} {
		if got := mustDraft(t, program("=>"+text), plan.Plan{}).hazards; got != want {
			t.Errorf("%s has %d hazards, want %d", text, got, want)
		}
	}
	d := mustDraft(t, program("=> for (int i = 0; i < 9; i++) z.clone();"), plan.Plan{})
	for _, next := range outcomes(d, reducerNamed("statements"), &facts{}) {
		if source := next.Program.Source; strings.Contains(source, "for") && !strings.Contains(source, "i++") {
			t.Errorf("an endless loop is a candidate:\n%s", source)
		}
	}
}

// TestAnyEditsGiveAValidCase applies random batches of edits, whatever that does to their behaviour.
func TestAnyEditsGiveAValidCase(t *testing.T) {
	for seed := range uint64(*walks) {
		d := withEverySiteDecided(mustDraft(t, programWithDriver(t, seed), plan.Plan{Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 10}))
		random, table := rand.New(rand.NewPCG(seed, 0)), append(reducers(), cosmetics()...)
		for range 60 {
			r := &table[random.IntN(len(table))]
			if r.needs != typedProgram {
				continue
			}
			choices := d.choices(r, &facts{})
			start := random.IntN(len(choices) + 1)
			batch := choices[start:min(start+1+random.IntN(1<<random.IntN(7)), len(choices))]
			next := d.edited(r, &facts{}, batch, random.IntN(2) == 0)
			if next == nil {
				continue
			}
			if err := checkCase(next.Case); err != nil {
				t.Fatalf("seed %d, after %s: %v\n%s", seed, r.name, err, next.Program.Source)
			}
			d = next
		}
	}
}

// programWithDriver returns a generated program or, for an odd seed, the one that has every construct.
func programWithDriver(t *testing.T, seed uint64) string {
	t.Helper()
	if seed%2 == 1 {
		tour, err := os.ReadFile("../internal/java/testdata/Tour.java")
		if err != nil {
			t.Fatal(err)
		}
		return strings.Replace(string(tour), "static int loops(", "static void run(int n) {} static int loops(", 1)
	}
	// Some programs go beyond the subset, and shrink by javac's spans instead.
	for draw := range uint64(20) {
		generated, err := mutate.Program(mutate.NewToken(seed+draw<<32, plan.Java11, plan.Stress))
		if err != nil {
			t.Fatal(err)
		}
		if treeDraft(Candidate{Program: Program{Source: generated.Source}}) != nil {
			return generated.Source
		}
	}
	t.Fatalf("seed %d gives no program in the subset", seed)
	return ""
}

func withEverySiteDecided(d *draft) *draft {
	p := d.Plan.Freeze(nil, nil)
	for _, site := range d.sites {
		if site != (plan.Site{}) {
			p.Decisions = appendNew(p.Decisions, plan.Decision{Site: site, Action: plan.Inline})
		}
	}
	e := d.newEditor(nil)
	e.plan = p
	return e.finishPlan()
}

// checkCase reads the source anew. It must have its driver, and a call for each decision.
func checkCase(c Candidate) error {
	file, err := java.Parse("Main.java", c.Program.Source)
	if err == nil {
		err = java.Check(file)
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(file.Main.Owner.Methods, func(m *java.Method) bool { return m.Signature() == target.DriverMethod+"(int)" }) {
		return errors.New("the driver is gone")
	}
	sites := setOf(java.Sites(file))
	for _, d := range c.Plan.Decisions {
		if !sites[d.Site] {
			return fmt.Errorf("there is no call for %v", d.Site)
		}
	}
	return nil
}

func TestOnlyTheNamedStepsChangeTheProgram(t *testing.T) {
	c := Candidate{Program: Program{Source: program("static int idle; => System.exit(2 + 3);")}, Plan: plan.Plan{Collector: "G1"}}
	result, err := Case(t.Context(), c, func(context.Context, Candidate) (bool, error) { return true, nil }, Options{Steps: []string{"unused"}})
	if source := result.Case.Program.Source; err != nil || strings.Contains(source, "idle") || !strings.Contains(source, "2 + 3") || result.Case.Plan.Collector != "" {
		t.Errorf("%v: %s under %+v", err, source, result.Case.Plan)
	}
}

func TestAStepThatDoesNotExistIsAnError(t *testing.T) {
	_, err := Case(t.Context(), Candidate{}, func(context.Context, Candidate) (bool, error) { return true, nil }, Options{Steps: []string{"unusued"}})
	if err == nil || !strings.Contains(err.Error(), `"unusued"`) {
		t.Errorf("got %v", err)
	}
}
