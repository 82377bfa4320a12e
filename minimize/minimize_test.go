package minimize_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/minimize"
)

const threeCalls = `
public class Main {
    static class Worker {
        static int leaf(int n) { return n; }
        static int caller(int n) { return leaf(1) + leaf(2) + leaf(777); }
    }
    static int unrelated() { return Worker.leaf(4); }
    public static void main(String[] args) { System.out.println(Worker.caller(5) + unrelated()); }
}`

func caseOf(source string, p plan.Plan) minimize.Candidate {
	return minimize.Candidate{Program: minimize.Program{Source: source}, Plan: p, Token: "token"}
}

func when(holds func(minimize.Candidate) bool) minimize.Predicate {
	return func(_ context.Context, c minimize.Candidate) (bool, error) { return holds(c), nil }
}

func mentions(text string) minimize.Predicate {
	return when(func(c minimize.Candidate) bool { return strings.Contains(c.Program.Source, text) })
}

// inlines777 reports whether a root has a call with the argument 777 that the plan inlines.
func inlines777(c minimize.Candidate) (found bool) {
	file, err := java.Parse("Main.java", c.Program.Source)
	if err != nil || java.Check(file) != nil {
		return false
	}
	sites := java.Sites(file)
	java.Walk(file, java.Visitor{Invocation: func(call *java.Invocation) {
		site := sites[call.ID]
		found = found || len(call.Args) == 1 && java.Print(call.Args[0]) == "777" &&
			c.Plan.Decide(site) == plan.Inline && c.Plan.IsRoot(site.Caller) && site.Caller != "Main::main"
	}})
	return found
}

func TestDecisionsAndRootsFollowTheirCode(t *testing.T) {
	var decisions []plan.Decision
	for ordinal := range 3 {
		decisions = append(decisions, plan.Decision{Site: plan.Site{Caller: "Main$Worker::caller", Callee: "leaf", Ordinal: ordinal}, Action: plan.Inline})
	}
	p := plan.Plan{}.Freeze([]string{"Main::unrelated", "Main$Worker::caller"}, decisions)
	result, err := minimize.Case(t.Context(), caseOf(threeCalls, p), when(inlines777), minimize.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := result.Case
	if !inlines777(got) || len(got.Plan.Roots) != 1 || len(got.Plan.Decisions) != 1 || got.Plan.Decisions[0].Ordinal != 0 ||
		strings.Contains(got.Program.Source, "leaf") || strings.Contains(got.Program.Source, "Worker") || got.Token != "" {
		t.Errorf("got %+v\n%s", got.Plan, got.Program.Source)
	}
	if len(p.Decisions) != 3 || p.Decisions[2].Ordinal != 2 {
		t.Error("the caller's plan was changed")
	}
}

func TestNamesThatThePlanNeedsStay(t *testing.T) {
	const source = `public class Main { static Runnable onPause; static void pause() { if (onPause != null) onPause.run(); }
		static int body(int n) { pause(); return n >>> 3; } static long run(int n) { return body(n); }
		public static void main(String[] args) { run(1); } }`
	deopt := plan.Decision{Site: plan.Site{Caller: "Main::body", Callee: target.PauseMethod}, Action: plan.Deopt}
	p := plan.Plan{Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 9, Flags: []string{"-XX:CompileCommand=compileonly,Main::body"}}
	needsPlan := when(func(c minimize.Candidate) bool { return c.Plan.History().Warmup > 0 && len(c.Plan.Decisions) > 0 })
	result, err := minimize.Case(t.Context(), caseOf(source, p.Freeze(nil, []plan.Decision{deopt})), needsPlan, minimize.Options{})
	for _, kept := range []string{"static Runnable onPause;", "static void pause()", " run(int ", " body("} {
		if err != nil || !strings.Contains(result.Case.Program.Source, kept) {
			t.Errorf("%v: %q is gone from\n%s", err, kept, result.Case.Program.Source)
		}
	}
}

func TestPlanAloneShrinks(t *testing.T) {
	p := plan.Plan{
		Policy: plan.Stress, Trigger: plan.OnDemand, Profile: plan.Polluted, Warmup: 20000, OSR: true, Collector: "z", Explicit: true,
		Settings: []plan.Setting{{Name: "A", Value: "1"}, {Name: "B", Value: "2"}}, Flags: []string{"-Xbatch", "-ea", "-Xss1m"},
	}
	for i := range 1000 {
		p.Roots = append(p.Roots, fmt.Sprint("lib.C::m", i))
		p.Decisions = append(p.Decisions, plan.Decision{Site: plan.Site{Caller: "lib.C::m", Callee: "f", Ordinal: i}, Action: plan.Late})
	}
	first, second := p.Decisions[123].Site, p.Decisions[877].Site
	fails := when(func(c minimize.Candidate) bool {
		_, set := c.Plan.Setting("B")
		return set && c.Plan.IsRoot("lib.C::m500") && c.Plan.Decide(first) == plan.Late && c.Plan.Decide(second) != plan.Baseline &&
			c.Plan.History().Warmup >= 1500 && c.Plan.Policy.AcceptsCold() && slices.Contains(c.Plan.Flags, "-ea")
	})
	result, err := minimize.Plan(t.Context(), caseOf("", p), fails, minimize.Options{Jobs: 1})
	want := plan.Plan{
		Policy: plan.Cold, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 2000, Explicit: true, Roots: []string{"lib.C::m500"},
		Decisions: []plan.Decision{{Site: first, Action: plan.Late}, {Site: second, Action: plan.Inline}},
		Settings:  p.Settings[1:], Flags: p.Flags[:2],
	}
	if diff := cmp.Diff(want, result.Case.Plan); err != nil || diff != "" || result.Tests > 200 {
		t.Errorf("%v, after %d tests:\n%s", err, result.Tests, diff)
	}
}

func TestNoCandidateIsTestedTwice(t *testing.T) {
	seen := map[string]bool{}
	fails := when(func(c minimize.Candidate) bool {
		if seen[c.Program.Source] {
			t.Errorf("tested again:\n%s", c.Program.Source)
		}
		seen[c.Program.Source] = true
		return strings.Contains(c.Program.Source, "777")
	})
	result, err := minimize.Case(t.Context(), caseOf(threeCalls, plan.Plan{}), fails, minimize.Options{})
	if err != nil || result.Tests != len(seen) {
		t.Errorf("%v, and %d tests are counted for %d", err, result.Tests, len(seen))
	}
}

func TestInterruptionLeavesTheBestSoFar(t *testing.T) {
	broken := errors.New("the JVM is gone")
	for _, cause := range []error{nil, broken} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var best *minimize.Progress
		fails := func(ctx context.Context, c minimize.Candidate) (bool, error) {
			if best == nil {
				return mentions("777")(ctx, c)
			} else if cause == nil {
				cancel()
				return false, ctx.Err()
			}
			return false, cause
		}
		result, err := minimize.Case(ctx, caseOf(threeCalls, plan.Plan{}), fails, minimize.Options{Progress: func(p minimize.Progress) { best = &p }})
		if !errors.Is(err, cause) || result.Case.Program.Source != best.Case.Program.Source || result.TokensAfter >= result.TokensBefore {
			t.Errorf("got %v and %+v, want %v and %+v", err, result, cause, best)
		}
	}
}

