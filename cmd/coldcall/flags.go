package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/suite"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// maxPrintedCallees keeps the options well within what an environment variable can hold.
const maxPrintedCallees = 500

func (a *app) flagsCommand() *cobra.Command {
	var number int
	var scope []string
	var classpath string
	command := &cobra.Command{
		Use:   "flags",
		Short: "Print one of exec's plans as JVM options",
		Long: `Prints the plan on one line, for a test run that has no coldcall. The options name no file, and need no quoting.
exec learns the application's methods from its runs, and decides on each by name. Here --classpath supplies them.`,
		Example: `  JAVA_TOOL_OPTIONS=$(coldcall flags --seed 1 --classpath app.jar) ./run-tests
  make test TEST=tier1 JTREG="JAVA_OPTIONS=$(coldcall flags --seed 1 --target build/jdk)"`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			patterns, badScope := parseScope(scope)
			entries, badPath := source.Classpath(classpath)
			if err := errors.Join(badScope, badPath, atLeast(1, "plan", number)); err != nil {
				return err
			}
			return a.withJVM(command.Context(), func(tested *oracle.Target) error {
				return a.printFlags(tested, number, target.Command{Scope: patterns}, entries)
			})
		},
	}
	addScopeFlag(command, &scope)
	command.Flags().IntVar(&number, "plan", 1, "print the seed's plan number `N`")
	command.Flags().StringVar(&classpath, "classpath", "", "decide by name on the methods of the jars and folders in this `PATH` list")
	return command
}

func (a *app) printFlags(tested *oracle.Target, number int, c target.Command, classpath []string) error {
	commander, err := suite.CommanderOf(tested)
	if err != nil {
		return err
	}
	if len(classpath) > 0 {
		methods, err := commander.MethodsOn(classpath)
		if err != nil {
			return err
		}
		c.Callees = suite.MoreCallees(nil, suite.Callees(methods), a.seed, maxPrintedCallees)
	}
	result := struct {
		Seed  uint64   `json:"seed"`
		Flags []string `json:"flags"`
	}{a.announceSeed(), commander.CommandFlags(c, a.suiteSettings(0).Plan(number, tested.Space(), c))}
	return show(a, result, func(w io.Writer) { fmt.Fprintln(w, strings.Join(result.Flags, " ")) })
}
