// Package library compiles the methods of jars and modules without running them, as Compile the World does.
package library

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// Host compiles libraries with one JDK.
type Host struct {
	jvms   *jvm.Launcher
	javac  *javac.Compiler
	image  image
	system system
}

// NewHost is cheap: each JVM starts when it is first needed.
func NewHost(jvms *jvm.Launcher, compiler *javac.Compiler) *Host {
	return &Host{jvms: jvms, javac: compiler, image: image{jvms: jvms}}
}

func (h *Host) Close() {
	h.system.close()
	h.image.close()
}

// OpenLibraries implements target.LibraryCompiler.
func (h *Host) OpenLibraries(ctx context.Context, c target.LibraryRequest) (*target.Libraries, error) {
	given, err := h.compileSources(ctx, c)
	if err != nil {
		return nil, err
	}
	path, err := h.OpenPath(nil)
	if err != nil {
		return nil, err
	}
	classes, err := path.Survey(given, c.Classpath)
	if err != nil {
		return nil, errors.Join(err, path.Close())
	}
	// A JVM resolves java.base in any case, and starts faster without the rest.
	allModules := slices.ContainsFunc(given, func(input string) bool { return classpath.NamesClasses(input) && input != "modules:java.base" })
	library := target.Library{Budget: c.Budget, NoInit: c.NoInit, Profiled: c.Profiled, AllModules: allModules}
	newCompiler := func(p plan.Plan) target.ClassCompiler {
		return &classCompiler{host: h, path: path, library: library, plan: p, scope: c.Scope, timeLimit: c.TimeLimit, lookup: path.NewLookup(), unusable: map[string]target.Skip{}}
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
func (h *Host) compileSources(ctx context.Context, c target.LibraryRequest) ([]string, error) {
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
			output, err := h.javac.CompileClasses(ctx, program)
			if err != nil {
				return nil, err
			}
			dir := filepath.Join(c.Folder, plan.Digest(h.jvms.JDK.Info.Build, program.Name, program.Source))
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
