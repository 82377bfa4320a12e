// Package oracle judges compilers. It runs a case compiled and interpreted,
// compares the two, and confirms and signs what fails.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/repro"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// The data that the oracle takes and gives.
type (
	Program    = target.Program
	Plan       = plan.Plan
	Case       = target.Case
	Outcome    = target.Outcome
	Trace      = target.Trace
	Finding    = finding.Finding
	Blame      = finding.Blame
	Verdict    = finding.Verdict
	TargetInfo = target.Info
	Space      = plan.Space
	// InputError is the error for a program, flag or path that is at fault.
	InputError = badinput.Error
	// Backend is what a new kind of target implements, with its Runner and Loaded.
	Backend    = target.Backend
	Runner     = target.Runner
	Loaded     = target.Loaded
	RunOptions = target.RunOptions
	Compiler   = plan.Compiler
	// Switch is an optimization that blame may fall on, and Setting turns it off in a plan.
	Switch  = plan.Switch
	Setting = plan.Setting
	// CrashReport describes an Outcome that has Crashed.
	CrashReport = target.Crash
)

// The ways in which a run ends.
const (
	Finished = target.Finished
	Crashed  = target.Crashed
	TimedOut = target.TimedOut
)

// The verdicts.
const (
	OK          = finding.OK
	WrongResult = finding.WrongResult
	Crash       = finding.Crash
	Hang        = finding.Hang
	SlowCompile = finding.SlowCompile
	Invalid     = finding.Invalid
)

// Builtin is the name of the built-in target.
const Builtin = "builtin"

// Config chooses a target.
type Config struct {
	// Target is Builtin (or empty), "jdk", a JDK's home or its java. LABEL= before it names the build.
	Target string
	// Base is another Target, or empty. A failure that it has too is not this target's own.
	Base string
	// Compiler narrows the target's Space to c1, c2 or graal.
	Compiler string
	// Faults are planted in the built-in target.
	Faults []string
	// Flags are the user's JVM flags. Open checks that the JVM accepts them;
	// they take effect through Plan.Flags.
	Flags []string
	// Among names all the targets that share these settings. If both kinds are there,
	// the built-in one takes the faults, and the JDKs take the compiler and the flags.
	Among []string
	// Isolate starts a fresh JVM for every run.
	Isolate bool
	// Portable narrows the target's Space to the programs that every target runs.
	Portable bool
}

// Target is a compiler with its interpreter. It is safe for concurrent use.
type Target struct {
	backend Backend
	space   Space
	label   string
	// base is nil without one. Its checker is never used, and keeps its idle JVMs alive.
	base *Checker
}

// Open finds and probes the target.
func Open(ctx context.Context, config Config) (*Target, error) {
	tested, err := openOne(ctx, config)
	if err != nil || config.Base == "" {
		return tested, err
	}
	config.Target, config.Faults, config.Among = config.Base, nil, nil
	base, err := openOne(ctx, config)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the base: %w", err), tested.Close())
	}
	if tested.base = base.NewChecker(); base.space.InProcess != tested.space.InProcess {
		return nil, errors.Join(badinput.Errorf("the base and the target must both be JDKs, or both be %s", Builtin), tested.Close())
	}
	// A program that only one of them compiles cannot be compared.
	tested.space.Dialect = min(tested.space.Dialect, base.space.Dialect)
	return tested, nil
}

var labelled = regexp.MustCompile(`^([\w.+-]+)=(.+)$`)

// cutLabel takes a file whose name has an equals sign for that file.
func cutLabel(spec string) (label, rest string) {
	parts := labelled.FindStringSubmatch(spec)
	if _, err := os.Stat(spec); parts == nil || err == nil {
		return "", spec
	}
	return parts[1], parts[2]
}

