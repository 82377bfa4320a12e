package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/oracle"
)

type exportResult struct {
	ID     string   `json:"id"`
	Report string   `json:"report"`
	Files  []string `json:"files,omitempty"`
	// Verified means that the exported script was run, and showed the bug.
	Verified bool `json:"verified"`
}

func (a *app) exportCommand() *cobra.Command {
	var out string
	var name finding.TestName
	command := &cobra.Command{
		Use:   "export ID [--out DIR]",
		Short: "Write a bug report and a jtreg test",
		Long: `Prints a Markdown report. With --out it writes the report, the reproducer, the crash reports and
a jtreg test instead. Host names, local paths and the values of -D flags are left out, and the
reproducer is run without them. A miscompilation can be a security bug: report such a one privately.`,
		Example:           "  coldcall triage export 3fa9 --out report",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeIDs,
		RunE: func(command *cobra.Command, args []string) error {
			details, err := a.describe(args[0], false)
			if err := errors.Join(name.Check(), err); err != nil {
				return err
			}
			return a.export(command.Context(), details, out, name)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `DIR` to write to")
	command.Flags().StringVar(&name.Class, "name", "", "the `CLASS` of the jtreg test (default Test and the finding's id)")
	command.Flags().StringVar(&name.Package, "package", "", "the `PACKAGE` of the jtreg test, such as compiler.loopopts")
	return command
}

func (a *app) export(ctx context.Context, details triage.Details, out string, name finding.TestName) error {
	export, err := triage.NewExport(details)
	if err == nil && out != "" {
		err = output.CheckFolder(out, export.Files)
	}
	if err != nil {
		return err
	}
	var lost error
	err = a.withTargetOf(ctx, details.Finding, func(target *oracle.Target, f *oracle.Finding) error {
		tried, err := triage.RunExport(ctx, details, target)
		if err != nil {
			return err
		}
		if export = tried; !export.Shown && f.Failures > 0 && f.Case.Program.Command == nil && target.Info().Build == f.Target.Build {
			lost = badinput.Errorf("the exported repro.sh does not show the bug on the build that it was found on: see whether coldcall repro %s does", f.ID)
		}
		if out == "" {
			return nil
		}
		return export.AddJtreg(ctx, target, f, name)
	})
	if badinput.Is(err) {
		a.log.Warn().Err(err).Msg("no jtreg test")
	} else if err != nil {
		return err
	}
	for _, note := range export.Notes {
		a.log.Warn().Msg(note)
	}
	result := exportResult{ID: details.ID, Report: string(export.Files[0].Data), Verified: export.Shown}
	text := result.Report
	if out != "" {
		if err := output.WriteFolder(out, export.Files); err != nil {
			return err
		}
		for _, file := range export.Files {
			result.Files = append(result.Files, filepath.Join(out, file.Name))
		}
		text = strings.Join(result.Files, "\n") + "\n"
	}
	return errors.Join(show(a, result, func(w io.Writer) { fmt.Fprint(w, text) }), lost)
}
