package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/ctw"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

type ctwFlags struct {
	ctw.Config
	classpath, start, stop, shard string
	scope                         []string
}

func (a *app) ctwCommand() *cobra.Command {
	var f ctwFlags
	command := &cobra.Command{
		Use:   "ctw INPUT...",
		Short: "Compile every method of some classes, without running them",
		Long: `Compiles the world: each method, constructor and static initializer of the inputs, with no profile.
An input is a jar, war, ear or jmod, a folder of classes or jars, 'folder/*', a .lst file of class names, a Java file,
modules, or modules:a,b. The built-in target takes only Java files.

Loading a class RUNS ITS STATIC INITIALIZER, and those of the classes that it names. They run in a
scratch folder, with your rights and in no sandbox. For a jar that you do not trust, add --no-init.

A crash or a hang is stored as a finding, and the run goes on with the next method.
After an interruption, the same command resumes.`,
		Example: `  coldcall ctw --target jdk guava.jar
  coldcall ctw --target jdk --compiler c2 --rounds 3 modules:java.base
  coldcall ctw --target jdk --policy cold --classpath 'lib/*' --start 25% --stop 50% app.jar`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, inputs []string) error {
			config, err := a.ctwConfig(f, inputs)
			if err != nil {
				return err
			}
			return a.compileTheWorld(command.Context(), config)
		},
	}
	addScopeFlag(command, &f.scope)
	flags := command.Flags()
	flags.StringVar(&f.classpath, "classpath", "", "the `PATH` of what the inputs need, which is not compiled itself")
	flags.StringVar(&f.start, "start", "0", "the first class, as an `INDEX` from 0 or a percentage")
	flags.StringVar(&f.stop, "stop", "100%", "the class to stop before, as an `INDEX` or a percentage")
	flags.StringVar(&f.shard, "shard", "0/1", "compile part `I/N` of the classes, I from 0 to N-1")
	flags.IntVar(&f.InlineSize, "inline-size", 0, "let callees of up to `N` bytes be inlined (default: the target's limit, 35)")
	flags.IntVar(&f.Rounds, "rounds", 1, "compile everything `N` times, each with fresh stress seeds, and every second time with late inlining")
	flags.IntVar(&f.Budget, "budget", ctw.DefaultBudget, "make inline decisions on the `N` bytes of callees nearest to each method")
	flags.DurationVar(&f.TimeLimit, "time-limit", ctw.DefaultTimeLimit, "cut a compilation off after this much CPU time")
	flags.BoolVar(&f.NoInit, "no-init", false, "run no static initializer but the JDK's own")
	flags.BoolVar(&f.NoMinimize, "no-minimize", false, "store findings as they are")
	return command
}

func (a *app) ctwConfig(f ctwFlags, inputs []string) (ctw.Config, error) {
	c := f.Config
	c.Inputs, c.Seed, c.AnySeed, c.Policy = inputs, a.seed, !a.seedGiven, a.policyOr(plan.Stress)
	c.Flags, c.Jobs, c.Log = a.jvmFlags, a.jobs, a.log
	var badPath, badScope, badStart, badStop, badShard error
	c.Scope, badScope = parseScope(f.scope)
	c.Classpath, badPath = source.Classpath(f.classpath)
	c.Start, badStart = ctw.ParsePosition(f.start)
	c.Stop, badStop = ctw.ParsePosition(f.stop)
	c.Shard, badShard = campaign.ParseShard(f.shard)
	switch {
	case c.TimeLimit <= 0:
		return c, badinput.Errorf("--time-limit must be positive")
	case c.InlineSize > ctw.MaxInlineSize:
		return c, badinput.Errorf("--inline-size must be at most %d, the size of the largest method", ctw.MaxInlineSize)
	case c.Rounds > ctw.MaxRounds:
		return c, badinput.Errorf("--rounds must be at most %d", ctw.MaxRounds)
	}
	return c, errors.Join(badPath, badScope, badStart, badStop, badShard,
		atLeast(1, "rounds", c.Rounds), atLeast(0, "inline-size", c.InlineSize), atLeast(0, "budget", c.Budget))
}

func (a *app) compileTheWorld(ctx context.Context, config ctw.Config) error {
	var summary ctwSummary
	err := a.withTarget(ctx, func(target *oracle.Target) error {
		if err := a.tryKnown(ctx, target); err != nil {
			return err
		}
		return a.withStore(store.Create, func(store *store.Store) (err error) {
			config.Target, config.Store, config.Known = target, store, a.known
			summary.Status, err = a.runWorld(ctx, config)
			return err
		})
	})
	if err != nil && summary.Done == 0 {
		return err
	}
	// Every child has ended by now, and so is counted.
	summary.CPUSeconds, summary.bugSummary = proc.TotalCPU().Seconds(), a.conclude(&summary.Bugs)
	err = errors.Join(cmp.Or(err, summary.Untested()), show(a, summary, func(w io.Writer) { a.printWorld(w, summary) }))
	return bugIf(summary.HasNew(), err)
}

func (a *app) runWorld(ctx context.Context, config ctw.Config) (ctw.Status, error) {
	run, err := ctw.New(ctx, config)
	if err != nil {
		return ctw.Status{}, err
	}
	state := func() progress {
		status, _ := run.Status() // Compile reports a failing store.
		return worldProgress{status}
	}
	a.log.Info().EmbedObject(state()).Msg("compiling the world")
	stop := a.showProgress(state)
	err = run.Compile(ctx)
	stop()
	status, statusErr := run.Status()
	return status, errors.Join(err, statusErr, run.Close())
}
