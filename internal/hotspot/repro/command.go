package repro

import (
	"context"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/target"
)

const commandTemplate = "command.sh"

// commandScript fills templates/command.sh.
type commandScript struct {
	Header, Options, Commands []string
	*target.Command
	Runs int
}

// reproduceCommand returns the files of a finding that runs a command.
func (t Target) reproduceCommand(f *finding.Finding) ([]target.File, error) {
	s := commandScript{Header: finding.OneLineEach(f.Describe()), Command: f.Case.Program.Command, Runs: runsFor(f)}
	s.Options, s.Commands = t.PlanOf(f.Case)
	text, err := render(commandTemplate, commandTemplate, s)
	comment := finding.JavaComment(append(f.Describe(), "Run "+finding.ScriptFile+" to reproduce it."))
	return []target.File{{Name: finding.SourceFile, Data: []byte(comment + f.Case.Program.Source)}, {Name: finding.ScriptFile, Data: text}}, err
}

// Stage is that of the JDK, and for a case that runs a command, that command with the plan's flags.
func (t Target) Stage(ctx context.Context, c target.Case, dir string) ([]string, error) {
	command := c.Program.Command
	if command == nil {
		return t.Target.Stage(ctx, c, dir)
	}
	return slices.Concat([]string{"env", "-C", command.Dir, "JAVA_HOME=" + t.Info().Home}, t.withFlags(c, t.Info().Home)), nil
}

// withFlags returns a case's command with its plan's flags.
func (t Target) withFlags(c target.Case, home string) []string {
	command := c.Program.Command
	flags := t.CommandFlags(*command, c.Plan)
	if len(command.JtregTests) == 0 {
		return append([]string{"JAVA_TOOL_OPTIONS=" + strings.Join(flags, " ")}, command.Argv...)
	}
	return slices.Concat(command.Argv, []string{"-jdk:" + home, "-othervm", "-javaoptions:" + strings.Join(flags, " ")}, command.JtregTests)
}
