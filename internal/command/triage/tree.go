package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// TreeLines draws a finding's inline trees. A star marks each call whose
// decision the failure needs. Source lines are those of the stored Main.java.
func TreeLines(f *finding.Finding) []string {
	headerLines := strings.Count(f.Header, "\n")
	var lines []string
	for _, compilation := range f.Tree {
		root := "  " + compilation.Root
		if compilation.OSR {
			root += " (on-stack replacement)"
		}
		lines = append(lines, root)
		for _, call := range compilation.Calls {
			mark := " "
			if isNeeded(f.Blame, call) {
				mark = "*"
			}
			line := fmt.Sprintf("%s %s%s: %s", mark, strings.Repeat("  ", max(call.Depth, 0)), call.Callee, decisionWords(call))
			if call.Line > 0 && call.Site != (plan.Site{}) {
				line += fmt.Sprintf(", line %d", call.Line+headerLines)
			}
			lines = append(lines, line)
		}
		if compilation.Omitted > 0 {
			lines = append(lines, fmt.Sprintf("    [%s not stored]", format.Count(compilation.Omitted, "call")))
		}
	}
	return lines
}

func isNeeded(blame *finding.Blame, call target.Call) bool {
	return blame != nil && (call.Inlined && slices.Contains(blame.Calls, call.Site) ||
		slices.ContainsFunc(blame.Decisions, func(d plan.Decision) bool { return d.Site == call.Site }))
}

func decisionWords(call target.Call) string {
	switch {
	case call.Inlined && call.Late:
		return fmt.Sprintf("inlined late (%s)", call.Reason)
	case call.Inlined:
		return fmt.Sprintf("inlined (%s)", call.Reason)
	}
	return fmt.Sprintf("not inlined (%s)", call.Reason)
}
