package repro

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/words"
)

// Header returns the comment for the program of a finding that has no JDK to run on.
func Header(f *model.Finding) string { return javaComment(describe(f)) }

func culprit(f *model.Finding) string {
	if f.Case.Plan.Compiler == plan.Builtin {
		return strings.Join(append([]string{"the built-in compiler"}, f.Target.Faults...), ", fault ")
	}
	return fmt.Sprintf("%s on JDK %s", f.Case.Plan.Compiler, f.Target.Release)
}

// describe returns the lines of a header: the JDK, the token and both results.
func describe(f *model.Finding) []string {
	lines := []string{fmt.Sprintf("Found by coldcall: %s with %s", f.Kind, culprit(f))}
	if f.Case.Token != "" {
		lines = append(lines, "Token:       "+f.Case.Token)
	}
	expected, actual := results(f.Expected, f.Actual)
	lines = append(lines, "Interpreter: "+expected, "Compiled:    "+actual)
	if f.Failures < f.Runs {
		lines = append(lines, fmt.Sprintf("It showed in %d of %s in a fresh JVM.", f.Failures, words.Count(f.Runs, "run")))
	}
	if r := f.Reduction; r != nil && r.TokensAfter > 0 {
		lines = append(lines, fmt.Sprintf("Reduced from %d tokens to %d.", r.TokensBefore, r.TokensAfter))
	}
	return lines
}

// results says what each side did where the two first differ.
func results(expected, actual model.Outcome) (string, string) {
	if expected.Stderr != actual.Stderr {
		want, got := results(model.Outcome{Stdout: expected.Stderr}, model.Outcome{End: model.Finished, Stdout: actual.Stderr})
		return want + " of standard error", got + " of standard error"
	}
	if actual.End != model.Finished || expected.Exception != actual.Exception || expected.Stdout == actual.Stdout {
		return ending(expected), ending(actual)
	}
	a, b := strings.Split(expected.Stdout, "\n"), strings.Split(actual.Stdout, "\n")
	line := words.SharedStart(a, b)
	if line == min(len(a), len(b)) {
		return printed(a, line, 0), printed(b, line, 0)
	}
	column := words.SharedStart([]byte(a[line]), []byte(b[line]))
	return printed(a, line, column), printed(b, line, column)
}

// printed quotes the part of a line of output that is around a column.
func printed(lines []string, line, column int) string {
	const context = 60
	if line >= len(lines) || line == len(lines)-1 && lines[line] == "" {
		return fmt.Sprintf("prints no line %d", line+1)
	}
	text := lines[line]
	if end := column + context; end < len(text) {
		text = text[:end] + "..."
	}
	if column > context {
		text = "..." + text[column-context:]
	}
	return fmt.Sprintf(`prints "%s" on line %d`, text, line+1)
}

func ending(o model.Outcome) string {
	switch {
	case o.End == model.CompileTimedOut:
		return "a compilation does not end in time"
	case o.Crash != nil && len(o.Crash.Frames) > 0:
		return fmt.Sprintf("crashes: %s in %s", o.Crash.Problem, o.Crash.Frames[0])
	case o.Crash != nil:
		return "crashes: " + o.Crash.Problem
	case o.End == model.TimedOut:
		return "does not end"
	case o.End == model.Flooded:
		return "prints without end"
	case o.Exception != "":
		return "throws " + o.Exception
	}
	return fmt.Sprintf("ends with status %d", o.Exit)
}

// oneLineEach makes lines safe within a comment that ends with its line.
func oneLineEach(lines []string) []string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = words.Printable(strings.NewReplacer("\n", " ", "\r", " ").Replace(strings.ToValidUTF8(line, "?")))
	}
	return safe
}

// javaComment parts each backslash from a following u, since javac reads
// Unicode escapes even in comments.
func javaComment(lines []string) string {
	var out strings.Builder
	for _, line := range oneLineEach(lines) {
		out.WriteString("// " + strings.ReplaceAll(line, `\u`, `\ u`) + "\n")
	}
	return out.String()
}

// javaString returns a literal in ASCII.
func javaString(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '"' || unit == '\\':
			out.WriteString(`\` + string(rune(unit)))
		case unit == '\n':
			out.WriteString(`\n`)
		case unit < ' ' || unit == 0x7f: // As a Unicode escape, a line's end would end the literal.
			fmt.Fprintf(&out, `\%03o`, unit)
		case unit > 0x7f:
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return `"` + out.String() + `"`
}

func javaStrings(texts ...string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = javaString(text)
	}
	return strings.Join(literals, ", ")
}
