// Package oracle judges compilers. It runs a case compiled and interpreted,
// compares the two, and confirms and signs what fails.
package oracle

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/vm"
)

// The data that the oracle takes and gives.
type (
	Program    = model.Program
	Plan       = plan.Plan
	Case       = model.Case
	Outcome    = model.Outcome
	Trace      = model.Trace
	Finding    = model.Finding
	Blame      = model.Blame
	Verdict    = model.Verdict
	TargetInfo = model.TargetInfo
	Space      = plan.Space
	// InputError is the error for a program, flag or path that is at fault.
	InputError = model.InputError
	// Backend is what a new kind of target implements.
	Backend = model.Target
)

// The verdicts.
const (
	OK          = model.OK
	WrongResult = model.WrongResult
	Crash       = model.CrashFound
	Hang        = model.Hang
	SlowCompile = model.SlowCompile
	Invalid     = model.Invalid
)

// Builtin is the name of the built-in target.
const Builtin = "builtin"

// Config chooses a target.
type Config struct {
	// Target is Builtin (or empty), "jdk", a JDK's home or its java.
	Target string
	// Compiler narrows the target's Space to c1, c2 or graal.
	Compiler string
	// Faults are planted in the built-in target.
	Faults []string
	// Flags are the user's JVM flags. Open checks that the JVM accepts them;
	// they take effect through Plan.Flags.
	Flags []string
	// Isolate starts a fresh JVM for every run.
	Isolate bool
	// Portable narrows the target's Space to the programs that every target runs.
	Portable bool
}

// Target is a compiler with its interpreter. It is safe for concurrent use.
type Target struct {
	backend Backend
	space   Space
}

// Open finds and probes the target.
func Open(ctx context.Context, config Config) (*Target, error) {
	backend, err := openBackend(ctx, config)
	if err != nil {
		return nil, err
	}
	target := New(backend)
	if config.Portable {
		target.space.Dialect = plan.Portable
	}
	if target.space, err = target.SpaceUnder(ctx, config.Flags); err != nil {
		return nil, errors.Join(err, target.Close())
	}
	if config.Compiler == "" {
		return target, nil
	}
	compiler := plan.Compiler(config.Compiler)
	if !slices.Contains(target.space.Compilers, compiler) {
		defer target.Close()
		if slices.Contains(backend.Space().Compilers, compiler) {
			return nil, model.BadInput("%w: the JVM flags %s turn %s off", model.ErrNoCompiler, strings.Join(config.Flags, " "), compiler)
		}
		return nil, model.BadInput("target %s has no compiler %q: it has %s", target.Info().Home, compiler, joined(target.space.Compilers))
	}
	target.space.Compilers = []plan.Compiler{compiler}
	return target, nil
}

func openBackend(ctx context.Context, config Config) (Backend, error) {
	if config.Target == "" || config.Target == Builtin {
		if len(config.Flags) > 0 {
			return nil, model.BadInput("the built-in target takes no JVM flags (%s): add --target jdk", config.Flags[0])
		}
		return vm.New(config.Faults)
	}
	if len(config.Faults) > 0 {
		return nil, model.BadInput("fault %s can be planted only in the built-in target", config.Faults[0])
	}
	return hotspot.Open(ctx, hotspot.Config{Spec: config.Target, Isolate: config.Isolate, Flags: config.Flags})
}

// New returns the Target for a backend, and takes over its closing.
func New(backend Backend) *Target { return &Target{backend: backend, space: backend.Space()} }

// Info tells this target from others.
func (t *Target) Info() TargetInfo { return t.backend.Info() }

// IsBuiltin reports whether this is the built-in target.
func (t *Target) IsBuiltin() bool { return t.Info().Home == Builtin }

// Space is what plans for this target are drawn from.
func (t *Target) Space() Space { return t.space }

// SpaceUnder is Space without the compilers that the JVM flags turn off. It returns an InputError if that is all of them.
func (t *Target) SpaceUnder(ctx context.Context, flags []string) (Space, error) {
	left, err := t.compilersUnder(ctx, flags)
	space := t.space
	space.Compilers = slices.DeleteFunc(slices.Clone(space.Compilers), func(c plan.Compiler) bool { return !slices.Contains(left, c) })
	if err == nil && len(space.Compilers) == 0 {
		err = model.BadInput("%w: the JVM flags %s turn %s off", model.ErrNoCompiler, strings.Join(flags, " "), joined(t.space.Compilers))
	}
	return space, err
}

func (t *Target) compilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error) {
	if flagged, ok := t.backend.(model.Flagged); ok {
		return flagged.CompilersUnder(ctx, flags)
	}
	return t.backend.Space().Compilers, nil
}

// Backend returns what runs the target's programs.
func (t *Target) Backend() Backend { return t.backend }

// Close ends the target's processes. Close its checkers first.
func (t *Target) Close() error { return t.backend.Close() }

func joined[S ~string](names []S) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = string(name)
	}
	return strings.Join(parts, ", ")
}
