package minimize

import (
	"context"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target/syntax"
	"github.com/coldcall/coldcall/internal/testjdk"
)

//go:embed testdata/Wide.java
var wide string

// outlined returns Wide.java with a tree of padded methods, which call each other in five ways. The last one returns leaf.
func outlined(seed uint64, methods int, leaf string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var members strings.Builder
	link := func(i int) string {
		if i >= methods {
			return "0"
		}
		switch (seed + uint64(i)) % 5 {
		case 0:
			return fmt.Sprintf("((java.util.function.LongUnaryOperator) v -> part%d(v, b)).applyAsLong(a)", i)
		case 1:
			return fmt.Sprintf(`call("part%d", a, b)`, i)
		case 2:
			fmt.Fprintf(&members, "static final class Step%d extends Step<String> { long take(long a, int b) { return part%[1]d(a, b); } }\n", i)
			fmt.Fprintf(&members, "static final Step<String> STEP%d = new Step%[1]d();\n", i)
			return fmt.Sprintf("STEP%d.take(a, b)", i)
		case 3:
			fmt.Fprintf(&members, "static final class Made%d { final long value; Made%[1]d(long a, int b) { value = part%[1]d(a, b); } }\n", i)
			return fmt.Sprintf("new Made%d(a, b).value", i)
		}
		return fmt.Sprintf("part%d(a + 1, b)", i)
	}
	for i := range methods {
		ballast := make([]string, 2+random.IntN(40))
		for j := range ballast {
			ballast[j] = fmt.Sprintf("a ^ %d", random.IntN(1000))
		}
		result := link(2*i+1) + " + " + link(2*i+2)
		if i == methods-1 {
			result = leaf
		}
		fmt.Fprintf(&members, "static long part%d(long a, int b) {\nif (TRACING) { trace = new long[] {%s}; }\na = Long.rotateLeft(a, b) * %d;\nreturn %s;\n}\n",
			i, strings.Join(ballast, ", "), random.IntN(1000), result)
	}
	source := strings.Replace(wide, "return hash * 31 + gV1;", "return hash * 31 + part0(hash, gV1);", 1)
	return strings.Replace(source, "    static long run(", members.String()+"    static long run(", 1)
}

// reaches reports whether main may call code with this text, as it must for a failure.
func reaches(file *syntax.File, text string) bool {
	e := attributedDraft(Candidate{Program: Program{Source: file.Source}}, file, make([]int, len(file.Source))).newEditor(nil)
	for _, n := range e.unusedNodes() {
		e.cuts = append(e.cuts, cut{start: n.Start, end: n.End})
	}
	return strings.Contains(string(render(file.Source, e.cuts).text), text)
}

// makesNull finds the nulls that would end a real run early.
var makesNull = regexp.MustCompile(`[^=!]= null|[),] null|return null`)

// testShrinking asks only whether a call can be reached, since a JVM for each test would cost too much.
func (w workshop) testShrinking() {
	const (
		call                  = ".getLong("
		address               = `\((\w+), Unsafe.ARRAY_LONG_BASE_OFFSET \+ 8L \* Objects.checkIndex\(\w+, (\w+).length\)\)`
		mostTokens, mostTests = 130, 300
	)
	source := outlined(2, 16, "UNSAFE.getLong(EDGES, Unsafe.ARRAY_LONG_BASE_OFFSET + 8L * Objects.checkIndex(b, EDGES.length))")
	var s *search
	s = newSearch(Candidate{Program: Program{Source: source}}, func(ctx context.Context, c Candidate) (bool, error) {
		if !strings.Contains(c.Program.Source, call) {
			return false, nil
		}
		if names := regexp.MustCompile(address).FindStringSubmatch(c.Program.Source); names == nil || names[1] != names[2] {
			w.Errorf("a candidate has another address:\n%s", c.Program.Source)
		}
		return !makesNull.MatchString(c.Program.Source) && reaches(s.reader.read(ctx, c.Program), call), nil
	}, Options{Spans: w.javac})
	s.reader.javac = w.javac
	err := s.reduceCase(w.Context())
	result := s.result()
	w.Logf("%d tokens to %d in %d tests:\n%s", result.TokensBefore, result.TokensAfter, result.Tests, result.Case.Program.Source)
	if err != nil || result.TokensAfter > mostTokens || result.Tests > mostTests {
		w.Errorf("want at most %d tokens in %d tests; error: %v", mostTokens, mostTests, err)
	}
}