func TestPassingCaseIsRefused(t *testing.T) {
	original := caseOf(threeCalls, plan.Plan{})
	result, err := minimize.Case(t.Context(), original, mentions("absent"), minimize.Options{})
	if !errors.Is(err, minimize.ErrDoesNotFail) || !cmp.Equal(result.Case, original) {
		t.Errorf("got %v and %+v", err, result)
	}
}

const beyondSubset = `import java.util.*;

/** Counts words. */
public class Main {
    enum Mode { FAST, SLOW }

    private static <T> int count(List<T> items, Mode mode) {
        int total = 0; // so far
        for (T item : items) {
            if (mode == Mode.FAST) {
                total += item.hashCode() + 777;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        Map<String, List<Integer>> unused = new TreeMap<>();
        System.out.println(count(List.of("a", "b", "c"), Mode.SLOW));
    }
}
`

type parser interface{ minimize.Spans }

func TestOtherJavaShrinksBySpansWithoutTypes(t *testing.T) {
	found, err := jdk.Find(t.Context(), testjdk.Home(t, "21.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(found)
	defer compiler.Close()
	for needed, most := range map[string]int{"List.of(": 40, "777": 30} {
		fails := func(ctx context.Context, c minimize.Candidate) (bool, error) {
			if !strings.Contains(c.Program.Source, needed) {
				return false, nil
			}
			_, err := compiler.Compile(ctx, c.Program)
			if badinput.Is(err) {
				return false, nil
			}
			return true, err
		}
		result, err := minimize.Case(t.Context(), caseOf(beyondSubset, plan.Plan{}), fails, minimize.Options{Spans: struct{ parser }{compiler}})
		if source := result.Case.Program.Source; err != nil || result.TokensAfter > most || strings.Contains(source, "/") {
			t.Errorf("%v, with %d tokens:\n%s", err, result.TokensAfter, source)
		}
	}
}

func TestOtherJavaShrinksByLinesWithoutSpans(t *testing.T) {
	result, err := minimize.Case(t.Context(), caseOf(beyondSubset, plan.Plan{}), mentions("TreeMap"), minimize.Options{})
	const want = "public class Main {\n    public static void main(String[] args) {\n        Map<String, List<Integer>> unused = new TreeMap<>();\n    }\n}\n"
	if got := result.Case.Program.Source; err != nil || got != want {
		t.Errorf("%v, with\n%s", err, got)
	}
}

func TestUncheckedAccessStaysWithoutTypes(t *testing.T) {
	const source = `public class Main {
    static sun.misc.Unsafe u;
    public static void main(String[] args) {
        java.util.Objects.checkIndex(args.length, 4);
        u.getByte(new byte[4], 16L + args.length);
    }
}
`
	result, err := minimize.Case(t.Context(), caseOf(source, plan.Plan{}), mentions("getByte"), minimize.Options{})
	if got := result.Case.Program.Source; err != nil || got != source {
		t.Errorf("%v, with\n%s", err, got)
	}
}
