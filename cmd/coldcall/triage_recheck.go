package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

type recheckResult struct {
	Findings []triage.Recheck `json:"findings"`
}

func (a *app) recheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "recheck [ID...]",
		Short: "Replay findings on several targets, and see what a new build has fixed",
		Long: `Replays the named findings, or one of each bug, on each --target.
With no --target, it uses the targets that they were found on, as those are now.`,
		Example:           "  coldcall triage recheck --target /opt/jdk17 --target /opt/jdk21 --target build/jdk",
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, ids []string) error {
			findings, err := a.findingsToRecheck(ids)
			if err != nil {
				return err
			}
			return withTargets(command.Context(), a.recheckConfigs(findings), func(targets []*oracle.Target) error {
				report, stop := a.reportProgress("replaying")
				rows, err := triage.RecheckAll(command.Context(), findings, targets, a.jobs, func(done, total int) {
					report(fmt.Sprintf("%d of %d replays", done, total))
				})
				stop()
				if err != nil {
					return err
				}
				return show(a, recheckResult{rows}, func(w io.Writer) { printRecheck(w, targets, rows) })
			})
		},
	}
}

func (a *app) findingsToRecheck(ids []string) (findings []*oracle.Finding, err error) {
	err = a.withStore(store.Open, func(folder *store.Store) error {
		named := len(ids) > 0
		if !named {
			bugs, err := folder.Bugs(store.Query{})
			if err != nil {
				return err
			}
			for _, bug := range bugs {
				ids = append(ids, bug.ID)
			}
		}
		for _, id := range ids {
			switch f, err := folder.Finding(id); {
			case err == nil:
				findings = append(findings, f)
			case named:
				return err
			default:
				a.log.Warn().Err(err).Msg("a finding is damaged")
			}
		}
		return nil
	})
	return findings, err
}

func (a *app) recheckConfigs(findings []*oracle.Finding) []oracle.Config {
	if len(a.targets) > 0 {
		return a.targetConfigs()
	}
	var configs []oracle.Config
	for _, f := range findings {
		config := a.configOf(f)
		if !slices.ContainsFunc(configs, func(c oracle.Config) bool { return c.Target == config.Target && slices.Equal(c.Faults, config.Faults) }) {
			configs = append(configs, config)
		}
	}
	return configs
}

func printRecheck(w io.Writer, targets []*oracle.Target, rows []triage.Recheck) {
	if len(rows) == 0 {
		fmt.Fprintln(w, "No findings.")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "ID\tFOUND ON")
	for _, target := range targets {
		fmt.Fprintf(table, "\t%s", target.Info().Release)
	}
	fmt.Fprintln(table, "\tSIGNATURE")
	fixed := make([][]string, len(targets))
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s", row.ID, row.Release)
		for i, cell := range row.Results {
			fmt.Fprintf(table, "\t%s", cell.Verdict)
			if cell.Failures > 0 {
				fmt.Fprintf(table, " %d/%d", cell.Failures, cell.Runs)
			}
			if cell.Fixed {
				fixed[i] = append(fixed[i], row.ID)
			}
		}
		fmt.Fprintf(table, "\t%s\n", format.Printable(row.Signature))
	}
	table.Flush()
	for i, target := range targets {
		if len(fixed[i]) > 0 {
			fmt.Fprintf(w, "Fixed or absent on %s: %s\n", target.Info().Release, strings.Join(fixed[i], " "))
		}
	}
}
