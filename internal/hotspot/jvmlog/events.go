package jvmlog

import (
	"iter"
	"strings"
)

// maxWord bounds what a log can add to an event's name.
const maxWord = 48

// Events yields a name of the form "group:what" for each element of note in a
// stretch of LogCompilation. The names hold nothing from the program.
func Events(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for e := range elements(text) {
			if name := e.event(); name != "" && !yield(name) {
				return
			}
		}
	}
}

func (e element) event() string {
	switch e.tag {
	case "eliminate_allocation":
		return "eliminated:allocation"
	case "eliminate_boxing":
		return "eliminated:box"
	case "eliminate_lock":
		return e.named("eliminated:lock-", "kind")
	case "replace_string_concat":
		return e.named("concat:stacked-", "multiple")
	case "late_inline":
		return "parse:late-inline"
	case "predicted_call", "cast_up", "assert_null", "hot_throw":
		return "parse:" + strings.ReplaceAll(e.tag, "_", "-")
	case "dependency":
		return e.named("assumed:", "type")
	case "deoptimized":
		return "trap:forced"
	case "uncommon_trap":
		if e.isTakenTrap() {
			return e.named("trap:", "reason")
		}
		return e.named("guard:", "reason")
	case "loop":
		return e.loopEvent()
	case "regalloc":
		return e.named("regalloc:attempts-", "attempts")
	}
	return ""
}

func (e element) loopEvent() string {
	for _, kind := range []string{"pre_loop", "main_loop", "post_loop", "partial_peel_loop", "inner_loop"} {
		if e.text(kind) != "" {
			return "loop:" + strings.ReplaceAll(strings.TrimSuffix(kind, "_loop"), "_", "-")
		}
	}
	return "loop:outer"
}

// named returns prefix and the value of an attribute, or "" if there is no plain one.
func (e element) named(prefix, attribute string) string {
	value := strings.ToLower(strings.ReplaceAll(e.text(attribute), "_", "-"))
	if value == "" || len(value) > maxWord || strings.Trim(value, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return ""
	}
	return prefix + value
}
