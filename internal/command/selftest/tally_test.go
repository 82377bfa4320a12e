package selftest

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCuttingHuntsShortKeepsTheMedian(t *testing.T) {
	const budget = 6
	rapid.Check(t, func(t *rapid.T) {
		needs := rapid.SliceOfN(rapid.IntRange(1, 2*budget), 1, 6).Draw(t, "checks that each hunt needs")
		var cut tally
		for _, checks := range needs {
			if checks > cut.worthwhile(len(needs), budget) {
				checks = missed
			}
			cut.add(checks)
		}
		want := slices.Sorted(slices.Values(needs))[len(needs)/2]
		if got := cut.median(); (got == nil) != (want > budget) || got != nil && *got != want {
			t.Fatalf("the median of %v is not that of %v", cut, needs)
		}
	})
}
