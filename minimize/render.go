package minimize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
)

// cut replaces the bytes from start to end of a program outside the subset.
type cut struct {
	start, end int
	with       []piece
}

// piece is new text, or else a range of the source with the cuts inside it made.
type piece struct {
	start, end int
	text       string
}

func say(text string) []piece { return []piece{{text: text}} }

// rendering is a source after cuts.
type rendering struct {
	text []byte
	// from holds the offset in the source of each byte. New text has that of the start of its cut.
	from []int

	source string
	cuts   []cut
	// open marks the cuts that are being made, whose pieces may hold their own range.
	open []bool
}

// render makes the cuts, except those that overlap an earlier one.
func render(source string, cuts []cut) *rendering {
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	r := &rendering{source: source, cuts: cuts, open: make([]bool, len(cuts))}
	r.copy(0, len(source))
	return r
}

func (r *rendering) copy(at, end int) {
	i, _ := slices.BinarySearchFunc(r.cuts, at, func(c cut, at int) int { return c.start - at })
	for ; i < len(r.cuts) && r.cuts[i].start < end; i++ {
		c := r.cuts[i]
		if c.start < at || c.end > end || r.open[i] {
			continue
		}
		r.write(r.source[at:c.start], at, 1)
		r.open[i] = true
		for _, p := range c.with {
			r.write(p.text, c.start, 0)
			r.copy(p.start, p.end)
		}
		r.open[i], at = false, c.end
	}
	r.write(r.source[at:end], at, 1)
}

func (r *rendering) write(text string, from, step int) {
	if text != "" && len(r.text) > 0 && isWordByte(text[0]) && isWordByte(r.text[len(r.text)-1]) {
		r.text, r.from = append(r.text, ' '), append(r.from, from)
	}
	r.text = append(r.text, text...)
	for i := range len(text) {
		r.from = append(r.from, from+i*step)
	}
}

func isWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|' ' && b|' ' <= 'z'
}

// indent sets the margin of each line by its depth in braces, and drops the blank lines that moved code has left.
func (r *rendering) indent() {
	old, from := string(r.text), r.from
	r.text, r.from = nil, nil
	depth, at, last := 0, 0, ";"
	for lexeme := range java.Lexemes(old) {
		if lexeme.Text == "}" {
			depth--
		}
		if gap := old[at:lexeme.Start]; strings.Contains(gap, "\n") {
			margin := max(depth, 0)
			if !strings.ContainsAny(last, ";{}:") && lexeme.Text != "}" {
				margin++
			}
			breaks := 1
			if depth <= 1 && last != "{" && lexeme.Text != "}" {
				breaks = min(strings.Count(gap, "\n"), 2)
			}
			r.write(strings.Repeat("\n", breaks)+strings.Repeat("    ", margin), from[at], 0)
			at = lexeme.Start
		}
		r.text, r.from, at = append(r.text, old[at:lexeme.End()]...), append(r.from, from[at:lexeme.End()]...), lexeme.End()
		if !lexeme.Comment {
			last = lexeme.Text
		}
		if lexeme.Text == "{" {
			depth++
		}
	}
	r.text, r.from = append(r.text, old[at:]...), append(r.from, from[at:]...)
}
