package steer

import (
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

func boolFlag(name, value string) jdk.Flag { return jdk.Flag{Name: name, Type: "bool", Default: value} }

func TestLiveFlagsFollowTheRulesOfStartUp(t *testing.T) {
	jvm := product(boolFlag("Inline", "true"), boolFlag("IncrementalInlineMH", "true"), boolFlag("AlwaysIncrementalInline", "false"))
	late := plan.Setting{Name: "AlwaysIncrementalInline", Value: "true"}
	for _, p := range []plan.Plan{
		{Settings: []plan.Setting{{Name: "IncrementalInline", Value: "false"}, late}},
		{Settings: []plan.Setting{late, {Name: "Inline", Value: "false"}}},
		{Settings: []plan.Setting{late}, Flags: []string{"-XX:-IncrementalInline"}},
	} {
		p.Compiler, p.Trigger = plan.C2, plan.OnDemand
		if _, live := New(jvm, p, codeOf()).WorkerFlags(OwnWorker); slices.Contains(live, late) || !slices.Contains(live, plan.Setting{Name: "IncrementalInlineMH", Value: "false"}) {
			t.Errorf("%v %v: got %v", p.Settings, p.Flags, live)
		}
	}
}

func TestASharedWorkerProfilesFromTheFirstCallOnlyOnceItRuns(t *testing.T) {
	jvm, everyCall := product(jdk.Flag{Name: invokeNotification}), plan.Setting{Name: invokeNotification, Value: "0"}
	for _, c := range []struct {
		feature int
		user    []string
		later   bool
	}{{21, nil, true}, {8, nil, false}, {21, []string{"-XX:" + invokeNotification + "=5"}, false}} {
		jvm.Feature = c.feature
		planner := New(jvm, plan.Plan{Compiler: plan.C2, Trigger: plan.OnDemand, Flags: c.user}, codeOf())
		own, _ := planner.WorkerFlags(OwnWorker)
		if start, live := planner.WorkerFlags(SharedWorker); slices.Contains(live, everyCall) != c.later || slices.Equal(start, own) == c.later {
			t.Errorf("JDK %d with %v: starts with %v, and then sets %v", c.feature, c.user, start, live)
		}
	}
}

func TestOnlyTheDefaultPolicyCrashesAtTheMemoryLimit(t *testing.T) {
	jvm := product()
	jvm.Debug, jvm.Feature = true, 25
	for _, policy := range plan.Policies() {
		flags := New(jvm, plan.Plan{Policy: policy, Compiler: plan.C2, Trigger: plan.Threshold}, codeOf()).PlainFlags()
		if stops := strings.Contains(strings.Join(flags, " "), "MemLimit,*.*,1G~stop"); stops == (policy == plan.Default) {
			t.Errorf("%s: %v", policy, flags)
		}
	}
}

func TestABooleanKnobIsTheOppositeOfItsDefault(t *testing.T) {
	for value, want := range map[string]string{"true": "false", "false": "true"} {
		knobs := Knobs(product(boolFlag("UseCompactObjectHeaders", value)))
		if at := slices.IndexFunc(knobs, func(k plan.Knob) bool { return k.Name == "UseCompactObjectHeaders" }); at < 0 || !slices.Equal(knobs[at].Values, []string{want}) {
			t.Errorf("default %s: %+v", value, knobs)
		}
	}
}

func TestForcedCleanupReachesTheCompilationByDirective(t *testing.T) {
	p := plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.OnDemand, Settings: []plan.Setting{{Name: forceCleanup, Value: "true"}}}
	planner := New(product(boolFlag(forceCleanup, "false")), p, codeOf(method{"test0", 9, nil}))
	if got, want := planner.Task(planner.Roots()[0]).Directive, `[{match:"Main.test0",IncrementalInlineForceCleanup:true}]`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestADebugBuildNeverDelaysACallThatItResolvedLate(t *testing.T) {
	jvm := product(boolFlag("IncrementalInlineVirtual", "true"), boolFlag("StressIncrementalInlining", "false"))
	jvm.Debug = true
	stress, off := plan.Setting{Name: "StressIncrementalInlining", Value: "true"}, plan.Setting{Name: "IncrementalInlineVirtual", Value: "false"}
	for _, c := range []struct {
		late     int
		settings []plan.Setting
		want     bool
	}{{50, nil, true}, {0, nil, false}, {50, []plan.Setting{stress}, false}} {
		p := plan.Plan{Policy: plan.Stress, Compiler: plan.C2, Trigger: plan.OnDemand, Rates: plan.Rates{Late: c.late}, Settings: c.settings}
		if got := New(jvm, p, codeOf()).Settings(); slices.Contains(got, off) != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
