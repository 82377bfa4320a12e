package builtin

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// sourceClass is a class of a Java file.
type sourceClass struct {
	program target.Program
	methods []string
}

// OpenLibraries implements target.LibraryCompiler, for Java files.
func (t *Target) OpenLibraries(_ context.Context, c target.LibraryRequest) (*target.Libraries, error) {
	if len(c.Classpath) > 0 {
		return nil, badinput.Errorf("the built-in target has no class path: add --target jdk")
	}
	in, byName := &target.Libraries{Close: func() error { return nil }}, map[string]sourceClass{}
	for _, input := range c.Inputs {
		files := source.JavaFiles(input)
		if len(files) == 0 {
			return nil, badinput.Errorf("the built-in target compiles only Java files, and %s is none and holds none: add --target jdk", input)
		}
		for _, path := range files {
			program, classes, err := readIdle(path)
			if err != nil {
				return nil, err
			}
			in.Stamp = plan.Digest(in.Stamp, program.Source)
			for _, class := range classes {
				name := path + ":" + class.BinaryName
				in.Classes, byName[name] = append(in.Classes, target.LibraryClass{Name: name}), sourceClass{program, slices.DeleteFunc(methodsOf(class), func(method string) bool { return !plan.Within(c.Scope, method) })}
			}
		}
	}
	in.NewCompiler = func(plan.Plan) target.ClassCompiler { return &classCompiler{t.NewRunner(), byName} }
	return in, nil
}

// readIdle returns the file as a program that is only compiled, and its classes.
func readIdle(path string) (target.Program, []*java.Class, error) {
	program, err := source.Read(path)
	if err != nil {
		return program, nil, err
	}
	file, err := java.Read(path, program.Source)
	if err != nil {
		return program, nil, &badinput.Error{Cause: err}
	}
	program.CompileOnly = true
	return program, file.AllClasses, nil
}

// methodsOf names overloads once, since a plan cannot tell them apart.
func methodsOf(class *java.Class) []string {
	var names []string
	for _, m := range class.Methods {
		if m.Body != nil && !slices.Contains(names, m.PlanName()) {
			names = append(names, m.PlanName())
		}
	}
	return names
}

// classCompiler compiles each method as the one root of an idle program.
type classCompiler struct {
	runner  target.Runner
	classes map[string]sourceClass
}

func (w *classCompiler) Close() { w.runner.Close() }

func (w *classCompiler) Compile(ctx context.Context, name string, planFor func(string) plan.Plan, tell func(target.Attempt) error) (target.Skip, error) {
	class := w.classes[name]
	loaded, err := w.runner.Load(ctx, class.program)
	if err != nil {
		return target.Skip{}, err
	}
	defer loaded.Close()
	for _, method := range class.methods {
		attempt := target.Attempt{Method: method, Plan: planFor(method), Replays: []target.Program{class.program}}
		attempt.Plan.Roots = []string{method}
		outcome, trace, err := loaded.Run(ctx, attempt.Plan, target.RunOptions{Patience: target.Normal, Tree: true})
		if err != nil {
			return target.Skip{}, err
		}
		if skip := initializerFault(outcome); skip != (target.Skip{}) {
			return skip, nil
		}
		attempt.Outcome = outcome
		readTrace(&attempt, trace)
		if err := tell(attempt); err != nil {
			return target.Skip{}, err
		}
	}
	return target.Skip{}, nil
}

// initializerFault says what went wrong in an idle program, where only initializers run.
func initializerFault(outcome target.Outcome) target.Skip {
	switch {
	case outcome.End == target.TimedOut, outcome.End == target.Flooded:
		return target.Skip{Reason: target.SkipInitBlocks}
	case outcome.End == target.Exhausted:
		return target.Skip{Reason: target.SkipInitExhaust}
	case outcome.Exception != "":
		return target.Skip{Reason: target.SkipInitThrows, Detail: outcome.Exception}
	case outcome.End == target.Finished && outcome.Exit != 0:
		return target.Skip{Reason: target.SkipInitExits}
	}
	return target.Skip{}
}

func readTrace(attempt *target.Attempt, trace target.Trace) {
	attempt.CPU = trace.CompilerCPU
	if trace.Compiled == 0 && attempt.Outcome.End == target.Finished {
		attempt.Bailout = "the compiler made no code"
	}
	for _, compilation := range trace.Compilations {
		for _, call := range compilation.Calls {
			if call.Reason != target.ReasonIntrinsic {
				attempt.Count(call.Inlined, call.Size, call.Reason)
			}
		}
	}
}
