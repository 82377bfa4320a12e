package steer

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func TestPlainFlags(t *testing.T) {
	code := codeOf(method{"test0", 9, []string{"a", "b"}}, method{"a", 50, nil}, method{"b", 9, nil})
	decisions := []plan.Decision{
		{Site: plan.Site{Caller: "Main::test0", Callee: "a"}, Action: plan.Late},
		{Site: plan.Site{Caller: "Main::test0", Callee: "b"}, Action: plan.Refuse},
	}
	tests := []struct {
		name string
		jvm  *jdk.JDK
		plan plan.Plan
		want string
	}{
		{"the JVM's own behaviour", product(), plan.Plan{Policy: plan.Default, Trigger: plan.Threshold, Flags: []string{"-ea"}}, "-Xbatch -ea"},
		{"cold follows the size limit", product(),
			plan.Plan{Policy: plan.Cold, Trigger: plan.Threshold, Flags: []string{"-XX:MaxInlineSize=70"}},
			"-Xbatch -XX:MaxTrivialSize=70 -XX:MaxInlineSize=70"},
		{"cold where the JVM has it", product(jdk.Flag{Name: inlineColdMethods, Kind: jdk.Diagnostic}),
			plan.Plan{Policy: plan.Cold, Trigger: plan.Threshold},
			"-XX:+UnlockDiagnosticVMOptions -Xbatch -XX:+InlineColdMethods"},
		{"decisions become commands", product(),
			plan.Plan{Policy: plan.Default, Trigger: plan.FirstCall, Scope: plan.Tests, Explicit: true, Decisions: decisions},
			"-Xbatch -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,Main::test0 " +
				"-XX:CompileCommand=inline,Main::a -XX:CompileCommand=dontinline,Main::b"},
		{"the user's collector, settings and commands win", product(),
			plan.Plan{
				Policy: plan.Default, Trigger: plan.Threshold, Scope: plan.Tests, Collector: "G1", Explicit: true, Decisions: decisions[:1],
				Settings: []plan.Setting{{Name: "UseLoopPredicate", Value: "false"}},
				Flags:    []string{"-XX:+UseSerialGC", "-XX:+UseLoopPredicate", "-XX:CompileCommand=dontinline,Ma*::a", "-XX:CompileOnly=Main::b"},
			}, "-Xbatch -XX:+UseSerialGC -XX:+UseLoopPredicate -XX:CompileCommand=dontinline,Ma*::a -XX:CompileOnly=Main::b"},
		{"what the JVM lacks is left out", product(),
			plan.Plan{Policy: plan.Default, Trigger: plan.Threshold, Collector: "Z", Settings: []plan.Setting{
				{Name: "MergeStores", Value: "false"}, {Name: plan.Recompilations, Value: "2"}, {Name: "UseLoopPredicate", Value: "false"},
			}}, "-Xbatch -XX:-UseLoopPredicate -XX:-UseProfiledLoopPredicate"},
	}
	for _, test := range tests {
		test.plan.Compiler = plan.C2
		if got := strings.Join(New(test.jvm, test.plan, code).PlainFlags(), " "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestADebugBuildOffersItsDevelopFlags(t *testing.T) {
	develop := func(name string, compiler plan.Compiler) jdk.Flag {
		return jdk.Flag{Name: name, Type: "bool", Default: "false", Kind: jdk.Develop, Compiler: compiler}
	}
	debug := product(develop("StressLinearScan", plan.C1), develop("StressOfTomorrow", plan.C2), develop("DeoptimizeALot", ""), develop("StressRewriter", ""))
	lasting := map[string]bool{}
	for _, knob := range Knobs(debug) {
		if debug.Flags[knob.Name].Kind == jdk.Develop {
			lasting[knob.Name] = knob.Lasting
		}
		if isLive(debug, knob.Name) && knob.Lasting {
			t.Errorf("%s is both live and lasting", knob.Name)
		}
	}
	if diff := cmp.Diff(map[string]bool{"StressLinearScan": false, "StressOfTomorrow": false, "DeoptimizeALot": true}, lasting); diff != "" {
		t.Error(diff)
	}
}

func TestForcingIsBoundedWhereTheCompilerHasNoLimit(t *testing.T) {
	p := plan.Plan{Policy: plan.Stress, Trigger: plan.OnDemand, Scope: plan.Tests, Control: plan.Directive, Rates: plan.Rates{Inline: 100}}
	for compiler, bounded := range map[plan.Compiler]bool{plan.C1: true, plan.C2: false} {
		p.Compiler = compiler
		planner := New(product(), p, ladder(30, 100))
		run, longest := 0, 0
		for _, m := range planner.code.Methods()[1:] {
			if run++; !strings.Contains(planner.Task(planner.Roots()[0]).Directive, `"+Main.`+m.Name+`"`) {
				run = 0
			}
			longest = max(longest, run)
		}
		if inlined := 100 << longest; longest == 0 || (inlined <= 2*forcedBudget) != bounded {
			t.Errorf("%s: %d methods in a row are forced", compiler, longest)
		}
	}
}

func TestAScopeThatSelectsNothingSelectsALayer(t *testing.T) {
	code := codeOf(method{"main", 9, []string{"a"}}, method{"a", 9, []string{"b", "c"}}, method{"b", 9, nil}, method{"c", 9, []string{"a"}})
	seen := map[string]bool{}
	for seed := range uint64(20) {
		roots := New(product(), plan.Plan{Seed: seed, Compiler: plan.C2, Trigger: plan.OnDemand, Scope: plan.Tests}, code).FrozenRoots()
		seen[strings.Join(roots, " ")] = true
	}
	if diff := cmp.Diff(map[string]bool{"Main::a": true, "Main::b Main::c": true}, seen); diff != "" {
		t.Error(diff)
	}
}

func TestFreezingChangesNoTask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := []string{"test0", "test1", "a", "b", "c"}
		var methods []method
		for _, name := range names {
			methods = append(methods, method{name, rapid.IntRange(1, 900).Draw(t, "size"), rapid.SliceOfN(rapid.SampledFrom(names), 0, 5).Draw(t, "callees")})
		}
		p := plan.Plan{
			Seed: rapid.Uint64().Draw(t, "seed"), Policy: plan.Stress, Trigger: plan.OnDemand, Scope: plan.SomeMethods,
			Compiler: rapid.SampledFrom([]plan.Compiler{plan.C1, plan.C2}).Draw(t, "compiler"),
			Control:  rapid.SampledFrom([]plan.Control{plan.PerSite, plan.Directive, plan.Setter}).Draw(t, "control"),
			Rates:    plan.Rates{Inline: 30, Late: 20, Refuse: 20},
		}
		code := codeOf(methods...)
		drawn := New(product(), p, code)
		frozen := New(product(), p.Freeze(drawn.FrozenRoots(), drawn.FrozenDecisions()), code)
		if !slices.Equal(drawn.Roots(), frozen.Roots()) || !slices.Equal(drawn.Setters(), frozen.Setters()) {
			t.Fatalf("roots %v and %v, setters %v and %v", drawn.Roots(), frozen.Roots(), drawn.Setters(), frozen.Setters())
		}
		for _, root := range drawn.Roots() {
			if before, after := drawn.Task(root).Directive, frozen.Task(root).Directive; before != after {
				t.Fatalf("before %s\nafter %s", before, after)
			}
		}
	})
}

