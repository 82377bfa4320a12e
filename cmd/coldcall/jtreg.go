package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/suite"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
)

type jtregFlags struct {
	suiteFlags
	jtreg, shard string
	options      []string
}

type jtregResult struct {
	suite.JtregResult
	bugSummary
}

func (a *app) jtregCommand() *cobra.Command {
	var f jtregFlags
	command := &cobra.Command{
		Use:   "jtreg PATH...",
		Short: "Run jtreg tests under seeded plans",
		Long: `Has jtreg run the tests, folders or groups once without stress, and then under each plan. It reports the tests that a compiler
makes fail. Of a test that may assert on compilation itself, only a crash counts.
After an interruption, the same command resumes.`,
		Example: `  coldcall jtreg test/hotspot/jtreg/compiler/loopopts --target build/jdk
  coldcall jtreg test/hotspot/jtreg:tier1_compiler --jtreg /opt/jtreg/bin/jtreg --shard 0/4`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error { return a.jtreg(command.Context(), f, paths) },
	}
	f.addTo(command, 2, "jtreg, for each of its tests,")
	command.Flags().StringVar(&f.jtreg, "jtreg", "jtreg", "the `PATH` of jtreg")
	command.Flags().StringArrayVar(&f.options, "jtreg-option", nil, "an `OPTION` for jtreg, such as -exclude:ProblemList.txt; repeatable")
	command.Flags().StringVar(&f.shard, "shard", "0/1", "run part `I/N` of the tests, I from 0 to N-1")
	return command
}

func (a *app) jtreg(ctx context.Context, f jtregFlags, paths []string) error {
	program, err := exec.LookPath(f.jtreg)
	if err != nil {
		return badinput.Errorf("no jtreg: install Debian's jtreg7, or name yours with --jtreg (%w)", err)
	}
	run := suite.Jtreg{AnySeed: !a.seedGiven, Jobs: a.jobs}
	var badPath, badFlag, badShard error
	program, badPath = filepath.Abs(program)
	run.Command, badFlag = f.command(append([]string{program}, f.options...))
	run.Shard, badShard = campaign.ParseShard(f.shard)
	if err := errors.Join(badPath, badFlag, badShard); err != nil {
		return err
	}
	for _, path := range paths {
		run.Command.JtregTests = append(run.Command.JtregTests, absolute(run.Command.Dir, path))
	}
	var result jtregResult
	err = a.withSuite(ctx, f.suiteFlags, func(config suite.Config) (err error) {
		report, stop := a.reportProgress("listing the tests")
		defer stop()
		run.Config, run.Progress = config, func(done, total int) { report(fmt.Sprintf("%d of %d tests", done, total)) }
		result.JtregResult, err = run.Run(ctx)
		return err
	})
	if result.Findings == nil {
		return err
	}
	if result.bugSummary = a.conclude(&result.Bugs); err == nil {
		err = result.Untested(a.policyOr(plan.Stress))
	}
	return bugIf(result.HasNew(), errors.Join(err, show(a, result, func(w io.Writer) {
		a.printSuite(w, result.Result, format.Count(result.Total, "test")+" in "+format.Count(result.Runs, "run")+" of jtreg")
		if !result.Complete {
			fmt.Fprintln(w, "Stopped early. The same command resumes.")
		}
	})))
}
