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

func TestASearchStartsOnlyIfItsWholeTurnFitsTheShare(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	config.NoMinimize, config.Jobs = false, 2
	c := start(t, config)
	c.config.Targets = []*oracle.Target{oracle.New(standIn{})}
	for _, test := range []struct {
		name           string
		elapsed, spent time.Duration
		want           []string
	}{
		{"within the allowance", 3 * time.Minute, 4 * time.Minute, []string{"first"}},
		{"a turn would pass a fifth", 20 * time.Minute, 7 * time.Minute, nil},
		{"two turns would", 20 * time.Minute, 6 * time.Minute, []string{"first"}},
		{"over the repeats' share", time.Hour, 13 * time.Minute, []string{"first", "second"}},
		{"within it", time.Hour, 11 * time.Minute, []string{"first", "second", "repeat"}},
	} {
		c.backlog.firsts, c.backlog.repeats, c.backlog.active = []string{"first", "second"}, []string{"repeat"}, 0
		c.started, c.backlog.spent = time.Now().Add(-test.elapsed), test.spent
		var taken []string
		for id, ok := c.backlog.take(c.room()); ok; id, ok = c.backlog.take(c.room()) {
			taken = append(taken, id)
		}
		if !slices.Equal(taken, test.want) {
			t.Errorf("%s: took %q, not %q", test.name, taken, test.want)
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
