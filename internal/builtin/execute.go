package builtin

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/jit"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// ExecuteOptions says how Execute runs a program.
type ExecuteOptions struct {
	Plan plan.Plan
	// Interpret compiles nothing.
	Interpret bool
	Faults    []string
	// PrintIRAfter is one of PassNames. Each compilation's graph after that pass goes to IR.
	PrintIRAfter string
	// Stdout and Stderr get what main prints, as it prints it. Nil discards it.
	IR, Stdout, Stderr io.Writer
}

// Execute runs a program once, within the limits of target.Long. The outcome has no Stdout.
func Execute(ctx context.Context, program target.Program, how ExecuteOptions) (target.Outcome, error) {
	if how.PrintIRAfter != "" && !slices.Contains(PassNames(), how.PrintIRAfter) {
		return target.Outcome{}, badinput.Errorf("unknown pass %q: use one of %s", how.PrintIRAfter, strings.Join(PassNames(), ", "))
	}
	faults, err := fault.Parse(how.Faults)
	if err != nil {
		return target.Outcome{}, err
	}
	options, err := option.Parse(how.Plan.Settings)
	if err != nil {
		return target.Outcome{}, err
	}
	l, err := new(runner).loadWithMain(program)
	if err != nil {
		return target.Outcome{}, err
	}
	start, err := l.after(ctx, how.Plan.History(), target.Long)
	if start.state == nil {
		return start.ended, err
	}
	if limits := machine.InterpreterLimits(target.Long); how.Interpret {
		l.startInterpreter(ctx, start.state, target.Long)
	} else {
		config := jit.Config{Plan: &how.Plan, Options: &options, Faults: faults, Dump: jit.Dump{After: how.PrintIRAfter, To: how.IR}}
		l.startCompiler(ctx, start.state, config, limits.ForCompiled(2*limits.Steps))
	}
	l.machine.Stdout, l.machine.Stderr = how.Stdout, how.Stderr
	return l.runMain()
}
