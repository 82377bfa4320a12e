package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/inlinelog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
)

// WorldConfig says how the classes of a path are compiled.
type WorldConfig struct {
	Path *classpath.Path
	// Library gives Budget, NoInit and AllModules.
	Library model.Library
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
	lookup inlinelog.Lookup
	// hostile holds the classes whose initializers have cost a JVM.
	hostile map[string]model.Skip

	jvm *libraryJVM
	// touched lists the classes that the JVM was told to initialize, and isTouched indexes them.
	touched   []string
	isTouched map[string]bool
	admitted  string
}

// NewWorld is cheap: its JVM starts with the first class.
func (t *Target) NewWorld(config WorldConfig) model.World {
	return &world{target: t, WorldConfig: config, lookup: config.Path.NewLookup(), hostile: map[string]model.Skip{}}
}

func (w *world) Close() {
	if w.jvm != nil {
		w.jvm.close()
	}
	w.jvm, w.touched, w.isTouched, w.admitted = nil, nil, nil, ""
}

func (w *world) Compile(ctx context.Context, name string, planFor func(string) plan.Plan, tell func(model.Attempt) error) (model.Skip, error) {
	class, skip := w.read(name)
	if class == nil {
		return skip, nil
	}
	code := steer.NewOpenCode([]*classfile.Class{class}, w.lookup)
	for _, root := range code.Methods() {
		attempt := model.Attempt{Method: root.ID().String() + root.Descriptor}
		attempt.Plan = planFor(attempt.Method)
		skip, err := w.compileUndisturbed(ctx, code, root, &attempt)
		if err != nil || skip != (model.Skip{}) {
			return skip, err
		}
		if attempt.Outcome.End == "" {
			continue
		}
		if err := tell(attempt); err != nil {
			return model.Skip{}, err
		}
	}
	return model.Skip{}, nil
}

func (w *world) compileUndisturbed(ctx context.Context, code *steer.Code, root steer.Method, attempt *model.Attempt) (model.Skip, error) {
	var err error
	for range attempts {
		var skip model.Skip
		if skip, err = w.admit(ctx, root.Class); err == nil && skip == (model.Skip{}) && !w.lacks(root) {
			err = w.compile(ctx, code, root, attempt)
		}
		if !errors.Is(err, errDisturbed) {
			return skip, err
		}
		w.Close()
	}
	return model.Skip{Reason: model.SkipInitExits, Detail: err.Error()}, nil
}

// lacks reports whether root is an initializer that was cut out of its class.
func (w *world) lacks(root steer.Method) bool {
	return root.Name == "<clinit>" && (w.Library.NoInit || slices.Contains(w.Library.Muted, root.Class.Name)) && !w.Path.InJDK(root.Class.Name)
}

func (w *world) compile(ctx context.Context, code *steer.Code, root steer.Method, attempt *model.Attempt) error {
	pilot := steer.Solo(w.target.jdk, attempt.Plan, code, root, w.Library.Budget)
	a, outcome, err := w.jvm.compile(ctx, compileSteps(pilot, pilot.Task(root)), limits{compilation: w.TimeLimit})
	if err != nil {
		return err
	}
	attempt.Outcome, attempt.CPU, attempt.Ignored = outcome, w.jvm.dog.compilers, a.reply == worker.Ignored
	if outcome.End == model.Finished {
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
func readAttempt(attempt *model.Attempt, root steer.Method, a answer) {
	compilations := inlinelog.Parse(a.log).Compilations
	at := slices.IndexFunc(compilations, func(c inlinelog.Compilation) bool { return c.Root == root.ID() })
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
func (w *world) replays(root steer.Method) []model.Program {
	var programs []model.Program
	for _, prepared := range [][]string{nil, w.neighbours(root.Class), slices.Clone(w.touched)} {
		program := w.program()
		l := program.Library
		l.Class, l.Method, l.Descriptor, l.Prepared = root.Class.Name, root.Name, root.Descriptor, prepared
		program.Source = fmt.Sprintf(librarySource, commentText(root.ID().String()+root.Descriptor))
		programs = append(programs, program)
	}
	return programs
}

func (w *world) program() model.Program {
	library := w.Library
	library.Muted = slices.Clone(library.Muted)
	return model.Program{Classpath: w.Path.Entries(), Library: &library}
}
