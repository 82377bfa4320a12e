package investigate

import "testing"

func TestAFormsAdditionsAreLaidOut(t *testing.T) {
	const before = "class Main { /* kept */ }"
	for source, want := range map[string]string{
		before:                              before,
		"class Main { ; static int runs; }": "class Main { static int runs; }\n",
		"class Main<T> { int runs; }":       "class Main<T> { int runs; }",
	} {
		if got := reprinted(source, before); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
