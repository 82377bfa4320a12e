package store

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func at(minute int) time.Time { return time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC) }

func sample(id, signature string, minute int) *Finding {
	return &Finding{
		ID: id, Kind: finding.WrongResult, Signature: signature, Runs: 4, Failures: 4, Found: at(minute),
		Target:   target.Info{Home: "builtin", Release: "builtin"},
		Case:     target.Case{Program: target.Program{Source: "class Main {}\n"}, Plan: plan.Plan{Seed: 1 << 63, Compiler: plan.C2}, Token: "token-" + id},
		Expected: target.Outcome{End: target.Finished, Stdout: "1\n"},
		Actual:   target.Outcome{End: target.Finished, Stdout: "\xff\x00"},
	}
}

func minimizedAs(f *Finding, signature string, tokens int) *Finding {
	small := *f
	small.Signature, small.Reduction = signature, &finding.Reduction{TokensAfter: tokens, Complete: true}
	f.Minimized = &small
	return f
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	must(0, err)(t)
}

func storeWith(t testing.TB, findings ...*Finding) *Store {
	t.Helper()
	s := must(Create(filepath.Join(t.TempDir(), "odd ?#%20 name")))(t)
	t.Cleanup(func() { s.Close() })
	for _, f := range findings {
		check(t, s.Add(f))
	}
	return s
}

func reopen(t *testing.T, s *Store) *Store {
	t.Helper()
	s.Close()
	again := must(Open(s.Dir()))(t)
	t.Cleanup(func() { again.Close() })
	return again
}

func wantIDs(t *testing.T, s *Store, q Query, want string) {
	t.Helper()
	var ids []string
	for _, bug := range must(s.Bugs(q))(t) {
		ids = append(ids, bug.ID)
	}
	if got := strings.Join(ids, " "); got != want {
		t.Errorf("%+v: got %q, want %q", q, got, want)
	}
}

func wantBadInput(t *testing.T, err error, cause string) {
	t.Helper()
	if !badinput.Is(err) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want bad input that says %q", err, cause)
	}
}

func TestAFindingComesBackWhole(t *testing.T) {
	f := sample("aa01", "one", 0)
	f.Kind, f.Header, f.Files = finding.Crash, "// header\n", []File{{Name: "repro.sh", Data: []byte("exit 1")}}
	f.Actual.Crash = &target.Crash{Problem: "SIGSEGV", Thread: "c2", Files: []File{{Name: "hs_err.log", Data: []byte("report")}}}
	s := storeWith(t, minimizedAs(f, "final", 20))
	if diff := cmp.Diff(f, must(s.Finding("AA"))(t)); diff != "" {
		t.Error(diff)
	}
	if mode := must(os.Stat(filepath.Join(s.Path(f.ID), "repro.sh")))(t).Mode(); mode&0o100 == 0 {
		t.Errorf("repro.sh has mode %v", mode)
	}
}

func TestFindingsWithOneFinalSignatureAreOneBug(t *testing.T) {
	first, second := sample("aa01", "cheap one", 1), sample("aa02", "cheap two", 2)
	s := storeWith(t, first, second)
	check(t, s.Save(nil, []Hits{{"aa01", "x", 5, at(9)}, {"aa01", "y", 2, at(3)}, {"aa01", "x", 4, at(4)}}))
	check(t, s.Mark("aa01", Reported, "JDK-1", at(5)))
	wantIDs(t, s, Query{}, "aa01 aa02")

	check(t, s.Add(minimizedAs(first, "final", 90)))
	check(t, s.Add(minimizedAs(second, "final", 30)))
	want := Bug{ID: "aa02", Kind: finding.WrongResult, Signature: "final", Seed: "token-aa02", Hits: 8, Samples: 2, Reproduces: 1,
		Compiler: "c2", Release: "builtin", Tokens: 30, FirstSeen: at(1), LastSeen: at(9), State: Reported, Note: "JDK-1"}
	if diff := cmp.Diff([]Bug{want, want}, append(must(s.Bugs(Query{}))(t), must(s.BugOf("aa01"))(t))); diff != "" {
		t.Error(diff)
	}
	check(t, s.Mark("aa02", New, "", at(0)))
	wantIDs(t, s, Query{State: New}, "aa02")
}

func TestQueries(t *testing.T) {
	flaky := sample("cc", "100% _Sure", 3)
	flaky.Kind, flaky.Failures, flaky.Case.Plan.Compiler = finding.Hang, 1, plan.C1
	s := storeWith(t, sample("aa", "one", 1), minimizedAs(sample("bb", "two", 2), "two", 7), flaky)
	check(t, s.Save(nil, []Hits{{"bb", "x", 9, at(2)}, {"aa", "x", 3, at(8)}}))
	for query, want := range map[Query]string{
		{}:                       "aa bb cc",
		{Sort: "hits"}:           "bb aa cc",
		{Sort: "last"}:           "aa cc bb",
		{Sort: "rate"}:           "aa bb cc",
		{Sort: "size", Limit: 1}: "bb",
		{Kind: finding.Hang}:     "cc",
		{Compiler: "c2"}:         "aa bb",
		{Match: "% _s"}:          "cc",
		{Match: "' OR 1=1 --"}:   "",
		{State: Ignored}:         "",
	} {
		wantIDs(t, s, query, want)
	}
	for query, cause := range map[Query]string{{Sort: "id"}: "cannot sort", {Kind: "ok"}: "unknown kind", {State: "gone"}: "unknown state"} {
		_, err := s.Bugs(query)
		wantBadInput(t, err, cause)
	}
}

