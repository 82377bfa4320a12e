package campaign

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Ledger is a running campaign whose programs Workers run. It says what is
// left to do, and takes in what has been done. Use it from one goroutine,
// which is the only one that changes the record's Done.
type Ledger struct {
	campaign *Campaign
	// end is the first program past this run's bound.
	end uint64
}

// Batch is the result of one range of programs.
type Batch struct {
	// Range is empty if the worker was interrupted. Only Findings count then.
	Range  Range          `json:"range"`
	Stats  Stats          `json:"stats"`
	Events map[string]int `json:"events"`
	// Findings are confirmed. Repeats counts the other failures, by cheap signature.
	Findings []*oracle.Finding `json:"-"`
	Repeats  map[string]int    `json:"repeats"`
	// Features are those that were new to the worker, and Corpus has the tokens of the programs that showed them.
	Features []uint32 `json:"features"`
	Corpus   []string `json:"corpus"`
	// Blocks are those of the compiler that were new to the worker.
	Blocks []target.Block `json:"blocks,omitempty"`
}

// Advice is what a campaign has learned from all its workers.
type Advice struct {
	Samples []store.Sample `json:"samples"`
	// Seen has a bit for each feature.
	Seen   []byte   `json:"seen"`
	Corpus []string `json:"corpus"`
}

// fuzzer returns what each job does until there is only minimizing left.
func (c *Campaign) fuzzer(ctx context.Context) func() error {
	if c.config.Delegate == nil {
		return func() error { return newJob(c).fuzz(ctx) }
	}
	ledger := &Ledger{c, math.MaxUint64}
	if c.config.Programs > 0 {
		ledger.end = c.record.Done.endAfter(uint64(c.config.Programs))
	}
	return sync.OnceValue(func() error { return c.config.Delegate(ctx, ledger) })
}

// Campaign returns the name of the campaign's Record, and the seed that its workers need.
func (l *Ledger) Campaign() (name string, seed uint64) {
	return l.campaign.record.Name, l.campaign.record.Seed
}

// Pending returns the first ranges that this run still needs, at most limit of
// them. They are cut at multiples of size, so that every run asks for the same ones.
func (l *Ledger) Pending(size, limit int) []Range {
	var ranges []Range
	for gap := range l.campaign.record.Done.gaps() {
		for from, end := gap.From, min(gap.To, l.end); from < end && len(ranges) < limit; from = ranges[len(ranges)-1].To {
			ranges = append(ranges, Range{from, min(end, from-from%uint64(size)+uint64(size))})
		}
	}
	return ranges
}

// Needs reports whether all of a range is within this run's bound, and none of it done.
func (l *Ledger) Needs(r Range) bool {
	return r.To <= l.end && !l.campaign.record.Done.overlaps(r)
}

// Advice returns what workers should know now.
func (l *Ledger) Advice() (Advice, error) {
	samples, err := l.campaign.config.Store.AllSamples()
	f := l.campaign.feedback
	f.mu.Lock()
	defer f.mu.Unlock()
	return Advice{samples, slices.Clone(f.state.Seen), slices.Clone(f.state.Corpus)}, err
}

// Absorb adds a batch to the campaign, and returns once it is on disk. A batch
// whose range is empty or has been counted adds only bugs that are not known yet.
// Its findings become those of the campaign's first target.
func (l *Ledger) Absorb(b Batch) error {
	c := l.campaign
	for _, f := range b.Findings {
		f.Target = c.config.Targets[0].Info()
	}
	if b.Range.From == b.Range.To || c.record.Done.overlaps(b.Range) {
		return l.keepUnknown(b.Findings)
	}
	work := tally{Stats: b.Stats, events: b.Events}
	if err := l.countFailures(b.Findings, maps.Clone(b.Repeats), &work); err != nil {
		return err
	}
	c.complete(b.Range, work)
	c.feedback.gather(b)
	if measured := c.coverage[0]; measured != nil {
		if _, err := measured.observe(b.Blocks); err != nil {
			return err
		}
	}
	return c.checkpoint(false)
}

// keepUnknown counts no hits, since another batch has the same range.
func (l *Ledger) keepUnknown(findings []*oracle.Finding) error {
	c := l.campaign
	for _, f := range findings {
		samples, err := c.config.Store.SamplesLike(f.Signature)
		if err != nil {
			return err
		}
		if len(samples) == 0 {
			if err := c.config.Store.Add(f); err != nil {
				return err
			}
			if err := c.announce(f, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// countFailures counts repeats as soon as they have a sample, since their number decides whether a finding is kept.
func (l *Ledger) countFailures(findings []*oracle.Finding, repeats map[string]int, work *tally) error {
	c := l.campaign
	for _, f := range findings {
		if err := c.damper.takeRepeats(repeats, work); err != nil {
			return err
		}
		// One that was stored just before a kill still lacks its own hit.
		repeat := false
		_, err := c.config.Store.BugOf(f.ID)
		if err != nil {
			repeat, err = c.damper.absorb(f, work)
		}
		if err == nil && !repeat {
			err = c.keep(f, work)
		}
		if err != nil {
			return err
		}
	}
	return c.damper.takeRepeats(repeats, work)
}

// takeRepeats shares each signature's repeats among its samples, and leaves those in the map that have none.
func (d *damper) takeRepeats(repeats map[string]int, work *tally) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, signature := range slices.Sorted(maps.Keys(repeats)) {
		samples, err := d.store.SamplesLike(signature)
		if err != nil {
			return err
		}
		if len(samples) == 0 {
			continue
		}
		hits := 0
		for _, sample := range samples {
			hits += d.met[sample.ID]
		}
		for i := range repeats[signature] {
			d.count(samples[(hits+i)%len(samples)].ID, work)
		}
		delete(repeats, signature)
	}
	return nil
}

// gather keeps a batch's programs unless other workers have shown all its features.
func (f *feedback) gather(b Batch) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.state.Count
	for _, feature := range b.Features {
		f.state.see(uint64(feature))
	}
	if f.state.Count > before {
		for _, token := range b.Corpus {
			f.state.keep(token)
		}
	}
}
