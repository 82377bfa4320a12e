package vm_test

import (
	"flag"
	"testing"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/vm"
)

var huntCount = flag.Int("hunt", 0, "hunt each fault in this many generated programs, and log how often it shows and what is blamed")

func TestHunt(t *testing.T) {
	if *huntCount == 0 {
		t.Skip("run with -hunt N")
	}
	for _, fault := range vm.Faults() {
		t.Run(fault.Name, func(t *testing.T) {
			target, runner := start(t, fault.Name)
			hits, blamed, seed := 0, map[string]int{}, *firstSeed
			for ; seed < *firstSeed+uint64(*huntCount) && hits < 5; seed++ {
				program, plans := generated(t, seed, plan.Stress, target.Space())
				loaded := load(t, runner, program)
				for _, p := range plans[2:6] {
					if want, got, _ := both(t, loaded, p, model.RunOptions{}); describe(got) != describe(want) {
						hits++
						blamed[blame(t, loaded, p, got, target.Space())]++
						break
					}
				}
			}
			t.Logf("%d hits in %d programs %v", hits, seed-*firstSeed, blamed)
		})
	}
}

func blame(t *testing.T, loaded model.Loaded, p plan.Plan, failure model.Outcome, space plan.Space) string {
	if failure.Crash != nil {
		return failure.Crash.Problem
	}
	for _, s := range space.Switches {
		if want, got, _ := both(t, loaded, s.Apply(p), model.RunOptions{}); describe(got) == describe(want) {
			return s.Name
		}
	}
	return "nothing"
}
