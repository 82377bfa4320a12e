package repro

import (
	"flag"
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/mutate"
)

var (
	surveyPrograms = flag.Int("survey", 0, "measure PlainForms on the findings of this many generated programs")
	surveyRelease  = flag.String("survey-jdk", "11.0.1", "the release for -survey")
)

// firstPlainForm returns the index of the first form that fails as f does, or -1.
func firstPlainForm(t *testing.T, target *hotspot.Target, f *model.Finding) int {
	return slices.IndexFunc(PlainForms(f.Case), func(c model.Case) bool { return try(t, target, c).Kind == f.Kind })
}

func TestAWarmUpMovesIntoMain(t *testing.T) {
	target := open(t, "21.0.0")
	if got := firstPlainForm(t, target, failure(t, target, coldBranchCase())); got != 0 {
		t.Errorf("the first form that fails is number %d", got)
	}
}

func TestEveryPlainFormCompilesAndNeedsNoWhiteBox(t *testing.T) {
	runner := open(t, "17.0.3").NewRunner()
	defer runner.Close()
	c := model.Case{Plan: onDemand(), Program: model.Program{Source: `public enum Main { ONE;
		static class Other { }
		private static void run(int n) throws Exception { }
		public static void main(String... w) { int e = 0; }
	}`}}
	c.Plan.Profile, c.Plan.Decisions = plan.Polluted, []plan.Decision{{Action: plan.Deopt}}
	forms := PlainForms(c)
	if len(forms) < 10 {
		t.Errorf("only %d forms", len(forms))
	}
	for _, plain := range forms {
		if PlainForms(plain) != nil || len(plain.Plan.Decisions) > 0 {
			t.Errorf("%+v needs WhiteBox", plain.Plan)
		}
		loaded, err := runner.Load(t.Context(), plain.Program)
		if err != nil {
			t.Fatalf("%v\n%s", err, plain.Program.Source)
		}
		loaded.Close()
	}
}

// TestSurvey fuzzes an old JDK, and reports how many of its findings have a
// plain form, and how many the WhiteBox driver reproduces.
func TestSurvey(t *testing.T) {
	if *surveyPrograms == 0 {
		t.Skip("runs with -survey N")
	}
	target := open(t, *surveyRelease)
	runner := target.NewRunner()
	defer runner.Close()
	found, plain, driven := 0, 0, 0
	for seed := range uint64(*surveyPrograms) {
		f := firstFinding(t, target, runner, mutate.NewToken(seed, target.Space().Dialect, plan.Stress))
		if f == nil {
			continue
		}
		form := firstPlainForm(t, target, f)
		status, _, err := Try(t.Context(), filesOf(t, target, f), testjdk.Home(t, *surveyRelease))
		if err != nil {
			t.Fatal(err)
		}
		p := f.Case.Plan
		t.Logf("%s: %s, %s, %s profile, warm-up %d, OSR %t: plain form %d, driver %d", f.Case.Token, f.Kind, p.Compiler, p.Profile, p.Warmup, p.OSR, form, status)
		if found++; form >= 0 {
			plain++
		}
		if status == Failed {
			driven++
		}
	}
	t.Logf("%d findings: %d have a plain form, and the driver reproduces %d", found, plain, driven)
	if driven < found {
		t.Error("the driver does not do all that the worker does")
	}
}

// firstFinding tries a program under a few plans that need WhiteBox, and confirms a failure in a fresh JVM.
func firstFinding(t *testing.T, target *hotspot.Target, runner model.Runner, token plan.Token) *model.Finding {
	const plans = 4
	program, err := mutate.Program(token)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := runner.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	for range plans {
		token.PlanSeed++
		c := model.Case{Program: program, Plan: mutate.Plan(token, target.Space()), Token: token.String()}
		if NeedsWhiteBox(c.Plan) && tryLoaded(t, target, loaded, c, false).Kind.IsBug() {
			if f := tryLoaded(t, target, loaded, c, true); f.Kind.IsBug() {
				return f
			}
		}
	}
	return nil
}
