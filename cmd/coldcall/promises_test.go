package main

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"
)

const (
	module       = "github.com/coldcall/coldcall"
	promisesFile = "testdata/promises.txt"
)

var addPromises = flag.Bool("promise", false, "add new commands, flags and exported names to "+promisesFile)

// A line of promisesFile that has been released must never go or change.
func TestWhatWasPromisedIsStillThere(t *testing.T) {
	t.Parallel()
	offered := slices.Concat(commandLines(newApp(os.Stdout, os.Stderr).rootCommand()), apiLines(t))
	promised := strings.Split(strings.TrimSpace(string(must(os.ReadFile(promisesFile))(t))), "\n")
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("gone: %s", line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) && !*addPromises {
			t.Errorf("new, so hide it or run this test with -promise: %s", line)
		}
	}
	if *addPromises {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, offered))))
		must(0, os.WriteFile(promisesFile, []byte(strings.Join(all, "\n")+"\n"), 0o644))(t)
	}
}

func commandLines(command *cobra.Command) []string {
	lines := []string{command.CommandPath()}
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s %s", command.CommandPath(), f.Name, f.Value.Type()))
	})
	for _, child := range command.Commands() {
		lines = append(lines, commandLines(child)...)
	}
	return lines
}

// api lists what the public packages export, with the members of the types that they declare.
type api struct {
	lines []string
	seen  map[*types.Named]bool
}

func apiLines(t *testing.T) []string {
	loaded := must(packages.Load(&packages.Config{Mode: packages.NeedTypes, Dir: "../.."}, "./corpus", "./fuzz", "./minimize", "./mutate", "./oracle"))(t)
	a := api{seen: map[*types.Named]bool{}}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		for _, name := range p.Types.Scope().Names() {
			a.add(p.Types.Name(), p.Types.Scope().Lookup(name), "")
		}
	}
	return a.lines
}

func (a *api) add(owner string, object types.Object, tag string) {
	if object.Exported() {
		line := fmt.Sprintf("%s.%s %s %s", owner, object.Name(), a.spell(object.Type()), tag)
		a.lines = append(a.lines, strings.TrimSpace(line))
	}
}

// spell leaves out the names of parameters, which no caller depends on.
func (a *api) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Signature:
		return strings.TrimSuffix("func"+a.spell(t.Params())+a.spell(t.Results()), "()")
	case *types.Tuple:
		var parts []string
		for v := range t.Variables() {
			parts = append(parts, a.spell(v.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *types.Named:
		a.addMembers(t)
		return typeName(t)
	default:
		return typeName(t)
	}
}

func (a *api) addMembers(t *types.Named) {
	if p := t.Obj().Pkg(); a.seen[t] || p == nil || !strings.HasPrefix(p.Path(), module) || strings.Contains(p.Path(), "/internal/") {
		return
	}
	a.seen[t] = true
	methods := types.NewMethodSet(types.NewPointer(t))
	switch underlying := t.Underlying().(type) {
	case *types.Interface:
		methods = types.NewMethodSet(t)
	case *types.Struct:
		for i := range underlying.NumFields() {
			key, _, _ := strings.Cut(underlying.Tag(i), " ")
			a.add(typeName(t), underlying.Field(i), key)
		}
	}
	for method := range methods.Methods() {
		a.add(typeName(t), method.Obj(), "")
	}
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
