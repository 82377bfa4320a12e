package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/report"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// hunt holds the flags of the commands that find bugs, and what comes of them.
type hunt struct {
	base, knownFile, junitFile string

	known known.List
	// passing are the known bugs whose reproducers do not fail on the target.
	passing []string
	bugs    investigate.Bugs
}

// bugSummary is the part of their results that those commands share.
type bugSummary struct {
	KnownPassing []string `json:"known_passing,omitempty"`
}

func (a *app) addBaseFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.base, "base", "", "the `JDK` before your change: a failure that it has too is not reported")
}

// findsBugs gives a command --base, --known and --junit.
func (a *app) findsBugs(command *cobra.Command) *cobra.Command {
	a.addBaseFlag(command)
	command.Flags().StringVar(&a.knownFile, "known", "", "do not report the bugs in this `FILE`, which triage known writes")
	command.Flags().StringVar(&a.junitFile, "junit", "", "also write the findings to this `FILE` as JUnit XML")
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if a.junitFile != "" {
			if err := output.CheckPage(a.junitFile); err != nil {
				return err
			}
		}
		err := a.readKnown()
		if err == nil {
			err = run(command, args)
		}
		return a.writeJUnit(command.Name(), err)
	}
	return command
}

func (a *app) readKnown() error {
	if a.knownFile == "" {
		return nil
	}
	text, err := source.ReadText(a.knownFile)
	if err == nil {
		a.known, err = known.Parse(a.knownFile, text)
	}
	return err
}

// tryKnown learns how the known bugs show on the targets.
func (a *app) tryKnown(ctx context.Context, targets ...*oracle.Target) error {
	if len(a.known) == 0 {
		return nil
	}
	_, stop := a.reportProgress("trying the known bugs")
	defer stop()
	for i, target := range targets {
		passing, err := investigate.TryKnown(ctx, target, a.known)
		if err != nil {
			return err
		}
		if i > 0 {
			passing = slices.DeleteFunc(passing, func(reference string) bool { return !slices.Contains(a.passing, reference) })
		}
		a.passing = passing
	}
	return nil
}

// conclude says which bugs of shipped JDKs the new ones resemble, and keeps them all for --junit.
func (a *app) conclude(bugs *investigate.Bugs) bugSummary {
	if len(bugs.Findings) > 0 {
		// The note is only a hint, so a folder that cannot be read has none.
		_ = a.withStore(store.Open, func(folder *store.Store) error { return triage.NoteResemblances(folder, bugs.Findings) })
	}
	a.bugs = *bugs
	return bugSummary{a.passing}
}

// writeJUnit takes and returns the command's error.
func (a *app) writeJUnit(command string, runErr error) error {
	if a.junitFile == "" {
		return runErr
	}
	failure := runErr
	if errors.Is(runErr, errBug) {
		failure = nil
	}
	text, err := report.JUnit(command, a.bugs, func(bug store.Bug) string {
		details, err := a.describe(bug.ID, false)
		if err != nil {
			return err.Error()
		}
		return details.Text()
	}, failure)
	if err == nil {
		err = output.WritePage(a.junitFile, text)
	}
	if err != nil {
		return errors.Join(failure, err)
	}
	return runErr
}

// printOldBugs lists the bugs that leave the exit status alone.
func (a *app) printOldBugs(w io.Writer, bugs investigate.Bugs) {
	for _, bug := range bugs.OnBase {
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("Already there: %s  %s", bug.ID, bug.Signature)))
	}
	for _, bug := range bugs.Known {
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("Met a bug already marked in triage (%s): %s  %s", stateWords(bug), bug.ID, bug.Signature)))
	}
	if len(a.passing) > 0 {
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("In %s, but no longer failing: %s.", a.knownFile, strings.Join(a.passing, ", "))))
	}
}

// printNewBugs lists the findings, each with a command that replays it.
func (a *app) printNewBugs(w io.Writer, bugs []store.Bug, replay func(i int) string) {
	if len(bugs) == 0 {
		fmt.Fprintln(w, "No findings.")
		return
	}
	fmt.Fprintf(w, "\n%s:\n", format.Count(len(bugs), "finding"))
	for i, bug := range bugs {
		fmt.Fprintf(w, "  %s  %s\n    %s, %s", bug.ID, format.Printable(bug.Signature), format.Count(bug.Hits, "hit"), triage.RateWords(bug.Reproduces))
		if bug.Tokens > 0 {
			fmt.Fprintf(w, ", minimized to %d tokens", bug.Tokens)
		}
		fmt.Fprintln(w)
		if bug.Resembles != "" {
			fmt.Fprintf(w, "    %s\n", triage.ResemblanceWords(bug))
		}
		fmt.Fprintf(w, "    %s\n", cmp.Or(replay(i), a.commandLine("repro", bug.ID)))
	}
	fmt.Fprintf(w, "\nNext: %s\n", a.commandLine("triage", "show", bugs[0].ID))
}

// byID is a replay for printNewBugs.
func byID(int) string { return "" }
