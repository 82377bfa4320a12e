package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"github.com/coldcall/coldcall/internal/badinput"
)

// Merged says what Merge has changed.
type Merged struct {
	// Added counts the findings that are new, Improved those that got a better
	// minimized form, and Unchanged those that the folder had already.
	Added     int `json:"added"`
	Improved  int `json:"improved"`
	Unchanged int `json:"unchanged"`
	// Skipped holds the error of each finding that could not be read.
	Skipped []error `json:"-"`
}

// Merge adds the findings, marks, hits and campaign state of the work folders
// in sources to the one in dir, which it makes if there is none. It only reads
// the sources, and changes nothing if one of them is refused. Merging again, or
// in another order, gives the same bugs.
func Merge(ctx context.Context, dir string, sources []string) (merged Merged, err error) {
	for _, source := range sources {
		if err := vetSource(dir, source); err != nil {
			return merged, err
		}
	}
	s, err := Create(dir)
	if err != nil {
		return merged, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.reindexMinimized(); err != nil {
		return merged, err
	}
	for _, source := range sources {
		// The tables are read first, so that a running campaign's counts are all of findings that get copied.
		tables, err := readTables(source)
		if err != nil {
			return merged, err
		}
		if err := s.mergeFindings(ctx, source, &merged); err != nil {
			return merged, err
		}
		if err := s.transact(tables.mergeInto); err != nil {
			return merged, err
		}
	}
	return merged, nil
}

func vetSource(dir, source string) error {
	if !isWorkFolder(source) {
		return badinput.Errorf("%s is not a work folder: it has neither %s nor %s", source, databaseName, findingsName)
	}
	from, _ := os.Stat(source)
	if to, err := os.Stat(dir); err == nil && os.SameFile(from, to) {
		return badinput.Errorf("cannot merge %s into itself: name another folder with --workdir", source)
	}
	return readOnly(source, func(*Store) error { return nil })
}

func (s *Store) mergeFindings(ctx context.Context, source string, merged *Merged) error {
	for f, err := range foreignFindings(source) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			merged.Skipped = append(merged.Skipped, err)
			continue
		}
		ours, err := ReadFolder(s.Path(f.ID))
		switch {
		case err != nil:
			merged.Added++
		case isBetter(f.Minimized, ours.Minimized):
			merged.Improved++
		default:
			merged.Unchanged++
			continue
		}
		if err := s.Add(f); err != nil {
			return fmt.Errorf("copy finding %s from %s: %w", f.ID, source, err)
		}
	}
	return nil
}

// isBetter compares two minimized forms, either of which may be nil.
func isBetter(theirs, ours *Finding) bool {
	switch {
	case theirs == nil || theirs.Reduction == nil:
		return false
	case ours == nil || ours.Reduction == nil:
		return true
	}
	return cmp.Or(
		trueFirst(theirs.Rate() > 0, ours.Rate() > 0),
		cmp.Compare(theirs.Reduction.TokensAfter, ours.Reduction.TokensAfter),
		trueFirst(theirs.Reduction.Complete, ours.Reduction.Complete),
		cmp.Compare(ours.Rate(), theirs.Rate()),
		cmp.Compare(theirs.Signature, ours.Signature),
	) < 0
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// mergeInto keeps the later mark, the higher count and the state that has come further.
func (t tables) mergeInto(tx *sql.Tx) error {
	for _, e := range t.entries {
		_, err := tx.Exec(`INSERT INTO state VALUES (?, ?, ?) ON CONFLICT DO UPDATE
			SET value = excluded.value, progress = excluded.progress WHERE excluded.progress > progress`, e.Key, e.Value, e.Progress)
		if err != nil {
			return err
		}
	}
	for _, m := range t.marks {
		_, err := tx.Exec(`INSERT INTO marks VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
			SET state = excluded.state, note = excluded.note, marked = excluded.marked
			WHERE (excluded.marked, excluded.state, excluded.note) > (marked, state, note)`, m.id, m.state, m.note, m.marked)
		if err != nil {
			return err
		}
		if err := refreshBugOf(tx, m.id); err != nil {
			return err
		}
	}
	return saveHits(tx, t.hits)
}
