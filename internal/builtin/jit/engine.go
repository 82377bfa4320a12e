// Package jit runs a program with the built-in compiler: it decides when a
// method is compiled, drives the passes, and throws code away that has gone wrong.
package jit

import (
	"math"
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/exec"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/interp"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
)

const (
	// ownThreshold is the count of calls at which a root is compiled if the plan leaves that open.
	ownThreshold = 10
	// matureCount is the count from which a profile is trusted if the plan does not say.
	matureCount = 200
	// speculativeCompilations is how often a root is compiled before the compiler stops speculating on it.
	speculativeCompilations = 2
)

// Config is all that steers one run.
type Config struct {
	Plan    *plan.Plan
	Options *option.Options
	Faults  fault.Set
	// Before is the state at which an OnDemand plan compiles. A root is really
	// compiled at its first call, but from this state, which comes to the same.
	Before *machine.State
	// Only, if set, is the one root, and is compiled at most once.
	Only *bc.Method
	// Forced names the methods to inline as if they had @ForceInline.
	Forced []string
	Dump   Dump
	// Tree and Events ask for those parts of the trace.
	Tree, Events bool
}

// Engine is a machine.Engine that compiles. It keeps its memory from one run to the next.
type Engine struct {
	Config
	compiler
	recorder
	machine     *machine.Machine
	interpreter interp.Interpreter
	Executor    exec.Executor
	methods     []methodState
	dependents  []dependent
	threshold   int64
}

type methodState struct {
	asked, isRoot bool
	// started says that the method has been called in this run.
	started bool
	entry   entry
	loops   []entry
}

// entry is one way into a root, with its current code.
type entry struct {
	code         *exec.Code
	compilations int
}

// dependent is code that assumes that a class is not loaded.
type dependent struct {
	code  *exec.Code
	class *bc.Class
}

// Start makes e the engine of a machine that has just been started. It ends the life of all earlier code.
func (e *Engine) Start(m *machine.Machine, config Config) {
	if e.passes == nil {
		e.passes = pipeline(&e.parser, &e.optimizer)
	}
	e.Config, e.machine, m.Engine, e.dump = config, m, e, config.Dump
	e.arena.Reset()
	e.generator.Reset()
	e.recorder = recorder{outcomes: map[outcome]int{}}
	e.methods, e.dependents = append(e.methods[:0], make([]methodState, len(m.Program.Methods))...), e.dependents[:0]
	e.interpreter = interp.Interpreter{Machine: m}
	if e.Plan.OSR && !e.Options.Off[option.OnStackReplacement] {
		e.interpreter.EnterLoop = e.enterLoop
	}
	e.Executor = exec.Executor{Machine: m, Interpreter: &e.interpreter, Faults: e.Faults}
	e.policy.Reset(m.Program, e.Plan)
	e.policy.Forced = e.Forced
	e.threshold, e.policy.MatureAt = thresholds(e.Plan)
}

// thresholds returns the counts at which a root is compiled, and at which a profile is trusted.
func thresholds(p *plan.Plan) (compile, mature int64) {
	switch {
	case p.Trigger == plan.Threshold && p.Warmup > 0:
		return int64(p.Warmup), min(int64(p.Warmup), matureCount)
	case p.Trigger == plan.Threshold:
		return ownThreshold, ownThreshold
	case p.Trigger != plan.OnDemand:
		return 0, matureCount
	case p.Profile == plan.Mature || p.Profile == plan.Polluted:
		return 0, 1
	}
	return 0, math.MaxInt64
}

// Run runs a root's code, compiling it if it is due, and interprets any other method.
func (e *Engine) Run(method *bc.Method, args []bc.Word) bc.Word {
	s := &e.methods[method.ID]
	if !s.asked {
		s.asked, s.isRoot = true, e.isRoot(method)
	}
	if s.isRoot && e.machine.Profile.Of(method).Invocations() >= e.threshold {
		// Compiled code would never leave a loop to enter, so with OSR the first call is interpreted.
		waitsForLoop := !s.started && e.interpreter.EnterLoop != nil && len(method.Loops) > 0
		if s.started = true; !waitsForLoop {
			if code := e.codeAt(&s.entry, method, nil); code != nil {
				return e.Executor.Run(code, args)
			}
		}
	}
	return e.interpreter.Run(method, args)
}

func (e *Engine) isRoot(method *bc.Method) bool {
	if e.Only != nil {
		return method == e.Only
	}
	return !method.Adapter && method != method.Owner.Initializer && e.Plan.IsRoot(method.Name)
}

func (e *Engine) enterLoop(method *bc.Method, loop int32, regs []bc.Word) (bc.Word, bool) {
	s, counters := &e.methods[method.ID], e.machine.Profile.Of(method)
	if !s.isRoot || counters.Invocations()+counters.BackEdges() < e.threshold {
		return 0, false
	}
	if s.loops == nil {
		s.loops = make([]entry, len(method.Loops))
	}
	code := e.codeAt(&s.loops[loop], method, &method.Loops[loop])
	if code == nil {
		return 0, false
	}
	return e.Executor.Run(code, regs), true
}

// Compile compiles a root now. The graph and the tree are valid until the next compilation.
func (e *Engine) Compile(method *bc.Method) (*ir.Graph, *inline.Tree) {
	e.codeAt(&e.methods[method.ID].entry, method, nil)
	return e.graph, &e.tree
}

// CompileRoots compiles every root now, called or not.
func (e *Engine) CompileRoots() {
	for _, method := range e.machine.Program.Methods {
		if len(method.Code) > 0 && e.isRoot(method) {
			e.Compile(method)
		}
	}
}

// codeAt returns the code to run at an entry, or nil if the interpreter must.
func (e *Engine) codeAt(at *entry, method *bc.Method, loop *bc.LoopInfo) *exec.Code {
	trapLimit := e.Options.Limits[option.PerMethodTrapLimit]
	for at.code == nil || at.code.Invalid || at.code.Failures >= trapLimit && trapLimit > 0 && at.compilations <= speculativeCompilations {
		if e.Only != nil && at.compilations > 0 {
			return nil
		}
		world := &e.machine.State
		if at.compilations == 0 && e.Before != nil {
			world = e.Before
		}
		at.code = e.install(task{method: method, loop: loop, Context: ir.Context{
			Program: e.machine.Program, World: world, Options: e.Options, Faults: e.Faults, Tally: &e.tally,
			Speculates: trapLimit > 0 && at.compilations < speculativeCompilations,
		}})
		at.compilations++
	}
	if !e.machine.HasRoomForCompiled(at.code.FrameSize()) {
		return nil
	}
	return at.code
}

func (e *Engine) install(t task) *exec.Code {
	defer e.record(t, startClock())
	code := e.compile(t)
	e.trace.Compiled++
	for _, class := range e.tree.Unloaded {
		code.Invalid = code.Invalid || e.machine.Stages[class.ID] != machine.Unloaded
		e.dependents = append(e.dependents, dependent{code, class})
	}
	return code
}

// ClassLoaded invalidates the code that assumed the class absent. A running call of it deoptimizes when control returns to it.
func (e *Engine) ClassLoaded(class *bc.Class) {
	e.dependents = slices.DeleteFunc(e.dependents, func(d dependent) bool {
		d.code.Invalid = d.code.Invalid || d.class == class
		return d.class == class
	})
}
