package campaign

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	recordPrefix   = "fuzz/campaign/"
	lastSeedPrefix = "fuzz/last-seed/"
	feedbackPrefix = "fuzz/feedback/"
	lastTargetsKey = "fuzz/last-targets"

	// maxPoints is more than a chart can show, and keeps the record small enough to save each second.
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
	// Blocks counts those of the compilers that have been reached.
	Blocks int `json:"blocks,omitempty"`
}

// Records returns the campaigns that a store knows.
func Records(store *store.Store) ([]Record, error) {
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
	if before == nil {
		// A JDK in another place starts a campaign of its own, as when JAVA_HOME follows an upgrade.
		if err := loadJSON(config.Store, lastTargetsKey, &before); err != nil {
			return Record{}, err
		}
	}
	record.Targets = nil
	for _, target := range config.Targets {
		record.Targets = append(record.Targets, target.Info())
	}
	warnOfChangedJDKs(config.Log, before, record.Targets)
	return record, config.Store.Save([]store.Entry{jsonEntry(lastSeedPrefix+settings, seed), jsonEntry(lastTargetsKey, record.Targets)}, nil)
}

func warnOfChangedJDKs(log zerolog.Logger, before, now []oracle.TargetInfo) {
	missingFrom := func(others, targets []oracle.TargetInfo) (jdks []string) {
		for _, t := range targets {
			if t.Build != "" && !slices.ContainsFunc(others, func(other oracle.TargetInfo) bool { return other.Build == t.Build }) {
				jdks = append(jdks, fmt.Sprintf("%s (build %s)", t.Release, t.Build))
			}
		}
		return jdks
	}
	if gone, come := missingFrom(now, before), missingFrom(before, now); gone != nil && come != nil {
		log.Warn().Strs("was", gone).Strs("now", come).Msg("the JDK has changed since the last run; coldcall triage recheck shows what it has fixed")
	}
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
func loadJSON[T any](store *store.Store, key string, value *T) error {
	data, err := store.Get(key)
	if err != nil || data == nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("campaign state %s: %w", key, err)
	}
	return nil
}

func jsonEntry[T any](key string, value T) store.Entry {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only plain data is stored.
	}
	return store.Entry{Key: key, Value: data}
}
