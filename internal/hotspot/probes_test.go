package hotspot

import (
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func TestProbesSeeOnlyThePlansCompilerAndOnlyWhileTheyAreWatched(t *testing.T) {
	b := openBench(t, "21.0.0")
	probes, err := b.Probes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var entries []target.Block
	owner := map[target.Block]target.Function{}
	for _, f := range probes.Code() {
		if f.Matches("LinearScan::do_linear_scan") || f.Matches("PhaseChaitin::Register_Allocate") || f.Matches("OptoRuntime::generate") {
			entries, owner[f.Entry] = append(entries, f.Entry), f
		}
	}
	if err := probes.Watch(entries, true); err != nil || len(entries) != 3 {
		t.Fatal(entries, err)
	}
	l := b.load(t, calls(t))
	reached := func(p plan.Plan, how target.RunOptions) (compilers []plan.Compiler) {
		_, trace := run(t, l, p, how)
		for _, block := range trace.Blocks {
			compilers = append(compilers, owner[block].Compiler)
		}
		return compilers
	}
	plain := plan.Plan{Policy: plan.Default, Compiler: plan.C2, Trigger: plan.FirstCall}
	for _, p := range []plan.Plan{mature(plan.C2, plan.Cold), mature(plan.C1, plan.Cold), mature(plan.C2, plan.Cold), plain} {
		if got := reached(p, target.RunOptions{Coverage: true}); !slices.Equal(got, []plan.Compiler{p.Compiler}) {
			t.Errorf("%s, %s: reached %v", p.Compiler, p.Trigger, got)
		}
	}
	if got := reached(plain, target.RunOptions{}); got != nil {
		t.Errorf("a run without coverage reached %v", got)
	}
	if err := probes.Watch(entries, false); err != nil {
		t.Fatal(err)
	}
	if got := reached(mature(plan.C2, plan.Cold), target.RunOptions{Coverage: true}); got != nil {
		t.Errorf("with nothing watched, it reached %v", got)
	}
}
