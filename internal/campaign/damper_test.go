package campaign

import (
	"fmt"
	"testing"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

func TestAFloodLeavesRoomForOtherBugsUnderItsCheapSignature(t *testing.T) {
	folder := newStore(t)
	d, err := newDamper(folder, nil, "test")
	if err != nil {
		t.Fatal(err)
	}
	// meet returns whether the failure was stored, which it then is with its minimized form.
	meet := func(id, call string) bool {
		f := &oracle.Finding{ID: id, Kind: oracle.WrongResult, Signature: "wrong-result c2", Blame: &oracle.Blame{}}
		f.Case.Program.Source = "class Main { int x = Integer." + call + "(1, 2); }"
		repeat, err := d.absorb(f, &tally{})
		if err != nil {
			t.Fatal(err)
		}
		if !repeat {
			small := *f
			small.Signature, small.Blame = f.Signature+", with "+call, &oracle.Blame{Constructs: []string{call}}
			f.Minimized = &small
			if _, err := d.keep(f, &tally{}); err != nil {
				t.Fatal(err)
			}
		}
		return !repeat
	}
	stored := 0
	for n := range 300 {
		if meet(fmt.Sprintf("%04x", n), "compress") {
			stored++
		}
	}
	if stored != maxSamples || !meet("ffff", "rotateLeft") {
		t.Errorf("stored %d of the flood, or not the other bug", stored)
	}
	if bugs, err := folder.Bugs(store.Query{}); err != nil || len(bugs) != 2 {
		t.Errorf("got %+v, %v", bugs, err)
	}
}
