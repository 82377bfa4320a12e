package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/suite"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// maxSkipsNamed bounds the tests that the text names as set aside.
const maxSkipsNamed = 20

// suiteFlags are those that exec and jtreg share.
type suiteFlags struct {
	plans      int
	scope      []string
	timeLimit  time.Duration
	noMinimize bool
}

func addScopeFlag(command *cobra.Command, scope *[]string) {
	command.Flags().StringArrayVar(scope, "scope", nil, "compile only the classes or methods that match `PATTERN`, such as com.acme.* or *Parser::parse*; repeatable")
}

func parseScope(texts []string) ([]plan.Pattern, error) {
	scope, err := plan.ParsePatterns(texts)
	if err != nil {
		return nil, &badinput.Error{Cause: err}
	}
	return scope, nil
}

func (f *suiteFlags) addTo(command *cobra.Command, plans int, limited string) {
	addScopeFlag(command, &f.scope)
	command.Flags().IntVar(&f.plans, "plans", plans, "run under `N` plans, after one run without stress")
	command.Flags().DurationVar(&f.timeLimit, "time-limit", suite.DefaultTimeLimit, "end "+limited+" after this long")
	command.Flags().BoolVar(&f.noMinimize, "no-minimize", false, "store findings without narrowing them")
}

func (f suiteFlags) command(argv []string) (c target.Command, err error) {
	if f.timeLimit <= 0 {
		return c, badinput.Errorf("--time-limit must be positive")
	}
	var badScope, badDir error
	c.Scope, badScope = parseScope(f.scope)
	c.Dir, badDir = os.Getwd()
	c.Argv, c.TimeLimit = argv, f.timeLimit
	return c, errors.Join(badScope, badDir, atLeast(1, "plans", f.plans))
}

// withJVM is withTarget for a command that has no use for the built-in target.
func (a *app) withJVM(ctx context.Context, use func(*oracle.Target) error) error {
	if len(a.targets) == 0 {
		a.targets = []string{"jdk"}
	}
	return a.withTarget(ctx, use)
}

func (a *app) suiteSettings(plans int) suite.Settings {
	return suite.Settings{Seed: a.seed, Policy: a.policyOr(plan.Stress), Flags: a.jvmFlags, Plans: plans}
}

// withSuite makes the work folder only if it is needed, since a build may mind a stranger in its tree.
func (a *app) withSuite(ctx context.Context, f suiteFlags, use func(suite.Config) error) error {
	return a.withJVM(ctx, func(tested *oracle.Target) error {
		if err := a.tryKnown(ctx, tested); err != nil {
			return err
		}
		var folder *store.Store
		open := sync.OnceValues(func() (_ *store.Store, err error) {
			folder, err = store.Create(a.workdir)
			return folder, err
		})
		err := use(suite.Config{Target: tested, Store: open, Known: a.known, Settings: a.suiteSettings(f.plans), NoMinimize: f.noMinimize, Log: a.log})
		if folder != nil {
			err = errors.Join(err, folder.Close())
		}
		return err
	})
}

type execResult struct {
	Verdict oracle.Verdict `json:"verdict"`
	// Finding is the id of the first of Findings, or null.
	Finding *string `json:"finding"`
	suite.Result
	bugSummary
	Error string `json:"error,omitempty"`
}

