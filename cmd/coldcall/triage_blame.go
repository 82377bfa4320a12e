package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/oracle"
)

func (a *app) blameCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "blame ID",
		Short:             "Find the inline decisions and the optimizations that a failure needs",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			details, err := a.describe(args[0], false)
			if err != nil {
				return err
			}
			return a.withTargetOf(command.Context(), details.Finding, func(target *oracle.Target, f *oracle.Finding) error {
				_, stop := a.reportProgress("trying decisions and switches")
				blamed, err := investigate.Blame(command.Context(), target, f, a.jobs)
				stop()
				if err != nil {
					return err
				}
				result := struct {
					ID string `json:"id"`
					*finding.Blame
					Plan oracle.Plan `json:"plan"`
				}{f.ID, blamed.Blame, blamed.Case.Plan}
				return show(a, result, func(w io.Writer) {
					fmt.Fprintf(w, "%s  %s\nleast plan: %s\n", f.ID, details.Signature, triage.PlanWords(result.Plan))
					if len(result.Switches) == 0 {
						fmt.Fprintln(w, "no one optimization switch removes it")
					}
					for _, line := range triage.BlameLines(result.Blame) {
						fmt.Fprintln(w, line)
					}
				})
			})
		},
	}
}
