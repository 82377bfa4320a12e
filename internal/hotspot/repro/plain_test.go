package repro

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

var surveyPlans = flag.Int("survey", 0, "measure PlainForms on the failures among this many plans for each sample case")

// firstPlainForm returns the index of the first form that fails as f does, or -1.
func firstPlainForm(t *testing.T, target *hotspot.Target, f *finding.Finding) int {
	runner := target.NewRunner()
	defer runner.Close()
	return slices.IndexFunc((Target{}).PlainForms(f.Case), func(form finding.PlainForm) bool { return tryWith(t, target, runner, form.Case).Kind == f.Kind })
}

func TestAWarmUpMovesIntoMain(t *testing.T) {
	target := open(t, "21.0.0")
	if got := firstPlainForm(t, target, failure(t, target, coldBranchCase())); got != 0 {
		t.Errorf("the first form that fails is number %d", got)
	}
}

func TestMainCallsARootThatNothingCalls(t *testing.T) {
	c := target.Case{Plan: plan.Plan{Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.NoProfile, Roots: []string{"Main::f", "Main::g"}}}
	c.Program.Source = "class Main { static void f(int[] a, short b) { g(); } static void g() { } public static void main(String[] a) { } }"
	if first := (Target{}).PlainForms(c)[0]; !strings.Contains(first.BareSource, "f(null, (short) 0); }") || strings.Count(first.Program.Source, "g()") != 2 {
		t.Errorf("got %s and %s", first.Program.Source, first.BareSource)
	}
}

func TestEveryPlainFormCompilesAndNeedsNoWhiteBox(t *testing.T) {
	runner := open(t, "17.0.3").NewRunner()
	defer runner.Close()
	c := target.Case{Plan: onDemand(), Program: target.Program{Source: `public enum Main { ONE;
		static class Other { }
		private static void run(int n) throws Exception { }
		public static void main(String... w) { int e = 0; }
	}`}}
	c.Plan.Profile, c.Plan.Decisions = plan.Polluted, []plan.Decision{{Action: plan.Deopt}}
	forms := (Target{}).PlainForms(c)
	if len(forms) < 10 {
		t.Errorf("only %d forms", len(forms))
	}
	for _, plain := range forms {
		if (Target{}).PlainForms(plain.Case) != nil || len(plain.Plan.Decisions) > 0 {
			t.Errorf("%+v needs WhiteBox", plain.Plan)
		}
		for _, source := range []string{plain.Program.Source, strings.Replace(plain.BareSource, "n) throws Exception", "n)", 1)} {
			loaded, err := runner.Load(t.Context(), target.Program{Source: source})
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			loaded.Close()
		}
	}
}

// TestSurvey runs the sample cases under plans that need WhiteBox. It reports how
// many of the failures have a plain form, and checks that the driver reproduces each.
func TestSurvey(t *testing.T) {
	if *surveyPlans == 0 {
		t.Skip("runs with -survey N")
	}
	found, plain := 0, 0
	for name, release := range map[string]string{
		"aliased-byte-arrays": "21.0.0", "arraycopy-then-deopt": "25.0.2", "generated-cold-inline": "21.0.0",
		"generated-old-c2": "11.0.1", "initializer-writes-field": "21.0.0", "merged-allocations-deopt": "23.0.1",
		"merged-arrays-instanceof": "21.0.0", "null-method-handle": "17.0.3", "self-arraycopy-in-holder": "21.0.0",
		"side-effect-in-concat": "17.0.3", "stacked-string-builders": "25.0.2",
	} {
		t.Run(name, func(t *testing.T) {
			target := open(t, release)
			for _, f := range failuresOnDemand(t, target, sample(t, name)) {
				p, form := f.Case.Plan, firstPlainForm(t, target, f)
				t.Logf("plain form %d for a %s under %+v", form, f.Kind, p)
				expectStatus(t, filesOf(t, target, f), release, Failed, "BUG")
				if found++; form >= 0 {
					plain++
				}
			}
		})
	}
	t.Logf("%d of %d failures have a plain form", plain, found)
}

// failuresOnDemand returns the first few that a fresh JVM confirms.
func failuresOnDemand(t *testing.T, tested *hotspot.Target, program target.Program) []*finding.Finding {
	const wanted = 3
	runner := tested.NewRunner()
	defer runner.Close()
	loaded, err := runner.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	var failures []*finding.Finding
	for i := 0; i < *surveyPlans && len(failures) < wanted; i++ {
		c := target.Case{Program: program, Plan: mutate.FilePlan(i, 1, plan.Stress, tested.Space())}
		if (Target{}).NeedsDriver(c.Plan) && tryLoaded(t, tested, loaded, c, false).Kind.IsBug() {
			if f := tryLoaded(t, tested, loaded, c, true); f.Kind.IsBug() {
				failures = append(failures, f)
			}
		}
	}
	return failures
}

func TestAColdFormLoadsTheJDKClassesThatTheProgramNames(t *testing.T) {
	const source = "public class Main { public static void main(String[] a) { System.out.println(Long.signum(2)); } }"
	got := form{threshold: firstCall, initialize: true}.source(source)
	if !strings.Contains(got, `try { Class.forName("java.lang.Long"); } catch`) {
		t.Errorf("got %s", got)
	}
}

func TestABareFormLacksOnlyTheCatchAroundItsWarmUp(t *testing.T) {
	const source = "class Main { static void run(int w) { try { run(w); } catch (Throwable e) { } } public static void main(String[] a) { } }"
	c := target.Case{Program: target.Program{Source: source}, Plan: plan.Plan{Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 30}}
	got := (Target{}).PlainForms(c)[0]
	if strings.Count(got.Program.Source, "catch") != 2 || !strings.Contains(got.BareSource, "w++) run(w);") || strings.Count(got.BareSource, "catch") != 1 {
		t.Errorf("got %s and %s", got.Program.Source, got.BareSource)
	}
}

func TestABareFormRepeatsMainAndLoadsClassesInFewerTokens(t *testing.T) {
	const source = "class Main { public static void main(String[] a) { Long.signum(2); } }"
	const want = `class Main { public static void main(String[] a) throws Exception { Class.forName("java.lang.Long"); Long.signum(2); if (mainRuns++ < 4) main(a); } ; static int mainRuns; }`
	if got := (form{runs: 4, initialize: true, bare: true}).source(source); strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("got %s", got)
	}
}

func TestAShortWarmUpIsFirstLeftToMainItself(t *testing.T) {
	const source = "class Main { static void run(int n) { } public static void main(String[] a) { run(0); } }"
	c := target.Case{Program: target.Program{Source: source}, Plan: plan.Plan{Trigger: plan.OnDemand, Profile: plan.Immature, Warmup: 1}}
	forms := Target{}.PlainForms(c)
	if forms[0].Program.Source != source || forms[0].Plan.Warmup != 1 {
		t.Errorf("the first form is %+v", forms[0])
	}
	if got := forms[1].BareSource; strings.Count(got, "run(") != 2 || !strings.Contains(got, "main(a);") {
		t.Errorf("got %s", got)
	}
}
