package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// lastCallOf compiles a snippet without speculation on branches, and returns the last call of callee in its tree.
func lastCallOf(t *testing.T, callee string, code snippet, change func(*plan.Plan)) target.Call {
	t.Helper()
	program, p := code.toCase()
	p.Policy, p.Settings = plan.Default, []plan.Setting{option.BranchPruning.Off()}
	if change != nil {
		change(&p)
	}
	_, runner := start(t)
	want, got, trace := both(t, load(t, runner, program), p, target.RunOptions{Tree: true})
	if describe(got) != describe(want) {
		t.Fatal(firstDifference(describe(got), describe(want)))
	}
	for _, call := range slices.Backward(trace.Compilations[0].Calls) {
		if strings.HasSuffix(call.Callee, "::"+callee) {
			return call
		}
	}
	t.Fatalf("no call of %s in %+v", callee, trace.Compilations[0])
	return target.Call{}
}

func TestEachDecisionHasItsReason(t *testing.T) {
	sized := func(statements int) snippet {
		return snippet(" ### static int f(int v) { " + strings.Repeat("v = v * 31 + s; ", statements) + "return v; }")
	}
	set := func(l option.Limit, value int) func(*plan.Plan) {
		return func(p *plan.Plan) { p.Settings = append(p.Settings, l.Set(value)) }
	}
	decide := func(action plan.Action) func(*plan.Plan) {
		return func(p *plan.Plan) {
			p.Decisions = []plan.Decision{{Site: plan.Site{Caller: "Main::test", Callee: "f"}, Action: action}}
		}
	}
	immature := func(p *plan.Plan) { p.Profile = plan.Immature }
	small, big, huge := sized(2), sized(10), sized(50)
	const viaOtherClass = " static class O { static int x = f(1); }"
	for _, c := range []struct {
		name, callee string
		code         snippet
		change       func(*plan.Plan)
		inlined      bool
		reason       target.Reason
		words        string
	}{
		{"trivial, though never run", "f", "return f(n);" + sized(0), nil, true, target.ReasonTrivial, ""},
		{"small", "f", "warm: return n < 2 ? f(n) : 0;" + small, nil, true, target.ReasonSmall, ""},
		{"hot", "f", "warm: return f(n);" + big, nil, true, target.ReasonHot, ""},
		{"too big", "f", "warm: return n < 2 ? f(n) : 0;" + big, nil, false, target.ReasonTooBig, ""},
		{"hot but too big", "f", "warm: return f(n);" + huge, nil, false, target.ReasonHotTooBig, ""},
		{"never executed", "f", "return f(n);" + small, nil, false, target.ReasonNeverExecuted, ""},
		{"low frequency", "f", "warm: return n == 1 ? f(n) : 0;" + small, func(p *plan.Plan) { p.Warmup = 500 }, false, target.ReasonLowFrequency, ""},
		{"constructor never run", "<init>", "return new E() == kept ? 1 : 0; ### static class E {}", nil, false, target.ReasonNotReached, "never executed"},
		{"not resolved", "f", "warm: return n > 50 ? f(n) : 0;" + small + viaOtherClass, immature, false, target.ReasonNotReached, "not resolved"},
		{"count -1", "f", "warm: f(0); return n > 50 ? f(n) : 0;" + small, immature, true, target.ReasonSmall, ""},
		{"count 0", "f", "warm: f(0); return n > 50 ? f(n) : 0;" + small, nil, false, target.ReasonNotReached, "count is 0"},
		{"count 0 in the start block", "f", "warm: s = 1 / (n / 50); return f(n);" + small + " static int x = f(1);", nil, true, target.ReasonSmall, ""},
		{"too deep", "f", "warm: return g(n);" + small + " static int g(int v) { return f(v); }", set(option.MaxInlineLevel, 1), false, target.ReasonTooDeep, ""},
		{"recursive", "f", "warm: return f(n & 7); ### static int f(int v) { return v == 0 ? 0 : f(v - 1) + 1; }", nil, false, target.ReasonRecursive, ""},
		{"total size", "f", "warm: return f(n) + f(n);" + big, set(option.DesiredMethodLimit, 120), false, target.ReasonTotalSize, "DesiredMethodLimit"},
		{"node count", "f", "warm: return f(n) + f(n);" + big, set(option.NodeCountInliningCutoff, 20), false, target.ReasonTotalSize, "NodeCount"},
		{"forced by the plan", "f", "return f(n);" + huge, decide(plan.Inline), true, target.ReasonForced, ""},
		{"late", "f", "return f(n);" + huge, decide(plan.Late), true, target.ReasonForced, ""},
		{"refused by the plan", "f", "return f(n);" + sized(0), decide(plan.Refuse), false, target.ReasonRefused, ""},
		{"no type profile", "get", "return kinds[n & 1].get();", nil, false, target.ReasonNoTypeProfile, ""},
		{"immature type profile", "get", "warm: return kinds[0].get();", immature, false, target.ReasonNoTypeProfile, ""},
		{"megamorphic", "get", "warm: return kinds[n % 3].get();", nil, false, target.ReasonMegamorphic, ""},
		{"constant receiver", "get", "return ONE.get(); ### static final P ONE = new P(4);", nil, true, target.ReasonTrivial, ""},
		{"library", "floorMod", "return Math.floorMod(n, 3);", nil, false, target.ReasonNoBytecode, ""},
		{"intrinsic", "max", "return Math.max(n, 3);", nil, true, target.ReasonIntrinsic, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			call := lastCallOf(t, c.callee, c.code, c.change)
			if call.Inlined != c.inlined || call.Reason != c.reason || !strings.Contains(call.Words, c.words) || call.Late != (c.name == "late") || call.Line == 0 {
				t.Errorf("got %+v", call)
			}
			// The cold policy lifts the refusals that rest on the profile, and changes nothing else.
			cold := lastCallOf(t, c.callee, c.code, func(p *plan.Plan) {
				if p.Policy = plan.Cold; c.change != nil {
					c.change(p)
				}
			})
			if lifted := c.reason.RestsOnProfile(); lifted && !cold.Inlined || !lifted && cold != call {
				t.Errorf("under the cold policy: %+v", cold)
			}
		})
	}
}

func TestProfileThatTurnsMegamorphicStopsInlining(t *testing.T) {
	program, p := snippet("warm: return kinds[n >= 0 && n < 20 ? 0 : n > 0 ? 1 : 2].get();").toCase()
	program.Source = strings.Replace(program.Source, "100, -1, -7,", "101, 101, -2, -2, -2, 101,", 1)
	p.Settings = append(p.Settings, option.PerMethodTrapLimit.Set(1), option.BranchPruning.Off())
	_, runner := start(t)
	_, _, trace := both(t, load(t, runner, program), p, target.RunOptions{Tree: true})
	var inlined []int
	for _, compilation := range trace.Compilations {
		inlined = append(inlined, len(slices.DeleteFunc(slices.Clone(compilation.Calls), func(c target.Call) bool { return !c.Inlined })))
	}
	if !slices.Equal(inlined, []int{1, 2, 0}) || trace.Compilations[2].Calls[0].Reason != target.ReasonMegamorphic {
		t.Errorf("got %+v, want one receiver inlined, then two, then none", trace.Compilations)
	}
}
