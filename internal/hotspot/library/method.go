package library

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/trace"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// librarySource is the Source of a program that has a Library.
const librarySource = `// This case runs no program. It compiles one method of a library:
// %s
public class Main {
    public static void main(String[] args) { }
}
`

// commentText keeps a name within a line comment, where javac would also read a backslash.
func commentText(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '\\' || !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, name)
}

// libraryMethod is a program that has a Library. It implements target.Loaded, with a new JVM for every run.
type libraryMethod struct {
	host    *Host
	program target.Program
	path    *classpath.Path
	code    *steer.Code
	root    steer.Method
}

// LoadLibraryMethod loads a program that has a Library.
func (h *Host) LoadLibraryMethod(program target.Program) (target.Loaded, error) {
	return h.loadMethod(program)
}

func (h *Host) loadMethod(program target.Program) (*libraryMethod, error) {
	path, err := h.OpenPath(program.Classpath)
	if err != nil {
		return nil, err
	}
	l, lookup := program.Library, path.NewLookup()
	class := lookup(l.Class)
	if class == nil || class.Method(l.Method, l.Descriptor) == nil {
		return nil, errors.Join(badinput.Errorf("neither JDK %s nor the case's class path has the method %s%s",
			h.jvms.JDK.Info.Release, plan.MethodName(l.Class, l.Method), l.Descriptor), path.Close())
	}
	root := steer.Method{Class: class, Method: class.Method(l.Method, l.Descriptor)}
	return &libraryMethod{h, program, path, steer.NewOpenCode([]*classfile.Class{class}, lookup), root}, nil
}

func (m *libraryMethod) Close() { m.path.Close() }

// Interpret runs the initializers and compiles nothing.
func (m *libraryMethod) Interpret(ctx context.Context, p plan.Plan, _ target.RunOptions) (target.Outcome, error) {
	quiet := plan.Plan{Policy: plan.Default, Compiler: plan.C1, Trigger: plan.OnDemand, Flags: p.Flags}
	r, err := m.inNewJVM(ctx, quiet, func(*libraryJVM) (jvm.Result, error) {
		return jvm.Result{Outcome: target.Outcome{End: target.Finished}}, nil
	})
	return r.Outcome, err
}

func (m *libraryMethod) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	if kit := m.host.jvms.JDK; !slices.Contains(kit.Compilers, p.Compiler) {
		return target.Outcome{}, target.Trace{}, badinput.Errorf("JDK %s has no compiler %q", kit.Info.Release, p.Compiler)
	}
	planner := m.planner(p)
	task, tracer := planner.Task(m.root), trace.New(planner, m.code, how)
	r, err := m.inNewJVM(ctx, p, func(j *libraryJVM) (jvm.Result, error) {
		a, outcome, err := j.compile(ctx, compileSteps(planner, task), jvm.CompiledLimits(how.Patience, 0))
		if err == nil {
			tree, logged := tracer.TreeOf(task, tracer.Parse(a.log))
			tracer.EndTask(task.Root.ID(), a.reply, tree, logged)
		}
		return jvm.Result{Outcome: outcome, Spent: j.Spent()}, err
	})
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	return r.Outcome, tracer.Finish(r.Spent, nil), nil
}

func (m *libraryMethod) planner(p plan.Plan) *steer.Planner {
	return steer.ForMethod(m.host.jvms.JDK, p, m.code, m.root, m.program.Library.Budget)
}

// inNewJVM calls use on a JVM in which the root's class is admitted.
func (m *libraryMethod) inNewJVM(ctx context.Context, p plan.Plan, use func(*libraryJVM) (jvm.Result, error)) (jvm.Result, error) {
	if err := m.host.jvms.CheckFlags(ctx, p.Flags); err != nil {
		return jvm.Result{}, err
	}
	return jvm.Undisturbed(func() (jvm.Result, error) {
		j, err := m.host.startLibrary(ctx, m.program, p)
		if err != nil {
			return jvm.Result{}, err
		}
		defer j.Close()
		for _, step := range m.preparation() {
			a, err := j.ask(ctx, step, initializerLimit)
			switch {
			case err != nil:
				return jvm.Result{}, err
			case a.death != nil:
				return jvm.Result{}, badinput.Errorf("the initializer of %s does not return on JDK %s", step[1], m.host.jvms.JDK.Info.Release)
			case a.reply == worker.Failed:
				return jvm.Result{}, badinput.Errorf("JDK %s cannot compile class %s: %s", m.host.jvms.JDK.Info.Release, step[1], a.cause)
			}
		}
		return use(j)
	})
}

func (m *libraryMethod) preparation() []worker.Step {
	var steps []worker.Step
	for _, class := range slices.Concat(m.program.Library.Prepared, []string{m.root.Class.Name}) {
		steps = append(steps, m.host.touch(class, m.code.Lookup))
	}
	return append(steps, worker.Admit(m.root.Class.Name, m.program.Library.Profiled))
}

// Compilation is the one compilation of a case that has a Library.
type Compilation struct {
	Task    steer.Task
	Setters steer.Orders
	// Settings are flags that the worker sets, and that the case's Recipe therefore lacks.
	Settings []plan.Setting
	// Resolves means that each class is resolved once it is initialized.
	Resolves bool
}

// LibraryCompilation returns what a reproducer must do once the case's classes are initialized.
func (h *Host) LibraryCompilation(c target.Case) (Compilation, error) {
	m, err := h.loadMethod(c.Program)
	if err != nil {
		return Compilation{}, err
	}
	defer m.Close()
	planner := m.planner(c.Plan)
	return Compilation{planner.Task(m.root), planner.Setters(), planner.LiveSettings(), h.jvms.Resolves()}, nil
}

// LibrarySteps returns a case's own flags, and the worker and the steps that compile its method.
func (h *Host) LibrarySteps(c target.Case) (flags []string, how jvm.Launch, steps []worker.Step, err error) {
	m, err := h.loadMethod(c.Program)
	if err != nil {
		return nil, how, nil, err
	}
	defer m.Close()
	planner := m.planner(c.Plan)
	steps = slices.Concat([]worker.Step{openLibrary(c.Program)}, m.preparation(), compileSteps(planner, planner.Task(m.root)))
	return h.libraryFlags(c.Program.Library, c.Plan), h.libraryLaunch(c.Program.Library, c.Plan), steps, nil
}
