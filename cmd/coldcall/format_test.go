package main

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/store"
)

// testdata/format1 is a work folder as users have it, with its database as text. Never regenerate it.
func TestAWorkFolderOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	const id = "a5cea6acff"
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))(t)
	db := must(sql.Open("sqlite", filepath.Join(dir, "state.db")))(t)
	must(db.Exec(string(must(os.ReadFile(filepath.Join(dir, "state.sql")))(t))))(t)
	must(0, db.Close())(t)

	bugs := decoded[struct{ Findings []store.Bug }](startColdcall(t, "triage", "list", "--json", "--workdir", dir).ends(exitOK)).Findings
	if len(bugs) != 1 || bugs[0].ID != id || bugs[0].State != store.Reported || bugs[0].Note != "BUG-1" || bugs[0].Tokens != 56 {
		t.Errorf("got %+v", bugs)
	}
	if totals := harvestOf(t, dir).Totals; totals.Programs != 16 {
		t.Errorf("the campaign's totals are %+v", totals)
	}
	for _, form := range []string{"--original=false", "--original"} {
		if output := startColdcall(t, "repro", id, form, "--workdir", dir).ends(exitBug).stdout.String(); !strings.Contains(output, "wrong-result") {
			t.Errorf("%s: %s", form, output)
		}
	}

	// Its mark still covers the bug, in a user's program and in generated ones.
	program := filepath.Join(dir, "findings", id, "Main.java")
	for _, command := range [][]string{{"check", program, "--plans", "8"}, {"fuzz", "--programs", "30", "--no-feedback"}} {
		command = append(command, "--fault", "deopt-repeats-call", "--seed", "1", "--jobs", "1", "--json", "--workdir", dir)
		if known := decoded[struct{ Known []store.Bug }](startColdcall(t, command...).ends(exitOK)).Known; len(known) != 1 || known[0].Note != "BUG-1" {
			t.Errorf("%s met %+v", command[0], known)
		}
	}
}
