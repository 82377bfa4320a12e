package jit

import (
	"fmt"
	"io"
	"runtime"
	"strings"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/exec"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/opt"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/builtin/parse"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Dump asks for the IR after each run of one pass.
type Dump struct {
	After string
	To    io.Writer
}

// compiler holds the parts of the compiler, with the memory that they reuse.
type compiler struct {
	arena     ir.Arena
	policy    inline.Policy
	tree      inline.Tree
	parser    parse.Parser
	optimizer opt.Optimizer
	generator exec.Generator
	passes    []*pass
	dump      Dump

	// graph is the newest compilation's, and step the part of the compiler that is at work on it.
	graph *ir.Graph
	step  string
}

// task is a method to compile: from its start, or else from the head of loop.
type task struct {
	ir.Context
	method *bc.Method
	loop   *bc.LoopInfo
}

// failure is the end of a compilation that made no code.
type failure struct {
	end           target.End
	problem, step string
}

// flaw is the panic of the verifier.
type flaw struct{ error }

// compile returns the task's code, or halts the machine as a crash or a hang of the compiler would.
func (c *compiler) compile(t task) *exec.Code {
	verifiesEach := t.Options.Limits[option.VerifyEachPass] != 0
	code, failed := c.attempt(t, verifiesEach)
	if failed == nil {
		return code
	}
	if failed.end == target.Crashed && !verifiesEach {
		// The pass to name is the first that left a flaw, not the one that fell over it.
		c.dump = Dump{}
		if _, first := c.attempt(t, true); first != nil {
			failed = first
		}
	}
	panic(machine.Halt{End: failed.end, Crash: &target.Crash{
		Problem: failed.problem, Thread: string(plan.Builtin), Frames: []string{failed.step}, Method: t.method.Name,
	}})
}

func (c *compiler) attempt(t task, verifiesEach bool) (code *exec.Code, failed *failure) {
	defer func() {
		if c.graph.Folding > 0 {
			c.step = foldPass
		}
		switch cause := recover().(type) {
		case nil:
		case ir.Stuck:
			failed = &failure{target.CompileTimedOut, "the pass does not end", c.step}
		case flaw:
			failed = &failure{target.Crashed, "verifier: " + cause.Error(), c.step}
		case runtime.Error:
			failed = &failure{target.Crashed, Describe(cause), c.step}
		default:
			panic(cause)
		}
	}()
	g := ir.NewGraph(&c.arena, t.Context, t.method)
	c.graph, c.step = g, parsePass
	c.tree.Reset(&c.policy, g)
	if t.loop == nil {
		c.parser.Method(g, &c.tree)
	} else {
		c.parser.Loop(g, &c.tree, t.loop)
	}
	c.finishStep(verifiesEach)
	for _, p := range c.passes {
		p.ranAt = neverRan
	}
	for _, p := range c.passes {
		if p.ranAt != g.Changes {
			c.step, p.ranAt = p.name, g.Changes
			if p.run(g); !p.feedsItself {
				p.ranAt = g.Changes
			}
			c.finishStep(verifiesEach)
		}
	}
	c.verify()
	c.step = codegenPass
	return c.generator.Generate(g), nil
}

func (c *compiler) finishStep(verifies bool) {
	c.graph.Analyze()
	if c.step == c.dump.After {
		if _, err := fmt.Fprintf(c.dump.To, "%s after %s\n%s\n", c.graph.Root.Name, c.step, c.graph); err != nil {
			panic(machine.Halt{Err: err})
		}
	}
	if verifies {
		c.verify()
	}
}

func (c *compiler) verify() {
	if err := c.graph.Verify(); err != nil {
		panic(flaw{err})
	}
}

// Describe names a panic of Go's runtime as a native VM's signal would, without the numbers that vary.
func Describe(cause runtime.Error) string {
	if strings.Contains(cause.Error(), "divide by zero") {
		return "integer division by zero"
	}
	return "invalid memory access"
}
