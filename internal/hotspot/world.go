package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// WorldConfig says how the classes of a path are compiled.
type WorldConfig struct {
	Path *classpath.Path
	// Library gives Budget, NoInit and AllModules.
	Library target.Library
	// Plan gives the compiler, the collector and the user's flags, which all of the world's plans share.
	Plan plan.Plan
	// TimeLimit bounds the CPU time of one compilation.
	TimeLimit time.Duration
}

// world compiles classes in one JVM, and in a new one after each failure. It keeps
// all that it has read and loaded, so it should serve a bounded number of classes.
type world struct {
	target *Target
	WorldConfig
	lookup jvmlog.Lookup
	// hostile holds the classes whose initializers have cost a JVM.
	hostile map[string]target.Skip

	jvm *libraryJVM
	// touched lists the classes that the JVM was told to initialize, and isTouched indexes them.
	touched   []string
	isTouched map[string]bool
	admitted  string
}

// NewWorld is cheap: its JVM starts with the first class.
func (t *Target) NewWorld(config WorldConfig) target.ClassCompiler {
	return &world{target: t, WorldConfig: config, lookup: config.Path.NewLookup(), hostile: map[string]target.Skip{}}
}

func (w *world) Close() {
	if w.jvm != nil {
		w.jvm.close()
	}
	w.jvm, w.touched, w.isTouched, w.admitted = nil, nil, nil, ""
}

func (w *world) Compile(ctx context.Context, name string, planFor func(string) plan.Plan, tell func(target.Attempt) error) (target.Skip, error) {
	class, skip := w.read(name)
	if class == nil {
		return skip, nil
	}
	code := steer.NewOpenCode([]*classfile.Class{class}, w.lookup)
	for _, root := range code.Methods() {
		attempt := target.Attempt{Method: root.ID().String() + root.Descriptor}
		attempt.Plan = planFor(attempt.Method)
		skip, err := w.compileUndisturbed(ctx, code, root, &attempt)
		if err != nil || skip != (target.Skip{}) {
			return skip, err
		}
		if attempt.Outcome.End == "" {
			continue
		}
		if err := tell(attempt); err != nil {
			return target.Skip{}, err
		}
	}
	return target.Skip{}, nil
}

func (w *world) compileUndisturbed(ctx context.Context, code *steer.Code, root steer.Method, attempt *target.Attempt) (target.Skip, error) {
	var err error
	for range attempts {
		var skip target.Skip
		if skip, err = w.admit(ctx, root.Class); err == nil && skip == (target.Skip{}) && !w.lacks(root) {
			err = w.compile(ctx, code, root, attempt)
		}
		if !errors.Is(err, errDisturbed) {
			return skip, err
		}
		w.Close()
	}
	return target.Skip{Reason: target.SkipInitExits, Detail: err.Error()}, nil
}

// lacks reports whether root is an initializer that was cut out of its class.
func (w *world) lacks(root steer.Method) bool {
	return root.Name == "<clinit>" && (w.Library.NoInit || slices.Contains(w.Library.Muted, root.Class.Name)) && !w.Path.InJDK(root.Class.Name)
}

func (w *world) compile(ctx context.Context, code *steer.Code, root steer.Method, attempt *target.Attempt) error {
	pilot := steer.Solo(w.target.jdk, attempt.Plan, code, root, w.Library.Budget)
	a, outcome, err := w.jvm.compile(ctx, compileSteps(pilot, pilot.Task(root)), limits{compilation: w.TimeLimit})
	if err != nil {
		return err
	}
	attempt.Outcome, attempt.CPU, attempt.Ignored = outcome, w.jvm.dog.compilers, a.reply == worker.Ignored
	if outcome.End == target.Finished {
		readAttempt(attempt, root, a)
		return nil
	}
	attempt.Replays = w.replays(root)
	if a.death != nil {
		w.Close()
	}
	return nil
}

// readAttempt counts only what the compiler's log shows of code that it made.
func readAttempt(attempt *target.Attempt, root steer.Method, a answer) {
	compilations := jvmlog.Parse(a.log).Compilations
	at := slices.IndexFunc(compilations, func(c jvmlog.Compilation) bool { return c.Root == root.ID() })
	switch {
	case at >= 0 && compilations[at].Bailout != "":
		attempt.Bailout = compilations[at].Bailout
	case a.reply == worker.Declined:
		attempt.Bailout = "the JVM does not compile it"
	case at >= 0:
		for _, call := range compilations[at].Calls {
			if !call.Intrinsic {
				attempt.Count(call.Inlined, call.Size, call.Reason)
			}
		}
	}
}

// replays returns root's program after no other class, after its neighbours, and after all that this JVM has met.
func (w *world) replays(root steer.Method) []target.Program {
	var programs []target.Program
	for _, prepared := range [][]string{nil, w.neighbours(root.Class), slices.Clone(w.touched)} {
		program := w.program()
		l := program.Library
		l.Class, l.Method, l.Descriptor, l.Prepared = root.Class.Name, root.Name, root.Descriptor, prepared
		program.Source = fmt.Sprintf(librarySource, commentText(root.ID().String()+root.Descriptor))
		programs = append(programs, program)
	}
	return programs
}

func (w *world) program() target.Program {
	library := w.Library
	library.Muted = slices.Clone(library.Muted)
	return target.Program{Classpath: w.Path.Entries(), Library: &library}
}
