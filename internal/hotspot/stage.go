package hotspot

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// The names of what Stage leaves in its folder, besides the source.
const (
	StagedClasses = "classes"
	StagedScript  = "steps.txt"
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

// Recipe returns a case's recipe. An OnDemand case is run once, since its steps
// depend on what the compiler logs.
func (t *Target) Recipe(ctx context.Context, c target.Case) (Recipe, error) {
	if c.Program.Library != nil {
		return t.libraryRecipe(c)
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
		return t.stageLibraryMethod(c, dir)
	}
	compiled, err := t.compile(ctx, c.Program, filepath.Join(dir, StagedClasses))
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
	if recipe.Steps != nil {
		path := filepath.Join(dir, StagedScript)
		if err := os.WriteFile(path, []byte(worker.Script(recipe.Steps)), 0o644); err != nil {
			return nil, err
		}
		start.args = append(start.args, path)
	}
	return t.jdk.Command(start.args...).Args, nil
}

func (l *loaded) recipe(ctx context.Context, p plan.Plan) (Recipe, launch, error) {
	pilot, err := l.pilot(ctx, p)
	if err != nil {
		return Recipe{}, launch{}, err
	}
	recipe := Recipe{Main: l.program.mainClass, FileName: l.program.fileName, ReadsFiles: l.program.inputs != nil}
	if p.Trigger != plan.OnDemand {
		recipe.Flags = slices.Concat(l.program.options, pilot.PlainFlags())
		return recipe, l.plainLaunch(pilot.PlainFlags()), nil
	}
	start, play := l.onDemand(p, pilot, newTracer(pilot, l.program.code, target.RunOptions{}))
	_, err = undisturbed(func() (result, error) {
		return l.runWorker(ctx, start, compiledLimits(target.Brief, 0), true, play)
	})
	flags, _ := pilot.WorkerFlags()
	recipe.Flags, recipe.Steps = slices.Concat(l.program.options, flags), play.whole()
	return recipe, start, err
}
