package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/minimize"
	"github.com/coldcall/coldcall/oracle"
)

type minimizeFlags struct {
	fileFlags
	out      string
	duration time.Duration
}

type minimizeResult struct {
	*finding.Reduction
	ID        string `json:"id"`
	Signature string `json:"signature"`
	Out       string `json:"out"`
}

func (a *app) minimizeCommand() *cobra.Command {
	var f minimizeFlags
	command := &cobra.Command{
		Use:   "minimize ID|FILE.java --out DIR [-- ARGUMENT...]",
		Short: "Shrink a failure to a small standalone reproducer",
		Long: `Shrinks a finding, a finding's folder or a failing Java file, and writes DIR/Main.java and DIR/repro.sh.
A file is searched for a failing plan first, as by check, and is never changed.
Ctrl-C or --duration ends the search, and the best result so far is verified and written.`,
		Example:           "  coldcall minimize 3fa9 --out repro\n  coldcall minimize Big.java --target jdk --out repro",
		Args:              oneFileAndArguments,
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.checkOut(args[0]); err != nil {
				return err
			}
			if info, err := os.Stat(args[0]); err == nil && !info.IsDir() || filepath.Ext(args[0]) == ".java" {
				return a.minimizeFile(command.Context(), f, args)
			}
			return a.minimizeFinding(command.Context(), f, args[0])
		},
	}
	f.addTo(command)
	a.addBaseFlag(command)
	command.Flags().StringVar(&f.out, "out", "", "the `DIR` to write to")
	command.Flags().DurationVar(&f.duration, "duration", 0, "end the search after this long")
	cobra.CheckErr(command.MarkFlagRequired("out"))
	return command
}

// checkOut refuses, before any work, a folder where writing would fail, or replace the input or a file of the user's.
func (f minimizeFlags) checkOut(input string) error {
	if err := f.checkFiles(&oracle.Finding{Files: []target.File{{Name: finding.ScriptFile}}}); err != nil {
		return err
	}
	out, err := os.Stat(f.out)
	if err != nil {
		return nil // It is yet to be made.
	}
	home, err := filepath.EvalSymlinks(input)
	if err != nil {
		return nil // It is an id.
	}
	if !isFolder(home) {
		home = filepath.Dir(home)
	}
	if in, err := os.Stat(home); err == nil && os.SameFile(in, out) {
		return badinput.Errorf("--out %s holds %s, which would be overwritten: choose another folder", f.out, input)
	}
	return nil
}

func (f minimizeFlags) checkFiles(finding *oracle.Finding) error {
	files, err := store.Pack(finding)
	if err != nil {
		return err
	}
	return output.CheckFolder(f.out, files)
}

// write turns to a new folder within --out if a file has got in the way, so that the search is not lost.
func (f *minimizeFlags) write(small *oracle.Finding) (err error) {
	files, err := store.Pack(small)
	if err == nil && output.CheckFolder(f.out, files) != nil {
		f.out, err = os.MkdirTemp(f.out, "coldcall-")
	}
	if err != nil {
		return err
	}
	return output.WriteFolder(f.out, files)
}

func (a *app) minimizeFile(ctx context.Context, f minimizeFlags, args []string) error {
	return a.withTarget(ctx, func(target *oracle.Target) error {
		report, err := a.checkFile(ctx, target, f.fileFlags, args, nil)
		if err != nil {
			return err
		}
		if report.Finding == nil {
			return badinput.Errorf("%s does not fail on %s under any of %s, so there is nothing to minimize", args[0], target.Info().Name(), format.Count(report.Checks, "plan"))
		}
		_, err = a.minimize(ctx, target, report.Finding, f)
		return err
	})
}

func (a *app) minimizeFinding(ctx context.Context, f minimizeFlags, name string) error {
	finding, stored, err := a.readFinding(name)
	if err != nil {
		return err
	}
	return a.withTargetOf(ctx, finding.Smallest(), func(target *oracle.Target, start *oracle.Finding) (err error) {
		// What another target makes of it is no form of the stored finding.
		if finding.Minimized, err = a.minimize(ctx, target, start, f); err != nil || !stored || !target.Info().Same(finding.Target) {
			return err
		}
		if err := a.withStore(store.Open, func(store *store.Store) error { return (&investigate.Marks{Store: store}).File(ctx, target, finding) }); err != nil {
			a.log.Warn().Err(err).Msg("the result is only in --out")
		}
		return nil
	})
}

func (a *app) minimize(ctx context.Context, target *oracle.Target, finding *oracle.Finding, f minimizeFlags) (*oracle.Finding, error) {
	if err := f.checkFiles(finding); err != nil {
		return nil, err
	}
	search := ctx
	if f.duration > 0 {
		var cancel context.CancelFunc
		search, cancel = context.WithTimeout(ctx, f.duration)
		defer cancel()
	}
	report, stop := a.reportProgress("minimizing")
	small, err := investigate.Minimize(context.WithoutCancel(ctx), target, finding, investigate.Options{
		Jobs: a.jobs, Stop: search.Done(), Thorough: true,
		Progress: func(p minimize.Progress) {
			report(fmt.Sprintf("%d tokens after %s", p.Tokens, format.Count(p.Tests, "test")))
		},
	})
	stop()
	if err != nil {
		return nil, err
	}
	if err := f.write(small); err != nil {
		return nil, err
	}
	return small, show(a, minimizeResult{small.Reduction, small.ID, small.Signature, f.out}, func(w io.Writer) {
		fmt.Fprintf(w, "Minimized %s.\n  %s\n  plan: %s\n", triage.ReductionWords(small.Reduction), small.Signature, triage.PlanWords(small.Case.Plan))
		fmt.Fprintf(w, "Wrote %s and %s.\n", filepath.Join(f.out, "Main.java"), filepath.Join(f.out, "repro.sh"))
	})
}
