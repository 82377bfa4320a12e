package study

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

// Bytes writes a count of bytes per call.
func Bytes(perCall float64) string { return strconv.FormatFloat(perCall, 'f', -1, 64) }

// Decision says what became of a call, with the compiler's own words.
func Decision(call target.ObservedCall) string {
	text := "not inlined: "
	switch {
	case call.Pruned:
		text = "left out of the code: "
	case call.Late:
		text = "inlined late: "
	case call.Inlined:
		text = "inlined: "
	}
	text += string(call.Reason)
	if call.Words != "" && call.Words != string(call.Reason) {
		text += ` ("` + call.Words + `")`
	}
	return text
}

// Deopts sums up deoptimizations by reason.
func Deopts(events []target.Event) string {
	if len(events) == 0 {
		return "0"
	}
	total, reasons := 0, make([]string, len(events))
	for i, event := range events {
		total, reasons[i] = total+event.Count, event.Name
	}
	return fmt.Sprintf("%s (%s)", format.Grouped(total), strings.Join(reasons, ", "))
}

// Sentence says what the comparison with the interpreter came to.
func (a Agreement) Sentence() string {
	switch a {
	case Differs:
		return "WRONG RESULT: the compiled code disagrees with the interpreter. Run coldcall check on the program."
	case Varies:
		return "The results vary from run to run, so they could not be compared with the interpreter."
	}
	return "The results agree with the interpreter."
}

// Worse returns the graver of two comparisons.
func (a Agreement) Worse(b Agreement) Agreement {
	if a == Differs || b == Agrees {
		return a
	}
	return b
}

// AllocationLines describes each allocation that stays, and under it each cause.
func AllocationLines(allocations []target.Allocation) []string {
	if len(allocations) == 0 {
		return []string{"the sites could not be recorded"}
	}
	var lines []string
	for _, a := range allocations {
		lines = append(lines, fmt.Sprintf("%s%s: %s bytes a call", a.Class, place(a.Method, a.Line), Bytes(a.BytesPerCall)))
		for _, escape := range a.Escapes {
			lines = append(lines, "  "+escapeSentence(escape))
		}
		if len(a.Escapes) == 0 {
			lines = append(lines, "  no cause shows in the bytecode; an intrinsic or a fused string concatenation may make it")
		}
	}
	return lines
}

func place(method string, line int) string {
	switch {
	case method == "":
		return ""
	case line == 0:
		return " in " + method
	}
	return fmt.Sprintf(" in %s, line %d", method, line)
}

func escapeSentence(e target.Escape) string {
	where := ""
	if e.Method != "" {
		where = " (" + strings.TrimSpace(place(e.Method, e.Line)) + ")"
	}
	switch e.Kind {
	case target.EscapeArgument:
		return fmt.Sprintf("it is passed to %s, which is not inlined%s", e.Subject, where)
	case target.EscapeStored:
		return fmt.Sprintf("it is stored in %s%s", e.Subject, where)
	case target.EscapeReturned:
		return "it is returned from the compiled method" + where
	case target.EscapeThrown:
		return "it is thrown" + where
	case target.EscapeMerged:
		return "it merges with another reference" + where + "; read the fields before the merge, or allocate once after it"
	case target.EscapeArrayShape:
		return "the array is too long, or its length or an index is not constant" + where
	case target.EscapeNotInlined:
		return fmt.Sprintf("it is made within %s, which is not inlined%s", e.Subject, where)
	case target.EscapeOutside:
		return "it is made by the driver, outside the compiled method"
	case target.EscapeUnanalyzed:
		return "it is made by code that had no escape analysis: C1's, or the interpreter's after a deoptimization"
	}
	return string(e.Kind) + where
}
