package investigate

import (
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

func TestAFormWhoseScriptShowsNothingGivesWayToAnEarlierOne(t *testing.T) {
	target, err := oracle.Open(t.Context(), oracle.Config{Target: testjdk.Home(t, "21.0.0")})
	if err != nil {
		t.Fatal(err)
	}
	defer target.Close()
	const source = `public class Main {
		static int f(int a, int b) { return a + Integer.MIN_VALUE > b + Integer.MIN_VALUE || b <= a ? 1 : a; }
		static int g(int a, int b) { if (a + Integer.MIN_VALUE > b + Integer.MIN_VALUE || b <= a) a = 1; return a; }
		public static void main(String[] args) { System.out.println(f(0, -1) + " " + g(0, -1)); }
	}`
	p := plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.NoProfile, Roots: []string{"Main::f", "Main::g"}}
	failing := oracle.Case{Program: oracle.Program{Source: source}, Plan: p}
	f := &oracle.Finding{ID: "aa", Kind: oracle.WrongResult, Runs: 3, Failures: 3, Case: failing, Target: target.Info()}
	s := &shrinking{bench: newBench(target, f, 1), search: t.Context(), trail: []oracle.Case{failing, failing}}
	defer s.close()

	faded := *f
	faded.Case.Program.Source = strings.ReplaceAll(source, "(0, -1)", "(0, 0)")
	if got := s.shownByScript(&faded); got == nil || got.Case.Program.Source != source {
		t.Errorf("got %+v", got)
	}
}
