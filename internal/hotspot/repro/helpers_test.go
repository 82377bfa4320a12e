package repro

import (
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func open(t *testing.T, release string) *hotspot.Target {
	t.Helper()
	target, err := hotspot.Open(t.Context(), hotspot.Config{Spec: testjdk.Home(t, release)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { target.Close() })
	return target
}

func sample(t *testing.T, name string) target.Program {
	t.Helper()
	source, err := os.ReadFile(testjdk.Sample("cases", name, "Main.java"))
	if err != nil {
		t.Fatal(err)
	}
	return target.Program{Name: "Main.java", Source: string(source)}
}

// ownBehaviour is the plan that leaves all to the JVM.
func ownBehaviour(flags ...string) plan.Plan {
	return plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.Threshold, Flags: flags}
}

// try runs a case in a fresh JVM and in the interpreter. The finding's Kind is OK if they agree.
func try(t *testing.T, target *hotspot.Target, c target.Case) *finding.Finding {
	t.Helper()
	runner := target.NewRunner()
	defer runner.Close()
	return tryWith(t, target, runner, c)
}

func tryWith(t *testing.T, target *hotspot.Target, runner target.Runner, c target.Case) *finding.Finding {
	t.Helper()
	loaded, err := runner.Load(t.Context(), c.Program)
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	return tryLoaded(t, target, loaded, c, true)
}

func tryLoaded(t *testing.T, tested *hotspot.Target, loaded target.Loaded, c target.Case, fresh bool) *finding.Finding {
	t.Helper()
	f := &finding.Finding{ID: "0a1b2c3d", Kind: finding.OK, Target: tested.Info(), Case: c, Runs: 1, Failures: 1}
	var trace target.Trace
	var err error
	if f.Expected, err = loaded.Interpret(t.Context(), c.Plan, target.RunOptions{Patience: target.Normal}); err != nil {
		t.Fatal(err)
	}
	if f.Actual, trace, err = loaded.Run(t.Context(), c.Plan, target.RunOptions{Fresh: fresh, Tree: true, Patience: target.Normal}); err != nil {
		t.Fatal(err)
	}
	f.Case.Plan = c.Plan.Freeze(trace.Roots, trace.Decisions)
	switch {
	case f.Expected.End != target.Finished:
		f.Kind = finding.Invalid
	case f.Actual.End == target.Crashed:
		f.Kind = finding.Crash
	case f.Actual.End == target.Finished && f.Actual != f.Expected:
		f.Kind = finding.WrongResult
	}
	return f
}

// failure returns the finding of a case that must fail.
func failure(t *testing.T, target *hotspot.Target, c target.Case) *finding.Finding {
	t.Helper()
	f := try(t, target, c)
	if !f.Kind.IsBug() {
		t.Fatalf("the case is %s on %s", f.Kind, target.Info().Release)
	}
	return f
}

// coldBranch is wrong on 11 to 25 and right on 8, when copy is compiled before its branch was taken.
const coldBranch = `public class Main {
    static int negatives;

    static long copy(long[] source, int n) {
        long[] kept = new long[12];
        System.arraycopy(source, 2, kept, 0, 12);
        source[5] = n;
        if (n < 0) negatives++;
        return kept[3];
    }

    static long run(int n) { return copy(new long[20], n); }

    public static void main(String[] args) { System.out.println(run(-5)); }
}
`

func onDemand(roots ...string) plan.Plan {
	return plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 100, Roots: roots}
}

func coldBranchCase() target.Case {
	return target.Case{Program: target.Program{Source: coldBranch}, Plan: onDemand("Main::copy")}
}

func writeOut(t *testing.T, folder string, files []target.File) {
	t.Helper()
	for _, file := range files {
		if err := os.WriteFile(folder+"/"+file.Name, file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
