package main

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers lists the packages from the top. A folder stands for those below it, unless they are listed themselves.
// A package imports only from later lines and from its own folder.
var layers = [][]string{
	{"cmd", "internal/benchmark"},
	{"internal/command"},
	{"fuzz"},
	{"corpus", "internal/campaign"},
	{"internal/investigate"},
	{"internal/known"},
	{"internal/store", "oracle", "minimize", "mutate"},
	{"internal/gen", "internal/hotspot", "internal/builtin"},
	{"internal/finding", "internal/source", "internal/classfile/classpath", "internal/output"},
	{"internal/target"},
	{"internal/java", "internal/classfile"},
	{"internal/plan", "internal/proc", "internal/format", "internal/badinput", "internal/testjdk"},
}

// layerOf returns a package's line and its folder there, or -1.
func layerOf(path string) (line int, folder string) {
	for folder = strings.TrimPrefix(path, module+"/"); folder != ""; folder = folder[:max(strings.LastIndexByte(folder, '/'), 0)] {
		if line = slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) }); line >= 0 {
			break
		}
	}
	return line, folder
}

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	all := must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports, Dir: "../.."}, "./..."))(t)
	if len(all) == 0 {
		t.Fatal("no packages")
	}
	for _, p := range all {
		line, folder := layerOf(p.PkgPath)
		if line < 0 {
			t.Errorf("%s has no place in the layout", p.PkgPath)
		}
		for path := range p.Imports {
			if theirLine, theirs := layerOf(path); strings.HasPrefix(path, module) && theirs != folder && theirLine <= line {
				t.Errorf("%s imports %s, which is not below it", p.PkgPath, path)
			}
		}
	}
}
