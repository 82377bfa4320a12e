package minimize

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target/syntax"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// workshop applies single edits to attributed programs.
type workshop struct {
	*testing.T
	javac *javac.Compiler
}

func TestAttributedPrograms(t *testing.T) {
	found, err := jdk.Find(t.Context(), testjdk.Home(t, "25.0.2"))
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(found)
	defer compiler.Close()
	t.Run("edits", func(t *testing.T) { workshop{t, compiler}.testEdits() })
	t.Run("hazards", func(t *testing.T) { workshop{t, compiler}.testHazards() })
	t.Run("plan", func(t *testing.T) { workshop{t, compiler}.testPlan() })
	t.Run("driver", func(t *testing.T) { workshop{t, compiler}.testTheDriverLosesItsResult() })
	t.Run("every edit", func(t *testing.T) { workshop{t, compiler}.testEveryEdit() })
	t.Run("observe", func(t *testing.T) { workshop{t, compiler}.testObserving(plainJava{t, found, compiler}) })
	t.Run("constructors in the subset", func(t *testing.T) { workshop{t, compiler}.testConstructorsInTheSubset() })
	t.Run("shrink", func(t *testing.T) { workshop{t, compiler}.testShrinking() })
}

func (w workshop) draft(source string, p plan.Plan) (*draft, *facts) {
	w.Helper()
	s := newSearch(Candidate{Program: Program{Source: source}, Plan: p}, nil, Options{Spans: w.javac})
	if err := s.adoptSyntax(w.Context()); err != nil || s.best.attributed == nil {
		_, why := w.javac.Attribute(w.Context(), s.best.Program)
		w.Fatalf("%v, %v: %s", err, why, source)
	}
	return s.best, &facts{attribute: func(program Program) *syntax.File { return s.reader.read(w.Context(), program) }}
}

func spanReducer(name string) *reducer {
	table := append(reducers(), cosmetics()...)
	return &table[slices.IndexFunc(table, func(r reducer) bool { return r.name == name && r.needs == attributedProgram && r.least == 0 })]
}

func spaced(source string) string { return strings.Join(slices.Collect(java.Tokens(source)), " ") }

func (w workshop) testEdits() {
	for _, test := range []struct{ reducer, before, after string }{
		{"unused", "static int x, y; static void f() { x++; } => y++;", "static int x, y; => y++;"},
		{"declarations", "static int[] x; => x[0]++; System.exit(x.length);", "=> System.exit(0);"},
		{"declarations", "static int x, y = 1; => System.exit(x + y);", "static int x; => System.exit(x + 0);"},
		{"statements", "=> if (z == null) z.clone(); else z.clone();", "=> if (z == null) z.clone();"},
		{"unwrap", "=> for (int i = 0; i < 3; i++) { System.exit(i); }", "=> int i = 0; System.exit(i);"},
		{"unwrap", "=> try (var s = new java.util.Scanner(\"\")) { s.next(); }", "=> var s = new java.util.Scanner(\"\"); s.next();"},
		{"expressions", "static void f(long a, int b) { System.out.println(2 * (b + 1L)); } =>", "static void f(long a, int b) { System.out.println(2 * a); } =>"},
		{"inline", "static int f(int a, long b) { return a + (int) b; } => System.exit(2 * f(3 - 1, 4));", "=> System.exit(2 * ((3 - 1) + (int) (long) 4));"},
		{"inline", "static int f(int a) { int z = a; z++; return z; } => System.exit(f(3));", "=> int z1 = 3; z1++; System.exit(z1);"},
		{"shortcuts", "static void f(int a) { } => java.util.function.IntConsumer c = Main::f; c.accept(3);", "static void f(int a) { } => f(3);"},
		{"shortcuts", "=> java.util.function.IntConsumer c = a -> System.exit(a); c.accept(3);", "=> System.exit(3);"},
		{"constructors", "static class A { int v; A(int v) { this.v = v + 1; } } => A a = new A(3); System.exit(a.v);", "=> int v1 = 3 + 1; System.exit(v1);"},
		{"parameters", "static int f(int a, int b) { return a + b; } => f(z.length, 7);", "static int f(int a) { return a + 7; } => f(z.length);"},
		{"parameters", "record R(int a, int b) { } => System.exit(new R(1, 2).b());", "record R(int b) { } => System.exit(new R(2).b());"},
		{"results", "static int f() { return 1 + Math.abs(2); } => f();", "static void f() { Math.abs(2); } => f();"},
		{"variables", "=> int a = z.length + 1; System.exit(a * 2);", "=> System.exit((z.length + 1) * 2);"},
		{"variables", "=> int a = 0; z.clone(); a ^= 1 + z.length; System.exit(a);", "=> z.clone(); int a = 1 + z.length; System.exit(a);"},
		{"inputs", "static int[] a = {1, 2, 3, 4}; => a.clone();", "static int[] a = {3, 4}; => a.clone();"},
		{"arrays", "static int[] x; => int[] a = new int[1]; a[0] = 7; System.arraycopy(a, 0, x, 0, 1);", "static int[] x; => int[] a = x; a[0] = 7;"},
		{"arrays", "static int[] x; => System.arraycopy(new int[1], 0, x, 0, 1);", "static int[] x; => x[0] = (new int[1])[0];"},
		{"arrays", "static long[] x; => System.exit(java.util.Arrays.hashCode(x));", "static long[] x; => System.exit((int) x[0]);"},
		{"imports", "import java.util.List; import java.io.File; import java.util.Map; class Main { List<Map<File, File>> x; =>",
			"import java.util.*; import java.io.File; class Main { List<Map<File, File>> x; =>"},
		{"modifiers", "static void f() throws Error { } => f();", "static void f() { } => f();"},
		{"names", "record Pair(int a) { Pair { } } => new Pair(1);", "record A(int a) { A { } } => new A(1);"},
	} {
		d, f := w.draft(program(test.before), plan.Plan{})
		r, found := spanReducer(test.reducer), false
		var got []string
		for _, c := range d.choices(r, f) {
			if next := d.edited(r, f, []choice{c}, false); next != nil {
				if got = append(got, next.Program.Source); spaced(next.Program.Source) == spaced(program(test.after)) {
					found = true
					break
				}
			}
		}
		if !found {
			w.Errorf("%s does not make %q, but\n%s", test.reducer, test.after, strings.Join(got, "\n"))
		}
	}
}

