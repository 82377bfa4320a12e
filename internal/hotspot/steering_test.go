package hotspot

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

var withTree = target.RunOptions{Tree: true}

func decision(caller, callee string, ordinal int, action plan.Action) plan.Decision {
	return plan.Decision{Site: plan.Site{Caller: "Main::" + caller, Callee: callee, Ordinal: ordinal}, Action: action}
}

func inlinedness(calls []target.Call) []bool {
	var inlined []bool
	for _, call := range calls {
		inlined = append(inlined, call.Inlined)
	}
	return inlined
}

func TestEveryControlIsObeyed(t *testing.T) {
	for _, release := range []string{"8.0.472", "11.0.1", "17.0.3", "21.0.0", "25.0.2", "graal"} {
		t.Run(release, func(t *testing.T) {
			b := openBench(t, release)
			l := b.load(t, calls(t))
			want := interpret(t, l, plan.Plan{}, target.RunOptions{})
			if want.End != target.Finished || strings.Count(want.Stdout, "\n") != 8 {
				t.Fatalf("the interpreter gave %+v", want)
			}
			for _, offer := range b.Space().Controls {
				if release == "graal" && offer.Compiler != plan.Graal {
					continue
				}
				for _, control := range offer.Controls {
					p := mature(offer.Compiler, plan.Default).Freeze(nil, []plan.Decision{
						decision("testLoop", "large", 0, plan.Inline),
						decision("large", "small", 0, plan.Refuse),
						decision("large", "small", 1, plan.Refuse),
					})
					p.Control = control
					got, trace := run(t, l, p, withTree)
					large, small := callsOf(trace, "Main::testLoop", "Main::large"), callsOf(trace, "Main::testLoop", "Main::small")
					if got != want || trace.Compiled != 3 || trace.Ignored || trace.Planned < 3 || trace.Obeyed != trace.Planned ||
						!slices.Equal(inlinedness(large), []bool{true}) || !slices.Equal(inlinedness(small), []bool{false, false}) {
						t.Errorf("%s by %s: %+v, %+v", offer.Compiler, control, got, trace)
					}
				}
			}
		})
	}
}

