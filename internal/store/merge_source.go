package store

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// tables is what a work folder knows besides its findings.
type tables struct {
	entries []Entry
	hits    []Hits
	marks   []mark
}

type mark struct {
	id, note string
	state    State
	marked   int64
}

func readTables(dir string) (t tables, err error) {
	err = readOnly(dir, func(s *Store) (err error) {
		if t.entries, err = s.Entries(""); err != nil {
			return err
		}
		if t.hits, err = s.AllHits(); err != nil {
			return err
		}
		t.marks, err = collect(s.db, func(m *mark) []any { return []any{&m.id, &m.state, &m.note, &m.marked} },
			"SELECT id, state, note, marked FROM marks ORDER BY id")
		return err
	})
	return t, err
}

// readOnly calls read with a folder's database, if it has one, and writes nothing there.
func readOnly(dir string, read func(*Store) error) error {
	s, err := snapshot(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	if format, err := s.format(); err != nil || format == 0 {
		return err
	}
	return read(s)
}

// foreignFindings reads the findings of another work folder, and follows no link out of it.
func foreignFindings(dir string) iter.Seq2[*Finding, error] {
	return func(yield func(*Finding, error) bool) {
		folder := filepath.Join(dir, findingsName)
		entries, err := os.ReadDir(folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !yield(nil, err) {
			return
		}
		for _, entry := range entries {
			if entry.IsDir() && !yield(readForeign(filepath.Join(folder, entry.Name()))) {
				return
			}
		}
	}
}

func readForeign(dir string) (*Finding, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f, err := Unpack(root.FS())
	if err == nil {
		_, err = Pack(f) // A manifest may name files that cannot be written again.
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the finding in %s: %w", dir, err)
	}
	if f.Minimized != nil {
		if _, err := Pack(f.Minimized); err != nil || f.Minimized.ID != f.ID {
			f.Minimized = nil
		}
	}
	return f, nil
}
