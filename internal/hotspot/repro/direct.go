package repro

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// mostChecks bounds the lines that a direct test spells out.
const mostChecks = 12

var (
	printing   = regexp.MustCompile(`\bSystem\s*\.\s*out\s*\.\s*println\s*\(`)
	streams    = regexp.MustCompile(`\bSystem\s*\.\s*(out|err|exit)\b`)
	packageTag = regexp.MustCompile(`(?m)^\s*package\s+[\w.]+\s*;\n*`)
	plainWords = regexp.MustCompile(`^[\w.,=-]*$`)
)

// moved returns the finding with its classes in another package, and one of them under another name. Its plan follows.
func moved(f finding.Finding, packageName, oldClass, newClass string) (finding.Finding, error) {
	program := &f.Case.Program
	file := outline.Read(program.Source)
	text, err := json.Marshal(f.Case.Plan)
	if err != nil {
		return f, err
	}
	for _, class := range file.Classes {
		if name := class.Path; class.TopLevel() {
			if name == oldClass {
				name = newClass
			}
			// A class's name starts a method's, follows "new", or follows a compile command.
			old := regexp.MustCompile(`(["=, ])` + regexp.QuoteMeta(class.Name) + `(::|\.|\$|"|\*)`)
			text = old.ReplaceAll(text, []byte("${1}"+strings.ReplaceAll(qualified(packageName, name), "$", "$$")+"${2}"))
		}
	}
	f.Case.Plan = f.Case.Plan.Clone()
	if packageName != file.Package {
		program.Source = "package " + packageName + ";\n\n" + packageTag.ReplaceAllString(program.Source, "")
	}
	if oldClass != newClass {
		program.Source = regexp.MustCompile(`\b`+regexp.QuoteMeta(oldClass)+`\b`).ReplaceAllLiteralString(program.Source, newClass)
		if !program.IsGenerated() {
			program.Name = newClass + ".java"
		}
	}
	return f, json.Unmarshal(text, &f.Case.Plan)
}

// direct returns the finding with a program that is itself the test: it checks each value where it printed it,
// and throws. It returns nil unless that program shows the failure too.
func (t Target) direct(ctx context.Context, f finding.Finding, mainClass string, name finding.TestName) (*finding.Finding, error) {
	source, expected := f.Case.Program.Source, slices.Collect(strings.Lines(f.Expected.Stdout))
	class := outline.Read(source).Class(mainClass)
	if class == nil || !class.TopLevel() || class.Main() == nil || f.Expected.Exit != 0 || !plainWords.MatchString(strings.Join(f.Case.Program.Args, ",")) || len(expected) > mostChecks || t.NeedsDriver(f.Case.Plan) ||
		f.Kind != finding.WrongResult && f.Kind != finding.Crash || len(streams.FindAllString(source, -1)) > len(printing.FindAllString(source, -1)) {
		return nil, nil
	}
	if len(expected) > 0 {
		source = printing.ReplaceAllLiteralString(outline.Apply(source, outline.Insert(class.Close, checker(expected))), "check(")
	}
	if class.Public == (outline.Span{}) {
		source = regexp.MustCompile(`(?m)^((?:final )?class `+regexp.QuoteMeta(class.Path)+`\b)`).ReplaceAllString(source, "public $1")
	}
	f.Case.Program.Source = withoutTags(source)
	f, err := moved(f, name.Package, class.Path, name.Class)
	if err != nil {
		return nil, err
	}
	f.Expected.Stdout, f.Actual.Stderr, f.Expected.Stderr = "", "", ""
	// One that does not compile, or cannot tell, gives way to the test that captures the output.
	if shows, _ := t.ScriptShows(ctx, &f); !shows {
		return nil, context.Cause(ctx)
	}
	return &f, nil
}

func checker(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\n")
	}
	fields, expected := "", javaString(lines[0])
	if len(lines) > 1 {
		fields, expected = fmt.Sprintf("    static final String[] EXPECTED = {%s};\n    static int checked;\n\n", javaStrings(lines...)), "EXPECTED[checked++]"
	}
	return fmt.Sprintf(`
%s    static void check(Object actual) {
        String expected = %s;
        if (!expected.equals(String.valueOf(actual))) {
            throw new RuntimeException("expected " + expected + " but got: " + actual);
        }
    }
`, fields, expected)
}

// withoutTags keeps a program that was a jtreg test from being another.
func withoutTags(source string) string {
	return regexp.MustCompile(`(?m)^([ \t]*/?\*+[ \t]*)@test\b`).ReplaceAllString(source, "${1}test")
}

// requirements returns what keeps jtreg from running a test with options that contradict its own. They use only
// what jtreg knows by itself, and so hold outside OpenJDK's tree too.
func requirements(c target.Case, flags []string) (all []string) {
	for _, flag := range flags {
		if collector := regexp.MustCompile(`^-XX:\+Use(\w+)GC$`).FindStringSubmatch(flag); collector != nil {
			all = append(all, fmt.Sprintf(`vm.gc == "%s" | vm.gc == "null"`, collector[1]))
		}
	}
	if c.Plan.Compiler != plan.C1 {
		all = append(all, `vm.opt.TieredStopAtLevel == null | vm.opt.TieredStopAtLevel == 4`)
	}
	return all
}