func (a *app) execCommand() *cobra.Command {
	var f suiteFlags
	var stdout bool
	var results []string
	command := &cobra.Command{
		Use:   "exec -- COMMAND...",
		Short: "Run any command that starts JVMs under seeded plans",
		Long: `Runs the command once without stress, and then under each plan. Its JVMs get their flags through JAVA_TOOL_OPTIONS,
and JAVA_HOME and PATH lead to the target. It watches the exit status, crash reports, and the JUnit XML that is
written in the current folder. A test that is broken or flaky by itself is set aside.
The command runs many times, with your rights and no input.`,
		Example: `  coldcall exec -- mvn -o -q test
  coldcall exec --scope 'com.acme.*' --stdout -- java -jar app.jar input.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, argv []string) error {
			c, err := f.command(argv)
			if err != nil {
				return err
			}
			if stdout {
				c.Watch = target.WatchOutput
			}
			for _, dir := range results {
				c.Results = append(c.Results, absolute(c.Dir, dir))
			}
			return a.exec(command.Context(), f, c)
		},
	}
	f.addTo(command, 4, "a run")
	command.Flags().SetInterspersed(false)
	command.Flags().BoolVar(&stdout, "stdout", false, "also compare standard output with the interpreter's")
	command.Flags().StringArrayVar(&results, "results", nil, "another `DIR` in which the command writes JUnit XML; repeatable")
	return command
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (a *app) exec(ctx context.Context, f suiteFlags, c target.Command) error {
	// A command that names its JDK's java means that JDK.
	tool := filepath.Base(c.Argv[0])
	if len(a.targets) == 0 && tool == "java" && tool != c.Argv[0] {
		a.targets = []string{c.Argv[0]}
	}
	return a.runExec(ctx, f, func(config suite.Config) (target.Command, error) {
		// The stored command then follows --base and --target.
		if isSameFile(c.Argv[0], filepath.Join(config.Target.Info().Home, "bin", tool)) {
			c.Argv = slices.Concat([]string{tool}, c.Argv[1:])
		}
		return c, nil
	})
}

func (a *app) runExec(ctx context.Context, f suiteFlags, commandOn func(suite.Config) (target.Command, error)) error {
	var result execResult
	err := a.withSuite(ctx, f, func(config suite.Config) error {
		c, err := commandOn(config)
		if err != nil {
			return err
		}
		a.announceSeed()
		report, stop := a.reportProgress("starting")
		defer stop()
		result.Result, err = suite.Exec(ctx, config, c, func(run int) { report(fmt.Sprintf("run %d of %d", run+1, f.plans+1)) })
		return err
	})
	if result.Findings == nil {
		return err
	}
	result.Verdict, result.bugSummary = oracle.OK, a.conclude(&result.Bugs)
	if err = cmp.Or(err, result.Untested(a.policyOr(plan.Stress))); err != nil {
		result.Verdict, result.Error = oracle.Invalid, err.Error()
	}
	if result.HasNew() {
		result.Verdict, result.Finding = result.Findings[0].Kind, &result.Findings[0].ID
	}
	return bugIf(result.HasNew(), errors.Join(err, show(a, result, func(w io.Writer) {
		if result.Runs > 1 || result.HasNew() {
			a.printSuite(w, result.Result, format.Count(result.Runs, "run"))
		}
	})))
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (a *app) printSuite(w io.Writer, r suite.Result, work string) {
	fmt.Fprintf(w, "Seed %d: %s. Under stress: %s, %s compiled, %s inlined, at least %d of them forced.\n", r.Seed, work,
		format.Count(r.Tests, "test"), format.Count(r.CompiledMethods, "method"), format.Count(r.InlinedSites, "site"), r.ForcedSites)
	fmt.Fprintf(w, "%.1f CPU seconds without stress, and %.1f under the plans.\n", r.ReferenceCPU, r.StressCPU)
	if r.CutOff > 0 {
		fmt.Fprintf(w, "%s ran out of time, stack or memory under stress, which is no finding.\n", format.Count(r.CutOff, "run"))
	}
	for _, skip := range r.Skipped[:min(len(r.Skipped), maxSkipsNamed)] {
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("Set aside: %s: %s", skip.Test, skip.Reason)))
	}
	if more := len(r.Skipped) - maxSkipsNamed; more > 0 {
		fmt.Fprintf(w, "Set aside: %d more, which --json names.\n", more)
	}
	for _, failure := range r.Failures {
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("A compiler makes it fail: %s (%s)", failure.Test, failure.Finding)))
	}
	a.printOldBugs(w, r.Bugs)
	a.printNewBugs(w, r.Findings, byID)
}
