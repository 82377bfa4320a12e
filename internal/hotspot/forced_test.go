package hotspot

import (
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// large is past any limit on size. The warm-up calls it from two sites, and main from one of them.
func twoLargeCalls() target.Program {
	return target.Program{Source: `public class Main {
	static long[] trace;
	static int large(int n) { if (n == 12345) trace = new long[] {` + strings.Repeat("9, ", 60) + `}; return n * 3; }
	static int test0(int n) {
		int sum = large(n) + Integer.toHexString(n).length();
		return n > 50 ? sum + large(sum) : sum;
	}
	static long run(int n) { return test0(n); }
	public static void main(String[] args) { for (int n = 0; n < 4; n++) System.out.println(run(n)); }
}`}
}

func TestForcedSitesAreThoseThatTheHeuristicsRefuse(t *testing.T) {
	l := openBench(t, "25.0.2").load(t, twoLargeCalls())
	how := target.RunOptions{Forced: true, Tree: true}
	interpret(t, l, plan.Plan{}, how)
	count := func(p plan.Plan) target.Trace {
		_, trace := run(t, l, p, how)
		if trace.Compiled != 1 || trace.Ignored {
			t.Fatalf("%+v gave %+v", p, trace)
		}
		return trace
	}
	// A stress plan with no decisions, and with the cold baseline undone, is the compiler left alone.
	alone := mature(plan.C2, plan.Stress)
	alone.Settings = []plan.Setting{{Name: "MaxTrivialSize", Value: "6"}}
	if trace := count(alone); trace.Forced != (target.Forced{}) || trace.InlinedSites == 0 {
		t.Errorf("with no decisions, %+v of %d sites are forced", trace.Forced, trace.InlinedSites)
	}
	own := alone.Freeze(nil, []plan.Decision{decision("test0", "large", 0, plan.Inline), decision("test0", "large", 1, plan.Inline)})
	if got, want := count(own).Forced, (target.Forced{Sites: 2, Run: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	cold := mature(plan.C2, plan.Stress)
	cold.Profile, cold.Warmup, cold.Rates = plan.Immature, 1, plan.Rates{Inline: 100, LibraryBytes: 600}
	if got := count(cold).Forced; got.Library == 0 || got.Library == got.Sites || got.Run < 2 {
		t.Errorf("on a cold profile, got %+v", got)
	}
}

func TestLibraryCallsAreForcedRefusedAndDelayed(t *testing.T) {
	l := openBench(t, "21.0.0").load(t, twoLargeCalls())
	const callee = "java.lang.Integer::toUnsignedString0"
	for action, want := range map[plan.Action]target.Call{plan.Inline: {Inlined: true}, plan.Refuse: {}, plan.Late: {Inlined: true, Late: true}} {
		_, trace := run(t, l, mature(plan.C2, plan.Stress).Freeze(nil, []plan.Decision{{Site: plan.LibrarySite(callee), Action: action}}), withTree)
		calls := callsOf(trace, "Main::test0", callee)
		if len(calls) != 1 || calls[0].Inlined != want.Inlined || calls[0].Late != want.Late {
			t.Errorf("%s: %+v", action, calls)
		}
	}
}

func TestVectorsAndUnsafeNeedNoFlagsFromTheUser(t *testing.T) {
	program := withMain("", `System.out.print(IntVector.broadcast(IntVector.SPECIES_128, 3).lane(1) + Unsafe.ARRAY_INT_INDEX_SCALE);`)
	program.Source = "import jdk.incubator.vector.IntVector;\nimport jdk.internal.misc.Unsafe;\n" + program.Source
	b := openBench(t, "21.0.0")
	for _, program.Name = range []string{"", "Main.java"} {
		for _, fresh := range []bool{false, true} {
			if got := interpret(t, b.load(t, program), plan.Plan{}, target.RunOptions{Fresh: fresh}); got != (target.Outcome{End: target.Finished, Stdout: "7"}) {
				t.Errorf("name %q, fresh %t: %+v", program.Name, fresh, got)
			}
		}
	}
	recipe, err := b.Recipe(t.Context(), target.Case{Program: program, Plan: plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.FirstCall}})
	if err != nil || !slices.Contains(recipe.Flags, "--add-modules=jdk.incubator.vector") {
		t.Errorf("a reproducer gets %v, %v", recipe.Flags, err)
	}
}
