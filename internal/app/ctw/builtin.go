package ctw

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/classpath"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
)

// sourceClass is a class of a Java file.
type sourceClass struct {
	program model.Program
	methods []string
}

func openBuiltinInputs(c *Config) (*inputs, error) {
	if len(c.Classpath) > 0 {
		return nil, model.BadInput("the built-in target has no class path: add --target jdk")
	}
	in, byName := &inputs{close: func() error { return nil }}, map[string]sourceClass{}
	for _, input := range c.Inputs {
		files := javaFiles(input)
		if len(files) == 0 {
			return nil, model.BadInput("the built-in target compiles only Java files, and %s is none and holds none: add --target jdk", input)
		}
		for _, path := range files {
			program, classes, err := readIdle(path)
			if err != nil {
				return nil, err
			}
			in.stamp = digest(in.stamp, program.Source)
			for _, class := range classes {
				name := path + ":" + class.BinaryName
				in.classes, byName[name] = append(in.classes, classpath.Member{Name: name}), sourceClass{program, methodsOf(class)}
			}
		}
	}
	in.newWorld = func(plan.Plan) model.World { return &builtinWorld{c.Target.Backend().NewRunner(), byName} }
	return in, nil
}

// readIdle returns the file as a program that is only compiled, and its classes.
func readIdle(path string) (model.Program, []*java.Class, error) {
	program, err := source.Read(path)
	if err != nil {
		return program, nil, err
	}
	file, err := java.Parse(path, program.Source)
	if err == nil {
		err = java.Check(file)
	}
	if err != nil {
		return program, nil, &model.InputError{Cause: err}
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

// builtinWorld compiles each method as the one root of an idle program.
type builtinWorld struct {
	runner  model.Runner
	classes map[string]sourceClass
}

func (w *builtinWorld) Close() { w.runner.Close() }

func (w *builtinWorld) Compile(ctx context.Context, name string, planFor func(string) plan.Plan, tell func(model.Attempt) error) (model.Skip, error) {
	class := w.classes[name]
	loaded, err := w.runner.Load(ctx, class.program)
	if err != nil {
		return model.Skip{}, err
	}
	defer loaded.Close()
	for _, method := range class.methods {
		attempt := model.Attempt{Method: method, Plan: planFor(method), Replays: []model.Program{class.program}}
		attempt.Plan.Roots = []string{method}
		outcome, trace, err := loaded.Run(ctx, attempt.Plan, model.RunOptions{Patience: model.Normal, Tree: true})
		if err != nil {
			return model.Skip{}, err
		}
		if skip := initializerFault(outcome); skip != (model.Skip{}) {
			return skip, nil
		}
		attempt.Outcome = outcome
		readTrace(&attempt, trace)
		if err := tell(attempt); err != nil {
			return model.Skip{}, err
		}
	}
	return model.Skip{}, nil
}

// initializerFault says what went wrong in an idle program, where only initializers run.
func initializerFault(outcome model.Outcome) model.Skip {
	switch {
	case outcome.End == model.TimedOut, outcome.End == model.Flooded:
		return model.Skip{Reason: model.SkipInitBlocks}
	case outcome.End == model.Exhausted:
		return model.Skip{Reason: model.SkipInitExhaust}
	case outcome.Exception != "":
		return model.Skip{Reason: model.SkipInitThrows, Detail: outcome.Exception}
	case outcome.End == model.Finished && outcome.Exit != 0:
		return model.Skip{Reason: model.SkipInitExits}
	}
	return model.Skip{}
}

func readTrace(attempt *model.Attempt, trace model.Trace) {
	attempt.CPU = trace.CompilerCPU
	if trace.Compiled == 0 && attempt.Outcome.End == model.Finished {
		attempt.Bailout = "the compiler made no code"
	}
	for _, compilation := range trace.Compilations {
		for _, call := range compilation.Calls {
			if call.Reason != model.ReasonIntrinsic {
				attempt.Count(call.Inlined, call.Size, call.Reason)
			}
		}
	}
}
