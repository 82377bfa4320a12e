package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

type recheckResult struct {
	Findings []triage.Recheck `json:"findings"`
	Moves    []triage.Move    `json:"moves"`
}

func (a *app) recheckCommand() *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use:   "recheck [ID...]",
		Short: "Replay findings on several targets, and see what a new build has fixed",
		Long: `Replays the named findings, or one of each bug, on each --target.
With no --target, it uses the targets that they were found on, as those are now.
It stores the table, from which show, export and the report give the affected releases.
With no ID, it also joins the bugs that fail on the same builds for the same cause.`,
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
				a.saveRechecks(rows...)
				result := recheckResult{rows, []triage.Move{}}
				if len(ids) == 0 {
					result.Moves = a.join(findings)
				}
				err = show(a, result, func(w io.Writer) {
					printRecheck(w, targets, rows)
					printMoves(w, result.Moves)
				})
				if !strict || err != nil {
					return err
				}
				return triageStrictly(rows)
			})
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "exit with status 1 while a bug still shows, and 2 if one cannot be replayed")
	return command
}

func triageStrictly(rows []triage.Recheck) (unsure error) {
	for _, row := range rows {
		for _, cell := range row.Results {
			if cell.Verdict.IsBug() {
				return errBug
			} else if cell.Verdict == oracle.Invalid {
				unsure = badinput.Errorf("%s cannot be replayed on %s: %s", row.ID, cell.Release, cell.Error)
			}
		}
	}
	return unsure
}

// saveRechecks lets a folder that is read-only still be rechecked.
func (a *app) saveRechecks(rows ...triage.Recheck) {
	if err := a.withStore(store.Open, func(folder *store.Store) error { return triage.SaveRechecks(folder, rows...) }); err != nil {
		a.log.Warn().Err(err).Msg("the table is not stored")
	}
}

func (a *app) join(delegates []*oracle.Finding) []triage.Move {
	moves := []triage.Move{}
	err := a.withStore(store.Open, func(folder *store.Store) error {
		made, err := triage.Join(folder, delegates)
		moves = append(moves, made...)
		return err
	})
	if err != nil {
		a.log.Warn().Err(err).Msg("not all bugs are joined")
	}
	return moves
}

func (a *app) findingsToRecheck(ids []string) (findings []*oracle.Finding, err error) {
	err = a.withStore(store.Open, func(folder *store.Store) error {
		if len(ids) == 0 {
			findings, err = triage.Delegates(folder, func(err error) { a.log.Warn().Err(err).Msg("a finding is damaged") })
			return err
		}
		for _, id := range ids {
			f, err := folder.Finding(id)
			if err != nil {
				return err
			}
			findings = append(findings, f)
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
		fmt.Fprintf(table, "\t%s", target.Info().Name())
	}
	fmt.Fprintln(table, "\tSIGNATURE")
	fixed := make([][]string, len(targets))
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s", row.ID, row.Release)
		for i, cell := range row.Results {
			fmt.Fprintf(table, "\t%s", cellWords(cell))
			if cell.Fixed {
				fixed[i] = append(fixed[i], row.ID)
			}
		}
		fmt.Fprintf(table, "\t%s\n", format.Printable(row.Signature))
	}
	table.Flush()
	for i, target := range targets {
		if len(fixed[i]) > 0 {
			fmt.Fprintf(w, "Fixed or absent on %s: %s\n", target.Info().Name(), strings.Join(fixed[i], " "))
		}
	}
}

func cellWords(cell triage.Cell) string {
	if cell.Failures == 0 {
		return string(cell.Verdict)
	}
	return fmt.Sprintf("%s %d/%d", cell.Verdict, cell.Failures, cell.Runs)
}

func printMoves(w io.Writer, moves []triage.Move) {
	for _, move := range moves {
		if move.Joins == "" {
			fmt.Fprintf(w, "%s is listed on its own again.\n", move.ID)
		} else {
			fmt.Fprintf(w, "%s is now listed with %s: they fail on the same builds, for the same cause.\n", move.ID, move.Joins)
		}
	}
}
