package builtin

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/jit"
	"github.com/coldcall/coldcall/internal/builtin/library"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const timedPasses = 7

// experiments is a target.Experiments. Each experiment translates the program anew, and so shares nothing with another.
type experiments struct {
	program target.Program
	faults  fault.Set
	methods []target.Method
}

// TopCompiler returns the only one.
func (t *Target) TopCompiler() plan.Compiler { return plan.Builtin }

// Describe names the target, which has one compiler.
func (t *Target) Describe(plan.Compiler) string { return "the built-in target" }

// OpenExperiments takes a program that needs no main. Unlike a plan's, an experiment's warm-up makes every call.
func (t *Target) OpenExperiments(_ context.Context, program target.Program) (target.Experiments, error) {
	image, err := translate(program)
	if err != nil {
		return nil, err
	}
	x := &experiments{program: program, faults: t.faults}
	for _, m := range image.Methods {
		if m.Code != nil && !m.Adapter && m != m.Owner.Initializer {
			x.methods = append(x.methods, declarationOf(m))
		}
	}
	return x, nil
}

func declarationOf(m *bc.Method) target.Method {
	declared := target.Method{Name: m.Name, Static: m.Static}
	for i, param := range m.Params {
		if i > 0 || m.Static {
			declared.Params = append(declared.Params, param.String())
		}
	}
	return declared
}

func (x *experiments) Methods() []target.Method { return slices.Clone(x.methods) }

func (x *experiments) Close() error { return nil }

// trial is one experiment under way.
type trial struct {
	*loaded
	target.Experiment
	driver, root *bc.Method
	digest       hash.Hash
}

func (x *experiments) begin(ctx context.Context, e target.Experiment, limits machine.Limits) (*trial, error) {
	image, err := translate(x.program)
	if err != nil {
		return nil, err
	}
	find := func(wanted target.Method) *bc.Method {
		for _, m := range image.Methods {
			if m.Code != nil && declarationOf(m).String() == wanted.String() {
				return m
			}
		}
		return nil
	}
	t := &trial{loaded: (&runner{faults: x.faults}).load(image, nil), Experiment: e, driver: find(e.Driver), root: find(e.Root), digest: sha256.New()}
	if t.driver == nil || t.root == nil {
		return nil, badinput.Errorf("%s lacks the method %s or %s", x.program.FileName(), e.Driver, e.Root)
	}
	t.machine.Start(ctx, image, t.boot, limits)
	t.machine.Engine, t.machine.Stdout = &t.interpreter, t.digest
	return t, nil
}

func (x *experiments) Interpret(ctx context.Context, e target.Experiment) (string, error) {
	t, err := x.begin(ctx, e, machine.InterpreterLimits(target.Long))
	if err != nil {
		return "", err
	}
	err = t.conduct(func() {
		t.prepare(func() {})
		t.pass()
		t.pass()
	})
	return t.sum(), err
}

func (x *experiments) Run(ctx context.Context, e target.Experiment) (target.Measurement, error) {
	var result target.Measurement
	if e.Untiered {
		return result, badinput.Errorf("the built-in target has no tiers: add --target jdk")
	}
	options, err := option.Parse(e.Plan.Settings)
	if err != nil {
		return result, err
	}
	limits := machine.InterpreterLimits(target.Long)
	t, err := x.begin(ctx, e, limits.ForCompiled(2*limits.Steps))
	if err != nil {
		return result, err
	}
	// With this trigger the compiler trusts a profile by its counts, as a JVM does.
	e.Plan.Trigger, e.Plan.OSR = plan.FirstCall, false
	err = t.conduct(func() {
		var allocations census
		t.prepare(func() {
			t.engine.Start(t.machine, jit.Config{Plan: &e.Plan, Options: &options, Faults: x.faults, Only: t.root, Forced: e.Force})
			graph, tree := t.engine.Compile(t.root)
			result.Calls, result.Limits, allocations = tree.Calls(), tree.Limits(), census{trial: t, graph: graph, tree: tree}
		})
		t.pass()
		t.machine.Allocated = allocations.add
		t.pass()
		t.machine.Allocated = nil
		result.Bytes, result.Deopts, result.Digest = allocations.bytes, t.deopts(), t.sum()
		if e.Sites {
			result.Allocations = allocations.explain()
		}
		if e.Timed {
			result.Times = t.timePasses()
		}
	})
	return result, err
}

// conduct makes calls, and returns an error unless they all come to their end.
func (t *trial) conduct(calls func()) error {
	finished := false
	outcome, err := t.supervise(func() {
		calls()
		finished = true
	})
	switch {
	case err != nil || finished:
		return err
	case outcome.Crash != nil:
		return fmt.Errorf("%w: %s", target.ErrCrashed, outcome.Crash.Problem)
	case outcome.End == target.Finished:
		return badinput.Errorf("%s calls System.exit", t.Driver)
	}
	return badinput.Errorf("the calls of %s did not finish: %s", t.Driver, outcome.End)
}

// prepare warms up and compiles: once, or twice if the first code is to be thrown away.
func (t *trial) prepare(compile func()) {
	t.initializeAll()
	for round := 0; round == 0 || round == 1 && t.Deopt; round++ {
		t.machine.Engine = &t.interpreter
		for n := range t.Plan.Warmup {
			t.drive(int32(n))
		}
		compile()
	}
}

func (t *trial) pass() {
	for _, input := range t.Inputs() {
		t.drive(input)
	}
}

// drive makes one call, and adds what came of it to the digest.
func (t *trial) drive(input int32) {
	m := t.machine
	if result := t.call(input); m.Thrown != 0 {
		fmt.Fprintln(t.digest, "threw", m.ClassOf(m.Thrown).Name)
	} else {
		fmt.Fprintln(t.digest, library.Summarize(m, t.driver.Result.Kind, result))
	}
	m.Thrown = 0
}

func (t *trial) call(input int32) bc.Word {
	return t.machine.CallWith(t.driver, []bc.Word{bc.Word(input)}[:len(t.driver.Params)]...)
}

func (t *trial) sum() string { return hex.EncodeToString(t.digest.Sum(nil)) }

func (t *trial) deopts() []target.Event {
	var events []target.Event
	for reason, count := range t.engine.Executor.Traps {
		if count > 0 {
			events = append(events, target.Event{Name: ir.TrapReason(reason).String(), Count: count})
		}
	}
	return events
}

func (t *trial) timePasses() []time.Duration {
	t.machine.Stdout = nil
	inputs, times := t.Inputs(), make([]time.Duration, timedPasses)
	for i := range times {
		started := time.Now()
		for _, input := range inputs {
			t.call(input)
			t.machine.Thrown = 0
		}
		times[i] = time.Since(started)
	}
	return times
}
