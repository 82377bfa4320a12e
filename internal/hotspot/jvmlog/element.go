package jvmlog

import (
	"html"
	"iter"
	"strconv"
	"strings"
)

// element is a tag of LogCompilation. A closing tag's name starts with a slash.
type element struct {
	tag string
	// attributes has a space before each.
	attributes string
}

// elements goes by lines, as HotSpot starts each element on a line of its own. An XML
// parser would fail: a running JVM's log is cut short, and holds the JVM's own output.
func elements(text string) iter.Seq[element] {
	return func(yield func(element) bool) {
		for line := range strings.Lines(text) {
			if end := strings.IndexAny(line, " >"); line[0] == '<' && end > 0 && !yield(element{line[1:end], line[end:]}) {
				return
			}
		}
	}
}

// text returns an attribute's value, or "" if it is absent or cut short.
func (e element) text(attribute string) string {
	_, rest, _ := strings.Cut(e.attributes, " "+attribute+"='")
	if value, _, closed := strings.Cut(rest, "'"); closed {
		return html.UnescapeString(value)
	}
	return ""
}

func (e element) number(attribute string) int {
	n, _ := strconv.Atoi(e.text(attribute))
	return n
}

// isTakenTrap tells a trap that running code took from one that the compiler put in.
func (e element) isTakenTrap() bool { return e.tag == "uncommon_trap" && e.text("thread") != "" }
