// Package corpus reads and writes a work folder: its findings, and the bugs that they add up to.
package corpus

import (
	"time"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
)

type (
	// Finding is a confirmed failure, with all that it takes to reproduce it.
	Finding = finding.Finding
	// Bug is the findings that share one signature.
	Bug = store.Bug
	// Query chooses and orders bugs. Its zero value gives all, oldest first.
	Query = store.Query
	// State is how far a bug has been triaged.
	State = store.State
)

// The states.
const (
	New       = store.New
	Reported  = store.Reported
	Duplicate = store.Duplicate
	Ignored   = store.Ignored
)

// Store is an open work folder. Several processes may use one folder at once.
type Store store.Store

// Create opens a work folder, and makes it first if there is none.
func Create(dir string) (*Store, error) {
	s, err := store.Create(dir)
	return (*Store)(s), err
}

// Add stores a finding.
func (s *Store) Add(f *Finding) error { return (*store.Store)(s).Add(f) }

// Finding reads the finding whose id starts with prefix.
func (s *Store) Finding(prefix string) (*Finding, error) { return (*store.Store)(s).Finding(prefix) }

// Bugs returns the bugs that the query asks for.
func (s *Store) Bugs(q Query) ([]Bug, error) { return (*store.Store)(s).Bugs(q) }

// Mark gives a state to the bug of the finding with this whole id.
func (s *Store) Mark(id string, state State, note string, when time.Time) error {
	return (*store.Store)(s).Mark(id, state, note, when)
}

// Close releases the folder.
func (s *Store) Close() error { return (*store.Store)(s).Close() }
