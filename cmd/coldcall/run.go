package main

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// runRates are the shares of random decisions under the stress policy.
var runRates = plan.Rates{Inline: 50, Refuse: 10, Late: 15}

type runResult struct {
	target.Outcome
	Stdout string `json:"stdout"`
}

func (a *app) runCommand() *cobra.Command {
	var options builtin.ExecuteOptions
	var warmup int
	command := &cobra.Command{
		Use:   "run FILE.java [-- ARGUMENT...]",
		Short: "Run a program on the built-in target",
		Long: `Runs the program with each method compiled under --policy once it has been called --warmup times.
It compares nothing: for that, see check. An uncaught exception or an exit status is the
program's own business, and is only reported on stderr. A compiler crash exits 1.`,
		Example: "  coldcall run Main.java --interpret\n  coldcall run Main.java --print-ir parse",
		Args:    oneFileAndArguments,
		RunE: func(command *cobra.Command, args []string) error {
			if config, err := a.targetConfig(); err != nil || config.Target != oracle.Builtin || len(a.jvmFlags) > 0 {
				return badinput.Errorf("run uses the built-in target only: for a JDK, see coldcall check")
			}
			if err := atLeast(0, "warmup", warmup); err != nil {
				return err
			}
			options.Faults = a.faults
			if !options.Interpret {
				options.Plan = a.runPlan(warmup)
			}
			return a.run(command.Context(), args, options)
		},
	}
	command.Flags().BoolVar(&options.Interpret, "interpret", false, "compile nothing")
	command.Flags().IntVar(&warmup, "warmup", 0, "interpret and profile each method for `N` calls first")
	command.Flags().StringVar(&options.PrintIRAfter, "print-ir", "", "print each compilation's IR to stderr after the pass `NAME`")
	completeFlag(command, "print-ir", builtin.PassNames()...)
	command.MarkFlagsMutuallyExclusive("interpret", "print-ir")
	return command
}

func (a *app) runPlan(warmup int) plan.Plan {
	p := plan.Plan{Policy: a.policyOr(plan.Stress), Compiler: plan.Builtin, Trigger: plan.FirstCall}
	if p.Policy == plan.Stress {
		p.Seed, p.Rates = a.announceSeed(), runRates
	}
	if warmup > 0 {
		p.Trigger, p.Warmup = plan.Threshold, warmup
	}
	return p
}

func (a *app) run(ctx context.Context, args []string, options builtin.ExecuteOptions) error {
	program, err := source.Read(args[0])
	if err != nil {
		return err
	}
	program.Args = args[1:]
	var captured bytes.Buffer
	options.Stdout, options.Stderr, options.IR = a.stdout, a.console, a.console
	if a.json {
		options.Stdout = &captured
	}
	outcome, err := builtin.Execute(ctx, program, options)
	if err != nil {
		return err
	}
	if err := show(a, runResult{outcome, captured.String()}, func(io.Writer) {}); err != nil {
		return err
	}
	if outcome.End == target.Crashed || outcome.End == target.CompileTimedOut {
		fmt.Fprintf(a.console, "coldcall: the compiler failed: %s\n", oracle.Difference(target.Outcome{End: target.Finished}, outcome))
		return errBug
	}
	if outcome.Exception != "" {
		fmt.Fprintf(a.console, "coldcall: main threw %s\n", outcome.Exception)
	} else if outcome.Exit != 0 {
		fmt.Fprintf(a.console, "coldcall: the program exited with status %d\n", outcome.Exit)
	}
	return outcome.Unusable(program)
}