func TestSteering(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, calls(t))
	want := interpret(t, l, plan.Plan{}, target.RunOptions{})
	check := func(t *testing.T, p plan.Plan, how target.RunOptions) target.Trace {
		t.Helper()
		got, trace := run(t, l, p, how)
		if got != want || trace.Compiled == 0 || trace.Ignored {
			t.Fatalf("%+v gave %+v, %+v", p, got, trace)
		}
		return trace
	}

	t.Run("sites of one callee differ", func(t *testing.T) {
		p := mature(plan.C2, plan.Cold).Freeze(nil, []plan.Decision{
			decision("testSites", "small", 0, plan.Late), decision("testSites", "small", 1, plan.Refuse),
		})
		small := callsOf(check(t, p, withTree), "Main::testSites", "Main::small")
		if len(small) != 2 || !small[0].Late || small[1].Inlined {
			t.Errorf("got %+v", small)
		}
	})

	t.Run("per-site control leaves the JDK's callees alone", func(t *testing.T) {
		foreign := func(p plan.Plan) (inlined []string) {
			for _, c := range check(t, p, withTree).Compilations {
				for _, call := range c.Calls {
					if c.Root == "Main::testLibrary" && call.Inlined && !strings.HasSuffix(call.Callee, "::small") {
						inlined = append(inlined, call.Callee)
					}
				}
			}
			return inlined
		}
		p := mature(plan.C2, plan.Cold)
		own := foreign(p)
		edited := foreign(p.Freeze(nil, []plan.Decision{decision("testLibrary", "small", 0, plan.Refuse)}))
		if !slices.Equal(own, edited) || !slices.Contains(own, "java.lang.Integer::getChars") || !slices.Contains(own, "Main$$Lambda::applyAsInt") {
			t.Errorf("by itself C2 inlines\n%v\nbut under replay data\n%v", own, edited)
		}
	})

	t.Run("the policies are layered", func(t *testing.T) {
		for policy, inlined := range map[plan.Policy][]bool{plan.Default: {false, false}, plan.Cold: {true, false}, plan.Stress: {true, true}} {
			p := plan.Plan{Policy: policy, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.NoProfile, Scope: plan.Tests, Rates: plan.Rates{Inline: 100}}
			trace := check(t, p, withTree)
			got := inlinedness(append(callsOf(trace, "Main::testSites", "Main::rare"), callsOf(trace, "Main::testSites", "Main::large")...))
			if !slices.Equal(got, inlined) {
				t.Errorf("%s: a small and a large callee that never ran are inlined: %v, want %v", policy, got, inlined)
			}
		}
	})

	t.Run("a cold compilation reaches past the JDK's classes", func(t *testing.T) {
		for lazy, reached := range map[bool]int{false: 1, true: 0} {
			p := plan.Plan{Policy: plan.Cold, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.NoProfile, Scope: plan.Tests, LazyInit: lazy}
			if got := callsOf(check(t, p, withTree), "Main::testLibrary", "java.lang.String::length"); len(got) != reached {
				t.Errorf("with lazy initialization %v: %+v", lazy, got)
			}
		}
	})

	t.Run("only a mature profile prunes a branch", func(t *testing.T) {
		for profile, rareCalls := range map[plan.Profile]int{plan.Immature: 1, plan.Mature: 0, plan.Polluted: 1} {
			p := mature(plan.C2, plan.Cold)
			p.Profile = profile
			if got := callsOf(check(t, p, withTree), "Main::testSites", "Main::rare"); len(got) != rareCalls {
				t.Errorf("%s: the cold branch's call was parsed %d times, want %d", profile, len(got), rareCalls)
			}
		}
	})

	t.Run("settings last for one run", func(t *testing.T) {
		p := mature(plan.C2, plan.Default)
		off := p
		off.Settings = []plan.Setting{{Name: "EliminateAllocations", Value: "false"}, {Name: "NoSuchFlag", Value: "1"}}
		events := target.RunOptions{Events: true}
		without, with := check(t, off, events), check(t, p, events)
		if countOf(without, "eliminated:allocation") != 0 || countOf(with, "eliminated:allocation") == 0 {
			t.Errorf("switched off: %v\nthen left on: %v", without.Events, with.Events)
		}
	})

	t.Run("deoptimization is forced only where planned", func(t *testing.T) {
		p := mature(plan.C2, plan.Cold)
		events := target.RunOptions{Events: true}
		calm := check(t, p, events)
		forced := check(t, p.Freeze(nil, []plan.Decision{decision("testLibrary", "pause", 0, plan.Deopt)}), events)
		if countOf(calm, "trap:forced") != 0 || countOf(forced, "trap:forced") < 4 {
			t.Errorf("unplanned: %v\nplanned: %v", calm.Events, forced.Events)
		}
	})

	t.Run("a root is compiled again after its trap", func(t *testing.T) {
		p := mature(plan.C2, plan.Cold)
		p.Settings = []plan.Setting{{Name: "Recompilations", Value: "4"}}
		trace := check(t, p, target.RunOptions{Tree: true, Events: true})
		if countOf(trace, "trap:unstable-if") == 0 || len(callsOf(trace, "Main::testSites", "Main::rare")) != 1 {
			t.Errorf("got %+v", trace)
		}
	})

	t.Run("the user's flags win", func(t *testing.T) {
		p := mature(plan.C2, plan.Stress)
		p.Rates, p.Collector = plan.Rates{Inline: 100}, "G1"
		p.Settings = []plan.Setting{{Name: "MaxInlineLevel", Value: "24"}}
		p.Flags = []string{"-XX:+UseParallelGC", "-XX:MaxInlineLevel=0", "-XX:CompileCommand=dontinline,Main::rare"}
		p.Profile = plan.Immature
		trace := check(t, p, withTree)
		rare, nested := callsOf(trace, "Main::testSites", "Main::rare"), callsOf(trace, "Main::testLoop", "Main::small")
		if len(rare) != 1 || rare[0].Inlined || len(nested) != 2 || nested[0].Reason != target.ReasonTooDeep {
			t.Errorf("rare: %+v\nnested: %+v", rare, nested)
		}
	})

	t.Run("a frozen plan repeats its run in a fresh JVM", func(t *testing.T) {
		p := mature(plan.C2, plan.Stress)
		p.Seed, p.Scope, p.Rates = 5, plan.SomeMethods, plan.Rates{Inline: 40, Late: 30, Refuse: 20, Deopt: 100}
		first := check(t, p, withTree)
		again := check(t, p.Freeze(first.Roots, first.Decisions), target.RunOptions{Tree: true, Fresh: true})
		if len(first.Decisions) == 0 || !slices.Equal(first.Decisions, again.Decisions) || first.Planned != again.Planned || first.Compiled != again.Compiled {
			t.Errorf("first %+v\nagain %+v", first, again)
		}
	})

	t.Run("plain triggers", func(t *testing.T) {
		for _, compiler := range []plan.Compiler{plan.C1, plan.C2} {
			for _, trigger := range []plan.Trigger{plan.Threshold, plan.FirstCall} {
				p := plan.Plan{Policy: plan.Stress, Compiler: compiler, Trigger: trigger, Warmup: 2, Scope: plan.Tests, Rates: plan.Rates{Inline: 100}}
				trace := check(t, p, withTree)
				if large := callsOf(trace, "Main::testLoop", "Main::large"); trace.Compiled != 3 || len(large) != 1 || large[0].Reason != target.ReasonForced {
					t.Errorf("%s at %s: %+v", compiler, trigger, trace)
				}
			}
		}
	})
}

