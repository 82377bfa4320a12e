package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/check"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// fileFlags say how to search a user's file for a failure.
type fileFlags struct {
	plans     int
	classpath string
}

func (f *fileFlags) addTo(command *cobra.Command) {
	command.Flags().IntVar(&f.plans, "plans", check.DefaultPlans, "try the file under at most `N` plans")
	command.Flags().StringVar(&f.classpath, "classpath", "", "the jars and folders that the file needs, as a `PATH` list")
}

type checkResult struct {
	Verdict oracle.Verdict `json:"verdict"`
	// Finding is an id, or null.
	Finding *string `json:"finding"`
	investigate.Bugs
	bugSummary
	Signature      string   `json:"signature,omitempty"`
	Checks         int      `json:"checks"`
	CompiledChecks int      `json:"compiled_checks"`
	Seed           uint64   `json:"seed"`
	SkippedRuns    []string `json:"skipped_runs,omitempty"`
	Error          string   `json:"error,omitempty"`
}

func (a *app) checkCommand() *cobra.Command {
	var f fileFlags
	var mainClass string
	command := &cobra.Command{
		Use:   "check FILE.java|DIR|--main CLASS [-- ARGUMENT...]",
		Short: "Try your own program under many plans",
		Long: `Compares the program with the interpreter under one plan after another, and stores the first failure
that is not a bug marked in triage.
The first plan is the target's own behaviour with your flags. A self-contained jtreg test gets the flags
and arguments of its @run lines. The program must be deterministic. It runs with your rights.
A folder of sources, or the classes on --classpath with --main, is run as by exec --stdout.`,
		Example: `  coldcall check Main.java --target jdk
  coldcall check Test.java --target jdk --jvm-flag=-XX:LoopUnrollLimit=100 --classpath lib.jar -- 100`,
		Args: func(command *cobra.Command, args []string) error {
			if mainClass != "" && (len(args) == 0 || command.ArgsLenAtDash() == 0) {
				return nil
			}
			return oneFileAndArguments(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || command.ArgsLenAtDash() == 0 && mainClass != "" {
				return a.checkApplication(command, f, "", mainClass, args)
			} else if isFolder(args[0]) || mainClass != "" {
				return a.checkApplication(command, f, args[0], mainClass, args[1:])
			}
			return a.withTarget(command.Context(), func(target *oracle.Target) error {
				if err := a.tryKnown(command.Context(), target); err != nil {
					return err
				}
				report, err := a.checkFile(command.Context(), target, f, args, a.markedBug(target))
				if badinput.Is(err) {
					return errors.Join(err, show(a, checkResult{Verdict: oracle.Invalid, Bugs: investigate.Sort(nil, nil), Seed: a.seed, Error: err.Error()}, func(io.Writer) {}))
				}
				if err != nil {
					return err
				}
				return a.reportCheck(report)
			})
		},
	}
	f.addTo(command)
	command.Flags().StringVar(&mainClass, "main", "", "the `CLASS` to run, of a folder or of --classpath")
	return command
}

func oneFileAndArguments(command *cobra.Command, args []string) error {
	if dash := command.ArgsLenAtDash(); len(args) == 0 || len(args) > 1 && (dash < 0 || dash > 1) {
		return errors.New("name one file, and put the program's own arguments after --")
	}
	return nil
}

// checkFile checks the file args[0], with the rest as the program's arguments.
func (a *app) checkFile(ctx context.Context, target *oracle.Target, f fileFlags, args []string, known check.Known) (check.Report, error) {
	program, err := check.ReadProgram(args[0])
	if err == nil {
		program.Args = args[1:]
		program.Classpath, err = source.Classpath(f.classpath)
	}
	if err := errors.Join(err, atLeast(1, "plans", f.plans)); err != nil {
		return check.Report{}, err
	}
	request := check.Request{Program: program, Flags: a.jvmFlags, Policy: a.policyOr(plan.Stress), Seed: a.announceSeed(), Plans: f.plans, Jobs: a.jobs, Known: known}
	report, stop := a.reportProgress("running " + program.Name + " in the interpreter")
	defer stop()
	request.Progress = func(checks int) { report(fmt.Sprintf("%d of %d plans", checks, f.plans)) }
	return check.Run(ctx, target, request)
}

// markedBug asks the work folder. One that cannot answer marks nothing, so that the verdict stands.
func (a *app) markedBug(target *oracle.Target) check.Known {
	return func(ctx context.Context, f *oracle.Finding) (bug *store.Bug, err error) {
		open := store.Open
		if len(a.known) > 0 || investigate.IsOnBase(f.Signature) {
			open = store.Create
		}
		err = a.withStore(open, func(store *store.Store) (err error) {
			bug, err = (&investigate.Marks{Store: store, Known: a.known}).Match(ctx, target, f)
			return err
		})
		if err != nil && ctx.Err() == nil && !errors.Is(err, fs.ErrNotExist) {
			a.log.Warn().Err(err).Msg("cannot compare the failure with the marked bugs")
		}
		return bug, context.Cause(ctx)
	}
}

func (a *app) reportCheck(report check.Report) error {
	result := checkResult{Verdict: report.Verdict, Bugs: investigate.Sort(report.Known, a.known), Checks: report.Checks, CompiledChecks: report.CompiledChecks, SkippedRuns: report.SkippedRuns, Seed: a.seed}
	f := report.Finding
	if f != nil {
		result.Signature = f.Smallest().Signature
		if err := a.withStore(store.Create, func(store *store.Store) error { return store.Add(f) }); err != nil {
			result.Error = "the finding was not stored: " + err.Error()
			a.log.Error().Err(err).Msg("the finding was not stored")
		} else {
			result.Finding = &f.ID
		}
		result.Findings = append(result.Findings, store.Bug{ID: f.ID, Kind: f.Kind, Signature: result.Signature, Hits: 1, Samples: 1, Reproduces: f.Rate(),
			Compiler: string(f.Case.Plan.Compiler), Release: f.Target.Name(), FirstSeen: f.Found, LastSeen: f.Found, State: store.New})
	}
	result.bugSummary = a.conclude(&result.Bugs)
	return bugIf(report.Verdict.IsBug(), show(a, result, func(w io.Writer) {
		fmt.Fprintf(w, "%s: %s, %d with compiled code\n", report.Verdict, format.Count(report.Checks, "check"), report.CompiledChecks)
		for _, why := range report.SkippedRuns {
			fmt.Fprintln(w, format.Printable("Skipped a @run line: "+why))
		}
		if report.OwnCheck {
			fmt.Fprintln(w, "It is too slow for the interpreter, so only its own check counted, which it passes under C1.")
		}
		a.printOldBugs(w, result.Bugs)
		if f == nil {
			return
		}
		fmt.Fprintf(w, "  %s  %s\n  %s\n  %s\n  plan: %s\n", f.ID, result.Signature, triage.ResultWords(f), triage.RateWords(f.Rate()), triage.PlanWords(f.Case.Plan))
		if words := triage.ResemblanceWords(result.Findings[0]); words != "" {
			fmt.Fprintf(w, "  %s\n", words)
		}
		if result.Finding == nil {
			fmt.Fprintf(w, "\nIt was not stored. To find it again, use --seed %d and another --workdir.\n", a.seed)
		} else {
			fmt.Fprintf(w, "\nNext: %s\n", a.commandLine("minimize", f.ID, "--out", "repro"))
		}
	}))
}
