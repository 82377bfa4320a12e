// Package jtreg reads the tags of a jtreg test.
package jtreg

import (
	"slices"
	"strings"
)

// Run is one "@run main" line of a jtreg test.
type Run struct {
	Flags []string
	Args  []string
}

// Runs returns the runs of main that the source's jtreg comments ask for.
// It returns none for a source that is no jtreg test.
func Runs(source string) []Run {
	var runs []Run
	for rest := source; ; {
		_, opened, found := strings.Cut(rest, "/*")
		if !found {
			return runs
		}
		var comment string
		comment, rest, _ = strings.Cut(opened, "*/")
		tags := splitTags(comment)
		if !slices.ContainsFunc(tags, func(tag []string) bool { return tag[0] == "@test" }) {
			continue
		}
		for _, tag := range tags {
			if run, ok := parseRun(tag); ok {
				runs = append(runs, run)
			}
		}
	}
}

// splitTags returns the words of each tag, which goes on over lines up to the next.
func splitTags(comment string) [][]string {
	var tags [][]string
	for line := range strings.Lines(comment) {
		for _, word := range splitWords(strings.TrimLeft(line, " \t*")) {
			if strings.HasPrefix(word, "@") {
				tags = append(tags, nil)
			}
			if last := len(tags) - 1; last >= 0 {
				tags[last] = append(tags[last], word)
			}
		}
	}
	return tags
}

// splitWords splits at white space outside double quotes, and drops the quotes.
func splitWords(line string) []string {
	quoted := false
	words := strings.FieldsFunc(line, func(r rune) bool {
		if r == '"' {
			quoted = !quoted
		}
		return r == '\n' || r == '\r' || !quoted && (r == ' ' || r == '\t')
	})
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, `"`, "")
	}
	return words
}

// parseRun reads: @run main[/option...] [flag...] class [argument...].
func parseRun(tag []string) (run Run, ok bool) {
	if len(tag) < 3 || tag[0] != "@run" {
		return run, false
	}
	if action, _, _ := strings.Cut(tag[1], "/"); action != "main" {
		return run, false
	}
	words := tag[2:]
	class := slices.IndexFunc(words, func(word string) bool { return !strings.HasPrefix(word, "-") })
	if class < 0 {
		return run, false
	}
	return Run{Flags: words[:class], Args: words[class+1:]}, true
}
