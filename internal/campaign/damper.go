package campaign

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// The most findings kept among the candidates for a failure. The cheap signature of a
// crash in a compiler is final; any other may cover several bugs, which only minimizing tells apart.
const (
	maxCrashSamples = 2
	maxSamples      = 12
)

// keeper is where failures go: the damper, or a Worker's outbox.
type keeper interface {
	absorb(*oracle.Finding, *tally) (repeat bool, err error)
	keep(*oracle.Finding, *tally) (first bool, err error)
}

// damper counts failures by cheap signature, and keeps one shallow bug from flooding the store.
type damper struct {
	store  *store.Store
	known  known.List
	origin string

	mu sync.Mutex
	// met holds the campaign's totals by finding, and run holds this run's.
	met, run map[string]int
	// hits leaves out the programs in progress, which a kill would make the next run repeat.
	// changed holds those that are not saved yet.
	hits, changed map[string]store.Hits
	// counted holds the findings that have a hit from any campaign.
	counted map[string]bool
}

func newDamper(folder *store.Store, list known.List, origin string) (*damper, error) {
	d := &damper{store: folder, known: list, origin: origin, met: map[string]int{}, run: map[string]int{},
		hits: map[string]store.Hits{}, changed: map[string]store.Hits{}, counted: map[string]bool{}}
	all, err := folder.AllHits()
	for _, hits := range all {
		d.counted[hits.ID] = true
		if hits.Origin == origin {
			d.hits[hits.ID], d.met[hits.ID] = hits, hits.Count
		}
	}
	return d, err
}

// absorb counts the failure as a hit if the store has enough like it, and reports whether it did.
func (d *damper) absorb(f *oracle.Finding, work *tally) (bool, error) {
	all, err := d.store.SamplesLike(f.Signature)
	if err != nil {
		return false, err
	}
	samples := candidates(f, all)
	for i, sample := range samples {
		if len(d.known) == 0 {
			break
		}
		if marked, _ := (&investigate.Marks{Store: d.store, Known: d.known}).IsMarked(sample.ID); marked { // One that is gone is not marked.
			samples[i].State = store.Reported
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for i, sample := range samples {
		samples[i].Hits = max(sample.Hits, d.met[sample.ID])
	}
	if wantsSample(f, samples) {
		return false, nil
	}
	// Samples are drawn from the hits, so each stands for an equal share of them.
	id := samples[totalHits(samples)%len(samples)].ID
	// One that was stored just before a kill is listed with a hit already, and this is it.
	if at := slices.IndexFunc(all, func(sample store.Sample) bool { return !d.counted[sample.ID] }); at >= 0 {
		id = all[at].ID
	}
	d.count(id, work)
	return true, nil
}

func totalHits(samples []store.Sample) (hits int) {
	for _, sample := range samples {
		hits += sample.Hits
	}
	return hits
}

// candidates returns the samples whose bug a failure may repeat: those that need
// only constructs which its program has, or else those that are not known to need any.
// A bug that floods a cheap signature then leaves room for the others under it.
// A sample that waits for the minimizer may be any bug, so it is always among them.
func candidates(f *oracle.Finding, samples []store.Sample) []store.Sample {
	if investigate.IsSignedExactly(f) || investigate.IsOnBase(f.Signature) {
		return samples
	}
	present := sync.OnceValue(func() []string { return investigate.PossibleConstructs(f.Case.Program.Source) })
	lacks := func(construct string) bool { return !slices.Contains(present(), construct) }
	var fitting, plain, waiting []store.Sample
	for _, sample := range samples {
		switch needs := strings.Fields(sample.Constructs); {
		case sample.Waits:
			waiting = append(waiting, sample)
		case len(needs) == 0:
			plain = append(plain, sample)
		case !slices.ContainsFunc(needs, lacks):
			fitting = append(fitting, sample)
		}
	}
	if fitting == nil {
		return append(plain, waiting...)
	}
	return append(fitting, waiting...)
}

// wantsSample keeps the first hit, and then ever fewer: the 2nd, the 5th, the 10th and so on.
func wantsSample(f *oracle.Finding, samples []store.Sample) bool {
	n, marked := len(samples), slices.ContainsFunc(samples, store.Sample.IsMarked)
	limit := maxSamples
	if f.Blame == nil {
		limit = maxCrashSamples
	}
	switch {
	case n == 0:
		return true
	case investigate.IsOnBase(f.Signature), investigate.IsSignedExactly(f) && (marked || !f.Placed()):
		return false
	case n < limit:
		return totalHits(samples) >= n*n
	}
	// Nobody looks at a marked bug any more, so others could hide behind it for good. Each doubling of its hits is sampled.
	return marked && totalHits(samples)>>(n-limit) >= limit*limit
}

// keep stores the finding, and reports whether it is the first with its signature.
func (d *damper) keep(f *oracle.Finding, work *tally) (first bool, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	earlier, err := d.store.SamplesLike(f.Signature)
	if err != nil {
		return false, err
	}
	if err := d.store.Add(f); err != nil {
		return false, err
	}
	d.count(f.ID, work)
	return len(earlier) == 0, nil
}

func (d *damper) count(id string, work *tally) {
	d.met[id]++
	d.run[id]++
	d.counted[id] = true
	work.hits = append(work.hits, id)
}

// settle lets the hits of programs that are done be saved.
func (d *damper) settle(ids []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, id := range ids {
		hits := store.Hits{ID: id, Origin: d.origin, Count: d.hits[id].Count + 1, LastSeen: time.Now().UTC()}
		d.hits[id], d.changed[id] = hits, hits
	}
}

func (d *damper) takeChanged() []store.Hits {
	d.mu.Lock()
	defer d.mu.Unlock()
	var hits []store.Hits
	for _, id := range slices.Sorted(maps.Keys(d.changed)) {
		hits = append(hits, d.changed[id])
	}
	clear(d.changed)
	return hits
}

// bugsOfRun returns the bugs that this run has met, oldest first, each with this run's hits.
func (d *damper) bugsOfRun() ([]store.Bug, error) {
	d.mu.Lock()
	run := maps.Clone(d.run)
	d.mu.Unlock()
	var bugs []store.Bug
	for _, id := range slices.Sorted(maps.Keys(run)) {
		bug, err := d.store.BugOf(id)
		if badinput.Is(err) {
			continue // The user has deleted its folder.
		}
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(bugs, func(b store.Bug) bool { return b.Signature == bug.Signature })
		if at < 0 {
			bug.Hits = 0
			bugs, at = append(bugs, bug), len(bugs)
		}
		bugs[at].Hits += run[id]
	}
	slices.SortStableFunc(bugs, func(a, b store.Bug) int { return a.FirstSeen.Compare(b.FirstSeen) })
	return bugs, nil
}
