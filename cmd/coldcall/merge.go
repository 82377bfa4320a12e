package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
)

type mergeResult struct {
	store.Merged
	Skipped int `json:"skipped"`
	// Bugs counts the signatures in the merged folder.
	Bugs int `json:"bugs"`
}

func (a *app) mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join work folders into --workdir",
		Long: `Adds the findings, triage marks, hit counts and campaign records of each DIR to --workdir.
The sources are only read, and may be in use. Merging again adds only what is new.`,
		Example:           "  coldcall merge shard-0 shard-1 shard-2 --workdir all\n  coldcall triage list --workdir all",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, sources []string) error {
			merged, err := store.Merge(command.Context(), a.workdir, sources)
			for _, damage := range merged.Skipped {
				a.log.Warn().Err(damage).Msg("a finding is damaged, and was not merged")
			}
			if err != nil {
				return err
			}
			return a.withStore(store.Open, func(folder *store.Store) error {
				bugs, err := folder.Bugs(store.Query{})
				if err != nil {
					return err
				}
				result := mergeResult{merged, len(merged.Skipped), len(bugs)}
				return show(a, result, func(w io.Writer) {
					fmt.Fprintf(w, "Merged %s: %s added, %d minimized further, %d there already, %d damaged.\n%s now has %s: see %s\n",
						format.Count(len(sources), "folder"), format.Count(result.Added, "finding"), result.Improved, result.Unchanged, result.Skipped,
						a.workdir, format.Count(result.Bugs, "bug"), a.commandLine("triage", "list"))
				})
			})
		},
	}
}
