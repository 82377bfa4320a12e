package ctw

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/classpath"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
)

// inputs is the classes of a run, with the way to compile them.
type inputs struct {
	classes []classpath.Member
	// stamp changes when the inputs' files do.
	stamp string
	// newWorld takes a plan with the compiler, the collector and the flags of all the world's plans.
	newWorld func(plan.Plan) model.World
	close    func() error
}

func openJVMInputs(ctx context.Context, c *Config, target *hotspot.Target) (*inputs, error) {
	given, err := compileSources(ctx, c, target)
	if err != nil {
		return nil, err
	}
	path, err := target.OpenPath(nil)
	if err != nil {
		return nil, err
	}
	classes, err := path.Survey(given, c.Classpath)
	if err != nil {
		return nil, errors.Join(err, path.Close())
	}
	// A JVM resolves java.base in any case, and starts faster without the rest.
	allModules := slices.ContainsFunc(given, func(input string) bool { return classpath.NamesClasses(input) && input != "modules:java.base" })
	library := model.Library{Budget: c.Budget, NoInit: c.NoInit, AllModules: allModules}
	newWorld := func(p plan.Plan) model.World {
		return target.NewWorld(hotspot.WorldConfig{Path: path, Library: library, Plan: p, TimeLimit: c.TimeLimit})
	}
	return &inputs{classes, stampOf(path.Entries()), newWorld, path.Close}, nil
}

func stampOf(entries []string) string {
	var stamps []string
	for _, entry := range entries {
		if info, err := os.Stat(entry); err == nil && !info.IsDir() {
			entry += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		stamps = append(stamps, entry)
	}
	return digest(stamps...)
}

func digest(words ...string) string { return strconv.FormatUint(plan.Hash(0, words...), 36) }

// compileSources returns the inputs with a folder of classes in the place of each Java
// file. The folders are in the work folder, where findings can replay from them.
func compileSources(ctx context.Context, c *Config, target *hotspot.Target) ([]string, error) {
	compiler := javac.New(target.JDK())
	defer compiler.Close()
	var given []string
	for _, input := range c.Inputs {
		files := javaFiles(input)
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
			output, err := compiler.CompileClasses(ctx, program)
			if err != nil {
				return nil, err
			}
			dir := filepath.Join(c.Store.Dir(), "classes", digest(target.Info().Build, program.Name, program.Source))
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

// javaFiles returns the input if it is a Java file, and those in it if it is a folder.
func javaFiles(input string) []string {
	if info, err := os.Stat(input); err == nil && info.IsDir() {
		files, _ := source.Find(input) // Its caller says what is wrong with a folder that has none.
		return files
	}
	if filepath.Ext(input) == ".java" {
		return []string{input}
	}
	return nil
}
