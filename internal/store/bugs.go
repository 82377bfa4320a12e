package store

import (
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
)

// State is how far a bug has been triaged.
type State string

// The states. A Reported bug's note is its id in a tracker, and a Duplicate's
// is the id of the finding that it repeats.
const (
	New       State = "new"
	Reported  State = "reported"
	Duplicate State = "duplicate"
	Ignored   State = "ignored"
)

func (s State) check() error {
	if !slices.Contains([]State{New, Reported, Duplicate, Ignored}, s) {
		return badinput.Errorf("unknown state %q: use new, reported, duplicate or ignored", s)
	}
	return nil
}

// Bug is the findings that share one signature.
type Bug struct {
	// ID is that of the best finding: reproducible, minimized and small.
	// The ids of the others keep working.
	ID        string  `json:"id"`
	Kind      Verdict `json:"kind"`
	Signature string  `json:"signature"`
	// Seed is the finding's seed token, or empty if it came from a user's file.
	Seed string `json:"seed"`
	// Hits counts the failures seen, and Samples those that were kept as findings.
	Hits    int `json:"hits"`
	Samples int `json:"samples"`
	// Reproduces is the share of fresh runs that fail.
	Reproduces float64 `json:"reproduces"`
	Compiler   string  `json:"compiler"`
	Release    string  `json:"release"`
	// Tokens is the size of the minimized program, or 0 if there is none.
	Tokens    int       `json:"tokens"`
	FirstSeen time.Time `json:"first_seen"`
	LastSeen  time.Time `json:"last_seen"`
	State     State     `json:"state"`
	Note      string    `json:"note,omitempty"`
	// Resembles is the reference of a shipped JDK's bug that it looks like. The store leaves it empty.
	Resembles string `json:"resembles,omitempty"`
}

// Query chooses and orders bugs. Its zero value gives all, oldest first.
type Query struct {
	Kind     Verdict
	State    State
	Compiler string
	// Match is a part of the signature, in any case.
	Match string
	// Sort is one of SortKeys.
	Sort  string
	Limit int
}

// SortKeys lists the values of Query.Sort.
func SortKeys() []string { return []string{"first", "last", "hits", "rate", "size"} }

func ordering(key string) (string, error) {
	switch key {
	case "", "first":
		return "b.first_seen", nil
	case "last":
		return "b.last_seen DESC", nil
	case "hits":
		return "b.hits DESC", nil
	case "rate":
		return "f.rate DESC", nil
	case "size":
		return "f.tokens = 0, f.tokens", nil
	}
	return "", badinput.Errorf("cannot sort by %q: use %s", key, strings.Join(SortKeys(), ", "))
}

// Bugs returns the bugs that the query asks for.
func (s *Store) Bugs(q Query) ([]Bug, error) {
	order, err := ordering(q.Sort)
	if err != nil {
		return nil, err
	}
	if q.Kind != "" && !q.Kind.Failed() {
		return nil, badinput.Errorf("unknown kind %q: use wrong-result, crash, hang or slow-compile", q.Kind)
	}
	if q.State != "" && q.State.check() != nil {
		return nil, q.State.check()
	}
	if q.Limit <= 0 {
		q.Limit = -1
	}
	return s.selectBugs(`WHERE ?1 IN ('', f.kind) AND ?2 IN ('', b.state) AND ?3 IN ('', f.compiler)
		AND instr(lower(b.signature), lower(?4)) > 0 ORDER BY `+order+`, b.signature LIMIT ?5`,
		q.Kind, q.State, q.Compiler, q.Match, q.Limit)
}

// BugOf returns the bug that the finding with this whole id belongs to.
func (s *Store) BugOf(id string) (Bug, error) {
	bugs, err := s.selectBugs("WHERE b.signature = (SELECT signature FROM findings WHERE id = ?)", id)
	if err != nil {
		return Bug{}, err
	}
	if len(bugs) == 0 {
		return Bug{}, badinput.Errorf("%s has no finding %s", s.dir, id)
	}
	return bugs[0], nil
}

