package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
)

func (a *app) triageCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "triage",
		Short: "Work through findings",
		Long:  "Works through the findings in --workdir, also while a campaign runs. Any start of an id that fits only one will do for it.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(a.listCommand(), a.showCommand(), a.markCommand(), a.blameCommand(), a.recheckCommand(), a.bisectCommand(), a.knownCommand(), a.exportCommand())
	return command
}

func (a *app) listCommand() *cobra.Command {
	var query store.Query
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the bugs, one line for each signature",
		Example: "  coldcall triage list --state new --sort hits\n  coldcall triage list --kind crash --match PhaseIdealLoop",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			query.Compiler = a.compiler
			return a.withStore(store.Open, func(folder *store.Store) error {
				bugs, err := folder.Bugs(query)
				if err != nil {
					return err
				}
				result := struct {
					Findings []store.Bug `json:"findings"`
				}{append([]store.Bug{}, bugs...)}
				return show(a, result, func(w io.Writer) { printBugs(w, bugs) })
			})
		},
	}
	flags := command.Flags()
	flags.StringVar((*string)(&query.Kind), "kind", "", "only wrong-result, crash, hang or slow-compile")
	flags.StringVar((*string)(&query.State), "state", "", "only new, reported, duplicate or ignored")
	flags.StringVar(&query.Match, "match", "", "only signatures that hold this `TEXT`")
	flags.StringVar(&query.Sort, "sort", "first", "order by "+strings.Join(store.SortKeys(), ", "))
	flags.IntVar(&query.Limit, "limit", 0, "list at most `N`")
	completeFlag(command, "sort", store.SortKeys()...)
	return command
}

func printBugs(w io.Writer, bugs []store.Bug) {
	if len(bugs) == 0 {
		fmt.Fprintln(w, "No findings.")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATE\tHITS\tRATE\tTOKENS\tRELEASE\tFIRST SEEN\tLAST SEEN\tSIGNATURE")
	for _, bug := range bugs {
		rate, tokens := format.Percent(bug.Reproduces, 1), "-"
		if bug.Reproduces == 0 {
			rate = "worker"
		}
		if bug.Tokens > 0 {
			tokens = strconv.Itoa(bug.Tokens)
		}
		fmt.Fprint(table, format.Printable(fmt.Sprintf("%s\t%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\n", bug.ID, stateWords(bug), bug.Hits, rate, tokens,
			bug.Release, triage.When(bug.FirstSeen), triage.When(bug.LastSeen), bug.Signature)))
	}
	table.Flush()
}

func stateWords(bug store.Bug) string {
	switch bug.State {
	case store.Reported:
		return "reported as " + bug.Note
	case store.Duplicate:
		return "duplicate of " + bug.Note
	}
	return string(bug.State)
}

func (a *app) showCommand() *cobra.Command {
	var original bool
	command := &cobra.Command{
		Use:               "show ID",
		Short:             "Show a finding's program, both results and inline tree",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			details, err := a.describe(args[0], original)
			if err != nil {
				return err
			}
			return show(a, details, func(w io.Writer) { fmt.Fprint(w, details.Text()) })
		},
	}
	command.Flags().BoolVar(&original, "original", false, "show the case as it was found, not minimized")
	return command
}

func (a *app) describe(id string, original bool) (details triage.Details, err error) {
	err = a.withStore(store.Open, func(store *store.Store) error {
		details, err = triage.Describe(store, id, original)
		return err
	})
	return details, err
}

func (a *app) markCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mark ID reported BUG | duplicate OTHER | ignored [WHY] | new",
		Short: "Record what has become of a bug",
		Long: `No command reports a marked bug or exits 1 for it. A failure that needs something else, or shows otherwise, is still reported.
Marking it new undoes that.`,
		Example:           "  coldcall triage mark 3fa9 reported JDK-8370416\n  coldcall triage mark 77c0 duplicate 3fa9",
		Args:              cobra.RangeArgs(2, 3),
		ValidArgsFunction: a.completeIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.withStore(store.Open, func(folder *store.Store) error {
				bug, err := triage.Mark(folder, args[0], store.State(args[1]), strings.Join(args[2:], ""))
				if err != nil {
					return err
				}
				return show(a, bug, func(w io.Writer) { fmt.Fprintf(w, "%s is %s\n", bug.ID, stateWords(bug)) })
			})
		},
	}
}
