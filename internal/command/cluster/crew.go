package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/oracle"
)

// WorkOptions is what a worker's own machine decides.
type WorkOptions struct {
	// Target is a value of --target, or empty for the built-in target or "jdk", as the campaign needs.
	Target  string
	Isolate bool
	Jobs    int
	// Duration is 0 for no bound.
	Duration time.Duration
}

// Crew is the jobs of one worker process.
type Crew struct {
	link    *Link
	options WorkOptions
	reader  boardReader
	// board is the latest, and is replaced but never changed.
	board atomic.Pointer[board]

	mu    sync.Mutex
	tally Tally
}

// Tally counts what a crew has sent.
type Tally struct {
	Ranges int `json:"ranges"`
	campaign.Stats
	// Samples counts the findings that were sent whole.
	Samples int `json:"samples"`
}

func (t Tally) String() string {
	return fmt.Sprintf("%s: %s, %s, %s", format.Count(t.Ranges, "seed range"),
		format.Count(t.Programs, "program"), format.Count(t.Checks, "check"), format.Count(t.Failures, "failure"))
}

// The reasons for which a crew's jobs end.
var (
	errFinished    = errors.New("the coordinator's run has finished")
	errNewCampaign = errors.New("the coordinator has changed its settings")
)

// NewCrew returns a crew that has yet to start.
func NewCrew(link *Link, options WorkOptions) *Crew {
	return &Crew{link: link, options: options, reader: boardReader{link: link}}
}

// Tally may be called at any time, from any goroutine.
func (c *Crew) Tally() Tally {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tally
}

func (c *Crew) count(b campaign.Batch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tally.Ranges++
	c.tally.Add(b.Stats)
	c.tally.Samples += len(b.Findings)
}

// Work runs ranges until the coordinator's run finishes, the crew's time is up or ctx ends, none of which is an error.
func (c *Crew) Work(ctx context.Context) error {
	if c.options.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.options.Duration)
		defer cancel()
	}
	c.link.log.Info().Str("name", c.link.name).Msg("waiting for a coordinator")
	// A board that is finished from the start is that of an earlier run.
	err := c.watch(ctx, func(b *board) bool { return !b.Finished })
	if err == nil {
		err = errNewCampaign
	}
	for errors.Is(err, errNewCampaign) {
		err = c.serve(ctx, c.board.Load().Brief)
	}
	if errors.Is(err, errFinished) || ctx.Err() != nil {
		return nil
	}
	return err
}

// watch keeps the crew's board up to date, until a new one is as wanted.
func (c *Crew) watch(ctx context.Context, wanted func(*board) bool) error {
	for {
		b, err := c.reader.read(ctx)
		switch {
		case badinput.Is(err):
			return err
		case err != nil:
			err = c.link.pauseAfter(ctx, "read the coordinator's board", err)
		case b == nil:
			err = sleep(ctx, pollPause)
		default:
			if c.board.Store(b); wanted(b) {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

// serve works to one brief. It always returns the reason why it has stopped.
func (c *Crew) serve(ctx context.Context, b brief) (err error) {
	target, err := c.openTarget(ctx, b)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	c.link.log.Info().Uint64("seed", b.Seed).Str("release", b.Release).Int("jobs", c.options.Jobs).Msg("joined the campaign")
	config := campaign.Config{Targets: []*oracle.Target{target}, Policy: b.Policy, Flags: b.Flags, Seed: b.Seed, Plans: b.Plans, NoFeedback: b.NoFeedback, Log: c.link.log}
	group, ctx := errgroup.WithContext(ctx)
	for range c.options.Jobs {
		group.Go(func() error { return c.runJob(ctx, b, config) })
	}
	group.Go(func() error {
		if err := c.watch(ctx, func(next *board) bool { return next.Finished || !reflect.DeepEqual(next.Brief, b) }); err != nil {
			return err
		}
		if c.board.Load().Finished {
			return errFinished
		}
		return errNewCampaign
	})
	return group.Wait()
}

func (c *Crew) openTarget(ctx context.Context, b brief) (*oracle.Target, error) {
	config := oracle.Config{Target: cmp.Or(c.options.Target, b.Release), Faults: b.Faults, Flags: b.Flags, Isolate: c.options.Isolate}
	if b.Build != "" {
		config.Target = cmp.Or(c.options.Target, "jdk") // An installed target has another home on each machine.
	}
	if len(b.Compilers) == 1 {
		config.Compiler = string(b.Compilers[0])
	}
	target, err := oracle.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	if info, compilers := target.Info(), target.Space().Compilers; info.Release != b.Release || info.Build != b.Build || !slices.Equal(compilers, b.Compilers) {
		defer target.Close()
		return nil, badinput.Errorf("the campaign needs JDK %q (build %s) with %q, and %s is %q (build %s) with %q: name the right one with --target",
			b.Release, b.Build, b.Compilers, info.Home, info.Release, info.Build, compilers)
	}
	return target, nil
}
