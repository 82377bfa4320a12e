package campaign

import (
	"fmt"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

func narrowFailure(n int) *oracle.Finding {
	return &oracle.Finding{ID: fmt.Sprintf("%06x", n), Kind: oracle.WrongResult, Signature: "wrong-result c2: needs x",
		Blame: &oracle.Blame{Switches: []string{"x"}, Narrow: true}}
}

// meetOnce takes a failure through the campaign's damper, and leaves its program in progress.
func meetOnce(t *testing.T, c *Campaign, f *oracle.Finding) (work tally) {
	t.Helper()
	repeat, err := c.damper.absorb(f, &work)
	if err == nil && !repeat {
		_, err = c.damper.keep(f, &work)
	}
	if err != nil {
		t.Fatal(err)
	}
	return work
}

func start(t *testing.T, config Config) *Campaign {
	t.Helper()
	c, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	c.started = time.Now()
	return c
}

func TestAMarkedSignatureIsSampledEverLessAndNeverJoinedUnminimized(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	c := start(t, config)
	meetOnce(t, c, narrowFailure(0))
	if err := config.Store.Mark(narrowFailure(0).ID, store.Ignored, "", time.Now()); err != nil {
		t.Fatal(err)
	}
	for n := 1; n < 600; n++ {
		meetOnce(t, c, narrowFailure(n))
	}
	// Past the usual ones, the 145th, 289th and 577th are sampled.
	bugs, err := config.Store.Bugs(store.Query{})
	if err != nil || len(bugs) != 2 || bugs[0].Samples != 1 || bugs[1].State != store.New || bugs[1].Samples != maxSamples-1+3 {
		t.Errorf("got %+v, %v", bugs, err)
	}
}

// Each program is killed once, after a checkpoint has followed its failure.
func TestAKillBeforeAProgramIsDoneAddsNoHit(t *testing.T) {
	config := small(t, openBuiltin(t), 0)
	const programs = 7
	for n := range programs {
		for _, killed := range []bool{true, false} {
			c := start(t, config)
			if work := meetOnce(t, c, narrowFailure(n)); !killed {
				c.complete(Range{uint64(n), uint64(n) + 1}, work)
			}
			if err := c.checkpoint(false); err != nil {
				t.Fatal(err)
			}
		}
	}
	if bugs, err := config.Store.Bugs(store.Query{}); err != nil || len(bugs) != 1 || bugs[0].Hits != programs {
		t.Errorf("got %+v, %v", bugs, err)
	}
}
