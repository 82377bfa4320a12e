package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// leftovers returns work folders as campaigns leave them. Each has aa01 marked, and bb01 not yet indexed.
func leftovers(t *testing.T) map[string]string {
	folders := map[string]string{}
	leave := func(name string, s *Store) {
		folders[name] = t.TempDir()
		check(t, os.CopyFS(folders[name], os.DirFS(s.Dir())))
		check(t, WriteFolder(filepath.Join(folders[name], findingsName, "bb01"), sample("bb01", "two", 2)))
	}
	logged := storeWith(t, sample("aa01", "one", 1))
	must(logged.db.Exec("PRAGMA journal_mode = WAL"))(t)
	check(t, logged.Mark("aa01", Ignored, "", at(2)))
	leave("killed with a log", logged)
	leave("copied with its log alone", logged)
	check(t, os.Remove(filepath.Join(folders["copied with its log alone"], databaseName+"-shm")))
	check(t, logged.Close())
	leave("closed in the mode of a log", logged)

	plain := storeWith(t, sample("aa01", "one", 1))
	check(t, plain.Mark("aa01", Ignored, "", at(2)))
	leave("closed", plain)
	must(plain.db.Exec("PRAGMA cache_size = 1; BEGIN; DELETE FROM marks; DELETE FROM bugs; INSERT INTO state VALUES ('big', zeroblob(200000), 0)"))(t)
	leave("killed in a write", plain)
	return folders
}

func wantWhole(t *testing.T, s *Store) {
	t.Helper()
	wantIDs(t, s, Query{State: Ignored}, "aa01")
	wantIDs(t, s, Query{State: New}, "bb01")
}

func TestEveryFolderMergesAndOpensWholeWithoutALog(t *testing.T) {
	for name, dir := range leftovers(t) {
		t.Run(name, func(t *testing.T) {
			before := filesUnder(t, dir)
			merged, _ := mergeInto(t, t.TempDir(), dir)
			if !cmp.Equal(before, filesUnder(t, dir)) {
				t.Error("merging changed its source")
			}
			opened := must(Open(dir))(t)
			defer opened.Close()
			for _, s := range []*Store{merged, opened} {
				wantWhole(t, s)
				if mode := must(column(s.db, "PRAGMA journal_mode"))(t)[0]; mode != "delete" {
					t.Errorf("the journal's mode is %s", mode)
				}
			}
		})
	}
}

func TestAReadOnlyOrFullFolderCanBeRead(t *testing.T) {
	for name, source := range leftovers(t) {
		for _, cause := range []error{errReadOnly, ErrDiskFull} {
			t.Run(name+"/"+cause.Error(), func(t *testing.T) {
				dir := t.TempDir()
				if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=1m"); err != nil && os.Getenv("COLDCALL_REQUIRE_JDKS") == "" {
					t.Skipf("cannot mount a tmpfs (%v): run the test as root, or under unshare -rm", err)
				} else {
					check(t, err)
				}
				defer syscall.Unmount(dir, syscall.MNT_DETACH)
				check(t, os.CopyFS(dir, os.DirFS(source)))
				if cause == errReadOnly {
					check(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
				} else if err := os.WriteFile(filepath.Join(dir, "ballast"), make([]byte, 1<<20), 0o644); !errors.Is(err, syscall.ENOSPC) {
					t.Fatalf("the disk did not fill: %v", err)
				}
				s := must(Open(dir))(t)
				defer s.Close()
				wantWhole(t, s)
				// Recovery may free enough room for a mark, which must then last.
				if err := s.Mark("bb01", Ignored, "", at(3)); err == nil {
					merged, _ := mergeInto(t, t.TempDir(), dir)
					wantIDs(t, merged, Query{State: New}, "")
				} else if !errors.Is(err, cause) {
					t.Errorf("a mark gave %v", err)
				}
			})
		}
	}
}