func TestAuditNoticesDisobedience(t *testing.T) {
	code := codeOf(method{"test0", 20, []string{"a", "a", "a", "a", "a"}}, method{"a", 50, nil})
	var decisions []plan.Decision
	for ordinal, action := range []plan.Action{plan.Inline, plan.Inline, plan.Refuse, plan.Late, plan.Inline} {
		decisions = append(decisions, plan.Decision{Site: plan.Site{Caller: "Main::test0", Callee: "a", Ordinal: ordinal}, Action: action})
	}
	a := Name{Class: "Main", Name: "a"}
	logged := jvmlog.Compilation{Task: jvmlog.Task{Root: Name{Class: "Main", Name: "test0"}}, Calls: []jvmlog.Call{
		{Depth: 1, BCI: 0, Callee: a, Inlined: true},
		{Depth: 1, BCI: 3, Callee: a, Reason: target.ReasonTooBig},
		{Depth: 1, BCI: 6, Callee: a, Inlined: true},
		{Depth: 1, BCI: 9, Callee: a, Inlined: true},
		{Depth: 1, BCI: 12, Callee: a, Reason: target.ReasonTooDeep},
	}}
	planner := New(product(), plan.Plan{Compiler: plan.C2, Trigger: plan.OnDemand}.Freeze(nil, decisions), code)
	if planned, obeyed := planner.Audit(logged.Resolve(code.Lookup)); planned != 4 || obeyed != 1 {
		t.Errorf("%d of %d were obeyed, want 1 of 4", obeyed, planned)
	}
}
