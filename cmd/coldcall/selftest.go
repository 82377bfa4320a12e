package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/command/selftest"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

type selftestResult struct {
	Faults []selftest.Fault `json:"faults"`
	Seed   uint64           `json:"seed,omitempty"`
	Budget int              `json:"budget,omitempty"`
}

func (a *app) selftestCommand() *cobra.Command {
	var list bool
	var request selftest.Request
	command := &cobra.Command{
		Use:   "selftest",
		Short: "Hunt every planted fault under each policy",
		Long: `Plants each fault in the built-in compiler in turn, and counts the checks until it is detected.
The table gives the median over the seeds. --fault and --policy narrow the hunt.`,
		Example: "  coldcall selftest --list\n  coldcall selftest --policy stress --budget 20000",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if list {
				return a.listFaults()
			}
			return a.selftest(command.Context(), request)
		},
	}
	command.Flags().BoolVar(&list, "list", false, "print the faults' names, one a line")
	command.Flags().IntVar(&request.Budget, "budget", selftest.DefaultBudget, "give up a hunt after `N` checks")
	command.Flags().IntVar(&request.Seeds, "seeds", selftest.DefaultSeeds, "make `N` hunts for each fault and policy")
	return command
}

func (a *app) listFaults() error {
	var result selftestResult
	for _, f := range builtin.Faults() {
		result.Faults = append(result.Faults, selftest.Fault{Name: f.Name, Pass: f.Pass, Summary: f.Summary})
	}
	return show(a, result, func(w io.Writer) {
		for _, f := range result.Faults {
			fmt.Fprintln(w, f.Name)
		}
	})
}

func (a *app) selftest(ctx context.Context, request selftest.Request) error {
	if config, err := a.targetConfig(); err != nil || config.Target != oracle.Builtin {
		return badinput.Errorf("selftest runs on the built-in target only: for a JDK, see coldcall doctor")
	}
	if err := errors.Join(atLeast(1, "budget", request.Budget), atLeast(1, "seeds", request.Seeds)); err != nil {
		return err
	}
	request.Faults, request.Seed, request.Jobs, request.Policies = a.faults, a.announceSeed(), a.jobs, plan.Policies()
	if a.policy != "" {
		request.Policies = []plan.Policy{a.policy}
	}
	report, stop := a.reportProgress("hunting")
	request.Progress = func(done, total int) { report(fmt.Sprintf("%d of %d hunts", done, total)) }
	faults, err := selftest.Run(ctx, request)
	stop()
	if err != nil {
		return err
	}
	return show(a, selftestResult{faults, request.Seed, request.Budget}, func(w io.Writer) { printSelftest(w, request, faults) })
}

func printSelftest(w io.Writer, request selftest.Request, faults []selftest.Fault) {
	fmt.Fprintf(w, "Checks until detection: the median of %s; - is more than %d.\n\n", format.Count(request.Seeds, "seed"), request.Budget)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name, pass string, cell func(plan.Policy) string) {
		fmt.Fprintf(table, "%s\t%s", name, pass)
		for _, policy := range request.Policies {
			fmt.Fprintf(table, "\t%7s", cell(policy))
		}
		fmt.Fprintln(table)
	}
	row("FAULT", "PASS", func(policy plan.Policy) string { return string(policy) })
	found := map[plan.Policy]int{}
	for _, f := range faults {
		row(f.Name, f.Pass, func(policy plan.Policy) string {
			if checks := f.ChecksToDetect[policy]; checks != nil {
				found[policy]++
				return strconv.Itoa(*checks)
			}
			return "-"
		})
	}
	row("found", "", func(policy plan.Policy) string { return fmt.Sprintf("%d/%d", found[policy], len(faults)) })
	table.Flush()
}
