package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
)

// How far a finding has been minimized.
const (
	stageFound = iota
	stagePartly
	stageMinimized
)

// scratchAge is far longer than any write, so older scratch folders are those of killed processes.
const scratchAge = time.Hour

// Path returns the folder of a finding.
func (s *Store) Path(id string) string { return filepath.Join(s.dir, findingsName, id) }

// MinimizedPath returns the folder of a finding's minimized form.
func (s *Store) MinimizedPath(id string) string { return filepath.Join(s.Path(id), minimizedName) }

// Add stores a finding and its minimized form, if it has one. A folder appears
// whole or not at all. Adding a finding again changes only its minimized form.
func (s *Store) Add(f *Finding) error {
	if !validID(f.ID) || f.Minimized != nil && f.Minimized.ID != f.ID {
		return badinput.Errorf("%q is not a finding's id", f.ID)
	}
	if _, err := ReadFolder(s.Path(f.ID)); err != nil {
		if err := s.publish(s.Path(f.ID), f); err != nil {
			return err
		}
	}
	if f.Minimized != nil {
		if err := s.publish(s.MinimizedPath(f.ID), f.Minimized); err != nil {
			return err
		}
	}
	stored, err := ReadFolder(s.Path(f.ID))
	if err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error { return index(tx, stored) })
}

// publish writes a folder out of sight, and then moves it into place.
func (s *Store) publish(dir string, f *Finding) (err error) {
	defer func() { err = explain(s.dir, err) }()
	scratch := filepath.Join(s.dir, scratchName)
	if err := errors.Join(os.MkdirAll(scratch, 0o755), os.MkdirAll(filepath.Dir(dir), 0o755)); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(scratch, f.ID)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	next := filepath.Join(staging, "next")
	if err := WriteFolder(next, f); err != nil {
		return err
	}
	if err := os.Rename(dir, filepath.Join(staging, "previous")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(next, dir); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(dir))
}

func (s *Store) sweepScratch() error {
	scratch := filepath.Join(s.dir, scratchName)
	entries, _ := os.ReadDir(scratch) // With no such folder there is nothing to sweep.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && validID(entry.Name()) && time.Since(info.ModTime()) > scratchAge {
			// The work folder may be one of the user's, with a tmp of its own, so only what publish leaves is removed.
			staging := filepath.Join(scratch, entry.Name())
			if err := errors.Join(os.RemoveAll(filepath.Join(staging, "next")), os.RemoveAll(filepath.Join(staging, "previous"))); err != nil {
				return err
			}
			_ = os.Remove(staging)
		}
	}
	return nil
}

// Resolve returns the one id that starts with prefix.
func (s *Store) Resolve(prefix string) (string, error) {
	const shown = 5
	var ids []string
	if lower := strings.ToLower(prefix); validID(lower) {
		var err error
		if ids, err = column(s.db, "SELECT id FROM findings WHERE id >= ?1 AND id < ?1 || 'g' ORDER BY id LIMIT ?2", lower, shown); err != nil {
			return "", err
		}
	}
	switch len(ids) {
	case 0:
		return "", badinput.Errorf("no finding in %s has an id that starts with %q: see coldcall triage list", s.dir, prefix)
	case 1:
		return ids[0], nil
	}
	return "", badinput.Errorf("%q is the start of several ids, such as %s", prefix, strings.Join(ids, ", "))
}

// Finding reads the finding whose id starts with prefix.
func (s *Store) Finding(prefix string) (*Finding, error) {
	id, err := s.Resolve(prefix)
	if err != nil {
		if dir := s.Path(prefix); validID(prefix) && exists(dir) {
			return ReadFolder(dir) // It is damaged, and this says how.
		}
		return nil, err
	}
	return ReadFolder(s.Path(id))
}

// IDs returns the id of every finding, oldest first.
func (s *Store) IDs() ([]string, error) {
	return column(s.db, "SELECT id FROM findings ORDER BY found, id")
}

// Unminimized returns the findings that wait for the minimizer, oldest first.
func (s *Store) Unminimized() ([]string, error) {
	return column(s.db, "SELECT id FROM findings WHERE stage < ? ORDER BY found, id", stageMinimized)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
