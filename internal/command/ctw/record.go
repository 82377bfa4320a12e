package ctw

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/store"
)

const (
	recordPrefix = "ctw/run/"
	saveInterval = 2 * time.Second
)

// record is what the store keeps of an unfinished run.
type record struct {
	Seed uint64 `json:"seed,string"`
	// Done gives, by batch, how many of its classes are in Totals.
	Done   map[int]int `json:"done"`
	Totals Tally       `json:"totals"`
	// Hits counts failures by finding.
	Hits map[string]int `json:"hits"`
}

// ledger keeps a record for all the jobs. A class is in it whole or not at all.
type ledger struct {
	store *store.Store
	key   string

	mu sync.Mutex
	record
	saved time.Time
}

// openLedger resumes the record with this name, or starts one with the seed.
func openLedger(store *store.Store, name string, seed uint64) (*ledger, error) {
	l := &ledger{store: store, key: recordPrefix + name}
	l.record = record{Seed: seed, Done: map[int]int{}, Totals: newTally(), Hits: map[string]int{}}
	data, err := store.Get(l.key)
	if err != nil || data == nil {
		return l, err
	}
	if err := json.Unmarshal(data, &l.record); err != nil {
		return nil, fmt.Errorf("the state of the unfinished run %s: %w", l.key, err)
	}
	return l, nil
}

func (l *ledger) doneIn(batch int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.Done[batch]
}

// enter adds a batch's next class, with the findings that its failures belong to.
func (l *ledger) enter(batch int, class Tally, findings []string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.Done[batch]++
	l.Totals.add(class)
	for _, id := range findings {
		l.Hits[id]++
	}
	if len(findings) == 0 && time.Since(l.saved) < saveInterval {
		return nil
	}
	return l.save(false)
}

// close forgets a finished run, so that the same command starts anew.
func (l *ledger) close(finished bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.save(finished)
}

func (l *ledger) save(forget bool) (err error) {
	entry := store.Entry{Key: l.key}
	if !forget {
		if entry.Value, err = json.Marshal(l.record); err != nil {
			return err
		}
	}
	var hits []store.Hits
	for _, id := range slices.Sorted(maps.Keys(l.Hits)) {
		hits = append(hits, store.Hits{ID: id, Origin: fmt.Sprint(l.key, "/", l.Seed), Count: l.Hits[id], LastSeen: time.Now().UTC()})
	}
	l.saved = time.Now()
	return l.store.Save([]store.Entry{entry}, hits)
}

// snapshot returns the count of classes that are done in all passes, and copies of the totals and the hits.
func (l *ledger) snapshot() (done int, totals Tally, hits map[string]int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, n := range l.Done {
		done += n
	}
	totals = newTally()
	totals.add(l.Totals)
	return done, totals, maps.Clone(l.Hits)
}
