package hotspot

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/trace"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// The names of what Stage leaves in its folder, besides the source.
const (
	stagedClasses = "classes"
	stagedScript  = "steps.txt"
)

// Recipe is what it takes to run a case without coldcall.
type Recipe struct {
	// Main is the binary name of the program's main class.
	Main string
	// FileName is the name that javac wants the source to have.
	FileName string
	// Flags are the plan's and the user's. They name no path and turn no log on.
	Flags []string
	// ReadsFiles means that the program may need the files in its Dir.
	ReadsFiles bool
	// Steps are the worker's for an OnDemand plan, and else nil.
	Steps []worker.Step
}

// Recipe returns a case's recipe. A case with a survey is run once, since its steps
// depend on what the compiler logs.
func (t *Target) Recipe(ctx context.Context, c target.Case) (Recipe, error) {
	if c.Program.Library != nil {
		flags, _, steps, err := t.LibrarySteps(c)
		return Recipe{Main: "Main", FileName: "Main.java", Flags: flags, Steps: steps}, err
	}
	compiled, err := t.compile(ctx, c.Program, "")
	if err != nil {
		return Recipe{}, err
	}
	l := &loaded{target: t, program: compiled}
	defer l.Close()
	recipe, _, err := l.recipe(ctx, c.Plan)
	return recipe, err
}

// Stage leaves a case's files in dir, and returns the command that runs it in one
// JVM, from any folder: the java launcher and then its arguments.
func (t *Target) Stage(ctx context.Context, c target.Case, dir string) ([]string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if c.Program.Library != nil {
		_, start, steps, err := t.LibrarySteps(c)
		if err != nil {
			return nil, err
		}
		return t.stageSteps(start, steps, dir)
	}
	compiled, err := t.compile(ctx, c.Program, filepath.Join(dir, stagedClasses))
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, compiled.fileName), []byte(c.Program.Source), 0o644); err != nil {
		return nil, err
	}
	l := &loaded{target: t, program: compiled}
	recipe, start, err := l.recipe(ctx, c.Plan)
	if err != nil {
		return nil, err
	}
	return t.stageSteps(start, recipe.Steps, dir)
}

func (t *Target) stageSteps(start jvm.Launch, steps []worker.Step, dir string) ([]string, error) {
	argv := t.jdk.Command(start.Args...).Args
	if steps == nil {
		return argv, nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, stagedScript)
	return append(argv, path), os.WriteFile(path, []byte(worker.Script(steps)), 0o644)
}

func (l *loaded) recipe(ctx context.Context, p plan.Plan) (Recipe, jvm.Launch, error) {
	planner, err := l.planner(ctx, p)
	if err != nil {
		return Recipe{}, jvm.Launch{}, err
	}
	recipe := Recipe{Main: l.program.mainClass, FileName: l.program.fileName, ReadsFiles: l.program.inputs != nil}
	if p.Trigger != plan.OnDemand {
		recipe.Flags = slices.Concat(l.program.options, planner.PlainFlags())
		return recipe, l.plainLaunch(planner.PlainFlags()), nil
	}
	start, play := l.onDemand(p, planner, trace.New(planner, l.program.code, target.RunOptions{}), steer.OwnWorker)
	if planner.Surveys() {
		_, err = jvm.Undisturbed(func() (jvm.Result, error) {
			return l.runWorker(ctx, start, jvm.CompiledLimits(target.Brief, 0), true, play)
		})
	}
	flags, _ := planner.WorkerFlags(steer.OwnWorker)
	recipe.Flags, recipe.Steps = slices.Concat(l.program.options, flags), play.whole()
	return recipe, start, err
}
