package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// randomSeedLimit keeps a seed short to type, and exact in any JSON reader.
const randomSeedLimit = 1 << 40

const defaultWorkdir = "coldcall-work"

// app holds the flags that mean the same everywhere, and the output streams.
type app struct {
	stdout  io.Writer
	console *console
	log     zerolog.Logger
	// parsed is set once the command line has been accepted.
	parsed bool

	targets   []string
	compiler  string
	policy    plan.Policy
	seed      uint64
	seedGiven bool
	jvmFlags  []string
	faults    []string
	workdir   string
	jobs      int
	json      bool
	verbose   bool

	hunt
}

func newApp(stdout io.Writer, stderr *os.File) *app {
	return &app{stdout: stdout, console: newConsole(stderr)}
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.targets, "target", nil, "builtin, jdk (JAVA_HOME, else the java on PATH), or the `PATH` of a JDK or its java; LABEL=PATH names it (default builtin, and for exec, jtreg and flags jdk)")
	flags.StringVar(&a.compiler, "compiler", "", "c1, c2 or graal (default: all that the target has)")
	flags.StringVar((*string)(&a.policy), "policy", "", "default, cold or stress (default stress; for explain and sweep, default)")
	flags.Uint64Var(&a.seed, "seed", 0, "the `N` that decides all that is random (default random, and printed)")
	flags.StringArrayVar(&a.jvmFlags, "jvm-flag", nil, "a `FLAG` for the JVM under test; repeatable")
	flags.StringArrayVar(&a.faults, "fault", nil, "plant the fault `NAME` in the built-in compiler; repeatable (see selftest --list)")
	flags.StringVar(&a.workdir, "workdir", defaultWorkdir, "the `DIR` of findings and campaign state")
	flags.IntVar(&a.jobs, "jobs", runtime.GOMAXPROCS(0), "how many checks run at once")
	flags.BoolVar(&a.json, "json", false, "print the result as one JSON object")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "log more")
	addCompletions(root)
}

func (a *app) prepare(command *cobra.Command, _ []string) error {
	if err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups(), atLeast(1, "jobs", a.jobs)); err != nil {
		return err
	}
	if a.policy != "" {
		if _, err := plan.ParsePolicy(string(a.policy)); err != nil {
			return err
		}
	}
	if a.seedGiven = command.Flags().Changed("seed"); !a.seedGiven {
		a.seed = rand.Uint64N(randomSeedLimit)
	}
	a.jvmFlags = target.JoinModuleFlags(a.jvmFlags)
	a.log = a.console.logger(a.verbose)
	a.parsed = true
	return nil
}

func atLeast(least int, flag string, value int) error {
	if value < least {
		return badinput.Errorf("--%s must be at least %d, not %d", flag, least, value)
	}
	return nil
}

// policyOr returns --policy, or the command's default for it.
func (a *app) policyOr(fallback plan.Policy) plan.Policy {
	if a.policy == "" {
		return fallback
	}
	return a.policy
}

// announceSeed returns the seed, and logs it if it was drawn at random.
func (a *app) announceSeed() uint64 {
	if !a.seedGiven {
		a.log.Info().Uint64("seed", a.seed).Msg("chose a seed")
	}
	return a.seed
}

// targetConfigs returns one configuration for each --target.
func (a *app) targetConfigs() (configs []oracle.Config) {
	specs := a.targets
	if len(specs) == 0 {
		specs = []string{oracle.Builtin}
	}
	for _, spec := range specs {
		configs = append(configs, oracle.Config{Target: spec, Base: a.base, Among: specs, Compiler: a.compiler, Faults: a.faults, Flags: a.jvmFlags})
	}
	return configs
}

// targetConfig is targetConfigs for a command that takes one target.
func (a *app) targetConfig() (oracle.Config, error) {
	if len(a.targets) > 1 {
		return oracle.Config{}, badinput.Errorf("this command takes one --target, not %d", len(a.targets))
	}
	return a.targetConfigs()[0], nil
}

// withTarget opens the one target for the time of use.
func (a *app) withTarget(ctx context.Context, use func(*oracle.Target) error) error {
	config, err := a.targetConfig()
	if err != nil {
		return err
	}
	return withTargets(ctx, []oracle.Config{config}, func(targets []*oracle.Target) error { return use(targets[0]) })
}

func withTargets(ctx context.Context, configs []oracle.Config, use func([]*oracle.Target) error) (err error) {
	var targets []*oracle.Target
	for _, config := range configs {
		target, openErr := oracle.Open(ctx, config)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, target.Close()) }()
		targets = append(targets, target)
	}
	return use(targets)
}

// show prints a command's result: as one JSON object under --json, and else as text.
func show[T any](a *app, result T, text func(io.Writer)) error {
	if !a.json {
		text(a.stdout)
		return nil
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return fmt.Errorf("write the result: %w", err)
	}
	return nil
}

// bugIf returns errBug if a command that had no error has found one.
func bugIf(found bool, err error) error {
	if err == nil && found {
		return errBug
	}
	return err
}
