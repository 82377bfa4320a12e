package vm_test

import (
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/model"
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
		loaded, err := runner.Load(t.Context(), model.Program{Source: source})
		if model.IsBadInput(err) {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range plansWithoutHistory() {
			want, err := loaded.Interpret(t.Context(), p, model.RunOptions{})
			if err != nil || want.End != model.Finished {
				return
			}
			if got, _, err := loaded.Run(t.Context(), p, model.RunOptions{}); err != nil || describe(got) != describe(want) {
				t.Fatal(err, firstDifference(describe(got), describe(want)))
			}
		}
	})
}
