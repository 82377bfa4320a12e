package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/suite"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// applicationPlans is fewer than a file gets, since each plan costs a JVM and the whole of main.
const applicationPlans = 16

// checkApplication checks a program of several files. Its input is a folder, a jar, or empty for just the class path.
func (a *app) checkApplication(command *cobra.Command, f fileFlags, input, mainClass string, args []string) error {
	flags := suiteFlags{plans: applicationPlans, timeLimit: suite.DefaultTimeLimit}
	if command.Flags().Changed("plans") {
		flags.plans = f.plans
	}
	c, badFlag := flags.command(nil)
	classpath, badPath := source.Classpath(f.classpath)
	if err := errors.Join(badFlag, badPath); err != nil {
		return err
	}
	application := suite.Application{Input: input, Main: mainClass, Classpath: classpath, Args: args, Folder: absolute(c.Dir, filepath.Join(a.workdir, "classes"))}
	return a.runExec(command.Context(), flags, func(config suite.Config) (target.Command, error) {
		return application.Command(command.Context(), config, c)
	})
}
