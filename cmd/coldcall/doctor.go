package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/doctor"
	"github.com/coldcall/coldcall/oracle"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show what a target supports, and prove that its failures would be noticed",
		Long: `Probes the target and says what plans will use. It then steers each compiler against its own
heuristics, and stages each kind of failure. It exits 3 if any of these proofs fails.`,
		Example: "  coldcall doctor --target jdk",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.withTarget(command.Context(), func(target *oracle.Target) error {
				_, stop := a.reportProgress("staging failures")
				report, err := doctor.Examine(command.Context(), target)
				stop()
				if err != nil {
					return err
				}
				err = show(a, report, func(w io.Writer) { printDoctor(w, report) })
				if err == nil && slices.ContainsFunc(report.Proofs, func(p doctor.Proof) bool { return !p.Holds }) {
					return errors.New("a proof failed, so a campaign on this target may miss bugs")
				}
				return err
			})
		},
	}
}

func printDoctor(w io.Writer, report doctor.Report) {
	fmt.Fprintf(w, "%s\n", strings.TrimSpace(report.Target.Home+"\n"+report.Target.Version))
	for _, fact := range report.Facts {
		fmt.Fprintf(w, "  %-24s %s\n", fact.Name, fact.Value)
	}
	fmt.Fprintln(w)
	for _, proof := range report.Proofs {
		mark := "ok"
		if !proof.Holds {
			mark = "FAILED"
		}
		fmt.Fprintf(w, "%-6s %s (%s)\n", mark, proof.Claim, proof.Detail)
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(w, "warning: %s\n", warning)
	}
}
