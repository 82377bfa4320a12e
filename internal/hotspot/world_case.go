package hotspot

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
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
	target  *Target
	program target.Program
	path    *classpath.Path
	code    *steer.Code
	root    steer.Method
}

func (t *Target) loadLibraryMethod(program target.Program) (*libraryMethod, error) {
	path, err := t.OpenPath(program.Classpath)
	if err != nil {
		return nil, err
	}
	l, lookup := program.Library, path.NewLookup()
	class := lookup(l.Class)
	if class == nil || class.Method(l.Method, l.Descriptor) == nil {
		return nil, errors.Join(badinput.Errorf("neither JDK %s nor the case's class path has the method %s%s",
			t.jdk.Info.Release, plan.MethodName(l.Class, l.Method), l.Descriptor), path.Close())
	}
	root := steer.Method{Class: class, Method: class.Method(l.Method, l.Descriptor)}
	return &libraryMethod{t, program, path, steer.NewOpenCode([]*classfile.Class{class}, lookup), root}, nil
}

func (m *libraryMethod) Close() { m.path.Close() }

// Interpret runs the initializers and compiles nothing.
func (m *libraryMethod) Interpret(ctx context.Context, p plan.Plan, _ target.RunOptions) (target.Outcome, error) {
	quiet := plan.Plan{Policy: plan.Default, Compiler: plan.C1, Trigger: plan.OnDemand, Flags: p.Flags}
	r, err := m.inNewJVM(ctx, quiet, func(*libraryJVM) (result, error) {
		return result{outcome: target.Outcome{End: target.Finished}}, nil
	})
	return r.outcome, err
}

func (m *libraryMethod) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	if kit := m.target.jdk; !slices.Contains(kit.Compilers, p.Compiler) {
		return target.Outcome{}, target.Trace{}, badinput.Errorf("JDK %s has no compiler %q", kit.Info.Release, p.Compiler)
	}
	pilot := m.pilot(p)
	task, tracer := pilot.Task(m.root), newTracer(pilot, m.code, how)
	r, err := m.inNewJVM(ctx, p, func(j *libraryJVM) (result, error) {
		a, outcome, err := j.compile(ctx, compileSteps(pilot, task), compiledLimits(how.Patience, 0))
		if err == nil {
			tree, logged := tracer.treeOf(task, tracer.parse(a.log))
			tracer.endTask(task.Root.ID(), a.reply, tree, logged)
		}
		return result{outcome: outcome, spent: j.dog}, err
	})
	if err != nil {
		return target.Outcome{}, target.Trace{}, err
	}
	return r.outcome, tracer.finish(&r.spent), nil
}

func (m *libraryMethod) pilot(p plan.Plan) *steer.Pilot {
	return steer.Solo(m.target.jdk, p, m.code, m.root, m.program.Library.Budget)
}

// inNewJVM calls use on a JVM in which the root's class is admitted.
func (m *libraryMethod) inNewJVM(ctx context.Context, p plan.Plan, use func(*libraryJVM) (result, error)) (result, error) {
	if err := m.target.vet(ctx, p.Flags); err != nil {
		return result{}, err
	}
	return undisturbed(func() (result, error) {
		j, err := m.target.startLibrary(ctx, m.program, p)
		if err != nil {
			return result{}, err
		}
		defer j.close()
		for _, step := range m.preparation() {
			a, err := j.ask(ctx, step, initializerLimit)
			switch {
			case err != nil:
				return result{}, err
			case a.death != nil:
				return result{}, badinput.Errorf("the initializer of %s does not return on JDK %s", step[1], m.target.jdk.Info.Release)
			case a.reply == worker.Failed:
				return result{}, badinput.Errorf("JDK %s cannot compile class %s: %s", m.target.jdk.Info.Release, step[1], a.cause)
			}
		}
		return use(j)
	})
}

func (m *libraryMethod) preparation() []worker.Step {
	var steps []worker.Step
	for _, class := range slices.Concat(m.program.Library.Prepared, []string{m.root.Class.Name}) {
		steps = append(steps, m.target.touch(class, m.code.Lookup))
	}
	return append(steps, worker.Admit(m.root.Class.Name))
}

// LibraryCompilation is the one compilation of a case that has a Library.
type LibraryCompilation struct {
	Task    steer.Task
	Setters steer.Orders
	// Settings are flags that the worker sets, and that the case's Recipe therefore lacks.
	Settings []plan.Setting
	// Resolves means that each class is resolved once it is initialized.
	Resolves bool
}

// LibraryCompilation returns what a reproducer must do once the case's classes are initialized.
func (t *Target) LibraryCompilation(c target.Case) (LibraryCompilation, error) {
	m, err := t.loadLibraryMethod(c.Program)
	if err != nil {
		return LibraryCompilation{}, err
	}
	defer m.Close()
	pilot := m.pilot(c.Plan)
	return LibraryCompilation{pilot.Task(m.root), pilot.Setters(), pilot.LiveSettings(), t.resolves()}, nil
}

func (t *Target) libraryRecipe(c target.Case) (Recipe, error) {
	m, err := t.loadLibraryMethod(c.Program)
	if err != nil {
		return Recipe{}, err
	}
	defer m.Close()
	pilot := m.pilot(c.Plan)
	steps := slices.Concat([]worker.Step{openLibrary(c.Program)}, m.preparation(), compileSteps(pilot, pilot.Task(m.root)))
	return Recipe{Main: "Main", FileName: "Main.java", Flags: t.libraryFlags(c.Program.Library, c.Plan), Steps: steps}, nil
}

func (t *Target) stageLibraryMethod(c target.Case, dir string) ([]string, error) {
	recipe, err := t.libraryRecipe(c)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	script := filepath.Join(dir, StagedScript)
	args := append(t.libraryLaunch(c.Program.Library, c.Plan).args, script)
	return t.jdk.Command(args...).Args, os.WriteFile(script, []byte(worker.Script(recipe.Steps)), 0o644)
}
