package store

import (
	"database/sql"
	"time"
)

// Entry is one value in the store's table of campaign state. A key is a path
// whose first part names its owner, such as "fuzz/" or "ctw/".
type Entry struct {
	Key string
	// Value is nil to delete the entry.
	Value []byte
	// Progress says how far the work has come. Of two entries with one key, Merge keeps the one with more.
	Progress int
}

// Hits is how often one campaign has met a finding's failure in all. Totals,
// unlike increments, can be saved twice and merged.
type Hits struct {
	ID string `json:"id"`
	// Origin names the campaign.
	Origin   string    `json:"origin"`
	Count    int       `json:"count"`
	LastSeen time.Time `json:"last_seen"`
}

// Save writes entries and hits in one transaction, so that progress and its
// counts never disagree. A count that is lower than the stored one is dropped.
func (s *Store) Save(entries []Entry, hits []Hits) error {
	return s.transact(func(tx *sql.Tx) error {
		for _, e := range entries {
			if err := saveEntry(tx, e); err != nil {
				return err
			}
		}
		return saveHits(tx, hits)
	})
}

func saveHits(tx *sql.Tx, hits []Hits) error {
	for _, h := range hits {
		_, err := tx.Exec(`INSERT INTO hits VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
			SET count = max(count, excluded.count), last_seen = max(last_seen, excluded.last_seen)`,
			h.ID, h.Origin, h.Count, h.LastSeen.UnixMilli())
		if err != nil {
			return err
		}
		if err := refreshBugOf(tx, h.ID); err != nil {
			return err
		}
	}
	return nil
}

func saveEntry(tx *sql.Tx, e Entry) (err error) {
	if e.Value == nil {
		_, err = tx.Exec("DELETE FROM state WHERE key = ?", e.Key)
	} else {
		_, err = tx.Exec("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", e.Key, e.Value, e.Progress)
	}
	return err
}

// Get returns the value of an entry, or nil if there is none.
func (s *Store) Get(key string) ([]byte, error) {
	values, err := collect(s.db, func(v *[]byte) []any { return []any{v} }, "SELECT value FROM state WHERE key = ?", key)
	if len(values) == 0 {
		return nil, err
	}
	return values[0], err
}

// Entries returns the entries whose keys start with prefix, in the order of their keys.
func (s *Store) Entries(prefix string) ([]Entry, error) {
	return collect(s.db, func(e *Entry) []any { return []any{&e.Key, &e.Value, &e.Progress} },
		"SELECT key, value, progress FROM state WHERE key >= ?1 AND key < ?1 || char(1114111) ORDER BY key", prefix)
}

// AllHits returns every count of hits.
func (s *Store) AllHits() ([]Hits, error) {
	return collect(s.db, func(h *Hits) []any { return []any{&h.ID, &h.Origin, &h.Count, (*millis)(&h.LastSeen)} },
		"SELECT id, origin, count, last_seen FROM hits ORDER BY id, origin")
}

// Sample is a finding as a campaign needs it to tell repeats from new bugs.
type Sample struct {
	ID string `json:"id"`
	// Signature is the cheap one.
	Signature string `json:"signature"`
	// Hits counts the failures that were put down to this finding.
	Hits int `json:"hits"`
	// State is that of the finding's bug.
	State State `json:"state"`
	// Constructs are those that minimizing could not take out, separated by spaces.
	Constructs string `json:"constructs,omitempty"`
	// Waits means that the minimizer has not had it yet.
	Waits bool `json:"-"`
}

// IsMarked reports whether the finding's bug has been triaged.
func (s Sample) IsMarked() bool { return s.State != New }

// SamplesLike returns the findings with this cheap signature, oldest first.
func (s *Store) SamplesLike(signature string) ([]Sample, error) {
	return s.selectSamples("WHERE first_signature = ?", signature)
}

// AllSamples returns every finding, oldest first.
func (s *Store) AllSamples() ([]Sample, error) { return s.selectSamples("") }

func (s *Store) selectSamples(where string, args ...any) ([]Sample, error) {
	return collect(s.db, func(m *Sample) []any { return []any{&m.ID, &m.Signature, &m.Hits, &m.State, &m.Constructs, &m.Waits} },
		`SELECT id, first_signature, max(1, (SELECT coalesce(sum(count), 0) FROM hits WHERE hits.id = f.id)),
			(SELECT state FROM bugs WHERE bugs.signature = f.signature), constructs, tokens = 0
		FROM findings f `+where+` ORDER BY found, id`, args...)
}