// testHazards makes edits that compile, whether or not a reducer would offer them.
func (w workshop) testHazards() {
	const access = "static sun.misc.Unsafe u; static int[] a, b; => u.putInt(a, 16L + (z.length & 28), 777);"
	const (
		unsafe  = "static sun.misc.Unsafe u; static final long BASE = 16; "
		checked = unsafe + "static void f(int[] a, int i) { u.getInt(a, BASE + 4L * java.util.Objects.checkIndex(i, a.length)); } => f(new int[9], 7);"
		limited = unsafe + "static int f(int[] a, int i, int n) { long at = BASE + java.util.Objects.checkIndex(i, n); return u.getInt(a, at); } => f(new int[9], 7, 33);"
		guarded = unsafe + "static void f(byte[] a, int i) { if (i < 0) return; if (i < a.length) u.getByte(a, BASE + i); } => f(new byte[9], 7);"
		helped  = unsafe + "static long at; static long base() { return BASE + 4; } static void set() { at = base(); } => set(); u.getInt(new int[2], at);"
		hidden  = unsafe + "=> java.util.function.LongConsumer c = at -> u.getInt(new int[2], at); c.accept(20L);"
		looped  = unsafe + "=> byte[] a = new byte[9]; for (int i = 0; i < 9; i++) { a[i] = 77; u.getByte(a, BASE + i); }"
		field   = unsafe + "static class A { int v; } static void f(A a, A b) { u.getInt(a, 12L); u.getInt(java.util.Objects.requireNonNull(b), 12L); } => f(new A(), new A() { });"
	)
	for _, test := range []struct {
		source, old, new string
		safe             bool
	}{
		{access, "777", "0", true},
		{access, "u.putInt(a, 16L + (z.length & 28), 777);", "", true},
		{access, " & 28", "", false},
		{access, "a, 16L", "b, 16L", false},
		{access, "int[] a", "byte[] a", false},
		{checked, "new int[9], 7", "new int[1], 0", true},
		{checked, "checkIndex(i, a", "checkIndex(0, a", true},
		{checked, "BASE = 16", "BASE = 0", false},
		{checked, "checkIndex(i, a.length)", "checkIndex(i, 99)", false},
		{limited, "7, 33", "0, 33", true},
		{limited, "7, 33", "7, 99", false},
		{limited, "int[9]", "int[1]", false},
		{limited, "BASE + java", "java", false},
		{limited, "f(new int[9], 7, 33);", "", true},
		{guarded, "if (i < 0) return;", "", false},
		{guarded, "if (i < a.length)", "", false},
		{helped, "BASE + 4", "4", false},
		{helped, "at = base();", "", false},
		{helped, "set(); u", "u", false},
		{hidden, "20L", "0L", false},
		{looped, "i < 9", "i < 99", false},
		{looped, "a[i] = 77;", "", true},
		{field, "new A(),", "null,", false},
		{field, "new A() { }", "null", true},
		{unsafe + "=> u.setMemory(new int[2], BASE, 8, (byte) 0);", "8,", "64,", false},
		{unsafe + "=> u.putObject(new String[1], BASE, (String) (Object) z);", "(String) (Object)", "", false},
		{"static Integer a, b; => System.exit((int) a == b ? 1 : 2);", "(int)", "", false},
		{"static int[] a; => System.out.println(a.length);", ".length", "", false},
		{"static int[] a; => System.out.println(\"\" + a[0]);", "[0]", "", false},
		{"static class A { public int hashCode() { return 1; } } static Object o = new A(); => o.hashCode();", "public int hashCode() { return 1; }", "", false},
		{"=> for (int i = 0; i < 9; i += 2) { }", "2", "0", false},
		{"=> for (int i = 0; i < 9; i += 2) { }", "2", "1", true},
		{"=> while (true) { if (z.length > 0) break; }", "break", "", false},
		{"static float f; => Float.floatToRawIntBits(f != f ? 0 : f);", "f != f ? 0 :", "", false},
		{"static float f; => Float.floatToRawIntBits(f != f ? 0 : f);", "f != f ? 0 : f", "0f", true},
	} {
		d, f := w.draft(program(test.source), plan.Plan{})
		e, at := d.newEditor(f), strings.Index(d.Program.Source, test.old)
		e.cuts = []cut{{at, at + len(test.old), say(test.new)}}
		if edited := string(render(d.Program.Source, e.cuts).text); f.attribute(Program{Source: edited}) == nil {
			w.Errorf("this does not compile: %s", edited)
		} else if safe := e.finishAttributed(false) != nil; safe != test.safe {
			w.Errorf("safe is %v for %s", safe, edited)
		}
	}
}

