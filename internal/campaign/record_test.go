package campaign

import (
	"testing"

	"pgregory.net/rapid"
)

func TestDoneIsASet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var done Done
		added := map[uint64]bool{}
		for _, n := range rapid.SliceOf(rapid.Uint64Max(12)).Draw(t, "programs") {
			done.add(Range{n, n + 1})
			added[n] = true
		}
		for n := range uint64(14) {
			if done.has(n) != added[n] {
				t.Fatalf("%+v has %d: %t", done, n, done.has(n))
			}
		}
		if added[done.Below] {
			t.Fatalf("%+v is not compact", done)
		}
	})
}

func TestWeeksFitInTheTimeline(t *testing.T) {
	const month = 30 * 24 * 3600
	var r Record
	for second := range month {
		r.mark(Point{Seconds: float64(second)})
	}
	if n := len(r.Timeline); n > maxPoints || n < maxPoints/3 || r.Timeline[n/2].Seconds < month/4 || r.Timeline[n-1].Seconds < month*0.99 {
		t.Errorf("%d points, the middle at %v, the last at %v", n, r.Timeline[n/2].Seconds, r.Timeline[n-1].Seconds)
	}
}

func FuzzParseShard(f *testing.F) {
	for _, text := range []string{"0/1", "2/3", "3/3", "-1/2", "1", "a/b", "0/0"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if shard, err := ParseShard(text); err == nil && (shard.Index < 0 || shard.Index >= shard.Count) {
			t.Errorf("%q gave %+v", text, shard)
		}
	})
}
