package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// batchSize tests share the start of jtreg and their libraries' classes. An interruption loses a batch for each job.
	batchSize    = 16
	recordPrefix = "jtreg/run/"
	// jtregNoTests is jtreg's exit status where no test meets its requirements. Those above are failures and errors.
	jtregNoTests = 1
)

// Jtreg is one run over jtreg tests.
type Jtreg struct {
	Config
	// Command has jtreg with the user's options, and the tests and folders as they were named.
	Command target.Command
	Shard   campaign.Shard
	// AnySeed takes the seed of an unfinished run that is otherwise the same.
	AnySeed bool
	Jobs    int
	// Progress is told the tests that are done, and how many there are.
	Progress func(done, total int)
}

// JtregResult includes the earlier runs that it resumes.
type JtregResult struct {
	Result
	Total    int  `json:"total"`
	Complete bool `json:"complete"`
}

// record is what the store keeps of an unfinished run.
type record struct {
	Seed uint64 `json:"seed,string"`
	// Done lists the batches that are in Tally.
	Done  []int `json:"done"`
	Tally Tally `json:"tally"`
}

// Run does what is left of the run. If ctx ends first, it saves its place and returns no error.
func (j Jtreg) Run(ctx context.Context) (result JtregResult, err error) {
	s, err := newSuite(j.Config)
	if err != nil {
		return result, err
	}
	folder, err := j.Store()
	if err != nil {
		return result, err
	}
	if err := folder.Lock(); err != nil {
		return result, err
	}
	tests, err := j.tests(ctx, s.commander)
	if err != nil {
		return result, err
	}
	key, r := j.key(tests), record{Seed: j.Seed, Tally: newTally()}
	if data, err := folder.Get(key); err != nil {
		return result, err
	} else if data != nil {
		if err := json.Unmarshal(data, &r); err != nil {
			return result, fmt.Errorf("the state of the unfinished run %s: %w", key, err)
		}
	}
	s.Seed = r.Seed
	var mu sync.Mutex
	jobs, jobCtx := errgroup.WithContext(ctx)
	jobs.SetLimit(j.Jobs)
	batches, resumed := slices.Collect(slices.Chunk(tests, batchSize)), slices.Clone(r.Done)
	j.Progress(min(len(r.Done)*batchSize, len(tests)), len(tests))
	for n, batch := range batches {
		if slices.Contains(resumed, n) {
			continue
		}
		jobs.Go(func() error {
			tally, err := s.forBatch(batch).stress(jobCtx, j.commandFor(batch), func(int) {})
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				r.Tally.Failures = append(r.Tally.Failures, tally.Failures...) // They are stored, and this run reports them.
				return err
			}
			r.Done = append(r.Done, n)
			r.Tally.add(tally)
			j.Progress(min(len(r.Done)*batchSize, len(tests)), len(tests))
			return save(folder, key, r, len(r.Done) == len(batches))
		})
	}
	if err = jobs.Wait(); ctx.Err() != nil {
		err = nil
	}
	slices.SortStableFunc(r.Tally.Skipped, func(a, b Skip) int { return strings.Compare(a.Test, b.Test) })
	sorted, resultErr := s.result(r.Tally)
	return JtregResult{sorted, len(tests), len(r.Done) == len(batches)}, errors.Join(err, resultErr)
}

// tests returns the shard's.
func (j Jtreg) tests(ctx context.Context, commander target.Commander) (tests []string, err error) {
	all, err := commander.ListJtregTests(ctx, j.Command)
	for i, test := range all {
		if i%j.Shard.Count == j.Shard.Index {
			tests = append(tests, test)
		}
	}
	if err == nil && len(tests) == 0 {
		err = badinput.Errorf("there is nothing to run: of %d tests, --shard leaves none", len(all))
	}
	return tests, err
}

// commandFor leaves the time limit of each test to jtreg. The command's own is only a backstop.
func (j Jtreg) commandFor(batch []string) target.Command {
	c := j.Command
	c.JtregTests, c.TimeLimit = batch, c.TimeLimit*time.Duration(len(batch))
	return c
}

// forBatch gives each batch plans of its own.
func (s *suite) forBatch(batch []string) *suite {
	own := *s
	own.Seed = plan.Hash(s.Seed, filepath.Base(batch[0]))
	return &own
}

// key is the same for two runs if one can resume the other.
func (j Jtreg) key(tests []string) string {
	settings := j.Settings
	if j.AnySeed {
		settings.Seed = 0
	}
	var base target.Info
	if j.Target.Base() != nil {
		base = j.Target.Base().Info()
	}
	return recordPrefix + plan.Digest(fmt.Sprintf("%v %t %q %q %v %v %v", settings, j.AnySeed, j.Command.Argv, j.Command.Scope, j.Target.Info(), base, j.Target.Space().Compilers), plan.Digest(tests...))
}

// save forgets a finished run, so that the same command starts anew.
func save(folder *store.Store, key string, r record, finished bool) (err error) {
	entry := store.Entry{Key: key, Progress: len(r.Done)}
	if !finished {
		if entry.Value, err = json.Marshal(r); err != nil {
			return err
		}
	}
	return folder.Save([]store.Entry{entry}, nil)
}
