package campaign

import (
	"math/rand/v2"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

func TestEachJobGetsAWholeRunOnOneMachine(t *testing.T) {
	const jobs = 64
	var m machines
	changes, last := 0, uint64(0)
	for number := range uint64(3 * jobs * machineRun) {
		if machine := m.of(1, number, jobs, func(uint64) float64 { return 1 }); machine != last {
			changes, last = changes+1, machine
		}
	}
	if changes != 3 {
		t.Errorf("the machine changes %d times in 3 runs", changes)
	}
}

func TestRunsOnOneMachineGrowWithTheCampaign(t *testing.T) {
	for from, length := range map[uint64]uint64{0: machineRun, settlingPrograms: 2 * machineRun, 4 * settlingPrograms: 8 * machineRun, 64 * settlingPrograms: 16 * machineRun} {
		var m machines
		first := m.of(1, from, 1, nil)
		if m.of(1, from+length-1, 1, nil) != first || m.of(1, from+length, 1, nil) == first {
			t.Errorf("the run from program %d does not have %d programs", from, length)
		}
	}
}

func TestAMutantNeedsNoNewJVM(t *testing.T) {
	space := oracle.Space{Compilers: []plan.Compiler{plan.C2}, Collectors: []string{"G1", "Serial", "Z"}}
	random := rand.New(rand.NewPCG(1, 2))
	j := &job{Campaign: &Campaign{feedback: newFeedback()}}
	measured := &coverage{probes: table{}, common: commonCount, state: coverageState{Counts: []byte{1}}}
	for range 100 {
		token := mutate.NewToken(random.Uint64()>>(64-seedBits), plan.Portable, plan.Stress)
		measured.keep(token, jvmOf(mutate.Plan(token, space), space), target.Trace{}, []target.Block{0})
		j.feedback.state.keep(token.String())
	}
	for _, c := range []*coverage{measured, nil} {
		found := 0
		for seed := range uint64(50) {
			d := draft{token: mutate.NewToken(seed, plan.Portable, plan.Stress), coverage: c}
			if parent, ok := j.parents(d, space)(random); ok {
				found++
				if got, want := mutate.Plan(parent, space).Collector, mutate.Plan(d.token, space).Collector; got != want {
					t.Errorf("a run on %s gets a parent on %s", want, got)
				}
			}
		}
		if found < 40 {
			t.Errorf("%d of 50 programs get a parent", found)
		}
	}
}
