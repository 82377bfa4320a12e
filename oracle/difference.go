package oracle

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

// Difference says in one line where the second outcome departs from the first.
func Difference(expected, actual Outcome) string {
	switch {
	case actual.End == target.Crashed:
		return "crashed: " + actual.Crash.Problem
	case actual.End != expected.End:
		return strings.ReplaceAll(string(actual.End), "-", " ")
	case actual.Exception != expected.Exception:
		return fmt.Sprintf("threw %s instead of %s", orNothing(actual.Exception), orNothing(expected.Exception))
	case actual.Stdout != expected.Stdout:
		return firstDifferentLine(expected.Stdout, actual.Stdout)
	case actual.Exit != expected.Exit:
		return fmt.Sprintf("exit status %d instead of %d", actual.Exit, expected.Exit)
	case actual.Stderr != expected.Stderr:
		return "on standard error, " + firstDifferentLine(expected.Stderr, actual.Stderr)
	}
	return "no difference"
}

func orNothing(exception string) string {
	if exception == "" {
		return "nothing"
	}
	return exception
}

func firstDifferentLine(expected, actual string) string {
	want, got := strings.SplitAfter(expected, "\n"), strings.SplitAfter(actual, "\n")
	n := format.SharedStart(want, got)
	quote := func(lines []string) string {
		if n >= len(lines) || lines[n] == "" {
			return "nothing"
		}
		return fmt.Sprintf("%.80q", strings.TrimSuffix(lines[n], "\n"))
	}
	return fmt.Sprintf("line %d is %s instead of %s", n+1, quote(got), quote(want))
}
