package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// classCompiler compiles classes in one JVM, and in a new one after each failure. It keeps
// all that it has read and loaded, so it should serve a bounded number of classes.
type classCompiler struct {
	host *Host
	path *classpath.Path
	// library gives Budget, NoInit and AllModules.
	library target.Library
	// plan gives the compiler, the collector and the user's flags, which all methods' plans share.
	plan  plan.Plan
	scope []plan.Pattern
	// timeLimit bounds the CPU time of one compilation.
	timeLimit time.Duration
	lookup    jvmlog.Lookup
	// unusable holds the classes whose initializers have cost a JVM.
	unusable map[string]target.Skip

	jvm *libraryJVM
	// touched lists the classes that the JVM was told to initialize, and isTouched indexes them.
	touched   []string
	isTouched map[string]bool
	admitted  string
}

func (cc *classCompiler) Close() {
	if cc.jvm != nil {
		cc.jvm.Close()
	}
	cc.jvm, cc.touched, cc.isTouched, cc.admitted = nil, nil, nil, ""
}

func (cc *classCompiler) Compile(ctx context.Context, name string, planFor func(string) plan.Plan, tell func(target.Attempt) error) (target.Skip, error) {
	class, skip := cc.read(name)
	if class == nil {
		return skip, nil
	}
	code := steer.NewOpenCode([]*classfile.Class{class}, cc.lookup)
	for _, root := range code.Methods() {
		if !plan.Within(cc.scope, root.ID().String()) {
			continue
		}
		attempt := target.Attempt{Method: root.ID().String() + root.Descriptor}
		attempt.Plan = planFor(attempt.Method)
		skip, err := cc.compileUndisturbed(ctx, code, root, &attempt)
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

func (cc *classCompiler) compileUndisturbed(ctx context.Context, code *steer.Code, root steer.Method, attempt *target.Attempt) (target.Skip, error) {
	var err error
	for range jvm.Attempts {
		var skip target.Skip
		if skip, err = cc.admit(ctx, root.Class); err == nil && skip == (target.Skip{}) && !cc.lacks(root) {
			err = cc.compile(ctx, code, root, attempt)
		}
		if !errors.Is(err, jvm.ErrDisturbed) {
			return skip, err
		}
		cc.Close()
	}
	return target.Skip{Reason: target.SkipInitExits, Detail: err.Error()}, nil
}

// lacks reports whether root is an initializer that was cut out of its class.
func (cc *classCompiler) lacks(root steer.Method) bool {
	return root.Name == "<clinit>" && (cc.library.NoInit || slices.Contains(cc.library.Muted, root.Class.Name)) && !cc.path.InJDK(root.Class.Name)
}

func (cc *classCompiler) compile(ctx context.Context, code *steer.Code, root steer.Method, attempt *target.Attempt) error {
	planner := steer.ForMethod(cc.host.jvms.JDK, attempt.Plan, code, root, cc.library.Budget)
	a, outcome, err := cc.jvm.compile(ctx, compileSteps(planner, planner.Task(root)), jvm.Limits{Compilation: cc.timeLimit})
	if err != nil {
		return err
	}
	attempt.Outcome, attempt.CPU, attempt.Ignored = outcome, cc.jvm.Spent().Compilers, a.reply == worker.Ignored
	if outcome.End == target.Finished {
		readAttempt(attempt, root, a)
		return nil
	}
	attempt.Replays = cc.replays(root)
	if a.death != nil {
		cc.Close()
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
func (cc *classCompiler) replays(root steer.Method) []target.Program {
	var programs []target.Program
	for _, prepared := range [][]string{nil, cc.neighbours(root.Class), slices.Clone(cc.touched)} {
		program := cc.program()
		l := program.Library
		l.Class, l.Method, l.Descriptor, l.Prepared = root.Class.Name, root.Name, root.Descriptor, prepared
		program.Source = fmt.Sprintf(librarySource, commentText(root.ID().String()+root.Descriptor))
		programs = append(programs, program)
	}
	return programs
}

func (cc *classCompiler) program() target.Program {
	library := cc.library
	library.Muted = slices.Clone(library.Muted)
	return target.Program{Classpath: cc.path.Entries(), Library: &library}
}
