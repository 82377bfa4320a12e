package oracle

import (
	"slices"
	"strings"
	"unicode"
)

// A program that shows new noise in more runs than this, or in more kinds of line, has nothing else on standard error.
const (
	maxNoisyRuns   = 3
	maxNoisyShapes = 100
)

// noise is what varies in a program's standard error with no compiler at work. Programs
// log times and progress there, which must neither raise an alarm nor hide the other lines.
type noise struct {
	// shapes holds the lines that vary, without their numbers.
	shapes []string
	runs   int
}

func shapeOf(line string) string {
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return unicode.IsDigit(r) || r == '-' || r == '.' }), "")
}

// learn takes two texts that should have been equal.
func (n *noise) learn(a, b string) {
	n.runs++
	counts := map[string]int{}
	for line := range strings.Lines(a) {
		counts[line]++
	}
	for line := range strings.Lines(b) {
		counts[line]--
	}
	for line := range strings.Lines(a + b) {
		if shape := shapeOf(line); counts[line] != 0 && len(n.shapes) <= maxNoisyShapes && !slices.Contains(n.shapes, shape) {
			n.shapes = append(n.shapes, shape)
		}
	}
	// The same lines in another order, or too many shapes to tell apart.
	if len(n.shapes) > maxNoisyShapes || n.filter(Outcome{Stderr: a}) != n.filter(Outcome{Stderr: b}) {
		n.runs = maxNoisyRuns + 1
	}
}

func (n *noise) filter(o Outcome) Outcome {
	var kept strings.Builder
	for line := range strings.Lines(o.Stderr) {
		if n.runs <= maxNoisyRuns && !slices.Contains(n.shapes, shapeOf(line)) {
			kept.WriteString(line)
		}
	}
	o.Stderr = kept.String()
	return o
}
