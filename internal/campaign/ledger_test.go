package campaign

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// delegated runs a campaign that leaves its programs to use, which is on another goroutine than the test.
func delegated(t *testing.T, config Config, use func(ledger *Ledger, hire func() *Worker)) Status {
	hire := func() *Worker {
		w, err := NewWorker(t.Context(), config)
		if err != nil {
			t.Error(err)
		}
		t.Cleanup(func() { w.Close() })
		return w
	}
	config.Delegate = func(_ context.Context, ledger *Ledger) error {
		use(ledger, hire)
		return nil
	}
	return runCampaign(t.Context(), t, config)
}

// runRange has the worker run a range with the ledger's latest advice.
func runRange(t *testing.T, ledger *Ledger, w *Worker, r Range) Batch {
	advice, err := ledger.Advice()
	if err != nil {
		t.Error(err)
	}
	w.Learn(advice)
	b, err := w.Run(t.Context(), r)
	if err != nil {
		t.Error(err)
	}
	return b
}

func absorb(t *testing.T, ledger *Ledger, batches ...Batch) {
	for _, b := range batches {
		if err := ledger.Absorb(b); err != nil {
			t.Error(err)
		}
	}
}

func TestPendingRangesAreJustWhatIsNotDone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := &Campaign{}
		done := map[uint64]bool{}
		for _, from := range rapid.SliceOf(rapid.Uint64Max(30)).Draw(t, "starts") {
			r := Range{from, from + rapid.Uint64Range(1, 4).Draw(t, "length")}
			c.record.Done.add(r)
			for n := r.From; n < r.To; n++ {
				done[n] = true
			}
		}
		count, size := rapid.IntRange(1, 20).Draw(t, "programs"), rapid.IntRange(1, 5).Draw(t, "size")
		var want, got []uint64
		for n := uint64(0); len(want) < count; n++ {
			if !done[n] {
				want = append(want, n)
			}
		}
		ledger := &Ledger{c, c.record.Done.endAfter(uint64(count))}
		for _, r := range ledger.Pending(size, 100) {
			if !ledger.Needs(r) || r.From/uint64(size) != (r.To-1)/uint64(size) {
				t.Fatalf("%v is pending of %+v", r, c.record.Done)
			}
			for n := r.From; n < r.To; n++ {
				got = append(got, n)
			}
		}
		if !slices.Equal(want, got) {
			t.Fatalf("%v are pending of %+v, want %v", got, c.record.Done, want)
		}
	})
}

func TestABatchCountsOnceHoweverOftenItComes(t *testing.T) {
	want := runCampaign(t.Context(), t, small(t, misprinting(t), 8))
	got := delegated(t, small(t, misprinting(t), 8), func(ledger *Ledger, hire func() *Worker) {
		w, ranges := hire(), ledger.Pending(3, 10)
		overlapping := runRange(t, ledger, w, Range{2, 4})
		for _, r := range slices.Backward(ranges) {
			b := runRange(t, ledger, w, r)
			absorb(t, ledger, b, b)
		}
		absorb(t, ledger, overlapping)
		if left := ledger.Pending(3, 10); left != nil {
			t.Errorf("%v is left", left)
		}
	})
	want.CompilerCPUSeconds, got.CompilerCPUSeconds = 0, 0
	if diff := cmp.Diff(want.Stats, got.Stats); diff != "" || len(got.Findings) != 1 || got.Findings[0].Hits != want.Failures {
		t.Errorf("findings %+v\n%s", got.Findings, diff)
	}
}

func TestWorkersLearnWhatIsKnown(t *testing.T) {
	config := small(t, misprinting(t), 0)
	delegated(t, config, func(ledger *Ledger, hire func() *Worker) {
		first := runRange(t, ledger, hire(), Range{0, 5})
		// An interrupted worker's finding is kept, though its range is not done.
		absorb(t, ledger, Batch{Findings: first.Findings[:1]})
		if samples, _ := config.Store.AllSamples(); len(samples) != 1 || !ledger.Needs(first.Range) {
			t.Errorf("kept %v", samples)
		}
		absorb(t, ledger, first)
		if second := runRange(t, ledger, hire(), Range{5, 7}); len(second.Findings) > 0 || second.Repeats[first.Findings[0].Signature] != 2 {
			t.Errorf("a new worker sent %d findings, and the repeats %v", len(second.Findings), second.Repeats)
		}
	})
}

func TestAKillBetweenAFindingAndItsCountAddsNoHit(t *testing.T) {
	config := small(t, misprinting(t), 0)
	delegated(t, config, func(ledger *Ledger, hire func() *Worker) {
		b := runRange(t, ledger, hire(), Range{0, 2})
		for _, f := range b.Findings {
			if err := config.Store.Add(f); err != nil {
				t.Error(err)
			}
		}
		absorb(t, ledger, b)
	})
	if bugs, err := config.Store.Bugs(store.Query{}); len(bugs) != 1 || bugs[0].Hits != 2 || bugs[0].Samples != 2 {
		t.Errorf("got %+v, %v", bugs, err)
	}
}

func TestWorkersShareTheirCorpus(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	config.NoFeedback = false
	delegated(t, config, func(ledger *Ledger, hire func() *Worker) {
		alone := runRange(t, ledger, hire(), Range{80, 140})
		absorb(t, ledger, runRange(t, ledger, hire(), Range{0, 80}))
		advised := runRange(t, ledger, hire(), Range{80, 140})
		if advised.Stats.Mutants <= alone.Stats.Mutants || len(advised.Features) >= len(alone.Features) {
			t.Errorf("alone: %d mutants and %d new features; advised: %d and %d", alone.Stats.Mutants, len(alone.Features), advised.Stats.Mutants, len(advised.Features))
		}
	})
}

// counted is a backend that counts its runners, each of which stands for a set of JVMs.
type counted struct {
	oracle.Backend
	runners *int
}

func (c counted) NewRunner() target.Runner {
	*c.runners++
	return c.Backend.NewRunner()
}

func TestAWorkerKeepsItsRunnerAcrossRanges(t *testing.T) {
	runners := 0
	delegated(t, small(t, oracle.New(counted{openBuiltin(t).Backend(), &runners}), 0), func(ledger *Ledger, hire func() *Worker) {
		w := hire()
		for _, r := range ledger.Pending(1, 3) {
			absorb(t, ledger, runRange(t, ledger, w, r))
		}
	})
	if runners != 1 {
		t.Errorf("three ranges took %d runners", runners)
	}
}