// plainJava is an Observer. A run that fails has printed nothing.
type plainJava struct {
	tb    testing.TB
	jdk   *jdk.JDK
	javac *javac.Compiler
}

func (j plainJava) Output(ctx context.Context, program Program) (string, error) {
	compiled, err := j.javac.Compile(ctx, program)
	if err != nil {
		return "", err
	}
	folder := j.tb.TempDir()
	for _, class := range compiled.Classes {
		if err := os.WriteFile(filepath.Join(folder, class.Name+".class"), class.Data, 0o600); err != nil {
			return "", err
		}
	}
	var output strings.Builder
	cmd := j.jdk.Command("-Xint", "-XX:+UseSerialGC", "-cp", folder, compiled.Main)
	cmd.Stdout = &output
	if _, err := proc.Run(ctx, cmd, proc.Limits{Time: 5 * time.Second, Memory: 1 << 30}); err != nil {
		return "", nil
	}
	return output.String(), nil
}

// testObserving has numbers of each kind, beside what a probe must not wrap: a pattern, a handle's call and a label.
func (w workshop) testObserving(java plainJava) {
	const (
		source = `import java.lang.invoke.*;
public class Main {
    record R(int a) { }
    static final int K = 1 + 2;
    public static void main(String[] z) throws Throwable {
        Object o = new R(70);
        MethodHandle h = MethodHandles.constant(long.class, 5L);
        if (o instanceof R(int a) && a > 0) switch (a - 67) {
            case K -> System.out.println("" + (byte) (a * 3) + (char) (a + 1) + (7 -(long) h.invokeExact() * -a) + a / 4f + a / -0.0);
            default -> { }
        }
    }
}`
		printed = "-46G35717.5-Infinity\n"
	)
	prints := func(ctx context.Context, c Candidate) (bool, error) {
		output, err := java.Output(ctx, c.Program)
		return output == printed, err
	}
	result, err := Case(w.Context(), Candidate{Program: Program{Source: source}}, prints, Options{Spans: w.javac, Observer: java, Steps: []string{"observed"}})
	for _, want := range []string{"(byte) -46", "'G'", "357L", "17.5f"} {
		if err != nil || !strings.Contains(result.Case.Program.Source, want) {
			w.Errorf("no %s; error: %v\n%s", want, err, result.Case.Program.Source)
		}
	}
}

// BenchmarkOutlined shrinks large programs for as long as a real run shows that one deep call was made.
func BenchmarkOutlined(b *testing.B) {
	found, err := jdk.Find(b.Context(), testjdk.Home(b, "25.0.2"))
	if err != nil {
		b.Fatal(err)
	}
	compiler := javac.New(found)
	defer compiler.Close()
	fails := func(ctx context.Context, c Candidate) (bool, error) {
		if !strings.Contains(c.Program.Source, "reached") {
			return false, nil
		}
		output, err := plainJava{b, found, compiler}.Output(ctx, c.Program)
		return strings.Contains(output, "reached"), err
	}
	for seed, methods := range []int{8, 24, 46} {
		b.Run(fmt.Sprint(methods), func(b *testing.B) {
			source := outlined(uint64(seed), methods, `System.out.append("reached").checkError() ? a : b`)
			for b.Loop() {
				result, err := Case(b.Context(), Candidate{Program: Program{Source: source}}, fails, Options{Spans: compiler})
				if err != nil {
					b.Fatal(err)
				}
				b.Log(strings.Join(strings.Fields(result.Case.Program.Source), " "))
				b.ReportMetric(float64(result.TokensBefore), "tokens-before")
				b.ReportMetric(float64(result.TokensAfter), "tokens-after")
				b.ReportMetric(float64(result.Tests), "tests")
			}
		})
	}
}