func openOne(ctx context.Context, config Config) (*Target, error) {
	var label string
	label, config.Target = cutLabel(config.Target)
	if slices.Contains(config.Among, Builtin) && config.Target != Builtin {
		config.Faults = nil
	} else if config.Target == Builtin && slices.ContainsFunc(config.Among, func(other string) bool { return other != Builtin }) {
		config.Compiler, config.Flags = "", nil
	}
	backend, err := openBackend(ctx, config)
	if err != nil {
		return nil, err
	}
	tested := New(backend)
	tested.label = label
	if config.Portable {
		tested.space.Dialect = plan.Portable
	}
	if tested.space, err = tested.SpaceUnder(ctx, config.Flags); err != nil {
		return nil, errors.Join(err, tested.Close())
	}
	if config.Compiler == "" {
		return tested, nil
	}
	compiler := plan.Compiler(config.Compiler)
	if !slices.Contains(tested.space.Compilers, compiler) {
		defer tested.Close()
		if slices.Contains(backend.Space().Compilers, compiler) {
			return nil, badinput.Errorf("%w: the JVM flags %s turn %s off", target.ErrNoCompiler, strings.Join(config.Flags, " "), compiler)
		}
		return nil, badinput.Errorf("target %s has no compiler %q: it has %s", tested.Info().Home, compiler, joined(tested.space.Compilers))
	}
	tested.space.Compilers = []plan.Compiler{compiler}
	return tested, nil
}

func openBackend(ctx context.Context, config Config) (Backend, error) {
	if config.Target == "" || config.Target == Builtin {
		if len(config.Flags) > 0 {
			return nil, badinput.Errorf("the built-in target takes no JVM flags (%s): add --target jdk", config.Flags[0])
		}
		return builtin.New(config.Faults)
	}
	if len(config.Faults) > 0 {
		return nil, badinput.Errorf("fault %s can be planted only in the built-in target", config.Faults[0])
	}
	jvm, err := hotspot.Open(ctx, hotspot.Config{Spec: config.Target, Isolate: config.Isolate, Flags: config.Flags})
	return repro.Target{Target: jvm}, err
}

// New returns the Target for a backend, and takes over its closing.
func New(backend Backend) *Target { return &Target{backend: backend, space: backend.Space()} }

// Info tells this target from others.
func (t *Target) Info() TargetInfo {
	info := t.backend.Info()
	info.Label = t.label
	return info
}

// Base returns the target of Config.Base, or nil.
func (t *Target) Base() *Target {
	if t.base == nil {
		return nil
	}
	return t.base.target
}

// TakesFlags reports whether plans for this target may have JVM flags.
func (t *Target) TakesFlags() bool {
	_, ok := t.backend.(target.Flagged)
	return ok
}

// Space is what plans for this target are drawn from.
func (t *Target) Space() Space { return t.space }

// SpaceUnder is Space without the compilers that the JVM flags turn off. It returns an InputError if that is all of them.
func (t *Target) SpaceUnder(ctx context.Context, flags []string) (Space, error) {
	left, err := t.compilersUnder(ctx, flags)
	space := t.space
	space.Compilers = slices.DeleteFunc(slices.Clone(space.Compilers), func(c plan.Compiler) bool { return !slices.Contains(left, c) })
	if err == nil && len(space.Compilers) == 0 {
		err = badinput.Errorf("%w: the JVM flags %s turn %s off", target.ErrNoCompiler, strings.Join(flags, " "), joined(t.space.Compilers))
	}
	return space, err
}

func (t *Target) compilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error) {
	if flagged, ok := t.backend.(target.Flagged); ok {
		return flagged.CompilersUnder(ctx, flags)
	}
	return t.backend.Space().Compilers, nil
}

// Backend returns what runs the target's programs.
func (t *Target) Backend() Backend { return t.backend }

// Close ends the target's processes. Close its checkers first.
func (t *Target) Close() error {
	if t.base == nil {
		return t.backend.Close()
	}
	return errors.Join(t.base.Close(), t.Base().Close(), t.backend.Close())
}

func joined[S ~string](names []S) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = string(name)
	}
	return strings.Join(parts, ", ")
}
