package javac

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/mutate"
)

const mainMethod = "public static void main(String[] args) { }"

func open(t testing.TB, release string) *Compiler {
	t.Helper()
	j, err := jdk.Find(t.Context(), testjdk.Home(t, release))
	if err != nil {
		t.Fatal(err)
	}
	c := newPool(j, 1)
	t.Cleanup(func() { c.Close() })
	return c
}

func compile(t testing.TB, c *Compiler, program target.Program) *Output {
	t.Helper()
	output, err := c.Compile(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func sample(t testing.TB, name string) target.Program {
	t.Helper()
	source, err := os.ReadFile(testjdk.Sample("cases", name, "Main.java"))
	if err != nil {
		t.Fatal(err)
	}
	return target.Program{Source: string(source)}
}

// The warm javac reuses its context, which must leave no mark on the bytecode.
func TestWarmJavacMakesTheBytesOfAPlainOne(t *testing.T) {
	program := target.Program{Source: `public class Main { static class A { int f; }
		public static void main(String[] args) {
			Runnable r = () -> System.out.println("é" + new A().f + new Object() { });
			switch (Thread.State.NEW) { case NEW: r.run(); }
		} }`}
	for _, release := range []string{"8.0.472", "11.0.1", "21.0.0", "25.0.2"} {
		t.Run(release, func(t *testing.T) {
			c := open(t, release)
			compile(t, c, sample(t, "generated-cold-inline"))
			compile(t, c, program)
			if _, err := c.Compile(t.Context(), target.Program{Source: "class Main { class A { long f; } int x = y; }"}); !badinput.Is(err) {
				t.Fatalf("got %v, want bad input", err)
			}
			output := compile(t, c, program)

			dir := t.TempDir()
			file := filepath.Join(dir, output.FileName)
			if err := os.WriteFile(file, []byte(program.Source), 0o644); err != nil {
				t.Fatal(err)
			}
			plain := exec.CommandContext(t.Context(), c.jdk.Tool("javac"), append(Options(program, 21), "-J-XX:TieredStopAtLevel=1", file)...)
			if text, err := plain.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, text)
			}
			if files, _ := filepath.Glob(filepath.Join(dir, "*.class")); len(files) != len(output.Classes) {
				t.Errorf("got %d classes, want %d", len(output.Classes), len(files))
			}
			for _, class := range output.Classes {
				if want, _ := os.ReadFile(filepath.Join(dir, class.Name+".class")); !bytes.Equal(class.Data, want) {
					t.Errorf("%s differs from a plain javac's", class.Name)
				}
			}
		})
	}
}

var generatedPrograms = flag.Int("programs", 12, "how many generated programs to compile in a reused and in a new context")

// Generated programs reuse the same class names with ever new hierarchies, and a minimizer's candidates often do not compile.
func TestReusedContextLeavesNoMarkOnGeneratedPrograms(t *testing.T) {
	c := open(t, "21.0.0")
	for seed := range uint64(*generatedPrograms) {
		program, err := mutate.Program(mutate.NewToken(seed, plan.Java17, plan.Stress))
		if err != nil {
			t.Fatal(err)
		}
		reused := compile(t, c, program)
		program.Classpath = []string{t.TempDir()} // A class path gets a context of its own.
		fresh := compile(t, c, program)
		if !slices.EqualFunc(reused.Classes, fresh.Classes, func(a, b Class) bool { return bytes.Equal(a.Data, b.Data) }) {
			t.Errorf("seed %d compiles to other bytes in a reused context", seed)
		}
		broken := target.Program{Source: strings.Replace(program.Source, "return ", "return undefined + ", 1)}
		if _, err := c.Compile(t.Context(), broken); !badinput.Is(err) {
			t.Fatalf("seed %d: got %v for a broken program", seed, err)
		}
	}
}