func TestPrefixes(t *testing.T) {
	s := storeWith(t, sample("aa01", "one", 0), sample("aaf2", "two", 0))
	if id := must(s.Resolve("aaf"))(t); id != "aaf2" {
		t.Errorf("got %s", id)
	}
	for prefix, cause := range map[string]string{"aa": "aa01, aaf2", "b": "no finding", "": "no finding", "../x": "no finding", "%": "no finding"} {
		_, err := s.Finding(prefix)
		wantBadInput(t, err, cause)
	}
}

func TestTheIndexFollowsTheFolders(t *testing.T) {
	s := storeWith(t, sample("aa", "one", 1), sample("bb", "two", 2), sample("cc", "three", 3))
	check(t, os.RemoveAll(s.Path("aa")))
	check(t, WriteFolder(s.Path("dd"), sample("dd", "four", 4)))
	s = reopen(t, s)
	wantIDs(t, s, Query{}, "bb cc dd")

	s.Close()
	check(t, os.Remove(filepath.Join(s.Dir(), databaseName)))
	check(t, os.WriteFile(filepath.Join(s.Path("bb"), manifestName), []byte("{"), 0o644))
	s = reopen(t, s)
	wantIDs(t, s, Query{}, "cc dd")
	if len(s.Damaged()) != 1 {
		t.Errorf("damaged: %v", s.Damaged())
	}
	_, err := s.Finding("bb")
	wantBadInput(t, err, manifestName)
}

func TestFoldersAreListedAgainOnlyAfterAChange(t *testing.T) {
	s := storeWith(t, sample("aa", "one", 1), sample("bb", "two", 2))
	backdate := func() { check(t, os.Chtimes(filepath.Join(s.Dir(), findingsName), at(0), at(0).AddDate(-10, 0, 0))) }
	backdate()
	s = reopen(t, s)
	check(t, os.RemoveAll(s.Path("aa")))
	backdate()
	s = reopen(t, s)
	wantIDs(t, s, Query{}, "aa bb")

	check(t, WriteFolder(s.Path("cc"), sample("cc", "three", 3)))
	wantIDs(t, reopen(t, s), Query{}, "bb cc")
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	s := storeWith(t, sample("aa", "one", 0))
	check(t, s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec("PRAGMA user_version = 99")
		return err
	}))
	s.Close()
	path := filepath.Join(s.Dir(), databaseName)
	before := must(os.ReadFile(path))(t)
	_, err := Create(s.Dir())
	wantBadInput(t, err, "format 99")
	if !bytes.Equal(before, must(os.ReadFile(path))(t)) {
		t.Error("the database has changed")
	}
}

func TestOneCampaignAtATime(t *testing.T) {
	first := storeWith(t)
	check(t, first.Lock())
	second := must(Open(first.Dir()))(t)
	defer second.Close()
	wantBadInput(t, second.Lock(), "another campaign")
	first.Close()
	check(t, second.Lock())
}

func TestNamesCannotLeaveTheFolder(t *testing.T) {
	s := storeWith(t)
	for _, name := range []string{"../x", "/x", "a/b", "", ".", manifestName, sourceName, minimizedName} {
		f := sample("aa", "one", 0)
		f.Files = []File{{Name: name}}
		if s.Add(f) == nil {
			t.Errorf("a file named %q was stored", name)
		}
	}
	wantBadInput(t, s.Add(sample("../aa", "one", 0)), "not a finding's id")
	wantIDs(t, s, Query{}, "")
}

func TestEntries(t *testing.T) {
	s := storeWith(t)
	check(t, s.Save([]Entry{{"a/2", []byte("two"), 0}, {"a/1", []byte("one"), 0}, {"a/3", []byte("x"), 0}, {"b/1", []byte("x"), 0}, {"a/3", nil, 0}}, nil))
	if diff := cmp.Diff([]Entry{{"a/1", []byte("one"), 0}, {"a/2", []byte("two"), 0}}, must(reopen(t, s).Entries("a/"))(t)); diff != "" {
		t.Error(diff)
	}
}

func FuzzUnpack(f *testing.F) {
	files := must(Pack(sample("aa", "one", 0)))(f)
	f.Add(files[len(files)-1].Data)
	f.Add([]byte(`{"format":1,"id":"aa","kind":"hang","files":["../x"]}`))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		folder := fstest.MapFS{manifestName: {Data: manifest}, sourceName: {}, expectedName: {}, actualName: {}}
		if got, err := Unpack(folder); err == nil && (!validID(got.ID) || !got.Kind.Failed()) {
			t.Errorf("accepted %+v", got)
		}
	})
}
