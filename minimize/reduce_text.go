package minimize

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
)

// offerComments deletes the comments of a program outside the subset.
func offerComments(e *editor) {
	source := e.base.Program.Source
	for lexeme := range java.Lexemes(source) {
		if !lexeme.Comment {
			continue
		}
		start, end := lexeme.Start, lexeme.End()
		deletion := wholeLines(source, start, end)
		if deletion.start == start && start > 0 && source[start-1] > ' ' {
			deletion.with = say(" ") // A comment separates tokens.
		}
		e.offerCuts(Span{Start: start, End: end}, deletion)
	}
}

// needlessBlanks captures blanks at the start, at the end of a line, after a blank line and inside a brace.
var needlessBlanks = regexp.MustCompile(`\A(\s+)|([ \t]+)\r?\n|\n\r?\n([\r\n]+)|\{\r?\n([\r\n]+)|\n([\r\n]+)[ \t]*\}`)

// offerBlanks deletes the white space that other deletions have left behind.
func offerBlanks(e *editor) {
	for _, match := range needlessBlanks.FindAllStringSubmatchIndex(e.base.Program.Source, -1) {
		group := slices.DeleteFunc(match[2:], func(offset int) bool { return offset < 0 })
		e.offerCuts(Span{Start: group[0], End: group[1]}, cut{start: group[0], end: group[1]})
	}
}

// offerLines is the last resort, where there are no spans. It deletes a line, with the lines up to the brace that closes it.
func offerLines(e *editor) {
	if e.spans != nil {
		return
	}
	type opening struct{ start, depth int }
	var open []opening
	start, depth := 0, 0
	for line := range strings.Lines(e.base.Program.Source) {
		open = append(open, opening{start, depth})
		start += len(line)
		depth += strings.Count(line, "{") - strings.Count(line, "}")
		for len(open) > 0 && open[len(open)-1].depth >= depth {
			if last := open[len(open)-1]; last.depth == depth {
				e.offerCuts(Span{Start: last.start, End: start}, cut{start: last.start, end: start})
			}
			open = open[:len(open)-1]
		}
	}
}
