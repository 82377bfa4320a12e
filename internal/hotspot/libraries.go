package hotspot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// OpenLibraries implements target.LibraryCompiler.
func (t *Target) OpenLibraries(ctx context.Context, c target.LibraryRequest) (*target.Libraries, error) {
	given, err := t.compileSources(ctx, c)
	if err != nil {
		return nil, err
	}
	path, err := t.OpenPath(nil)
	if err != nil {
		return nil, err
	}
	classes, err := path.Survey(given, c.Classpath)
	if err != nil {
		return nil, errors.Join(err, path.Close())
	}
	// A JVM resolves java.base in any case, and starts faster without the rest.
	allModules := slices.ContainsFunc(given, func(input string) bool { return classpath.NamesClasses(input) && input != "modules:java.base" })
	library := target.Library{Budget: c.Budget, NoInit: c.NoInit, AllModules: allModules}
	newCompiler := func(p plan.Plan) target.ClassCompiler {
		return t.NewWorld(WorldConfig{Path: path, Library: library, Plan: p, TimeLimit: c.TimeLimit})
	}
	return &target.Libraries{Classes: classes, Stamp: stampOf(path.Entries()), NewCompiler: newCompiler, Close: path.Close}, nil
}

func stampOf(entries []string) string {
	var stamps []string
	for _, entry := range entries {
		if info, err := os.Stat(entry); err == nil && !info.IsDir() {
			entry += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		stamps = append(stamps, entry)
	}
	return plan.Digest(stamps...)
}

// compileSources returns the inputs with a folder of classes in the place of each Java file.
func (t *Target) compileSources(ctx context.Context, c target.LibraryRequest) ([]string, error) {
	var given []string
	for _, input := range c.Inputs {
		files := source.JavaFiles(input)
		if len(files) == 0 || classpath.HoldsClasses(input) {
			given = append(given, input)
			continue
		}
		for _, file := range files {
			program, err := source.Read(file)
			if err != nil {
				return nil, err
			}
			program.Classpath = c.Classpath
			output, err := t.javac.CompileClasses(ctx, program)
			if err != nil {
				return nil, err
			}
			dir := filepath.Join(c.Folder, plan.Digest(t.Info().Build, program.Name, program.Source))
			if err := output.WriteTo(dir); err != nil {
				return nil, err
			}
			if len(output.Classes) > 0 {
				given = append(given, dir)
			}
		}
	}
	return given, nil
}