func (w workshop) testPlan() {
	const source = `public class Main {
		record Worker() {
			static int leaf(int n) { return n; }
			static int caller(int n) { Runnable idle = () -> { }, busy = () -> leaf(3); busy.run(); return leaf(1) + leaf(2) + leaf(777); }
		}
		public static void main(String[] z) { Worker.caller(5); }
	}`
	site := func(caller, callee string, ordinal int) plan.Decision {
		return plan.Decision{Site: plan.Site{Caller: caller, Callee: callee, Ordinal: ordinal}, Action: plan.Inline}
	}
	library, anywhere := site("java.lang.String::length", "coder", 0), site("*", "checkIndex", 0)
	d, f := w.draft(source, plan.Plan{
		Roots:     []string{"Main$Worker::caller", "Main$Worker::lambda$caller$1"},
		Decisions: []plan.Decision{site("Main$Worker::caller", "leaf", 0), site("Main$Worker::caller", "leaf", 2), library, anywhere},
	})
	e := d.newEditor(f)
	for _, text := range []string{"idle = () -> { },", "leaf(1) +"} {
		at := strings.Index(source, text)
		e.cuts = append(e.cuts, cut{start: at, end: at + len(text)})
	}
	d = e.finishAttributed(false)
	names := spanReducer("names")
	d = d.edited(names, f, d.choices(names, f), false)
	want := plan.Plan{Roots: []string{"Main$A::g", "Main$A::lambda$g$0"}, Decisions: []plan.Decision{site("Main$A::g", "f", 1), library, anywhere}}
	if diff := cmp.Diff(want, d.Plan); diff != "" {
		w.Errorf("%s\n%s", diff, d.Program.Source)
	}
}

func (w workshop) testTheDriverLosesItsResult() {
	const source = "public class Main { record R() { } static long run(int n) { return 0L; } public static void main(String[] z) { } }"
	d, f := w.draft(source, plan.Plan{Trigger: plan.OnDemand, Profile: plan.Immature, Warmup: 1})
	results := spanReducer("results")
	if d = d.edited(results, f, d.choices(results, f), false); d == nil || !strings.Contains(spaced(d.Program.Source), "static void run ( int n ) { }") {
		w.Errorf("got %+v", d)
	}
}

// testEveryEdit makes each edit of each reducer alone, without asking javac.
func (w workshop) testEveryEdit() {
	d, f := w.draft(wide, plan.Plan{})
	for _, r := range append(reducers(), cosmetics()...) {
		if r.needs != attributedProgram || r.least > 0 {
			continue
		}
		e := d.newEditor(f)
		r.offer(e)
		for _, edit := range e.edits {
			e.cuts, e.claimed = nil, nil
			edit.apply()
			e.cutDroppedItems()
			edited := string(render(wide, e.cuts).text)
			if edited == wide || !isBalanced(edited) {
				w.Errorf("%s of %s makes no change, or breaks a bracket: %v", r.name, edit.subject, e.cuts)
			}
		}
	}
}

func isBalanced(source string) bool {
	count := func(bracket string) int { return strings.Count(source, bracket) }
	return count("(") == count(")") && count("{") == count("}") && count("[") == count("]")
}

func (w workshop) testConstructorsInTheSubset() {
	source := program("int x; Main(int a) { x = a * a + 77; } => System.exit(new Main(z.length).x);")
	result, err := Case(w.Context(), Candidate{Program: Program{Source: source}}, func(_ context.Context, c Candidate) (bool, error) {
		return strings.Contains(c.Program.Source, "+ 77") && !regexp.MustCompile(`exit\(\d\)`).MatchString(c.Program.Source) && strings.Contains(c.Program.Source, "exit("), nil
	}, Options{Spans: w.javac})
	if err != nil || strings.Contains(result.Case.Program.Source, "new Main") {
		w.Errorf("%v:\n%s", err, result.Case.Program.Source)
	}
}
