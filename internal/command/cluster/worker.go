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

// Worker is the jobs of one worker process.
type Worker struct {
	link    *Link
	options WorkOptions
	reader  stateReader
	// state is the latest, and is replaced but never changed.
	state atomic.Pointer[state]

	mu    sync.Mutex
	tally Tally
}

// Tally counts what a worker has sent.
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

// The reasons for which a worker's jobs end.
var (
	errFinished    = errors.New("the coordinator's run has finished")
	errNewCampaign = errors.New("the coordinator has changed its settings")
)

// NewWorker returns a worker that has yet to start.
func NewWorker(link *Link, options WorkOptions) *Worker {
	return &Worker{link: link, options: options, reader: stateReader{link: link}}
}

// Tally may be called at any time, from any goroutine.
func (w *Worker) Tally() Tally {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tally
}

func (w *Worker) count(b campaign.Batch) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tally.Ranges++
	w.tally.Add(b.Stats)
	w.tally.Samples += len(b.Findings)
}

// Work runs ranges until the coordinator's run finishes, the worker's time is up or ctx ends, none of which is an error.
func (w *Worker) Work(ctx context.Context) error {
	if w.options.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, w.options.Duration)
		defer cancel()
	}
	w.link.log.Info().Str("name", w.link.name).Msg("waiting for a coordinator")
	// A state that is finished from the start is that of an earlier run.
	err := w.watch(ctx, func(b *state) bool { return !b.Finished })
	if err == nil {
		err = errNewCampaign
	}
	for errors.Is(err, errNewCampaign) {
		err = w.serve(ctx, w.state.Load().Settings)
	}
	if errors.Is(err, errFinished) || ctx.Err() != nil {
		return nil
	}
	return err
}

// watch keeps the worker's state up to date, until a new one is as wanted.
func (w *Worker) watch(ctx context.Context, wanted func(*state) bool) error {
	for {
		b, err := w.reader.read(ctx)
		switch {
		case badinput.Is(err):
			return err
		case err != nil:
			err = w.link.pauseAfter(ctx, "read the coordinator's state", err)
		case b == nil:
			err = sleep(ctx, pollPause)
		default:
			if w.state.Store(b); wanted(b) {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

// serve works under one set of settings. It always returns the reason why it has stopped.
func (w *Worker) serve(ctx context.Context, b settings) (err error) {
	target, err := w.openTarget(ctx, b)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	w.link.log.Info().Uint64("seed", b.Seed).Str("release", b.Release).Int("jobs", w.options.Jobs).Msg("joined the campaign")
	config := campaign.Config{Targets: []*oracle.Target{target}, Policy: b.Policy, Flags: b.Flags, Seed: b.Seed, Plans: b.Plans, NoFeedback: b.NoFeedback, Log: w.link.log}
	group, ctx := errgroup.WithContext(ctx)
	for range w.options.Jobs {
		group.Go(func() error { return w.runJob(ctx, b, config) })
	}
	group.Go(func() error {
		if err := w.watch(ctx, func(next *state) bool { return next.Finished || !reflect.DeepEqual(next.Settings, b) }); err != nil {
			return err
		}
		if w.state.Load().Finished {
			return errFinished
		}
		return errNewCampaign
	})
	return group.Wait()
}

func (w *Worker) openTarget(ctx context.Context, b settings) (*oracle.Target, error) {
	config := oracle.Config{Target: cmp.Or(w.options.Target, b.Release), Faults: b.Faults, Flags: b.Flags, Isolate: w.options.Isolate}
	if b.Build != "" {
		config.Target = cmp.Or(w.options.Target, "jdk") // An installed target has another home on each machine.
		if len(b.Compilers) == 1 {
			config.Compiler = string(b.Compilers[0])
		}
	}
	target, err := oracle.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	if info, compilers := target.Info(), target.Space().Compilers; info.Release != b.Release || info.Build != b.Build || !slices.Equal(compilers, b.Compilers) {
		defer target.Close()
		return nil, badinput.Errorf("the campaign needs %q (build %q) with %q, so this worker cannot run it on %s, which is %q (build %q) with %q: name the right one with --target",
			b.Release, b.Build, b.Compilers, config.Target, info.Release, info.Build, compilers)
	}
	return target, nil
}
