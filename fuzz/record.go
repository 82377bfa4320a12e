package fuzz

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	recordPrefix   = "fuzz/campaign/"
	lastSeedPrefix = "fuzz/last-seed/"
	feedbackPrefix = "fuzz/feedback/"

	maxPoints = 400
	// firstInterval doubles whenever the timeline is full.
	firstInterval = 2 * time.Second
)

// Record is what a store keeps of one campaign, over all its runs.
type Record struct {
	// Name is the same on any machine for the same seed and settings.
	Name    string              `json:"name"`
	Seed    uint64              `json:"seed,string"`
	Policy  mutate.Policy       `json:"policy"`
	Shard   Shard               `json:"shard"`
	Targets []oracle.TargetInfo `json:"targets"`
	Totals  Stats               `json:"totals"`
	// Seconds is the time that its runs took.
	Seconds float64 `json:"seconds"`
	// Events counts the checks in which the compiler did each thing.
	Events   map[string]int `json:"events"`
	Timeline []Point        `json:"timeline"`
	Done     Done           `json:"done"`
}

// Point is a campaign's totals at one moment.
type Point struct {
	Time    time.Time `json:"time"`
	Seconds float64   `json:"seconds"`
	Checks  int       `json:"checks"`
	// Features counts the distinct things that feedback has seen the compiler do.
	Features int `json:"features"`
}

// Done is the set of a shard's programs that have been run.
type Done struct {
	// Below is the first that has not, and Above lists the later ones that have.
	Below uint64   `json:"below"`
	Above []uint64 `json:"above,omitempty"`
}

func (d *Done) has(n uint64) bool {
	_, found := slices.BinarySearch(d.Above, n)
	return found || n < d.Below
}

func (d *Done) add(n uint64) {
	if at, found := slices.BinarySearch(d.Above, n); !found && n >= d.Below {
		d.Above = slices.Insert(d.Above, at, n)
	}
	for len(d.Above) > 0 && d.Above[0] == d.Below {
		d.Above, d.Below = d.Above[1:], d.Below+1
	}
}

// Records returns the campaigns that a store knows.
func Records(store *corpus.Store) ([]Record, error) {
	entries, err := store.Entries(recordPrefix)
	if err != nil {
		return nil, err
	}
	records := make([]Record, len(entries))
	for i, entry := range entries {
		if err := json.Unmarshal(entry.Value, &records[i]); err != nil {
			return nil, fmt.Errorf("campaign state %s: %w", entry.Key, err)
		}
	}
	return records, nil
}

// resumeRecord returns the stored record of the configured campaign, or a new one.
func resumeRecord(config *Config) (Record, error) {
	settings, seed := config.settings(), config.Seed
	if config.AnySeed {
		if err := loadJSON(config.Store, lastSeedPrefix+settings, &seed); err != nil {
			return Record{}, err
		}
	}
	record := Record{Name: settings + "-" + strconv.FormatUint(seed, 36), Seed: seed, Policy: config.Policy, Shard: config.Shard, Events: map[string]int{}}
	if err := loadJSON(config.Store, recordPrefix+record.Name, &record); err != nil {
		return Record{}, err
	}
	before := record.Targets
	record.Targets = nil
	for i, target := range config.Targets {
		now := target.Info()
		record.Targets = append(record.Targets, now)
		if i < len(before) && before[i].Build != now.Build {
			config.Log.Warn().Str("target", now.Home).Str("was", before[i].Release).Str("now", now.Release).
				Msg("the JDK has changed since this campaign last ran; coldcall triage recheck shows what it has fixed")
		}
	}
	return record, config.Store.Save([]corpus.Entry{jsonEntry(lastSeedPrefix+settings, seed)}, nil)
}

// mark adds a point to the timeline if one is due. It thins a full timeline, so weeks fit in it.
func (r *Record) mark(point Point) {
	if n := len(r.Timeline); n > 0 {
		interval := firstInterval.Seconds()
		for point.Seconds > interval*maxPoints {
			interval *= 2
		}
		if point.Seconds-r.Timeline[n-1].Seconds < interval {
			return
		}
	}
	if r.Timeline = append(r.Timeline, point); len(r.Timeline) > maxPoints {
		var thinned []Point
		for i := 0; i < len(r.Timeline); i += 2 {
			thinned = append(thinned, r.Timeline[i])
		}
		r.Timeline = thinned
	}
}

// loadJSON leaves value alone if the store has no such key.
func loadJSON[T any](store *corpus.Store, key string, value *T) error {
	data, err := store.Get(key)
	if err != nil || data == nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("campaign state %s: %w", key, err)
	}
	return nil
}

func jsonEntry[T any](key string, value T) corpus.Entry {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only plain data is stored.
	}
	return corpus.Entry{Key: key, Value: data}
}
