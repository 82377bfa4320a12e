package format

import (
	"slices"
	"testing"
)

func TestNumbers(t *testing.T) {
	got := []string{Grouped(999), Grouped(1234567), GroupedCount(2000, "call"), Scaled(0), Scaled(0.2 + 0.1), Scaled(12.34), Scaled(1500), Scaled(999_600), Scaled(2.349e8)}
	if want := []string{"999", "1,234,567", "2,000 calls", "0", "0.3", "12.3", "1.5k", "1M", "235M"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
