package triage

import (
	"math/rand/v2"
	"testing"

	"github.com/coldcall/coldcall/oracle"
)

func TestSearchFindsBothEndsOfAnyRunOfBadBuilds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		count := 1 + random.IntN(40)
		from := random.IntN(count + 1)
		to, broken := from+random.IntN(count+1-from), random.IntN(3*count)
		wantBad, wantFixed := -1, -1
		for i := count - 1; i >= from; i-- {
			if i != broken && i < to {
				wantBad = i
			} else if i != broken {
				wantFixed = i
			}
		}
		if wantBad < 0 {
			wantFixed = -1
		}
		tries := 0
		bad, fixed, err := search(count, wantBad, func(i int) (oracle.Verdict, error) {
			if tries++; i == broken {
				return oracle.Invalid, nil
			} else if from <= i && i < to {
				return oracle.Crash, nil
			}
			return oracle.OK, nil
		})
		if bad != wantBad || fixed != wantFixed || err != nil || wantBad >= 0 && tries > 13 {
			t.Fatalf("%d builds, bad from %d to %d, %d broken: %d and %d after %d tries (%v)", count, from, to, broken, bad, fixed, tries, err)
		}
	}
}
