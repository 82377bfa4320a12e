package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/app/triage"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/refine"
	"github.com/coldcall/coldcall/oracle"
)

type exportResult struct {
	ID     string   `json:"id"`
	Report string   `json:"report"`
	Files  []string `json:"files,omitempty"`
}

func (a *app) exportCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "export ID [--out DIR]",
		Short: "Write a bug report and a jtreg test",
		Long: `Prints a Markdown report. With --out it writes the report, the reproducer, the crash reports and
a jtreg test instead. Host names and local paths are left out. A miscompilation can be a
security bug: report such a one privately.`,
		Example:           "  coldcall triage export 3fa9 --out report",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			details, err := a.describe(args[0], false)
			if err != nil {
				return err
			}
			result := exportResult{ID: details.ID, Report: triage.Markdown(details)}
			if out == "" {
				return show(a, result, func(w io.Writer) { fmt.Fprint(w, result.Report) })
			}
			jtreg, err := a.jtregTest(command.Context(), details)
			if model.IsBadInput(err) {
				a.log.Warn().Err(err).Msg("no jtreg test")
			} else if err != nil {
				return err
			}
			if result.Files, err = triage.Export(details, jtreg, out); err != nil {
				return err
			}
			return show(a, result, func(w io.Writer) { fmt.Fprintln(w, strings.Join(result.Files, "\n")) })
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `DIR` to write to")
	return command
}

func (a *app) jtregTest(ctx context.Context, details triage.Details) (files []corpus.File, err error) {
	trackerID := ""
	if details.State == corpus.Reported {
		trackerID = details.Note
	}
	err = a.withTargetOf(ctx, details.Finding, func(target *oracle.Target, f *oracle.Finding) error {
		files, err = refine.Jtreg(ctx, target, f, trackerID)
		return err
	})
	return files, err
}
