// Package campaign runs campaigns: it turns seeds into cases, cases into verdicts
// and failures into stored, minimized findings.
package campaign

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
)

const (
	// checkpointInterval is the most work that a kill makes the next run repeat.
	checkpointInterval = time.Second
	// Feedback is large, and losing a little of it costs nothing.
	feedbackInterval = time.Minute
)

// Campaign is one run of a campaign.
type Campaign struct {
	// generators has one for each target.
	generators []mutate.Generator
	config     Config
	damper     *damper
	keeper     keeper
	feedback   *feedback
	// coverage has an element for each target, which is nil if that is not measured.
	coverage  []*coverage
	backlog   *backlog
	patience  patience
	machines  machines
	files     fileUses
	resumedAt float64
	// saving keeps checkpoints in order.
	saving sync.Mutex

	mu       sync.Mutex
	started  time.Time
	record   Record
	run      Stats
	events   map[string]int
	next     uint64
	reserved int
}

// Status is the state of a run so far.
type Status struct {
	Seed uint64 `json:"seed"`
	Stats
	// TotalPrograms counts the earlier runs of the campaign too.
	TotalPrograms int     `json:"total_programs"`
	Seconds       float64 `json:"seconds"`
	// Features and CorpusSize are what feedback has gathered.
	Features   int `json:"features"`
	CorpusSize int `json:"corpus_size"`
	// Coverage counts all the campaign's runs. It is nil where the compiler cannot be measured.
	Coverage *Reach      `json:"coverage"`
	Focus    *FocusReach `json:"focus,omitempty"`
	// Unminimized counts the findings that wait for the minimizer.
	Unminimized int `json:"unminimized"`
	// MinimizingSeconds sums the time of the searches that have ended.
	MinimizingSeconds float64 `json:"minimizing_seconds"`
	// Events counts the checks in which the compiler did each thing.
	Events map[string]int `json:"events"`
	// Bugs are those that this run has met, with its own hits.
	investigate.Bugs
}

// FocusReach is what has been reached of a focus.
type FocusReach struct {
	Reach
	// Checks counts those of this run that entered it.
	Checks int `json:"checks"`
	// Lines counts a patch's changed lines that are known to have code, and MissedLines names those that never ran.
	Lines       int      `json:"lines"`
	MissedLines []string `json:"missed_lines"`
}

// New claims the store and prepares a run, which resumes the campaign if the store knows it.
func New(ctx context.Context, config Config) (*Campaign, error) {
	if config.Store == nil {
		return nil, badinput.Errorf("a campaign needs a store")
	}
	if err := config.normalize(); err != nil {
		return nil, err
	}
	if err := config.Store.Lock(); err != nil {
		return nil, err
	}
	record, err := resumeRecord(&config)
	if err != nil {
		return nil, err
	}
	c := &Campaign{config: config, generators: generatorsOf(config.Targets), record: record, resumedAt: record.Seconds, events: map[string]int{}, next: record.Done.Below}
	if c.damper, err = newDamper(config.Store, config.Known, record.Name); err != nil {
		return nil, err
	}
	if c.backlog, err = newBacklog(&c.config); err != nil {
		return nil, err
	}
	c.keeper, c.feedback = c.damper, newFeedback()
	if err := c.measure(ctx); err != nil || config.NoFeedback {
		return c, err
	}
	stored := newFeedback().state
	stored.Generator = 0 // The first one's state has no such key.
	err = loadJSON(config.Store, feedbackPrefix+record.Name, &stored)
	// What another generator's features and tokens have shown says nothing of this one's.
	if stored.Generator == mutate.Version {
		c.feedback.state = stored
	}
	return c, err
}

// Run works until a bound of the configuration is reached or ctx ends, neither
// of which is an error. What it has done by then is stored. Call it once.
func (c *Campaign) Run(ctx context.Context) (Status, error) {
	c.mu.Lock()
	c.started = time.Now()
	c.mu.Unlock()
	if c.config.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.config.Duration)
		defer cancel()
	}
	err := c.work(ctx)
	if ctx.Err() != nil && (errors.Is(err, context.Cause(ctx)) || errors.Is(err, ctx.Err())) {
		err = nil
	}
	if saveErr := c.checkpoint(true); err == nil {
		err = saveErr
	}
	status, statusErr := c.Status()
	return status, errors.Join(err, statusErr)
}

