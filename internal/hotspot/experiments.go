package hotspot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/experiment"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// TopCompiler returns the JVM's own top tier.
func (t *Target) TopCompiler() plan.Compiler {
	switch {
	case t.jdk.Flags["UseJVMCICompiler"].Default == "true" && slices.Contains(t.jdk.Compilers, plan.Graal):
		return plan.Graal
	case slices.Contains(t.jdk.Compilers, plan.C2):
		return plan.C2
	}
	return plan.C1
}

// Describe returns "C2 of JDK 21.0.1".
func (t *Target) Describe(compiler plan.Compiler) string {
	return fmt.Sprintf("%s%s of JDK %s", strings.ToUpper(string(compiler[:1])), compiler[1:], t.jdk.Info.Release)
}

// OpenExperiments compiles a program.
func (t *Target) OpenExperiments(ctx context.Context, source target.Program) (target.Experiments, error) {
	return experiment.Open(ctx, experiment.Host{
		JDK: t.jdk, Javac: t.javac, Scratch: t.jvms.Scratch(), OpenPath: t.OpenPath,
		StartInterpreter: func(e target.Experiment, classPath []string) (experiment.Worker, error) {
			flags := interpreterFlags(e.Plan.Flags)
			if e.Recheck {
				flags = append(jvm.Perturbation(1), flags...)
			}
			return t.jvms.StartDialog(flags, classPath, false)
		},
		StartCompiler: func(e target.Experiment, flags, classPath []string) (experiment.Worker, error) {
			flags = slices.Concat(t.jvms.SteeringOptions(), t.jvms.LogOptions(e.Plan.Compiler), flags, e.Plan.Flags, jvmlog.DetailOptions())
			return t.jvms.StartDialog(flags, classPath, true)
		},
	}, source)
}
