package minimize

import (
	"strings"

	"github.com/coldcall/coldcall/internal/java"
)

// offerComments deletes the comments of a program outside the subset.
func offerComments(e *editor) {
	source := e.base.Program.Source
	for start, end := range java.Comments(source) {
		deletion := wholeLines(source, start, end)
		if deletion.start == start && deletion.end == end {
			deletion.text = " " // A comment separates tokens.
		}
		e.offerCuts(Span{Start: start, End: end}, deletion)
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
