// Package fuzz runs campaigns: it turns seeds into cases, cases into verdicts
// and failures into stored, minimized findings.
package fuzz

import (
	"context"
	"time"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

type (
	// Status is the state of a run so far.
	Status = campaign.Status
	// Stats counts a campaign's work.
	Stats = campaign.Stats
)

// Config describes one run of a campaign. Targets and Store are required, and stay the
// caller's to close. The other fields mean what the flags of coldcall fuzz do.
type Config struct {
	Targets []*oracle.Target
	Store   *corpus.Store

	Policy                             mutate.Policy
	Flags                              []string
	Seed                               uint64
	Corpus                             []oracle.Program
	Duration                           time.Duration
	Programs, Jobs, Plans              int
	NoFeedback, NoMinimize, NoCoverage bool
}

// Campaign is one run of a campaign.
type Campaign struct{ run *campaign.Campaign }

// New claims the store and prepares a run, which resumes the campaign if the store knows it.
func New(c Config) (*Campaign, error) {
	run, err := campaign.New(context.Background(), campaign.Config{
		Targets: c.Targets, Store: (*store.Store)(c.Store), Policy: c.Policy, Flags: c.Flags, Seed: c.Seed, Corpus: c.Corpus,
		Duration: c.Duration, Programs: c.Programs, Jobs: c.Jobs, Plans: c.Plans, NoFeedback: c.NoFeedback, NoMinimize: c.NoMinimize, NoCoverage: c.NoCoverage,
	})
	if err != nil {
		return nil, err
	}
	return &Campaign{run}, nil
}

// Run works until a bound of the configuration is reached or ctx ends, neither
// of which is an error. What it has done by then is stored. Call it once.
func (c *Campaign) Run(ctx context.Context) (Status, error) { return c.run.Run(ctx) }

// Status may be called at any time, from any goroutine.
func (c *Campaign) Status() (Status, error) { return c.run.Status() }
