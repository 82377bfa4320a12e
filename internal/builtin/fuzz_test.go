package builtin_test

import (
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

// FuzzSource looks for source that makes the target panic, or its two sides disagree.
func FuzzSource(f *testing.F) {
	language, err := os.ReadFile("testdata/Language.java")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(language))
	for _, c := range optimizationCases() {
		program, _ := c.fires.toCase()
		f.Add(program.Source)
	}
	_, runner := start(f)
	f.Fuzz(func(t *testing.T, source string) {
		loaded, err := runner.Load(t.Context(), target.Program{Source: source})
		if badinput.Is(err) {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range plansWithoutHistory() {
			want, err := loaded.Interpret(t.Context(), p, target.RunOptions{})
			if err != nil || want.End != target.Finished {
				return
			}
			if got, _, err := loaded.Run(t.Context(), p, target.RunOptions{}); err != nil || describe(got) != describe(want) {
				t.Fatal(err, firstDifference(describe(got), describe(want)))
			}
		}
	})
}
