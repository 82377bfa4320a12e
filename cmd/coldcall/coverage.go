package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/coverage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

type coverageResult struct {
	Target oracle.TargetInfo `json:"target"`
	campaign.Reach
	Areas     []coverage.Row `json:"areas"`
	Files     []coverage.Row `json:"files"`
	Functions []coverage.Row `json:"functions"`
}

func (a *app) coverageCommand() *cobra.Command {
	var match string
	var missed bool
	command := &cobra.Command{
		Use:   "coverage",
		Short: "Show what the campaigns have reached of C1 and C2",
		Long: `Lists the compilers' basic blocks that the work folder's campaigns have reached: by area, by function, and by
source file where the build has debug information. It shows the build that --target names, or else the latest one.`,
		Example: "  coldcall coverage\n  coldcall coverage --match SuperWord --missed",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.withStore(store.Open, func(folder *store.Store) error {
				build, err := a.measuredBuild(command.Context(), folder)
				if err != nil {
					return err
				}
				return a.showCoverage(build, match, missed)
			})
		},
	}
	command.Flags().StringVar(&match, "match", "", "only the functions, classes or source files that match `PATTERN`, where * is any text")
	command.Flags().BoolVar(&missed, "missed", false, "only what has blocks that were not reached, most first")
	return command
}

func (a *app) measuredBuild(ctx context.Context, folder *store.Store) (campaign.Build, error) {
	builds, err := campaign.Builds(folder)
	if err == nil && len(a.targets) > 0 {
		err = a.withTarget(ctx, func(tested *oracle.Target) error {
			builds = slices.DeleteFunc(builds, func(b campaign.Build) bool { return b.Target.Build != tested.Info().Build })
			return nil
		})
	}
	if err == nil && len(builds) == 0 {
		err = badinput.Errorf("no campaign in %s has measured that: run coldcall fuzz on a JDK whose libjvm.so has symbols", a.workdir)
	}
	if err != nil {
		return campaign.Build{}, err
	}
	return slices.MaxFunc(builds, func(a, b campaign.Build) int { return a.LastRun.Compare(b.LastRun) }), nil
}

func (a *app) showCoverage(build campaign.Build, match string, missed bool) error {
	if all := build.Code; match == "" {
		build = coverage.Tested(build)
	} else if build.Code = slices.DeleteFunc(slices.Clone(all), func(f target.Function) bool { return !f.Matches(match) }); len(build.Code) == 0 {
		return campaign.NoMatch(match, all)
	}
	rows := func(key func(target.Function) string) []coverage.Row {
		rows := coverage.Rows(build, key)
		if missed {
			rows = slices.DeleteFunc(rows, func(r coverage.Row) bool { return r.Missed() == 0 })
			slices.SortStableFunc(rows, func(a, b coverage.Row) int { return cmp.Compare(b.Missed(), a.Missed()) })
		}
		return rows
	}
	result := coverageResult{Target: build.Target, Areas: rows(coverage.ByArea), Files: rows(coverage.ByFile), Functions: rows(coverage.ByName)}
	for _, f := range build.Code {
		result.Blocks, result.Reached = result.Blocks+f.Blocks, result.Reached+build.Reach(f).Reached
	}
	return show(a, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s (build %s): %s.\n", build.Target.Title(), build.Target.Build, reachWords(result.Reach))
		printRows(w, "area", result.Areas)
		printRows(w, "file", result.Files)
		if match == "" && !missed {
			fmt.Fprintf(w, "\nFunctions: %s, or --match PATTERN\n", a.commandLine("coverage", "--missed"))
		} else {
			printRows(w, "function", result.Functions)
		}
	})
}

func reachWords(r campaign.Reach) string {
	return fmt.Sprintf("%s of %s reached (%s)", format.Grouped(r.Reached), format.GroupedCount(r.Blocks, "block"), format.Percent(r.Reached, r.Blocks))
}

func printRows(w io.Writer, title string, rows []coverage.Row) {
	if len(rows) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\nreached\tmissed\tshare\t  %s\n", title)
	for _, r := range rows {
		fmt.Fprintf(table, "%d\t%d\t%s\t  %s %s\n", r.Reached, r.Missed(), format.Percent(r.Reached, r.Blocks), r.Compiler, format.Printable(r.Name))
	}
	table.Flush()
}
