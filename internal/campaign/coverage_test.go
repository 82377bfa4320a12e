package campaign

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

// table is the probes of a compiler with two functions of four blocks.
type table map[target.Block]bool

func (table) Code() target.CodeMap {
	return target.CodeMap{{Name: "Parse::run", Compiler: plan.C2, Blocks: 4}, {Name: "Loops::peel", Compiler: plan.C2, Entry: 4, Blocks: 4}}
}

func (t table) Watch(blocks []target.Block, on bool) error {
	for _, b := range blocks {
		t[b] = on
	}
	return nil
}

// Line 19 is inlined into the first function.
func (table) Lines(string) (map[int][]target.Block, error) {
	return map[int][]target.Block{7: {6}, 8: {5}, 19: {2}, 30: {7}, 32: {6}}, nil
}

func focusOnLoops(t *testing.T) *focus {
	f, err := newFocus([]FocusItem{{Pattern: "Loops"}}, table{}, []plan.Compiler{plan.C2}, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestACommonBlockLosesItsProbeUnlessAFocusStartsThere(t *testing.T) {
	probes := table{}
	c := &coverage{probes: probes, common: commonCount, focus: focusOnLoops(t), measured: []target.Block{0, 1, 4, 5}}
	if err := c.start(); err != nil {
		t.Fatal(err)
	}
	c.state.Checks = firstChecks
	for i := range commonCount {
		if fresh, err := c.observe([]target.Block{0, 4, 5}); err != nil || (len(fresh) == 3) != (i == 0) {
			t.Fatalf("check %d: %v are new, %v", i, fresh, err)
		}
	}
	if probes[0] || !probes[1] || !probes[4] || probes[5] {
		t.Errorf("watched: %v", probes)
	}
}

func TestTheCaseWithTheRarerBlockIsMutatedMore(t *testing.T) {
	c := &coverage{probes: table{}, common: commonCount, state: coverageState{Counts: []byte{1, 8, commonCount}}}
	for b := range target.Block(3) {
		token := mutate.NewToken(uint64(b), plan.Portable, plan.Stress)
		token.PlanSeed = 7
		c.keep(token, "G1", target.Trace{}, []target.Block{b})
	}
	random, picks := rand.New(rand.NewPCG(1, 2)), make([]int, 3)
	for range 200 {
		if parent, ok := c.pick("G1", random); ok && parent.PlanSeed == 7 {
			picks[parent.Seed]++
		}
	}
	if picks[0] < 2*picks[1] || picks[1] == 0 || picks[2] > 0 {
		t.Errorf("picks: %v", picks)
	}
}

func TestAFocusLearnsWhichFeatureRunsItsRarestLine(t *testing.T) {
	// With lines, every program enters the function and runs line 8. None runs line 30, but some come near.
	for _, lines := range [][]int{nil, {7, 8}, {30}} {
		f, err := newFocus([]FocusItem{{Pattern: "Loops", File: "loops.cpp", Lines: lines}}, table{}, []plan.Compiler{plan.C2}, zerolog.Nop())
		if err != nil {
			t.Fatal(err)
		}
		random, met := rand.New(rand.NewPCG(1, 2)), 0
		for n := range 300 {
			traits := programTraits(f.aim(random).steerMix(mutate.NewToken(random.Uint64(), plan.Portable, plan.Stress), random))
			var reached []target.Block
			if lines != nil {
				reached = []target.Block{4, 5}
			}
			if slices.Contains(traits, "locks") {
				reached, met = []target.Block{4, 5, 6}, met+n/200
			}
			f.learn(traits, reached)
		}
		if met < 50 {
			t.Errorf("lines %v: %d of the last 100 programs get there", lines, met)
		}
	}
}

func TestAChangedLineThatNeverRanIsNamed(t *testing.T) {
	items := []FocusItem{{Pattern: "Loops::peel", File: "loops.cpp", Lines: []int{7, 8, 9, 40}}, {Pattern: "inlined", Wider: []string{"Parse"}, File: "loops.cpp", Lines: []int{19}}}
	f, err := newFocus(items, table{}, []plan.Compiler{plan.C2}, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	c := &Campaign{coverage: []*coverage{{focus: f, state: coverageState{Counts: []byte{1, 1, 1, 0, 1, 1, 0, 0}}}}}
	if _, got := c.reach(); got.Reach != (Reach{Blocks: 5, Reached: 3}) || got.Lines != 3 || !slices.Equal(got.MissedLines, []string{"loops.cpp:7"}) {
		t.Errorf("got %+v", got)
	}
}
