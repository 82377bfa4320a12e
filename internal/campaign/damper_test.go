package campaign

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// meeting returns a function that gives a damper a failure of one call, and reports whether that was stored.
func meeting(t *testing.T, folder *store.Store) func(id, call string, minimized bool) bool {
	d, err := newDamper(folder, nil, "test")
	if err != nil {
		t.Fatal(err)
	}
	return func(id, call string, minimized bool) bool {
		f := &oracle.Finding{ID: id, Kind: oracle.WrongResult, Signature: "wrong-result c2", Blame: &oracle.Blame{}}
		f.Case.Program.Source = "class Main { int x = Integer." + call + "(1, 2); }"
		repeat, err := d.absorb(f, &tally{})
		if err != nil {
			t.Fatal(err)
		}
		if repeat {
			return false
		}
		if small := *f; minimized {
			small.Signature, small.Blame = f.Signature+", with "+call, &oracle.Blame{Constructs: []string{call}}
			small.Reduction, f.Minimized = &finding.Reduction{TokensAfter: 15, Complete: true}, &small
		}
		if _, err := d.keep(f, &tally{}); err != nil {
			t.Fatal(err)
		}
		return true
	}
}

func TestSamplesThatWaitForTheMinimizerComeAtGrowingIntervals(t *testing.T) {
	meet := meeting(t, newStore(t))
	var stored []int
	for n := 1; n <= 20; n++ {
		if meet(fmt.Sprintf("%04x", n), "compress", n == 1) {
			stored = append(stored, n)
		}
	}
	if !slices.Equal(stored, []int{1, 2, 5, 10, 17}) {
		t.Errorf("stored the hits %v", stored)
	}
}

func TestAFloodLeavesRoomForOtherBugsUnderItsCheapSignature(t *testing.T) {
	folder := newStore(t)
	meet := meeting(t, folder)
	stored := 0
	for n := range 300 {
		if meet(fmt.Sprintf("%04x", n), "compress", true) {
			stored++
		}
	}
	if stored != maxSamples || !meet("ffff", "rotateLeft", true) {
		t.Errorf("stored %d of the flood, or not the other bug", stored)
	}
	if bugs, err := folder.Bugs(store.Query{}); err != nil || len(bugs) != 2 {
		t.Errorf("got %+v, %v", bugs, err)
	}
}
