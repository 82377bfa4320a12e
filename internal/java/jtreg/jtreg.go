// Package jtreg reads the tags of a jtreg test.
package jtreg

import (
	"slices"
	"strings"
)

// Run is one "@run main" line of a jtreg test.
type Run struct {
	// Flags start with the options for the test's @modules and @enablePreview.
	Flags []string
	Args  []string
}

// Test is what a source's jtreg comments say.
type Test struct {
	// Runs is empty for a source that is no jtreg test.
	Runs []Run
	// HasLibrary means that jtreg builds other sources with it.
	HasLibrary bool
}

// Read takes the binary name of the class that ${test.main.class} stands for.
func Read(source, mainClass string) (test Test) {
	for rest := source; ; {
		_, opened, found := strings.Cut(rest, "/*")
		if !found {
			return test
		}
		var comment string
		comment, rest, _ = strings.Cut(opened, "*/")
		tags := splitTags(strings.ReplaceAll(comment, "${test.main.class}", mainClass))
		if slices.ContainsFunc(tags, func(tag []string) bool { return tag[0] == "@test" }) {
			test.add(tags)
		}
	}
}

func (t *Test) add(tags [][]string) {
	var options []string
	var runs []Run
	for _, tag := range tags {
		switch run, isRun := parseRun(tag); {
		case isRun:
			runs = append(runs, run)
		case tag[0] == "@modules":
			options = append(options, moduleOptions(tag[1:])...)
		case tag[0] == "@enablePreview" && !slices.Contains(tag, "false"):
			options = append(options, "--enable-preview")
		case tag[0] == "@library":
			t.HasLibrary = true
		}
	}
	if runs == nil {
		runs = []Run{{}}
	}
	for _, run := range runs {
		t.Runs = append(t.Runs, Run{slices.Concat(options, run.Flags), run.Args})
	}
}

// moduleOptions reads MODULE, MODULE/PACKAGE, and that with :open or :+open.
func moduleOptions(words []string) (options []string) {
	for _, word := range words {
		name, modifier, _ := strings.Cut(word, ":")
		module, _, hasPackage := strings.Cut(name, "/")
		if module != "java.base" {
			options = append(options, "--add-modules="+module)
		}
		if hasPackage && modifier != "open" {
			options = append(options, "--add-exports="+name+"=ALL-UNNAMED")
		}
		if hasPackage && strings.HasSuffix(modifier, "open") {
			options = append(options, "--add-opens="+name+"=ALL-UNNAMED")
		}
	}
	return options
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
	class := 0
	for class < len(words) && (strings.HasPrefix(words[class], "-") || class > 0 && strings.HasPrefix(words[class-1], "--add-") && !strings.Contains(words[class-1], "=")) {
		class++
	}
	if class == len(words) {
		return run, false
	}
	return Run{Flags: words[:class], Args: words[class+1:]}, true
}
