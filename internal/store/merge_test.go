package store

import (
	"database/sql"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// mergeInto merges the sources into dir, and opens the result.
func mergeInto(t *testing.T, dir string, sources ...string) (*Store, Merged) {
	t.Helper()
	merged := must(Merge(t.Context(), dir, sources))(t)
	s := must(Open(dir))(t)
	t.Cleanup(func() { s.Close() })
	return s, merged
}

func filesUnder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(path))(t))
		}
		return err
	}))
	return files
}

func TestMergeKeepsTheBestOfEachSource(t *testing.T) {
	one := storeWith(t, minimizedAs(sample("aa01", "cheap", 1), "final", 90), sample("bb01", "other", 2))
	check(t, one.Save([]Entry{{"run", []byte("far"), 9}}, []Hits{{"aa01", "x", 5, at(9)}}))
	check(t, one.Mark("aa01", Ignored, "", at(3)))
	two := storeWith(t, minimizedAs(sample("aa01", "cheap", 1), "final", 30), minimizedAs(sample("aa02", "cheap", 3), "final", 50))
	check(t, two.Save([]Entry{{"run", []byte("near"), 2}}, []Hits{{"aa01", "x", 3, at(4)}, {"aa01", "y", 2, at(4)}}))
	check(t, two.Mark("aa01", Reported, "JDK-1", at(5)))

	s, merged := mergeInto(t, t.TempDir(), one.Dir(), two.Dir())
	if diff := cmp.Diff(Merged{Added: 3, Improved: 1}, merged); diff != "" {
		t.Error(diff)
	}
	wantIDs(t, s, Query{}, "aa01 bb01")
	bug := must(s.BugOf("aa02"))(t)
	if bug.Hits != 5+2+1 || bug.Tokens != 30 || bug.State != Reported || bug.Note != "JDK-1" {
		t.Errorf("got %+v", bug)
	}
	if got := string(must(s.Get("run"))(t)); got != "far" {
		t.Errorf("kept the state %q", got)
	}
}

func TestMergeIsIdempotentInAnyOrder(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		var sources []string
		for range 3 {
			sources = append(sources, randomStore(t, random).Dir())
		}
		dir := t.TempDir()
		s, _ := mergeInto(t, dir, sources...)
		want := must(s.Bugs(Query{}))(t)

		slices.Reverse(sources)
		reversed, _ := mergeInto(t, t.TempDir(), sources...)
		again, merged := mergeInto(t, dir, sources...)
		for _, other := range []*Store{reversed, again} {
			if diff := cmp.Diff(want, must(other.Bugs(Query{}))(t)); diff != "" {
				t.Errorf("seed %d: %s", seed, diff)
			}
		}
		if merged.Added+merged.Improved != 0 {
			t.Errorf("seed %d: merging again did %+v", seed, merged)
		}
	}
}

func randomStore(t *testing.T, random *rand.Rand) *Store {
	s := storeWith(t)
	for range 4 {
		n := random.IntN(5)
		f := sample(fmt.Sprintf("aa%02d", n), fmt.Sprint("cheap ", n%2), n)
		if random.IntN(3) > 0 {
			minimizedAs(f, fmt.Sprint("final ", random.IntN(2)), 10+random.IntN(2))
		}
		check(t, s.Add(f))
		check(t, s.Save(nil, []Hits{{f.ID, fmt.Sprint(random.IntN(2)), random.IntN(9), at(random.IntN(9))}}))
		if random.IntN(2) == 0 {
			check(t, s.Mark(f.ID, []State{New, Ignored, Reported}[random.IntN(3)], "note", at(random.IntN(2))))
		}
	}
	return s
}

func TestMergeLeavesItsSourcesUntouched(t *testing.T) {
	running := storeWith(t, sample("aa01", "one", 1))
	check(t, running.Mark("aa01", Ignored, "", at(2)))
	// The copy of an open store is what a killed campaign leaves.
	killed := t.TempDir()
	check(t, os.CopyFS(killed, os.DirFS(running.Dir())))
	check(t, running.Close())
	for _, source := range []string{killed, running.Dir()} {
		before := filesUnder(t, source)
		s, _ := mergeInto(t, t.TempDir(), source)
		wantIDs(t, s, Query{State: Ignored}, "aa01")
		if !cmp.Equal(before, filesUnder(t, source)) {
			t.Errorf("merging changed %s", source)
		}
	}
}

func TestMergeSkipsWhatItCannotRead(t *testing.T) {
	source := storeWith(t, sample("aa01", "one", 1), sample("aa02", "two", 2), sample("aa03", "three", 3))
	check(t, os.Truncate(filepath.Join(source.Path("aa01"), manifestName), 10))
	secret, link := filepath.Join(t.TempDir(), "secret"), filepath.Join(source.Path("aa03"), actualName)
	check(t, os.WriteFile(secret, []byte("secret"), 0o600))
	check(t, os.Remove(link))
	check(t, os.Symlink(secret, link))

	s, merged := mergeInto(t, t.TempDir(), source.Dir())
	wantIDs(t, s, Query{}, "aa02")
	if len(merged.Skipped) != 2 {
		t.Errorf("skipped %v", merged.Skipped)
	}
}

func TestMergeRefusesBeforeItWrites(t *testing.T) {
	good, newer := storeWith(t, sample("aa01", "one", 1)), storeWith(t)
	check(t, newer.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec(fmt.Sprint("PRAGMA user_version = ", Format+1))
		return err
	}))
	dir := filepath.Join(t.TempDir(), "all")
	for source, cause := range map[string]string{newer.Dir(): "use a newer coldcall", t.TempDir(): "not a work folder"} {
		_, err := Merge(t.Context(), dir, []string{good.Dir(), source})
		wantBadInput(t, err, cause)
		if exists(dir) {
			t.Errorf("%s was made in spite of %v", dir, err)
		}
	}
	_, err := Merge(t.Context(), good.Dir(), []string{good.Dir() + "/."})
	wantBadInput(t, err, "into itself")
}
