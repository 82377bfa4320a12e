package campaign

import (
	"slices"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

func TestTheSearchEndsEarlyOnlyForABugInHand(t *testing.T) {
	faults := []string{"deopt-repeats-call", "select-assumes-arm-order", "numbering-ignores-condition"}
	target := openBuiltin(t, faults...)
	config := small(t, target, 100)
	config.Jobs = 1
	runCampaign(t.Context(), t, config)
	config.NoMinimize, config.Programs = false, 1
	runCampaign(t.Context(), t, config)
	if waiting, err := config.Store.Unminimized(); len(waiting) > 0 || err != nil {
		t.Errorf("%v still wait: %v", waiting, err)
	}
	samples, err := config.Store.AllSamples()
	if err != nil {
		t.Fatal(err)
	}
	var repeats, tests, fullTests int
	for _, sample := range samples {
		f, err := config.Store.Finding(sample.ID)
		if err != nil {
			t.Fatal(err)
		}
		r := f.Minimized.Reduction
		if r.Repeats == "" {
			continue
		}
		first, err := config.Store.Finding(r.Repeats)
		if err != nil {
			t.Fatal(err)
		}
		full, err := investigate.Minimize(t.Context(), target, f, investigate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if want := oracle.Sign(first.Minimized); f.Minimized.Signature != want || full.Signature != want {
			t.Errorf("%s repeats %q, but is %q, and in the end %q", f.ID, want, f.Minimized.Signature, full.Signature)
		}
		repeats, tests, fullTests = repeats+1, tests+r.Tests, fullTests+full.Reduction.Tests
	}
	if repeats < 2 || 2*tests > fullTests {
		t.Errorf("%d repeats took %d tests, and %d to the end", repeats, tests, fullTests)
	}
}

func TestRepeatsWaitWhileMinimizingIsOverItsShare(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	config.NoMinimize, config.Jobs = false, 2
	c := start(t, config)
	c.config.Targets, c.started = []*oracle.Target{oracle.New(standIn{})}, time.Now().Add(-10*time.Minute)
	c.backlog.firsts, c.backlog.repeats, c.backlog.spent = []string{"first"}, []string{"repeat"}, 4*time.Minute
	for _, want := range []string{"first", ""} {
		if id, _ := c.backlog.take(c.room()); id != want {
			t.Errorf("at a fifth of the time, took %q and not %q", id, want)
		}
	}
	c.started = c.started.Add(-10 * time.Minute)
	if id, _ := c.backlog.take(c.room()); id != "repeat" {
		t.Errorf("at a tenth of the time, took %q", id)
	}
}

func TestFirstsWaitOnlyOnceTheyHaveHadTheirShareAndTheirAllowance(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	config.NoMinimize, config.Jobs = false, 2
	c := start(t, config)
	c.config.Targets = []*oracle.Target{oracle.New(standIn{})}
	for _, test := range []struct {
		elapsed, spent time.Duration
		want           bool
	}{{3 * time.Minute, 3 * time.Minute, true}, {15 * time.Minute, 6 * time.Minute, false}, {20 * time.Minute, 6 * time.Minute, true}} {
		if c.started, c.backlog.spent = time.Now().Add(-test.elapsed), test.spent; c.room().firsts != test.want {
			t.Errorf("after %v of %v, a first sample may start: %v", test.spent, test.elapsed, !test.want)
		}
	}
}

func TestACrashInAKnownPlaceWaitsWithTheRepeats(t *testing.T) {
	tested := openBuiltin(t)
	config := small(t, tested, 0)
	config.NoMinimize = false
	c := start(t, config)
	for _, crash := range []target.Crash{
		{Problem: "bad add", Frames: []string{"lower", "compile"}},
		{Problem: "bad shift", Frames: []string{"lower", "compile"}},
		{Problem: "bad load", Frames: []string{"fold", "compile"}},
		{Problem: "nowhere"}, {Problem: "nowhere else"},
	} {
		f := &oracle.Finding{ID: crash.Problem, Kind: oracle.Crash, Target: tested.Info(), Actual: oracle.Outcome{Crash: &crash}}
		if err := c.backlog.add(f, true); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(c.backlog.repeats, []string{"bad shift"}) || len(c.backlog.firsts) != 4 {
		t.Errorf("firsts %q, repeats %q", c.backlog.firsts, c.backlog.repeats)
	}
}
