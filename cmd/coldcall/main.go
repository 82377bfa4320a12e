// Coldcall is a stress-inlining fuzzer for JIT compilers.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
)

// The exit statuses.
const (
	exitOK       = 0
	exitBug      = 1
	exitBadInput = 2
	exitFailed   = 3
)

// errBug ends a command that has reported a compiler bug, with status 1 and no further message.
var errBug = errors.New("a compiler bug was found")

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) (status int) {
	// Go's own status for a panic would read as bad usage.
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "coldcall: internal error: %v\n%s", cause, debug.Stack())
			status = exitFailed
		}
	}()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends coldcall at once.
	context.AfterFunc(ctx, stop)

	a := newApp(os.Stdout, os.Stderr)
	root := a.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errBug):
		return exitBug
	case !a.parsed:
		fmt.Fprintf(os.Stderr, "coldcall: %v\nSee %s --help.\n", err, command.CommandPath())
		return exitBadInput
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "coldcall: interrupted")
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "coldcall: %v\n", err)
	if badinput.Is(err) {
		return exitBadInput
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "coldcall",
		Short: "A stress-inlining fuzzer for JIT compilers",
		Long: `coldcall generates Java programs, compiles them under seeded random inline policies,
checks the results against the interpreter, and minimizes what fails.

Exit status: 0 nothing wrong; 1 a compiler bug was found or reproduced;
2 bad usage or input; 3 coldcall or its environment failed.`,
		Example: `  coldcall fuzz --duration 30s
  coldcall fuzz --target jdk --duration 10m
  coldcall triage list`,
		Version:           readVersion().String(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: a.prepare,
	}
	a.addSharedFlags(root)
	root.AddCommand(
		a.findsBugs(a.fuzzCommand()),
		a.genCommand(),
		a.runCommand(),
		a.findsBugs(a.checkCommand()),
		a.reproCommand(),
		a.minimizeCommand(),
		a.triageCommand(),
		a.coverageCommand(),
		a.findsBugs(a.ctwCommand()),
		a.findsBugs(a.execCommand()),
		a.findsBugs(a.jtregCommand()),
		a.flagsCommand(),
		a.explainCommand(),
		a.sweepCommand(),
		a.selftestCommand(),
		a.doctorCommand(),
		a.reportCommand(),
		a.mergeCommand(),
		a.clusterCommand(),
		a.versionCommand(),
	)
	return root
}
