package campaign

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/sabotage"
	"github.com/coldcall/coldcall/oracle"
)

func openBuiltin(t *testing.T, faults ...string) *oracle.Target {
	t.Helper()
	target, err := oracle.Open(t.Context(), oracle.Config{Faults: faults})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { target.Close() })
	return target
}

// misprinting gets every program wrong in one way.
func misprinting(t *testing.T) *oracle.Target {
	return oracle.New(sabotage.New(openBuiltin(t).Backend(), "System.out.println(", "System.out.print("))
}

func newStore(t testing.TB) *store.Store {
	t.Helper()
	store, err := store.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func runCampaign(ctx context.Context, t testing.TB, config Config) Status {
	t.Helper()
	campaign, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	status, err := campaign.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func small(t *testing.T, target *oracle.Target, programs int) Config {
	return Config{Targets: []*oracle.Target{target}, Store: newStore(t), Seed: 1, Programs: programs, Plans: 3, Jobs: 2, NoFeedback: true, NoMinimize: true}
}

func TestASoundCompilerGivesNoFinding(t *testing.T) {
	config := small(t, openBuiltin(t), 40)
	config.NoFeedback = false
	s := runCampaign(t.Context(), t, config)
	if len(s.Findings) > 0 || s.Programs != 40 || s.InvalidPrograms > 0 || s.Checks != 120 || s.CompiledChecks < 110 || s.InlinedSites == 0 {
		t.Errorf("got %+v", s)
	}
	if s.Features == 0 || s.CorpusSize == 0 {
		t.Errorf("feedback gathered %d features and %d programs", s.Features, s.CorpusSize)
	}
}

func TestRunsAndShardsAddUpToOneCampaign(t *testing.T) {
	whole := runCampaign(t.Context(), t, small(t, openBuiltin(t), 12))

	var resumed, sharded Stats
	config := small(t, openBuiltin(t), 4)
	for run := range 3 {
		status := runCampaign(t.Context(), t, config)
		if status.TotalPrograms != 4*(run+1) || status.Seed != 1 {
			t.Errorf("run %d: seed %d, %d programs in all", run, status.Seed, status.TotalPrograms)
		}
		resumed.Add(status.Stats)
		config.Seed, config.AnySeed = 99, true

		shard := small(t, openBuiltin(t), 4)
		shard.Shard = Shard{run, 3}
		sharded.Add(runCampaign(t.Context(), t, shard).Stats)
	}
	if diff := cmp.Diff([]Stats{whole.Stats, whole.Stats}, []Stats{resumed, sharded}, cmpopts.IgnoreFields(Stats{}, "CompilerCPUSeconds")); diff != "" {
		t.Error(diff)
	}
}

func TestOneShallowBugDoesNotFloodTheStore(t *testing.T) {
	config := small(t, misprinting(t), 20)
	config.Jobs = 1
	s := runCampaign(t.Context(), t, config)
	if len(s.Findings) != 1 || s.Findings[0].Hits != 20 || s.Findings[0].Samples != 5 || s.Failures != 20 {
		t.Fatalf("want 20 hits, sampled at the 1st, 2nd, 5th, 10th and 17th; got %+v", s.Findings)
	}
	if err := config.Store.Mark(s.Findings[0].ID, store.Ignored, "", time.Now()); err != nil {
		t.Fatal(err)
	}
	config.Programs = 3
	if s = runCampaign(t.Context(), t, config); len(s.Findings) != 0 || len(s.Known) != 1 || s.Known[0].Hits != 3 {
		t.Errorf("after marking: findings %+v, known %+v", s.Findings, s.Known)
	}
	if bugs, err := config.Store.Bugs(store.Query{}); err != nil || len(bugs) != 1 || bugs[0].Hits != 23 {
		t.Errorf("the store has %+v, %v", bugs, err)
	}
}

func TestALaterRunMinimizesWhatAnEarlierOneLeft(t *testing.T) {
	config := small(t, misprinting(t), 1)
	found := runCampaign(t.Context(), t, config).Findings[0]
	config.NoMinimize = false
	runCampaign(t.Context(), t, config)
	f, err := config.Store.Finding(found.ID)
	if err != nil || found.Tokens != 0 || f.Minimized == nil || !f.Minimized.Reduction.Complete || f.Minimized.Reduction.TokensAfter > 40 {
		t.Fatalf("got %+v, %v", f.Minimized, err)
	}
}

// sluggish is a target that takes a while over each program.
type sluggish struct{ target.Backend }

func (s sluggish) NewRunner() target.Runner { return sluggishRunner{s.Backend.NewRunner()} }

type sluggishRunner struct{ target.Runner }

func (r sluggishRunner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	time.Sleep(150 * time.Millisecond)
	return r.Runner.Load(ctx, program)
}

func TestAMinimizationThatIsCutShortGetsAnotherTurn(t *testing.T) {
	t.Parallel()
	config := small(t, oracle.New(sluggish{misprinting(t).Backend()}), 1)
	var log strings.Builder
	config.NoMinimize, config.Log = false, zerolog.New(zerolog.SyncWriter(&log))
	campaign, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	campaign.backlog.turn = 2 * time.Second
	if _, err := campaign.Run(t.Context()); err != nil || strings.Count(log.String(), `"minimized"`) < 2 {
		t.Errorf("got %v after\n%s", err, &log)
	}
}

func TestACancelledRunIsNoError(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	config := small(t, openBuiltin(t), 0)
	status := runCampaign(ctx, t, config)
	records, err := Records(config.Store)
	if err != nil || len(records) != 1 {
		t.Fatalf("stored %+v, %v", records, err)
	}
	done := records[0].Done.Below
	for _, r := range records[0].Done.Above {
		done += r.To - r.From
	}
	if records[0].Totals != status.Stats || int(done) != status.Programs {
		t.Errorf("stored %+v and %+v for %+v", records[0].Totals, records[0].Done, status.Stats)
	}
}

func TestACampaignOfInvalidProgramsDoesNotPassForClean(t *testing.T) {
	broken := oracle.New(sabotage.New(openBuiltin(t).Backend(), "class", "clash"))
	campaign, err := New(t.Context(), small(t, broken, 1000))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := campaign.Run(t.Context()); err == nil || badinput.Is(err) || !strings.Contains(err.Error(), "in a row") {
		t.Errorf("got %v", err)
	}
}

// panicking is a target that panics at the third program that each of its runners loads.
type panicking struct{ target.Backend }

func (p panicking) NewRunner() target.Runner { return &panickingRunner{Runner: p.Backend.NewRunner()} }

type panickingRunner struct {
	target.Runner
	loads int
}

func (r *panickingRunner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	if r.loads++; r.loads == 3 {
		panic("third")
	}
	return r.Runner.Load(ctx, program)
}

func TestAPanicCostsOneProgram(t *testing.T) {
	config := small(t, oracle.New(panicking{openBuiltin(t).Backend()}), 7)
	var log strings.Builder
	config.Jobs, config.Log = 1, zerolog.New(&log)
	status := runCampaign(t.Context(), t, config)
	if status.Programs != 7 || status.InvalidPrograms != 2 || strings.Count(log.String(), "a bug in coldcall") != 2 {
		t.Errorf("got %+v after\n%s", status, &log)
	}
}

func TestTheUsersProgramsAreCheckedAndMutated(t *testing.T) {
	const source = `public class Main {
		static int scale(int n) { return n * 4242 + 1; }
		public static void main(String[] args) { for (int i = 0; i < 3; i++) System.out.println(scale(i)); }
	}`
	config := small(t, oracle.New(sabotage.New(openBuiltin(t).Backend(), "4242", "4243")), 12)
	config.Corpus = []oracle.Program{{Name: "Mine.java", Source: source}}
	s := runCampaign(t.Context(), t, config)
	if len(s.Findings) == 0 || s.Findings[0].Seed != "" || s.Mutants == 0 {
		t.Errorf("%d mutants, findings %+v", s.Mutants, s.Findings)
	}
}