// work runs the jobs, with the minimizers and the checkpoints beside them.
func (c *Campaign) work(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	var fuzzing, working sync.WaitGroup
	start := func(task func() error) {
		working.Add(1)
		group.Go(func() error {
			defer working.Done()
			return task()
		})
	}
	fuzz := c.fuzzer(ctx)
	for range c.config.Jobs {
		fuzzing.Add(1)
		start(func() error {
			err := fuzz()
			fuzzing.Done()
			if err != nil {
				return err
			}
			return c.drainBacklog(ctx, roomForAll)
		})
	}
	fuzzed := whenDone(&fuzzing)
	for range 1 + c.config.Jobs/jobsPerMinimizer {
		start(func() error { return c.followBacklog(ctx, fuzzed) })
	}
	group.Go(func() error { return c.checkpointUntil(whenDone(&working)) })
	return group.Wait()
}

func whenDone(group *sync.WaitGroup) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	return done
}

// worked returns the time that the jobs have had in this run.
func (c *Campaign) worked() time.Duration {
	return time.Since(c.started) * time.Duration(c.config.Jobs)
}

// reserve returns the next of the shard's programs that has not been run.
func (c *Campaign) reserve() (n uint64, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.config.Programs > 0 && c.reserved == c.config.Programs {
		return 0, false
	}
	for c.record.Done.has(c.next) {
		c.next++
	}
	c.next++
	c.reserved++
	return c.next - 1, true
}

// complete counts programs and their hits, which are then saved together. One that was interrupted
// is not counted, and the next run repeats it.
func (c *Campaign) complete(programs Range, work tally) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.record.Done.add(programs)
	c.damper.settle(work.hits)
	c.record.Totals.Add(work.Stats)
	c.run.Add(work.Stats)
	for name, count := range work.events {
		c.record.Events[name] += count
		c.events[name] += count
	}
}

func (c *Campaign) checkpointUntil(done <-chan struct{}) error {
	ticker := time.NewTicker(checkpointInterval)
	defer ticker.Stop()
	for tick := 1; ; tick++ {
		select {
		case <-done:
			return nil
		case <-ticker.C:
			if err := c.checkpoint(tick%int(feedbackInterval/checkpointInterval) == 0); err != nil {
				return err
			}
		}
	}
}

func (c *Campaign) checkpoint(withFeedback bool) error {
	c.saving.Lock()
	defer c.saving.Unlock()
	features, _ := c.feedback.size()
	reach, _ := c.reach()
	c.mu.Lock()
	c.record.Seconds = c.resumedAt + time.Since(c.started).Seconds()
	c.record.mark(Point{time.Now().UTC(), c.record.Seconds, c.record.Totals.Checks, features, cmp.Or(reach, &Reach{}).Reached})
	entries := []store.Entry{jsonEntry(recordPrefix+c.record.Name, c.record)}
	programs, hits := c.record.Totals.Programs, c.damper.takeChanged()
	c.mu.Unlock()
	if withFeedback && !c.config.NoFeedback {
		entries = append(entries, c.feedback.entry(feedbackPrefix+c.record.Name))
	}
	for _, measured := range c.coverage {
		if withFeedback && measured != nil {
			entries = append(entries, measured.entry(c.record.Name))
		}
	}
	for i := range entries {
		entries[i].Progress = programs
	}
	return c.config.Store.Save(entries, hits)
}

// Status may be called at any time, from any goroutine.
func (c *Campaign) Status() (Status, error) {
	c.mu.Lock()
	status := Status{Seed: c.record.Seed, Stats: c.run, TotalPrograms: c.record.Totals.Programs, Events: maps.Clone(c.events)}
	if !c.started.IsZero() {
		status.Seconds = time.Since(c.started).Seconds()
	}
	c.mu.Unlock()
	status.Features, status.CorpusSize = c.feedback.size()
	if status.Coverage, status.Focus = c.reach(); status.Focus != nil {
		status.Focus.Checks = status.FocusChecks
	}
	for _, measured := range c.coverage {
		status.CorpusSize += measured.corpusSize()
	}
	status.Unminimized, status.MinimizingSeconds = c.backlog.size(), c.backlog.timeSpent().Seconds()
	bugs, err := c.damper.bugsOfRun()
	status.Bugs = investigate.Sort(bugs, c.config.Known)
	return status, err
}
