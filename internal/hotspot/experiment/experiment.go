// Package experiment makes experiments on a JVM: each warms one method up in a
// fresh worker, compiles it once on demand, and measures the compiled code.
package experiment

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// Host is what experiments need of their target.
type Host struct {
	JDK   *jdk.JDK
	Javac *javac.Compiler
	// Scratch is a temporary folder.
	Scratch  string
	OpenPath func(entries []string) (*classpath.Path, error)
	// StartInterpreter starts a worker that compiles nothing, and StartCompiler one that can
	// be steered and logs its compilations. Both heed the plan's Flags.
	StartInterpreter func(e target.Experiment, classPath []string) (Worker, error)
	StartCompiler    func(e target.Experiment, flags, classPath []string) (Worker, error)
}

// Worker is a JVM that runs the worker.
type Worker interface {
	// Ask returns a step's results.
	Ask(ctx context.Context, step worker.Step) (jdk.Message, error)
	// Log and Details return what the JVM has printed, and what LogCompilation has written, since their last call.
	Log() string
	Details() string
	Close()
}

// experiments is a target.Experiments.
type experiments struct {
	Host
	program *program
	// library has the classes that are not the program's own.
	library *classpath.Path
}

// Open compiles a program.
func Open(ctx context.Context, host Host, source target.Program) (target.Experiments, error) {
	compiled, err := compileProgram(ctx, host, source)
	if err != nil {
		return nil, err
	}
	library, err := host.OpenPath(compiled.classPath[1:])
	if err == nil && source.Library != nil {
		// The class under study counts as the program's own.
		class := library.NewCodeLookup()(source.Library.Class)
		if class == nil {
			return nil, errors.Join(badinput.Errorf("cannot read class %s", source.Library.Class), library.Close())
		}
		compiled.classes = append(compiled.classes, class)
	}
	return &experiments{host, compiled, library}, err
}

func (x *experiments) Methods() []target.Method { return x.program.methods() }

func (x *experiments) Run(ctx context.Context, e target.Experiment) (target.Measurement, error) {
	t, err := x.newTrial(e)
	if err != nil {
		return target.Measurement{}, err
	}
	m, err := t.measure(ctx)
	if err == nil && e.Sites && m.Bytes > 0 && x.JDK.Has("FlightRecorder") {
		m.Allocations, err = t.findAllocations(ctx, m.Bytes)
	}
	return m, err
}

func (x *experiments) Interpret(ctx context.Context, e target.Experiment) (digest string, err error) {
	load, err := x.program.loadStep(e)
	if err != nil {
		return "", err
	}
	steps := []worker.Step{openStep(), load, worker.CallDriver(e.Plan.Warmup)}
	if e.Deopt {
		steps = append(steps, worker.CallDriver(e.Plan.Warmup))
	}
	e.Plan.Flags = slices.Concat(x.program.options, e.Plan.Flags)
	w, err := x.StartInterpreter(e, x.program.classPath)
	if err != nil {
		return "", err
	}
	defer w.Close()
	if err := perform(ctx, w, steps...); err != nil {
		return "", err
	}
	_, digest, err = measure(ctx, w)
	return digest, err
}

func (x *experiments) Close() error {
	return errors.Join(x.library.Close(), os.RemoveAll(x.program.classPath[0]))
}

// openStep takes the program from the worker's class path.
func openStep() worker.Step { return worker.Open("", "", nil) }

func perform(ctx context.Context, w Worker, steps ...worker.Step) error {
	for _, step := range steps {
		if _, err := w.Ask(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func measure(ctx context.Context, w Worker) (bytes int64, digest string, err error) {
	results, err := w.Ask(ctx, worker.Measure())
	if err != nil {
		return 0, "", err
	}
	bytes, err = strconv.ParseInt(results[0], 10, 64)
	return max(0, bytes), results[1], err
}
