package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
)

type bisectResult struct {
	ID string `json:"id"`
	// FirstBad and FirstFixed are targets as they were given, or null.
	FirstBad   *string       `json:"first_bad"`
	FirstFixed *string       `json:"first_fixed"`
	Results    []triage.Cell `json:"results"`
}

func (a *app) bisectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "bisect ID TARGET...",
		Short: "Find the first build that has a bug, and the first that has it no more",
		Long: `Takes the builds oldest first, and replays the finding on as few of them as it can. It takes it that those
which fail stand together, and passes over one that cannot run the program. It stores what it tries, as recheck does.`,
		Example:           "  coldcall triage bisect 3fa9 /opt/jdk11 /opt/jdk17 /opt/jdk21 patched=build/jdk",
		Args:              cobra.MinimumNArgs(2),
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			findings, err := a.findingsToRecheck(args[:1])
			if err != nil {
				return err
			}
			a.targets = args[1:]
			report, stop := a.reportProgress("bisecting")
			b, err := triage.Bisect(command.Context(), findings[0], a.targetConfigs(), func(build int) { report("trying " + a.targets[build]) })
			if stop(); err != nil {
				return err
			}
			result := bisectResult{ID: findings[0].ID, FirstBad: a.targetAt(b.FirstBad), FirstFixed: a.targetAt(b.FirstFixed)}
			for _, cell := range b.Tried {
				if cell != nil {
					result.Results = append(result.Results, *cell)
				}
			}
			a.saveRechecks(triage.Recheck{ID: result.ID, Results: result.Results})
			if err := show(a, result, func(w io.Writer) { a.printBisection(w, b) }); err != nil || b.FirstBad >= 0 {
				return err
			}
			return badinput.Errorf("%s fails on none of these builds", result.ID)
		},
	}
}

func (a *app) targetAt(index int) *string {
	if index < 0 {
		return nil
	}
	return &a.targets[index]
}

func (a *app) printBisection(w io.Writer, b triage.Bisection) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, cell := range b.Tried {
		if cell != nil {
			fmt.Fprint(table, format.Printable(fmt.Sprintf("%s\t%s\t%s\n", cell.Release, cellWords(*cell), a.targets[i])))
		}
	}
	table.Flush()
	if b.FirstBad < 0 {
		return
	}
	first, fixed := b.Tried[b.FirstBad].Release, "none of these"
	if b.FirstBad == 0 {
		first += ", or an earlier build"
	}
	if b.FirstFixed >= 0 {
		fixed = b.Tried[b.FirstFixed].Release
	}
	fmt.Fprintf(w, "First bad: %s. First fixed: %s.\n", first, fixed)
}
