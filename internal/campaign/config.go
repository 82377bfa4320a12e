package campaign

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// defaultPlans makes loading a program a small part of its cost. More would be
// wasted, since a program that fails at all does so under nearly half of its plans.
const defaultPlans = 4

// Config describes one run of a campaign. Targets and Store are required, and
// stay the caller's to close.
type Config struct {
	// Targets each get every program.
	Targets []*oracle.Target
	Store   *store.Store
	// Policy is stress if empty.
	Policy mutate.Policy
	// Flags are added to every plan.
	Flags []string

	// Seed decides the sequence of programs. A store that has seen this seed
	// with the same targets, policy, flags and shard goes on where it stopped.
	Seed uint64
	// AnySeed prefers the seed of the store's last campaign with these settings to Seed.
	AnySeed bool
	Shard   Shard
	// Known are bugs that count as marked.
	Known known.List
	// Corpus holds the user's own programs, which take a share of the campaign.
	Corpus []oracle.Program

	// Duration and Programs bound this run, minimizing included. Zero is no bound.
	Duration time.Duration
	Programs int
	// Jobs is the number of programs in progress at once, and 1 if zero.
	Jobs int
	// Plans is the number of plans for each program, or 0 for the default.
	Plans int
	// anyPlans means that Plans was 0, so that a program may get fewer.
	anyPlans bool

	NoFeedback bool
	// NoMinimize still minimizes a finding that cannot else be told from a marked bug.
	NoMinimize bool
	NoCoverage bool
	// Focus steers the campaign toward some of the compiler's code.
	Focus []FocusItem

	// Delegate, if set, has Workers run the programs, and returns when the ledger
	// has none pending or ctx ends. The campaign itself then only minimizes.
	Delegate func(ctx context.Context, ledger *Ledger) error

	// Log gets an event for each finding and warning. Its zero value drops them.
	Log zerolog.Logger
}

// Shard is every Count'th program of a campaign, from number Index, which
// counts from 0. Its zero value is the whole campaign.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(first)
	count, badCount := strconv.Atoi(second)
	if badIndex != nil || badCount != nil || index < 0 || index >= count {
		return Shard{}, badinput.Errorf("bad shard %q: write I/N with I from 0 to N-1, such as 0/3", text)
	}
	return Shard{index, count}, nil
}

// program returns the number in the whole campaign of the shard's n'th program.
func (s Shard) program(n uint64) uint64 { return n*uint64(max(s.Count, 1)) + uint64(s.Index) }

func (c *Config) normalize() error {
	if len(c.Targets) == 0 {
		return badinput.Errorf("a campaign needs a target")
	}
	if c.Shard.Count == 0 {
		c.Shard.Count = 1
	}
	if c.Duration < 0 || c.Programs < 0 || c.Jobs < 0 || c.Plans < 0 || c.Shard.Index < 0 || c.Shard.Index >= c.Shard.Count {
		return badinput.Errorf("a campaign's duration, programs, jobs and plans cannot be negative, and its shard must be one of its count")
	}
	if len(c.Focus) > 0 && c.NoCoverage {
		return badinput.Errorf("a focus needs coverage: leave --no-coverage out")
	}
	c.anyPlans = c.Plans == 0
	c.Jobs, c.Plans = max(c.Jobs, 1), cmp.Or(c.Plans, defaultPlans)
	if c.Policy == "" {
		c.Policy = plan.Stress
	}
	if _, err := plan.ParsePolicy(string(c.Policy)); err != nil {
		return &badinput.Error{Cause: err}
	}
	return nil
}

// settings names all but the seed that decides which cases a campaign runs.
func (c *Config) settings() string {
	words := []string{fmt.Sprintf("%d %s %q %v", mutate.Version, c.Policy, c.Flags, c.Shard)}
	for _, target := range c.Targets {
		words = append(words, fmt.Sprintf("%q %q %q", target.Info().Home, target.Info().Faults, target.Space().Compilers))
	}
	for _, item := range c.Focus {
		words = append(words, item.Pattern)
	}
	return plan.Digest(words...)
}