func TestCompileTakesFilesAsPeopleHaveThem(t *testing.T) {
	c := open(t, "25.0.2")
	library := t.TempDir()
	if err := compile(t, c, target.Program{Source: "package lib; public class L { " + mainMethod + " }"}).WriteTo(library); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		program        target.Program
		main, fileName string
	}{
		{target.Program{Name: "a dir/my test.txt", Source: "package p.q;\r\npublic class T { " + mainMethod + " }"}, "p.q.T", "T.java"},
		{target.Program{Source: "class A { " + mainMethod + " } public class B { " + mainMethod + " }"}, "B", "B.java"},
		{target.Program{Name: "x/B.java", Source: "class A { " + mainMethod + " } class B { " + mainMethod + " }"}, "B", "B.java"},
		{target.Program{Source: "public class A { } class B { " + mainMethod + " } class C { " + mainMethod + " }"}, "B", "A.java"},
		{target.Program{Source: "class A { public static class B { " + mainMethod + " } }"}, "A$B", "Main.java"},
		{target.Program{Source: "class A { " + mainMethod + " } public class B extends A { }"}, "B", "B.java"},
		{target.Program{Name: "Compact.java", Source: "void main() { }"}, "Compact", "Compact.java"},
		{target.Program{Classpath: []string{library}, Source: "class U { lib.L l; " + mainMethod + " }"}, "U", "Main.java"},
	} {
		if got := compile(t, c, test.program); got.Main != test.main || got.FileName != test.fileName {
			t.Errorf("%s: got %s in %s, want %s in %s", test.program.Source, got.Main, got.FileName, test.main, test.fileName)
		}
	}
	for source, want := range map[string]string{
		"class A {\n\t/* 𝒳 */ int x = y; }":                       "dir/A.java:2:18: does not compile: cannot find symbol",
		"class A { private static void main(String[] args) { } }": "dir/A.java has no main",
		"":                                    "has no main",
		"class A { lib.L l; }":                "package lib does not exist",
		"class A { B earlier; }":              "cannot find symbol",
		"class A { p.q.T earlier; }":          "p.q",
		"class A { coldcall.support.Wire w;}": "does not exist",
		"class A { int x = " + strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000) + "; }": "nested too deeply",
		strings.Repeat(" ", maxSource+1): "over the limit",
	} {
		_, err := c.Compile(t.Context(), target.Program{Name: "dir/A.java", Source: source})
		if !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want bad input with %q", source, err, want)
		}
	}
}

