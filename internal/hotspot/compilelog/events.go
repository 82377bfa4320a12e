// Package compilelog reads from -XX:+LogCompilation what the inline log does not
// show: what C2's optimizations did, and which traps compiled code took.
package compilelog

import (
	"iter"
	"strings"
)

// maxWord bounds what a log can add to an event's name.
const maxWord = 48

// Events yields a name of the form "group:what" for each element of note in a
// stretch of a log. The names hold nothing from the program.
func Events(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if name := eventOf(line); name != "" && !yield(name) {
				return
			}
		}
	}
}

// eventOf needs no XML parser, as HotSpot starts each element on a line of its own.
func eventOf(line string) string {
	element, isElement := strings.CutPrefix(line, "<")
	if !isElement {
		return ""
	}
	tag, attributes, _ := strings.Cut(element, " ")
	switch tag {
	case "eliminate_allocation":
		return "eliminated:allocation"
	case "eliminate_boxing":
		return "eliminated:box"
	case "eliminate_lock":
		return named("eliminated:lock-", attributes, "kind")
	case "replace_string_concat":
		return named("concat:stacked-", attributes, "multiple")
	case "late_inline":
		return "parse:late-inline"
	case "predicted_call", "cast_up", "assert_null", "hot_throw":
		return "parse:" + strings.ReplaceAll(tag, "_", "-")
	case "dependency":
		return named("assumed:", attributes, "type")
	case "deoptimized":
		return "trap:forced"
	case "uncommon_trap":
		if strings.HasPrefix(attributes, "thread=") {
			return named("trap:", attributes, "reason")
		}
		return named("guard:", attributes, "reason")
	case "loop":
		return loopEvent(attributes)
	case "regalloc":
		return named("regalloc:attempts-", attributes, "attempts")
	}
	return ""
}

func loopEvent(attributes string) string {
	for _, kind := range []string{"pre_loop", "main_loop", "post_loop", "partial_peel_loop", "inner_loop"} {
		if strings.Contains(attributes, " "+kind+"=") {
			return "loop:" + strings.ReplaceAll(strings.TrimSuffix(kind, "_loop"), "_", "-")
		}
	}
	return "loop:outer"
}

// named returns prefix and the value of an attribute, or "" if there is no plain one.
func named(prefix, attributes, name string) string {
	_, rest, _ := strings.Cut(" "+attributes, " "+name+"='")
	value, _, closed := strings.Cut(rest, "'")
	value = strings.ToLower(strings.ReplaceAll(value, "_", "-"))
	if !closed || value == "" || len(value) > maxWord || strings.Trim(value, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return ""
	}
	return prefix + value
}
