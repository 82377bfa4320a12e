package finding

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

// Describe returns the lines of a header: the JDK, the token and both results.
func (f *Finding) Describe() []string {
	lines := []string{fmt.Sprintf("Found by coldcall: %s with %s on %s", f.Kind, f.Case.Plan.Compiler, f.Target.Title())}
	if f.Case.Token != "" {
		lines = append(lines, "Token:       "+f.Case.Token)
	}
	expected, actual := f.Results()
	lines = append(lines, "Interpreter: "+expected, "Compiled:    "+actual)
	if f.Failures < f.Runs {
		lines = append(lines, fmt.Sprintf("It showed in %d of %s in a fresh JVM.", f.Failures, format.Count(f.Runs, "run")))
	}
	if r := f.Reduction; r != nil && r.TokensAfter > 0 {
		lines = append(lines, fmt.Sprintf("Reduced from %d tokens to %d.", r.TokensBefore, r.TokensAfter))
	}
	return lines
}

// Results says what each side did where the two first differ.
func (f *Finding) Results() (expected, actual string) { return results(f.Expected, f.Actual) }

func results(expected, actual target.Outcome) (string, string) {
	if expected.Stderr != actual.Stderr {
		want, got := results(target.Outcome{Stdout: expected.Stderr}, target.Outcome{End: target.Finished, Stdout: actual.Stderr})
		return want + " of standard error", got + " of standard error"
	}
	if actual.End != target.Finished || expected.Exception != actual.Exception || expected.Stdout == actual.Stdout {
		return ending(expected), ending(actual)
	}
	a, b := strings.Split(expected.Stdout, "\n"), strings.Split(actual.Stdout, "\n")
	line := format.SharedStart(a, b)
	if line == min(len(a), len(b)) {
		return printed(a, line, 0), printed(b, line, 0)
	}
	column := format.SharedStart([]byte(a[line]), []byte(b[line]))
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

func ending(o target.Outcome) string {
	switch {
	case o.End == target.CompileTimedOut:
		return "a compilation does not end in time"
	case o.Crash != nil && len(o.Crash.Frames) > 0:
		return fmt.Sprintf("crashes: %s in %s", o.Crash.Problem, o.Crash.Frames[0])
	case o.Crash != nil:
		return "crashes: " + o.Crash.Problem
	case o.End == target.TimedOut:
		return "does not end"
	case o.End == target.Flooded:
		return "prints without end"
	case o.Exception != "":
		return "throws " + o.Exception
	}
	return fmt.Sprintf("ends with status %d", o.Exit)
}

// OneLineEach makes lines safe within a comment that ends with its line.
func OneLineEach(lines []string) []string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = format.Printable(strings.NewReplacer("\n", " ", "\r", " ").Replace(strings.ToValidUTF8(line, "?")))
	}
	return safe
}

// JavaComment parts each backslash from a following u, since javac reads
// Unicode escapes even in comments.
func JavaComment(lines []string) string {
	var out strings.Builder
	for _, line := range OneLineEach(lines) {
		out.WriteString("// " + strings.ReplaceAll(line, `\u`, `\ u`) + "\n")
	}
	return out.String()
}
