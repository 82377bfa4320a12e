package builtin_test

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// snippet is the body of "static long test(int n)", the one root of a small program.
// Further members may follow "###". Words at its start change the plan:
//
//	warm:  the profile is mature, from n = 0 to 19
//	lazy:  classes are initialized at their first use
//	osr:   loops are entered on the stack
//	timid: the compiler does not speculate
//
// Every call is inlined, but for those that test or f makes by these names:
// opaque is refused, late is inlined late, pause is refused and deoptimizes, and leave deoptimizes.
type snippet string

const snippetProgram = `public class Main {
    static int s; static Object kept; static P shared = new P(1); static int[] data = new int[8];
    static class P { int x; P next; P(int x) { this.x = x; } int get() { return x; } final int one() { return 1; } }
    static class Q extends P { Q(int x) { super(x); } int get() { return -x - 1; } }
    static class R extends P { R(int x) { super(x); } int get() { return x * 3 + 1; } }
    static P[] kinds = { new P(1), new Q(2), new R(3), null };
    interface F { int f(int v); }
    static int opaque(int v) { s++; return v; }
    static long pause(long v) { return v; }
    static long test(int n) { BODY }
    MEMBERS
    static long run(int n) {
        try { return test(n); } catch (RuntimeException e) { return e.getClass().getName().hashCode(); }
    }
    public static void main(String[] args) {
        for (int n : new int[] {0, 1, 2, 3, 4, 5, 7, 8, 9, 100, -1, -7, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            System.out.println(run(n) + " " + s + " " + shared.x + java.util.Arrays.toString(data));
        }
    }
}`

func (s snippet) toCase() (target.Program, plan.Plan) {
	p := plan.Plan{
		Policy: plan.Cold, Trigger: plan.OnDemand, Profile: plan.NoProfile, Scope: plan.Tests, Explicit: true,
		Settings: []plan.Setting{option.MaxInlineSize.Set(1000)},
	}
	body, members, _ := strings.Cut(string(s), "###")
	for {
		word, rest, _ := strings.Cut(body, ": ")
		switch word {
		case "warm":
			p.Profile, p.Warmup = plan.Mature, 20
		case "lazy":
			p.LazyInit = true
		case "osr":
			p.OSR = true
		case "timid":
			p.Settings = append(p.Settings, option.PerMethodTrapLimit.Set(0))
		default:
			p.Decisions = decisionsByName()
			return target.Program{Source: strings.NewReplacer("BODY", body, "MEMBERS", members).Replace(snippetProgram)}, p
		}
		body = rest
	}
}

func decisionsByName() []plan.Decision {
	var decisions []plan.Decision
	add := func(callee string, action plan.Action) {
		for _, site := range []plan.Site{{Caller: "Main::test"}, {Caller: "Main::test", Ordinal: 1}, {Caller: "Main::f"}} {
			site.Callee = callee
			decisions = append(decisions, plan.Decision{Site: site, Action: action})
		}
	}
	add("opaque", plan.Refuse)
	add("late", plan.Late)
	add("pause", plan.Refuse)
	add("pause", plan.Deopt)
	add("leave", plan.Deopt)
	return decisions
}

func count(trace target.Trace, event string) int {
	if i := slices.IndexFunc(trace.Events, func(e target.Event) bool { return e.Name == event }); i >= 0 {
		return trace.Events[i].Count
	}
	return 0
}
