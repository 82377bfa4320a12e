package triage

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
)

// joining is a work folder whose findings all come from the build "found".
type joining struct {
	*testing.T
	folder *store.Store
}

func (j joining) must(err error) {
	j.Helper()
	if err != nil {
		j.Fatal(err)
	}
}

func (j joining) add(id, needs, source string) {
	f := &finding.Finding{ID: id, Kind: finding.WrongResult, Signature: needs + ", with " + source, Runs: 1, Failures: 1, Blame: &finding.Blame{Switches: []string{needs}}}
	f.Target.Build, f.Case.Program.Source = "found", source
	small := *f
	small.Reduction, f.Minimized = &finding.Reduction{Complete: true, TokensAfter: len(source)}, &small
	j.must(j.folder.Add(f))
}

// recheck has the named findings fail on a build, and the others pass. It returns the moves and the number of bugs.
func (j joining) recheck(build string, failing ...string) ([]Move, int) {
	delegates, err := Delegates(j.folder, func(err error) { j.Error(err) })
	j.must(err)
	for _, f := range delegates {
		cell := Cell{Build: build, Fixed: true}
		if slices.Contains(failing, f.ID) {
			cell = Cell{Build: build, Failures: 1}
		}
		j.must(SaveRechecks(j.folder, Recheck{ID: f.ID, Results: []Cell{cell}}))
	}
	moves, err := Join(j.folder, delegates)
	j.must(err)
	bugs, err := j.folder.Bugs(store.Query{})
	j.must(err)
	return moves, len(bugs)
}

func TestBugsJoinAndPartByTheBuildsTheyFailOn(t *testing.T) {
	folder, err := store.Create(t.TempDir())
	j := joining{t, folder}
	j.must(err)
	defer folder.Close()
	j.add("0a", "escape", "null")
	j.add("0b", "escape", "null catch")
	j.add("0c", "escape", "null catch")
	j.add("0d", "escape", "null arraycopy")
	j.add("0e", "vectors", "null")
	j.add("0f", "escape", "null switch")
	j.must(folder.Mark("0f", store.Ignored, "", time.Now()))

	for _, step := range []struct {
		build   string
		failing []string
		moves   []Move
		bugs    int
	}{
		{"all fail", []string{"0a", "0b", "0d", "0e", "0f"}, []Move{}, 5},
		{"all pass", nil, []Move{{"0b", "0a"}}, 4},
		{"all pass", nil, []Move{}, 4},
		{"one is fixed", []string{"0b"}, []Move{{"0b", ""}}, 5},
	} {
		moves, bugs := j.recheck(step.build, step.failing...)
		if diff := cmp.Diff(step.moves, moves); diff != "" || bugs != step.bugs {
			t.Errorf("after %q there are %d bugs, want %d; moves (-want +got):\n%s", step.build, bugs, step.bugs, diff)
		}
	}
}
