package repro

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/target"
)

// Machine names the CPU's features as the JVM has found them.
func (t Target) Machine() string {
	words := []string{runtime.GOOS + "/" + runtime.GOARCH}
	for _, name := range []string{"UseSSE", "UseAVX", "UseSVE", "MaxVectorSize"} {
		if flag, ok := t.JDK().Flags[name]; ok {
			words = append(words, name+"="+flag.Default)
		}
	}
	return strings.Join(words, " ")
}

// Remedies has the narrowest first.
func (t Target) Remedies(f *finding.Finding) (flags []string) {
	const most = 3
	for _, sw := range t.Space().SwitchesOf(f.Case.Plan.Compiler) {
		if slices.Contains(cmp.Or(f.Blame, &finding.Blame{}).Switches, sw.Name) && len(flags) < most {
			flags = append(flags, steer.Option(t.JDK(), sw.Off))
		}
	}
	return flags
}

func (t Target) Commands(ctx context.Context, c, public target.Case) ([]string, error) {
	if c.Program.Command != nil {
		return []string{format.ShellCommand(append([]string{"env"}, t.withFlags(public, "JDK")...))}, nil
	}
	if !c.Program.HasSource() || t.NeedsDriver(c.Plan) {
		return nil, nil
	}
	recipe, err := t.Recipe(ctx, c)
	if err != nil {
		return nil, err
	}
	// The user's flags come last.
	flags := slices.Concat(recipe.Flags[:len(recipe.Flags)-len(c.Plan.Flags)], public.Plan.Flags)
	options := slices.DeleteFunc(javac.Options(c.Program, t.JDK().Feature), func(option string) bool {
		return slices.Contains([]string{"-encoding", "UTF-8", "-proc:none", "-implicit:none", "-Xlint:none"}, option) ||
			strings.HasPrefix(option, "-XDstringConcat") && !strings.Contains(c.Program.Source, `"`) && !strings.Contains(c.Program.Source, "String ")
	})
	return []string{
		format.ShellCommand(slices.Concat([]string{"javac", "-d", "."}, options, []string{recipe.FileName})),
		format.ShellCommand(slices.Concat([]string{"java"}, withoutRepeats(flags), []string{recipe.Main}, public.Program.Args)),
	}, nil
}

func withoutRepeats(flags []string) (kept []string) {
	for i, flag := range flags {
		if !slices.Contains(flags[:i], flag) {
			kept = append(kept, flag)
		}
	}
	return kept
}
