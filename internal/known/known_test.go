package known

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/testjdk"
)

func TestShippedBugsAreThoseOfTheManual(t *testing.T) {
	list, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(testjdk.Sample("..", "docs", "bugs", "*.java"))
	if len(files) == 0 || len(files) != len(list) {
		t.Fatalf("%d programs and %d entries: run scripts/known-bugs", len(files), len(list))
	}
	for i, file := range files {
		if source, err := os.ReadFile(file); err != nil || string(source) != list[i].Forms[0].Case.Program.Source {
			t.Errorf("%s is not the program of %s (%v): run scripts/known-bugs", file, list[i].Reference, err)
		}
	}
}

func TestAFileIsTheSameWithOtherLineEndsAndComments(t *testing.T) {
	want := textOf(t, shipped)
	for _, saved := range []string{strings.ReplaceAll(shipped, "\n", "\r\n"), strings.ReplaceAll(shipped, "\n- bug", "\n# Reviewed.\n- bug"), strings.TrimLeft(want, "\n")} {
		if diff := cmp.Diff(want, textOf(t, saved)); diff != "" {
			t.Error(diff)
		}
	}
}

func textOf(t *testing.T, file string) string {
	list, err := Parse("file", file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := list.Text()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func FuzzParse(f *testing.F) {
	f.Add("- bug: a\n  forms:\n  - {signature: s, kind: wrong-result, expected: '{}', actual: '{}', plan: '{}', program: \" x\\n\"}\n")
	f.Fuzz(func(t *testing.T, file string) {
		if _, err := Parse("file", file); err == nil {
			if once := textOf(t, file); textOf(t, once) != once {
				t.Errorf("it changes when it is written again:\n%s", once)
			}
		}
	})
}
