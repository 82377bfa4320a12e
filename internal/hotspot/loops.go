package hotspot

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// loopsRun returns on-stack replacements that a JVM asks for by itself in a plan's warm-up. It has C1 replace
// each loop at its first turn, in a worker that nothing else uses, and reads the log.
func (l *loaded) loopsRun(ctx context.Context, p plan.Plan) ([]jvmlog.Compilation, error) {
	history := p.History()
	if loops, known := l.loops[history]; known || history.Warmup == 0 && !history.SilentMain {
		return loops, nil
	}
	never := strconv.Itoa(math.MaxInt32)
	// The last of the interpreter's flags is -Xint.
	flags := interpreterFlags(p.Flags)
	flags = append(flags[:len(flags)-1], "-Xbatch", "-XX:+TieredCompilation", "-XX:TieredStopAtLevel=1", "-XX:+PrintCompilation", "-XX:-Inline",
		"-XX:Tier0BackedgeNotifyFreqLog=0", "-XX:Tier3BackEdgeThreshold=1",
		jdk.Option("Tier3InvocationThreshold", never), jdk.Option("Tier3MinInvocationThreshold", never), "-XX:CompileCommand=quiet")
	for _, others := range []string{"java.", "jdk.", "sun.", "coldcall."} {
		flags = append(flags, "-XX:CompileCommand=exclude,"+others+"*::*")
	}
	play := &script{program: l.program, history: history, warmUpOnly: true}
	_, err := jvm.Undisturbed(func() (jvm.Result, error) {
		return l.runWorker(ctx, l.workerLaunch(flags, true), jvm.CompiledLimits(target.Normal, l.interpreted), l.program.ownsProcess, play)
	})
	if err != nil {
		return nil, err
	}
	if l.loops == nil {
		l.loops = map[plan.History][]jvmlog.Compilation{}
	}
	l.loops[history] = slices.DeleteFunc(jvmlog.Parse(play.log).Compilations, func(c jvmlog.Compilation) bool { return !c.OSR })
	return l.loops[history], nil
}
