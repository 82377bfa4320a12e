package format

import "testing"

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1, "check"), "1 check"},
		{Count(0, "check"), "0 checks"},
		{Count(2, "class"), "2 classes"},
		{Percent(1, 2), "50%"},
		{Percent(0, 0), "0%"},
		{Percent(1, 1_000_000), "0.01%"},
		{Percent(999_999, 1_000_000), "99.99%"},
		{Seconds(90.4), "1m30s"},
		{Printable("a\x1b[2J\r\n\tb"), "a\uFFFD[2J\n\tb"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
