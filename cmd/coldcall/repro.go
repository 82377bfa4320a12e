package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

type reproFlags struct {
	runs         int
	original     bool
	printCommand bool
}

type reproResult struct {
	Verdict    oracle.Verdict `json:"verdict"`
	Runs       int            `json:"runs"`
	Failures   int            `json:"failures"`
	Difference string         `json:"difference,omitempty"`
}

func (a *app) reproCommand() *cobra.Command {
	var f reproFlags
	command := &cobra.Command{
		Use:   "repro ID|TOKEN|DIR",
		Short: "Replay a case",
		Long: `Replays a finding, a finding's folder or a seed token in fresh processes.
A finding runs on the target that it was found on, unless --target names another.
A token needs its target, compiler, faults and JVM flags given again.`,
		Example:           "  coldcall repro 3fa9\n  coldcall repro 3fa9 --target build/jdk\n  coldcall repro 3fa9 --print-command",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			if err := atLeast(0, "runs", f.runs); err != nil {
				return err
			}
			if plan.LooksLikeToken(args[0]) && !isFolder(args[0]) {
				return a.reproToken(command.Context(), args[0], f)
			}
			return a.reproFinding(command.Context(), args[0], f)
		},
	}
	command.Flags().IntVar(&f.runs, "runs", 0, "run it `N` times (default 3, and more for a flaky finding)")
	command.Flags().BoolVar(&f.original, "original", false, "replay a finding as it was found, not minimized")
	command.Flags().BoolVar(&f.printCommand, "print-command", false, "leave the case's files in the work folder and print the JVM command, for a debugger")
	return command
}

func (a *app) reproToken(ctx context.Context, text string, f reproFlags) error {
	token, err := mutate.ParseToken(text)
	if err != nil {
		return err
	}
	return a.withTarget(ctx, func(target *oracle.Target) error {
		c, err := triage.TokenCase(token, target, a.jvmFlags)
		if err != nil {
			return err
		}
		return a.replay(ctx, target, c, text, triage.DefaultRuns, f)
	})
}

func (a *app) reproFinding(ctx context.Context, name string, f reproFlags) error {
	finding, _, err := a.readFinding(name)
	if err != nil {
		return err
	}
	if !f.original {
		finding = finding.Smallest()
	}
	return a.withTargetOf(ctx, finding, func(target *oracle.Target, finding *oracle.Finding) error {
		return a.replay(ctx, target, finding.Case, finding.ID, triage.RunsFor(finding), f)
	})
}

func (a *app) replay(ctx context.Context, target *oracle.Target, c oracle.Case, name string, runs int, f reproFlags) error {
	if f.printCommand {
		return a.printCommand(ctx, target, c, filepath.Join(a.workdir, "staged", name))
	}
	if f.runs > 0 {
		runs = f.runs
	}
	replay, err := triage.Replay(ctx, target, c, runs)
	if err != nil {
		return err
	}
	result := reproResult{Verdict: replay.Verdict, Runs: replay.Runs, Failures: replay.Failures}
	if replay.Failures > 0 {
		result.Difference = oracle.Difference(replay.Expected, replay.Actual)
	} else if replay.Trace.Compiled == 0 {
		a.log.Warn().Msg("the plan compiled nothing on this target, so this shows nothing")
	}
	return bugIf(replay.Verdict.IsBug(), show(a, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s: %d of %s failed on %s\n", result.Verdict, result.Failures, format.Count(result.Runs, "run"), target.Info().Name())
		if result.Failures > 0 {
			fmt.Fprintf(w, "  %s\n  plan: %s\n", format.Printable(result.Difference), triage.PlanWords(c.Plan))
		}
	}))
}

func (a *app) printCommand(ctx context.Context, target *oracle.Target, c oracle.Case, dir string) error {
	reproducer, err := investigate.ReproducerOf(target, "JVM command to print: see coldcall run --print-ir")
	if err != nil {
		return err
	}
	argv, err := reproducer.Stage(ctx, c, dir)
	if err != nil {
		return err
	}
	result := struct {
		Command []string `json:"command"`
		Folder  string   `json:"folder"`
	}{argv, dir}
	return show(a, result, func(w io.Writer) { fmt.Fprintln(w, format.ShellCommand(argv)) })
}

// readFinding reads a finding's folder, or else the finding with this id in the work folder.
func (a *app) readFinding(name string) (f *oracle.Finding, stored bool, err error) {
	if isFolder(name) {
		f, err = store.ReadFolder(name)
		return f, false, err
	}
	if filepath.Base(name) != name || filepath.Ext(name) != "" {
		return nil, false, badinput.Errorf("%s is not a finding's id, a seed token or a finding's folder; for a Java file, see coldcall check", name)
	}
	err = a.withStore(store.Open, func(store *store.Store) error {
		f, err = store.Finding(name)
		return err
	})
	return f, true, err
}

// configOf returns the target that a finding was found on, as the flags change it.
func (a *app) configOf(f *oracle.Finding) oracle.Config {
	config := oracle.Config{Target: f.Target.Home, Base: a.base, Compiler: a.compiler, Faults: f.Target.Faults, Flags: a.jvmFlags}
	if len(a.faults) > 0 {
		config.Faults = a.faults
	}
	return config
}

// withTargetOf opens --target, or else the finding's own, and fits the finding's plan to it.
func (a *app) withTargetOf(ctx context.Context, f *oracle.Finding, use func(*oracle.Target, *oracle.Finding) error) error {
	config, err := a.targetConfig()
	if err != nil {
		return err
	}
	if len(a.targets) == 0 {
		config = a.configOf(f)
		if f.Target.Build != "" && !isFolder(config.Target) {
			return badinput.Errorf("finding %s is from JDK %s at %s, which is not here: name a JDK with --target", f.ID, f.Target.Release, config.Target)
		}
	}
	return withTargets(ctx, []oracle.Config{config}, func(targets []*oracle.Target) error {
		target, fitted := targets[0], *f
		if now := target.Info(); len(a.targets) == 0 && now.Build != f.Target.Build {
			a.log.Warn().Str("was", f.Target.Release).Str("now", now.Release).Msg("the target has changed since this was found")
		}
		fitted.Case.Plan = target.Adapt(f.Case.Plan)
		for _, flag := range a.jvmFlags {
			if !slices.Contains(fitted.Case.Plan.Flags, flag) {
				fitted.Case.Plan.Flags = append(fitted.Case.Plan.Flags, flag)
			}
		}
		return use(target, &fitted)
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
