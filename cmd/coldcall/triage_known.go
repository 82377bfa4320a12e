package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

const knownHeading = "# Known bugs, for coldcall --known. Delete an entry to have its bug reported again.\n"

func (a *app) knownCommand() *cobra.Command {
	var out string
	var noMinimize bool
	command := &cobra.Command{
		Use:   "known --out FILE",
		Short: "Write the marked bugs as a file for --known",
		Long: `Adds an entry for each marked bug that the file lacks, and leaves the rest of the file as it is.
A marked finding is minimized first, if it has not been.`,
		Example: "  coldcall triage known --out known-bugs.yaml\n  coldcall fuzz --target build/jdk --known known-bugs.yaml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.writeKnown(command.Context(), out, noMinimize)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `FILE` to write or add to")
	command.Flags().BoolVar(&noMinimize, "no-minimize", false, "write findings as they are")
	cobra.CheckErr(command.MarkFlagRequired("out"))
	return command
}

func (a *app) writeKnown(ctx context.Context, path string, noMinimize bool) error {
	text, err := source.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = knownHeading, nil
	}
	if err != nil {
		return err
	}
	have, err := known.Parse(path, text)
	if err != nil {
		return err
	}
	var added known.List
	err = a.withStore(store.Open, func(folder *store.Store) (err error) {
		added, err = triage.Marks(folder, have, func(f *oracle.Finding) error {
			if noMinimize {
				return nil
			}
			return a.minimizeMarked(ctx, folder, f)
		})
		return err
	})
	if err != nil {
		return err
	}
	entries, err := added.Text()
	if err == nil {
		err = output.Replace(path, append([]byte(text), entries...))
	}
	if err != nil {
		return err
	}
	result := struct {
		Out   string `json:"out"`
		Added int    `json:"added"`
		Bugs  int    `json:"bugs"`
	}{path, len(added), len(have) + len(added)}
	return show(a, result, func(w io.Writer) {
		fmt.Fprintf(w, "Added %s to %s, which now has %d.\n", format.Count(result.Added, "bug"), path, result.Bugs)
	})
}

// minimizeMarked leaves a finding as it is where its build is gone.
func (a *app) minimizeMarked(ctx context.Context, folder *store.Store, f *oracle.Finding) error {
	_, stop := a.reportProgress("minimizing " + f.ID)
	defer stop()
	err := a.withTargetOf(ctx, f, func(target *oracle.Target, _ *oracle.Finding) error {
		if err := investigate.MinimizeFor(ctx, investigate.Turn, target, f); err != nil || f.Minimized == nil || !target.Info().Same(f.Target) {
			return err
		}
		return (&investigate.Marks{Store: folder}).File(ctx, target, f)
	})
	if badinput.Is(err) {
		a.log.Warn().Err(err).Msg("written as it was found")
		return nil
	}
	return err
}
