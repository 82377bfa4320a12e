package campaign

import (
	"math/rand/v2"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

func TestWhatIsNovel(t *testing.T) {
	f := newFeedback()
	event := func(name string, count int) target.Event { return target.Event{Name: name, Count: count} }
	for i, step := range []struct {
		compiler plan.Compiler
		events   []target.Event
		novel    bool
	}{
		{plan.C2, []target.Event{event("a", 2)}, true},
		{plan.C2, []target.Event{event("a", 3)}, false},
		{plan.C2, []target.Event{event("a", 4)}, true},
		{plan.C1, []target.Event{event("a", 4)}, true},
		{plan.C2, []target.Event{event("b", 1)}, true},
		{plan.C2, []target.Event{event("a", 2), event("b", 1)}, true},
		{plan.C2, []target.Event{event("a", 2), event("b", 1)}, false},
	} {
		if got := f.observe(step.compiler, step.events); got != step.novel {
			t.Errorf("step %d: novel is %t", i, got)
		}
	}
}

func TestAFloodingFeatureIsDampedAndTheCorpusBounded(t *testing.T) {
	const flooding, harmless = plan.Mix(1), plan.Mix(2)
	f := newFeedback()
	for seed := range uint64(2 * maxCorpus) {
		d := draft{token: mutate.NewToken(seed, plan.Portable, plan.Stress), mutator: noMutator}
		if d.token.Mix = harmless; seed%10 == 0 {
			d.token.Mix |= flooding
		}
		floods := d.token.Mix&flooding != 0
		f.learn(d, signal{novel: true, failed: floods, repeat: floods})
	}
	random := rand.New(rand.NewPCG(1, 2))
	kept := map[plan.Mix]int{}
	for range 1000 {
		mix := f.damp(flooding|harmless, random)
		kept[mix&flooding]++
		kept[mix&harmless]++
	}
	if kept[harmless] != 1000 || kept[flooding] == 0 || kept[flooding] > 100 {
		t.Errorf("of 1000 programs, %d keep the harmless feature and %d the flooding one", kept[harmless], kept[flooding])
	}
	if _, entries := f.size(); entries != maxCorpus {
		t.Errorf("the corpus has %d entries", entries)
	}
}

func TestNoveltyCountsForItsCost(t *testing.T) {
	const cheap, dear = 0, 1
	f := newFeedback()
	for seed := range uint64(100) {
		d := draft{token: mutate.NewToken(seed, plan.Portable, plan.Stress), mutator: noMutator}
		d.token.Mix = 1 << (seed % 2)
		f.learn(d, signal{novel: seed%2 == dear || seed%4 == 0, cost: float64(100 + 900*(seed%2))})
	}
	if arms := f.state.Features; arms[cheap].promise() <= arms[dear].promise() {
		t.Errorf("a feature that is twice as novel at ten times the cost is preferred: %+v", arms[:2])
	}
	if _, entries := f.size(); entries != 25 {
		t.Errorf("the corpus has %d entries, and not just the cheap and novel programs", entries)
	}
}

func TestMutantsGetMoreRoomOnlyWhileTheyKeepUpWithFreshPrograms(t *testing.T) {
	for novel, want := range map[float64]float64{40: minMutantShare, 100: maxMutantShare} {
		f := newFeedback()
		f.state.Fresh, f.state.Mutants = arm{Trials: 500, Novel: 100, Cost: 1e5}, arm{Trials: 500, Novel: novel, Cost: 1e5}
		if got := f.mutantShare(); got != want {
			t.Errorf("mutants with %v%% of the fresh programs' gain get a share of %v, want %v", novel, got, want)
		}
	}
}