func TestCallersGetTheirOwnRepliesAfterKillsAndCancellations(t *testing.T) {
	c := open(t, "21.0.0")
	named := func(name string) target.Program {
		return target.Program{Source: "class " + name + " { " + mainMethod + " }"}
	}
	compile(t, c, named("First"))
	if err := c.idle[0].pipe.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), requestTime/2000)
	defer cancel()
	if _, err := c.Compile(ctx, named("Abandoned")); err == nil || badinput.Is(err) {
		t.Fatalf("got %v, want the context's error", err)
	}
	for _, signal := range []syscall.Signal{syscall.SIGCONT, syscall.SIGKILL} {
		if err := c.idle[0].pipe.Signal(signal); err != nil {
			t.Fatal(err)
		}
		var callers errgroup.Group
		for i := range 6 {
			callers.Go(func() error {
				name := fmt.Sprint("C", i)
				output, err := c.Compile(t.Context(), named(name))
				if err == nil && output.Main != name {
					return fmt.Errorf("asked for %s, got %s", name, output.Main)
				}
				return err
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatalf("after %v: %v", signal, err)
		}
	}
}

func TestSpans(t *testing.T) {
	const source = `import java.util.List; /* é𝒳 */ class A { enum E { X } int f = 1; void m(int p) { if (p > 0) g("a" + "b"); } }`
	for _, release := range []string{"8.0.472", "25.0.2"} {
		c := open(t, release)
		spans, err := c.Spans(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for i, span := range spans {
			got = append(got, fmt.Sprintf("%s %s %s: %s", span.Role, span.Kind, span.Name, source[span.Start:span.End]))
			if p := span.Parent; p >= i || p >= 0 && (span.Start < spans[p].Start || span.End > spans[p].End) {
				t.Errorf("%s: %s lies outside its parent", release, got[i])
			}
		}
		for _, want := range []string{
			"member IMPORT : import java.util.List;", "member VARIABLE f: int f = 1;", "member VARIABLE X: X", "other VARIABLE p: int p",
			`statement IF : if (p > 0) g("a" + "b");`, `expression STRING_LITERAL : "b"`, "expression IDENTIFIER g: g", "other PRIMITIVE_TYPE : void",
		} {
			if !slices.Contains(got, want) {
				t.Errorf("%s: no span %q in\n%s", release, want, strings.Join(got, "\n"))
			}
		}
		if _, err := c.Spans(t.Context(), "class A {"); !badinput.Is(err) {
			t.Errorf("%s: got %v for a syntax error", release, err)
		}
		checkMeanings(t, c)
	}
}

func checkMeanings(t *testing.T, c *Compiler) {
	const source = `import java.util.*; class A { static final int K = 1; public int hashCode() { return K; }
		<T> void m(List<? extends T> l, T[] a) throws Exception { l.get(0); Thread.sleep(K); new Object() { }.toString(); m(l, a); } }`
	spans, err := c.Attribute(t.Context(), target.Program{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	const identity = target.IdentityHash | target.IdentityText
	for text, want := range map[string]target.Meaning{
		"K":                                   {Type: "int", Symbol: "FIELD", Owner: "A", Traits: target.Value | target.Static | target.Final | target.Constant},
		"l":                                   {Type: "java.util.List<? extends T>", Symbol: "PARAMETER", Owner: "A", Traits: target.Value | target.IdentityText},
		"a":                                   {Type: "T[]", Symbol: "PARAMETER", Owner: "A", Traits: target.Value | identity},
		"Thread.sleep(K)":                     {Type: "void", Throws: []string{"java.lang.InterruptedException"}},
		"new Object() { }":                    {Symbol: "CONSTRUCTOR", Owner: "A$1", Traits: target.Value | identity},
		"public int hashCode() { return K; }": {Type: "int", Symbol: "METHOD", Owner: "A", Traits: target.Overrides | target.OverridesLibrary},
	} {
		span := spans[slices.IndexFunc(spans, func(s target.Span) bool { return source[s.Start:s.End] == text })]
		if declared := span.Declaration >= 0 && spans[span.Declaration].Name == text; declared != (span.Kind == "IDENTIFIER") {
			t.Errorf("%s has declaration %d", text, span.Declaration)
		}
		if want.Declaration = span.Declaration; fmt.Sprint(*span.Meaning) != fmt.Sprint(want) {
			t.Errorf("JDK %d: %s means %+v, want %+v", c.jdk.Feature, text, *span.Meaning, want)
		}
	}
}

func TestAPoolStartsAnotherJavacOnlyWhenAllAreBusy(t *testing.T) {
	c, program := newPool(open(t, "21.0.0").jdk, 3), target.Program{Source: "class A { " + mainMethod + " }"}
	defer c.Close()
	compile(t, c, program)
	compile(t, c, program)
	busy := c.take()
	compile(t, c, program)
	if c.idle = append(c.idle, busy); c.idle[0].pipe != nil || c.idle[1].requests != 1 || busy.requests != 2 {
		t.Errorf("the servers have had %d, %d and %d requests", c.idle[0].requests, c.idle[1].requests, busy.requests)
	}
}

// BenchmarkCompile reports the CPU time of javac's whole JVM, start-up included.
func BenchmarkCompile(b *testing.B) {
	c := open(b, "21.0.0")
	for seed := uint64(0); b.Loop(); seed++ {
		program, err := mutate.Program(mutate.NewToken(seed, plan.Java21, plan.Stress))
		if err != nil {
			b.Fatal(err)
		}
		compile(b, c, program)
	}
	b.ReportMetric(float64(c.idle[0].stop().CPU.Microseconds())/1000/float64(b.N), "cpu-ms/op")
}

func TestANestedClassInheritsNothingFromAnEarlierProgram(t *testing.T) {
	program := func(parentOfC, parentOfD, common string) target.Program {
		return target.Program{Source: fmt.Sprintf(`public class Main {
			static class A { } static class B { } static class C extends %s { } static class D extends %s { }
			static Object pick(boolean z) { %s o = (%[3]s) (z ? new C() : new D()); o = z ? o : (%[3]s) new D(); return o; }
			%s }`, parentOfC, parentOfD, common, mainMethod)}
	}
	for _, release := range []string{"11.0.1", "25.0.2"} {
		c := open(t, release)
		for _, p := range []target.Program{program("A", "A", "A"), program("B", "B", "B"), program("D", "A", "D"), program("B", "C", "C")} {
			compile(t, c, p)
		}
	}
}
