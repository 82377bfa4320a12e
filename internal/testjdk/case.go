package testjdk

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
)

// KnownBug is a sample program that shipped JDKs miscompile or crash on.
type KnownBug struct {
	Path     string   `json:"-"`
	Source   string   `json:"-"`
	Kind     string   `json:"kind"`
	Flags    []string `json:"flags"`
	FailsOn  []string `json:"fails_on"`
	PassesOn []string `json:"passes_on"`
	Stdout   string   `json:"interpreter_stdout"`
}

// Case reads one folder of testdata/cases.
func Case(t testing.TB, name string) KnownBug {
	t.Helper()
	bug := KnownBug{Path: Sample("cases", name, "Main.java")}
	source, err := os.ReadFile(bug.Path)
	if err != nil {
		t.Fatal(err)
	}
	bug.Source = string(source)
	facts, err := os.ReadFile(Sample("cases", name, "case.json"))
	if err == nil {
		err = json.Unmarshal(facts, &bug)
	}
	if err != nil {
		t.Fatal(err)
	}
	return bug
}

// FailingHome is Home for the newest of CI's releases that has the bug.
func (b KnownBug) FailingHome(t testing.TB) string {
	t.Helper()
	return newestOf(t, b.FailsOn)
}

// PassingHome is Home for the newest of CI's releases that does not have it.
func (b KnownBug) PassingHome(t testing.TB) string {
	t.Helper()
	return newestOf(t, b.PassesOn)
}

func newestOf(t testing.TB, releases []string) string {
	t.Helper()
	for _, release := range []string{"25.0.2", "23.0.1", "21.0.0", "17.0.3", "11.0.1", "8.0.472"} {
		if slices.Contains(releases, release) {
			return Home(t, release)
		}
	}
	t.Fatalf("CI installs none of %v", releases)
	return ""
}
