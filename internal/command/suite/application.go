package suite

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// Application is a program of several files.
type Application struct {
	// Input is a folder of sources or classes, a jar, or empty.
	Input string
	// Main may be empty if just one class of the input has a main.
	Main            string
	Classpath, Args []string
	// Folder takes the classes of sources, where findings can replay from them.
	Folder string
}

// Command completes c so that it runs the application, compiles only its classes, and watches its output.
func (a Application) Command(ctx context.Context, config Config, c target.Command) (target.Command, error) {
	commander, err := CommanderOf(config.Target)
	if err != nil {
		return c, err
	}
	own, path := a.Classpath, a.Classpath
	if a.Input != "" {
		classes, err := a.classes(ctx, commander, config)
		if err != nil {
			return c, err
		}
		own, path = []string{classes}, slices.Concat([]string{classes}, a.Classpath)
	}
	if len(own) == 0 {
		return c, badinput.Errorf("--main needs a folder, or a --classpath")
	}
	methods, err := commander.MethodsOn(own)
	if err != nil {
		return c, err
	}
	var mains []string
	for _, m := range methods {
		class, _, _ := strings.Cut(m.Name, "::")
		if m.String() == plan.MethodName(class, "main(java.lang.String[])") && m.Static && (a.Main == "" || a.Main == class) {
			mains = append(mains, class)
		}
		c.Scope = append(c.Scope, scopeOf(class))
	}
	switch {
	case len(mains) == 0:
		return c, badinput.Errorf("no class%s has a static main(String[])", strings.TrimRight(" "+a.Main, " "))
	case len(mains) > 1:
		return c, badinput.Errorf("%d classes have a main, such as %s and %s: choose one with --main", len(mains), mains[0], mains[1])
	}
	slices.Sort(c.Scope)
	c.Argv = slices.Concat([]string{"java", "-ea", "-cp", strings.Join(path, string(os.PathListSeparator)), mains[0]}, a.Args)
	c.Scope, c.Watch, c.Callees = slices.Compact(c.Scope), target.WatchOutput, MoreCallees(nil, Callees(methods), config.Seed, maxCallees)
	return c, nil
}

// scopeOf returns the pattern of a class's package, or where it has none, of its outermost class.
func scopeOf(class string) plan.Pattern {
	if dot := strings.LastIndexByte(class, '.'); dot >= 0 {
		return plan.Pattern(class[:dot] + ".*::*")
	}
	outer, _, _ := strings.Cut(class, "$")
	return plan.Pattern(outer + "*::*")
}

// classes returns the input as an entry of a class path.
func (a Application) classes(ctx context.Context, commander target.Commander, config Config) (string, error) {
	files := source.JavaFiles(a.Input)
	if len(files) == 0 {
		if !classpath.HoldsClasses(a.Input) && filepath.Ext(a.Input) != ".jar" {
			return "", badinput.Errorf("%s holds neither sources nor classes", a.Input)
		}
		return filepath.Abs(a.Input)
	}
	var programs []target.Program
	words := []string{config.Target.Info().Build}
	for _, file := range files {
		program, err := source.Read(file)
		if err != nil {
			return "", err
		}
		program.Name, program.Classpath = file, a.Classpath
		programs, words = append(programs, program.WithOptions(config.Flags)), append(words, program.Source)
	}
	dir := filepath.Join(a.Folder, plan.Digest(words...))
	return dir, commander.CompileAll(ctx, programs, dir)
}

// Callees returns the names of those methods that are worth a decision.
func Callees(methods []target.Method) (names []string) {
	for _, m := range methods {
		if m.Size > target.TrivialSize && m.Size <= target.MaxCalleeSize && !strings.HasSuffix(m.Name, "::<clinit>") {
			names = append(names, m.Name)
		}
	}
	return names
}
