package hotspot

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// The first loop lies behind a class that is never loaded, so C2 cannot reach it.
const twoLoops = `static class Never { int n = 9; }
	static int test(int n) {
		int sum = 0;
		if (n < 0) for (int i = new Never().n; i > 0; i--) sum += i;
		for (int i = 0; i < 50; i++) sum += i ^ n;
		return sum;
	}
	static long run(int n) { return test(n); }`

func TestADebugBuildReplacesOnlyLoopsThatRan(t *testing.T) {
	b := openConfig(t, Config{Spec: testjdk.Debug(t)})
	l := b.load(t, withMain(twoLoops, "System.out.print(test(1));"))
	p := mature(plan.C2, plan.Default)
	p.OSR, p.LazyInit = true, true
	for p.Seed = range 6 {
		if got, trace := run(t, l, p, withTree); got.End != target.Finished || trace.Compiled != 1 || !trace.Compilations[0].OSR {
			t.Fatalf("seed %d: got %+v, %+v", p.Seed, got, trace)
		}
	}
}

func TestEachKnobAndSwitchOfADebugBuildLeavesASoundProgramAlone(t *testing.T) {
	b := openConfig(t, Config{Spec: testjdk.Debug(t)})
	l, space := b.load(t, calls(t)), b.Space()
	want := interpret(t, l, mature(plan.C2, plan.Stress), target.RunOptions{})
	late := mature(plan.C2, plan.Stress)
	late.Rates, late.Settings = plan.Rates{Late: 100}, []plan.Setting{{Name: "StressIncrementalInlining", Value: "true"}, {Name: "AlwaysIncrementalInline", Value: "true"}}
	var plans []plan.Plan
	for _, sw := range space.SwitchesOf(plan.C2) {
		plans = append(plans, late.Without(sw))
	}
	for _, knob := range space.Knobs {
		p := mature(plan.C2, plan.Stress)
		p.Compiler, p.Settings = cmp.Or(knob.Compiler, plan.C2), []plan.Setting{{Name: knob.Name, Value: knob.Values[0]}}
		plans = append(plans, p)
	}
	for _, p := range plans {
		if got, trace := run(t, l, p, target.RunOptions{}); got != want || trace.Ignored {
			t.Errorf("%v: got %+v, %+v", p.Settings, got.Crash, trace)
		}
	}
	if !slices.ContainsFunc(space.Knobs, func(k plan.Knob) bool { return strings.HasPrefix(k.Name, "VerifyIterative") }) {
		t.Error("no verifier is drawn")
	}
}
