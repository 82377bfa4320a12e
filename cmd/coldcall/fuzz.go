package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

type fuzzFlags struct {
	duration   time.Duration
	programs   int
	plans      int
	isolate    bool
	noFeedback bool
	noMinimize bool
	noCoverage bool
	focus      []string
	focusPatch string
	shard      string
	corpus     string
	http       string
}

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	command := &cobra.Command{
		Use:   "fuzz",
		Short: "Run or resume a campaign",
		Long: `Generates programs, checks each under many plans, and stores and minimizes what fails.
With no bound it runs until Ctrl-C. The same command resumes the campaign where it stopped.
With several --target flags, each target gets every program.`,
		Example: `  coldcall fuzz --duration 30s
  coldcall fuzz --target jdk --compiler c2 --duration 8h
  coldcall fuzz --target /opt/jdk21 --target /opt/jdk25 --seed 1 --shard 0/4`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkBounds(command, f.programs, f.duration); err != nil {
				return err
			}
			return a.fuzz(command.Context(), f)
		},
	}
	flags := command.Flags()
	flags.DurationVar(&f.duration, "duration", 0, "stop after this long, minimizing included, such as 90s or 8h")
	flags.IntVar(&f.programs, "programs", 0, "stop after `N` programs")
	flags.IntVar(&f.plans, "plans", 0, "try `N` plans on each program (default 4, and on a JDK up to 4)")
	flags.BoolVar(&f.isolate, "isolate", false, "start a fresh JVM for every run")
	flags.BoolVar(&f.noFeedback, "no-feedback", false, "draw every program from the seed alone")
	flags.BoolVar(&f.noMinimize, "no-minimize", false, "store findings as they are")
	flags.BoolVar(&f.noCoverage, "no-coverage", false, "set no probes in the compiler, so that another meter or a debugger can")
	flags.StringArrayVar(&f.focus, "focus", nil, "steer toward the compiler's functions, classes or source files that match `PATTERN`; repeatable")
	flags.StringVar(&f.focusPatch, "focus-patch", "", "steer toward the functions and lines that the diff in `FILE` changes")
	flags.StringVar(&f.shard, "shard", "0/1", "run part `I/N` of the campaign, I from 0 to N-1")
	flags.StringVar(&f.corpus, "corpus", "", "also check and mutate the Java files in `DIR`")
	addHTTPFlag(command, &f.http)
	return command
}

func (a *app) fuzz(ctx context.Context, f fuzzFlags) (err error) {
	defer campaign.RelaxCollector()()
	config := campaign.Config{
		Policy: a.policyOr(plan.Stress), Flags: a.jvmFlags, Seed: a.seed, AnySeed: !a.seedGiven,
		Duration: f.duration, Programs: f.programs, Jobs: a.jobs, Plans: f.plans,
		NoFeedback: f.noFeedback, NoMinimize: f.noMinimize, NoCoverage: f.noCoverage, Log: a.log,
	}
	if config.Shard, err = campaign.ParseShard(f.shard); err != nil {
		return err
	}
	if config.Focus, err = f.focusItems(); err != nil {
		return err
	}
	targetConfigs := a.targetConfigs()
	for i := range targetConfigs {
		targetConfigs[i].Isolate = f.isolate
	}
	var summary fuzzSummary
	err = withTargets(ctx, targetConfigs, func(targets []*oracle.Target) (err error) {
		if err := a.tryKnown(ctx, targets...); err != nil {
			return err
		}
		config.Targets, config.Known = targets, a.known
		var corpus *corpusSummary
		if f.corpus != "" {
			if config.Corpus, corpus, err = a.readCorpus(ctx, targets, f.corpus); err != nil {
				return err
			}
		}
		return a.withStore(store.Create, func(store *store.Store) (err error) {
			config.Store = store
			summary, err = a.runCampaign(ctx, config, f.http)
			if summary.Corpus = corpus; corpus != nil {
				corpus.add(summary.fileUses)
			}
			return err
		})
	})
	if summary.Findings == nil {
		return err
	}
	// Every child has ended by now, and so is counted.
	summary.CPUSeconds, summary.bugSummary = proc.TotalCPU().Seconds(), a.conclude(&summary.Bugs)
	err = errors.Join(err, show(a, summary, func(w io.Writer) { a.printSummary(w, summary) }))
	if err == nil && ctx.Err() == nil && summary.CompiledChecks == 0 && len(summary.Findings)+len(summary.Known)+len(summary.OnBase) == 0 {
		return badinput.Errorf("nothing was tested: the run ended after %s, none of them with compiled code", format.Count(summary.Checks, "check"))
	}
	return bugIf(summary.HasNew(), err)
}

func (f fuzzFlags) focusItems() (items []campaign.FocusItem, err error) {
	for _, pattern := range f.focus {
		items = append(items, campaign.FocusItem{Pattern: pattern})
	}
	if f.focusPatch == "" {
		return items, nil
	}
	diff, err := source.ReadText(f.focusPatch)
	if err != nil {
		return nil, err
	}
	patched, err := campaign.PatchFocus(f.focusPatch, diff)
	return append(items, patched...), err
}

func (a *app) runCampaign(ctx context.Context, config campaign.Config, httpAddress string) (summary fuzzSummary, err error) {
	campaign, err := campaign.New(ctx, config)
	if err != nil {
		return summary, err
	}
	before, err := campaign.Status()
	if err != nil {
		return summary, err
	}
	stopServing, err := a.serveLive(httpAddress, config.Store, campaign)
	if err != nil {
		return summary, err
	}
	defer stopServing()
	message := "starting the campaign"
	if before.TotalPrograms > 0 {
		message = "resuming the campaign"
	}
	a.log.Info().Uint64("seed", before.Seed).Int("total_programs", before.TotalPrograms).Str("workdir", a.workdir).Msg(message)
	stop := a.showProgress(func() progress {
		status, _ := campaign.Status() // Run reports a failing store.
		return campaignProgress{status}
	})
	summary.Status, err = campaign.Run(ctx)
	stop()
	summary.fileUses = campaign.FileUses()
	summary.commands = replayCommands(config.Store, summary.Findings)
	return summary, err
}

// withStore opens the work folder, with corpus.Open or corpus.Create, for the time of use.
func (a *app) withStore(open func(string) (*store.Store, error), use func(*store.Store) error) error {
	store, err := open(a.workdir)
	if err != nil {
		return err
	}
	for _, damage := range store.Damaged() {
		a.log.Warn().Err(damage).Msg("a finding is damaged")
	}
	return errors.Join(use(store), store.Close())
}
