// Package builtin is the built-in target: an interpreter that gathers profiles, and an
// optimizing compiler whose code runs on an executor of its own. It runs in
// process, so each of its limits is a count. docs/internals/builtin.md describes it.
package builtin

import (
	"context"
	"errors"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/interp"
	"github.com/coldcall/coldcall/internal/builtin/jit"
	"github.com/coldcall/coldcall/internal/builtin/lower"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Fault is a bug that can be planted in the compiler.
type Fault = fault.Fault

// Faults lists the faults that New accepts.
func Faults() []Fault { return fault.All() }

// PassNames lists the values of ExecuteOptions.PrintIRAfter.
func PassNames() []string { return jit.PassNames() }

// Target is the built-in target.Backend.
type Target struct {
	faults     fault.Set
	faultNames []string
}

// New returns the target with these faults planted.
func New(faults []string) (*Target, error) {
	set, err := fault.Parse(faults)
	if err != nil {
		return nil, err
	}
	return &Target{set, slices.Compact(slices.Sorted(slices.Values(faults)))}, nil
}

// Info names the target and its faults.
func (t *Target) Info() target.Info {
	return target.Info{Home: string(plan.Builtin), Release: string(plan.Builtin), Faults: slices.Clone(t.faultNames)}
}

// Space returns what plans may choose.
func (t *Target) Space() plan.Space {
	return plan.Space{Dialect: plan.Portable, InProcess: true, Compilers: []plan.Compiler{plan.Builtin}, Knobs: option.Knobs(), Switches: option.Switches()}
}

// NewRunner returns a runner, which takes its memory when it first loads a program.
func (t *Target) NewRunner() target.Runner { return &runner{faults: t.faults} }

// Close does nothing.
func (t *Target) Close() error { return nil }

// runner is one machine with its two engines, which its programs take turns to use.
type runner struct {
	faults      fault.Set
	machine     *machine.Machine
	interpreter interp.Interpreter
	engine      jit.Engine
}

func (r *runner) Close() error { return nil }

func (r *runner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l, err := r.loadWithMain(program)
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (r *runner) loadWithMain(program target.Program) (*loaded, error) {
	image, err := translate(program)
	if err != nil {
		return nil, err
	}
	if image.Main == nil && !program.CompileOnly {
		return nil, badinput.Errorf("%s has no main method: it needs public static void main(String[])", program.FileName())
	}
	l := r.load(image, program.Args)
	l.compileOnly = program.CompileOnly
	return l, nil
}

func (r *runner) load(image machine.Image, args []string) *loaded {
	if r.machine == nil {
		r.machine = machine.New()
		r.interpreter.Machine = r.machine
	}
	return &loaded{runner: r, image: image, args: args, boot: machine.Boot(image.Program)}
}

// translate turns source into bytecode. Each error is the program's fault.
func translate(program target.Program) (machine.Image, error) {
	if len(program.Classpath) > 0 {
		return machine.Image{}, badinput.Errorf("the built-in target reads no class path: use --target jdk")
	}
	var image machine.Image
	file, err := java.Read(program.FileName(), program.Source)
	if err == nil {
		image, err = lower.File(file)
	}
	if problem, ok := errors.AsType[*java.Error](err); ok && problem.Unsupported {
		return image, badinput.Errorf("%w; use --target jdk", err)
	}
	if err != nil {
		return image, badinput.Errorf("%w", err)
	}
	return image, nil
}
