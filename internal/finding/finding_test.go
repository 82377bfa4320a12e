package finding

import "testing"

func TestAttemptsFollowTheRate(t *testing.T) {
	for failures, want := range map[int]int{10: 1, 9: 2, 5: 5, 1: 29, 0: 1} {
		if got := (&Finding{Runs: 10, Failures: failures}).Attempts(); got != want {
			t.Errorf("%d of 10: got %d, want %d", failures, got, want)
		}
	}
}