// Only code that runs can take the trap at the branch that the warm-up never took.
func TestOnStackReplacementIsEntered(t *testing.T) {
	b := openBench(t, "21.0.0")
	l := b.load(t, withMain(`
		static int testLoop(int n) {
			int sum = 0;
			for (int i = 0; i < 100; i++) { if (n < 0 && i == 70) sum--; else sum += i; }
			return sum;
		}
		static int run(int n) { return testLoop(n); }`, "System.out.println(run(-1));"))
	p := mature(plan.C2, plan.Default)
	p.OSR, p.Warmup = true, 10
	got, trace := run(t, l, p, target.RunOptions{Events: true})
	if got.Stdout != "4879\n" || countOf(trace, "code:osr") != 1 || countOf(trace, "code:invalidated") != 1 {
		t.Errorf("got %+v, %v", got, trace.Events)
	}
}

// Each value of each knob and switch must be one that the running JVM takes.
func TestTheJVMTakesAllOfItsSpace(t *testing.T) {
	for _, release := range []string{"8.0.472", "11.0.1", "17.0.3", "25.0.2"} {
		t.Run(release, func(t *testing.T) {
			b := openBench(t, release)
			l := b.load(t, withMain("static int testIt(int n) { return n * 3; }", "System.out.println(testIt(2));"))
			try := func(compiler plan.Compiler, s plan.Setting) {
				p := plan.Plan{Policy: plan.Cold, Compiler: cmp.Or(compiler, plan.C2), Trigger: plan.OnDemand, Scope: plan.Tests, Settings: []plan.Setting{s}}
				if got, trace := run(t, l, p, target.RunOptions{}); got.Stdout != "6\n" || trace.Compiled != 1 {
					t.Errorf("%v: %+v, %+v", s, got, trace)
				}
			}
			for _, knob := range b.Space().Knobs {
				for i, value := range knob.Values {
					if !knob.Lasting || i == 0 && release == "25.0.2" {
						try(knob.Compiler, plan.Setting{Name: knob.Name, Value: value})
					}
				}
			}
			for _, s := range b.Space().Switches {
				try(s.Compiler, s.Off)
			}
			all := mature(plan.C2, plan.Stress)
			for _, knob := range b.Space().Knobs {
				if !knob.Lasting && knob.Compiler == plan.C2 {
					all.Settings = append(all.Settings, plan.Setting{Name: knob.Name, Value: knob.Values[0]})
				}
			}
			l = b.load(t, withMain("", `System.out.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());`))
			for _, atStart := range []bool{false, true} {
				if got, _ := run(t, l, all, target.RunOptions{Fresh: true, SetAtStart: atStart}); got.Exit != 0 || strings.Contains(got.Stdout, "LoopUnrollLimit") != atStart {
					t.Errorf("with all knobs, set at the start %t: %+v", atStart, got)
				}
			}
		})
	}
}

func TestTheSwitchForIntrinsicsHoldsForItsOwnPlanAlone(t *testing.T) {
	b := openBench(t, "25.0.2")
	switches := b.Space().SwitchesOf(plan.C2)
	off := switches[slices.IndexFunc(switches, func(s plan.Switch) bool { return s.Name == plan.IntrinsicsSwitch })]
	l := b.load(t, withMain("static long test(int n) { return Long.reverseBytes(n); }\nstatic long run(int n) { return test(n); }", "System.out.println(run(1));"))
	for turn, isOn := range []bool{false, true, false} {
		p := mature(plan.C2, plan.Default)
		if !isOn {
			p = p.Without(off)
		}
		_, trace := run(t, l, p, withTree)
		calls := callsOf(trace, "Main::test", "java.lang.Long::reverseBytes")
		if len(calls) != 1 || calls[0].Reason == target.ReasonIntrinsic != isOn {
			t.Errorf("turn %d, with intrinsics %t: %+v", turn, isOn, calls)
		}
	}
}