// Samples returns the ids of a bug's findings, oldest first.
func (s *Store) Samples(signature string) ([]string, error) {
	return column(s.db, "SELECT id FROM findings WHERE signature = ? ORDER BY found, id", signature)
}

func (s *Store) selectBugs(clauses string, args ...any) ([]Bug, error) {
	return collect(s.db, func(b *Bug) []any {
		return []any{&b.ID, &b.Kind, &b.Signature, &b.Seed, &b.Hits, &b.Samples, &b.Reproduces, &b.Compiler, &b.Release,
			&b.Tokens, (*millis)(&b.FirstSeen), (*millis)(&b.LastSeen), &b.State, &b.Note}
	}, `SELECT b.id, f.kind, b.signature, f.token, b.hits, b.samples, f.rate, f.compiler, f.release,
		f.tokens, b.first_seen, b.last_seen, b.state, b.note FROM bugs b CROSS JOIN findings f ON f.id = b.id `+clauses, args...)
}

// millis scans a time that is stored as Unix milliseconds.
type millis time.Time

func (m *millis) Scan(value any) error {
	var n sql.NullInt64
	err := n.Scan(value)
	*m = millis(time.UnixMilli(n.Int64).UTC())
	return err
}

// Marked is a finding of a bug that has been marked.
type Marked struct {
	ID   string
	Kind Verdict
	// Signature is the bug's.
	Signature string
	Compiler  string
	// HoldsMark means that the user marked this very finding.
	HoldsMark bool
}

// Marked returns the findings of all the marked bugs, oldest first.
func (s *Store) Marked() ([]Marked, error) {
	return collect(s.db, func(m *Marked) []any { return []any{&m.ID, &m.Kind, &m.Signature, &m.Compiler, &m.HoldsMark} },
		`SELECT f.id, f.kind, f.signature, f.compiler, f.id IN (SELECT id FROM marks WHERE state != ?1)
		FROM bugs b CROSS JOIN findings f USING (signature) WHERE b.state != ?1 ORDER BY f.found, f.id`, New)
}

// Mark gives a state to the bug of the finding with this whole id. The mark
// stays with the finding, and so follows it if its signature changes.
func (s *Store) Mark(id string, state State, note string, when time.Time) error {
	if err := state.check(); err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		// A mark must win over the bug's earlier ones even if the clock has gone back.
		_, err := tx.Exec("INSERT OR REPLACE INTO marks SELECT ?, ?, ?, max(?, coalesce(max(marked), 0) + 1) FROM marks", id, state, note, when.UnixMilli())
		if err != nil {
			return err
		}
		return refreshBugOf(tx, id)
	})
}

func refreshBugOf(tx *sql.Tx, id string) error {
	signatures, err := column(tx, "SELECT signature FROM findings WHERE id = ?", id)
	if err != nil {
		return err
	}
	return refreshBugs(tx, signatures)
}

// refreshBugs sums up each signature's findings, so that a listing reads one row a bug.
func refreshBugs(tx *sql.Tx, signatures []string) error {
	for _, signature := range slices.Compact(signatures) {
		if _, err := tx.Exec("DELETE FROM bugs WHERE signature = ?", signature); err != nil {
			return err
		}
		_, err := tx.Exec(`
			WITH members AS (SELECT * FROM findings WHERE signature = ?1),
			     mark AS (SELECT state, note FROM members CROSS JOIN marks USING (id) ORDER BY marked DESC LIMIT 1)
			INSERT INTO bugs SELECT ?1,
				(SELECT id FROM members ORDER BY rate = 0, tokens = 0, rate < 1, tokens, found, id LIMIT 1),
				count(*),
				sum(max(1, (SELECT coalesce(sum(count), 0) FROM hits WHERE hits.id = members.id))),
				min(found),
				max(max(found, (SELECT coalesce(max(last_seen), 0) FROM hits WHERE hits.id = members.id))),
				coalesce((SELECT state FROM mark), ?2), coalesce((SELECT note FROM mark), '')
			FROM members HAVING count(*) > 0`, signature, New)
		if err != nil {
			return err
		}
	}
	return nil
}
