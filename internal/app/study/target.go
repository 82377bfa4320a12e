package study

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/lab"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/vm"
)

// target opens labs for one compiler.
type target struct {
	release  string
	compiler plan.Compiler
	open     func(context.Context, model.Program) (model.Lab, error)
	close    func()
}

func openTarget(ctx context.Context, request Request) (target, error) {
	if request.Target == "" || request.Target == string(plan.Builtin) {
		return openBuiltin(request)
	}
	if len(request.Faults) > 0 {
		return target{}, model.BadInput("fault %s can be planted only in the built-in target", request.Faults[0])
	}
	j, err := jdk.Find(ctx, request.Target)
	if err != nil {
		return target{}, err
	}
	compiler, err := chooseCompiler(j, request.Compiler)
	if err != nil {
		return target{}, err
	}
	warm := javac.New(j)
	open := func(ctx context.Context, program model.Program) (model.Lab, error) {
		return lab.Open(ctx, j, warm, program)
	}
	return target{j.Info.Release, compiler, open, func() { warm.Close() }}, nil
}

func openBuiltin(request Request) (target, error) {
	if len(request.Flags) > 0 || request.Untiered || request.Compiler != "" && request.Compiler != plan.Builtin {
		return target{}, model.BadInput("the built-in target has no JVM flags, no tiers and one compiler: add --target jdk")
	}
	open := func(_ context.Context, program model.Program) (model.Lab, error) {
		return vm.OpenLab(program, request.Faults)
	}
	return target{string(plan.Builtin), plan.Builtin, open, func() {}}, nil
}

// chooseCompiler takes the JVM's own top tier unless one is wanted.
func chooseCompiler(j *jdk.JDK, wanted plan.Compiler) (plan.Compiler, error) {
	for _, compiler := range []plan.Compiler{plan.Graal, plan.C2, plan.C1} {
		isOwn := compiler != plan.Graal || j.Flags["UseJVMCICompiler"].Default == "true"
		if slices.Contains(j.Compilers, compiler) && (wanted == compiler || wanted == "" && isOwn) {
			return compiler, nil
		}
	}
	return "", model.BadInput("JDK %s has no compiler %q: it has %v", j.Info.Release, wanted, j.Compilers)
}
