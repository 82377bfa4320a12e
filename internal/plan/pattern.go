package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Pattern names methods as HotSpot does: CLASS::METHOD, where a star may stand at either end of each.
type Pattern string

var patternForm = regexp.MustCompile(`^(\*|\*?[\w$.]{1,240}\*?)::(\*|\*?[\w$]{1,240}\*?|<init>|<clinit>)$`)

// ParsePatterns takes a class alone for all its methods.
func ParsePatterns(texts []string) (patterns []Pattern, err error) {
	for _, text := range texts {
		full := strings.ReplaceAll(text, "/", ".")
		if !strings.Contains(full, "::") {
			full += "::*"
		}
		if !patternForm.MatchString(full) {
			return nil, fmt.Errorf("bad pattern %q: write CLASS or CLASS::METHOD, with a * at either end of each if you like, such as com.acme.* or *Parser::parse*", text)
		}
		patterns = append(patterns, Pattern(full))
	}
	return patterns, nil
}

// MatchesClass reports whether p may match some method of a class.
func (p Pattern) MatchesClass(class string) bool {
	pattern, _, _ := strings.Cut(string(p), "::")
	return matches(pattern, class)
}

// Matches takes a MethodName.
func (p Pattern) Matches(method string) bool {
	class, name, _ := strings.Cut(method, "::")
	_, pattern, _ := strings.Cut(string(p), "::")
	return p.MatchesClass(class) && matches(pattern, name)
}

// Within reports whether a MethodName matches any of a scope. An empty scope holds every method.
func Within(scope []Pattern, method string) bool {
	return len(scope) == 0 || slices.ContainsFunc(scope, func(p Pattern) bool { return p.Matches(method) })
}

func matches(pattern, name string) bool {
	core, anyStart := strings.CutPrefix(pattern, "*")
	core, anyEnd := strings.CutSuffix(core, "*")
	switch {
	case anyStart && anyEnd:
		return strings.Contains(name, core)
	case anyStart:
		return strings.HasSuffix(name, core)
	case anyEnd:
		return strings.HasPrefix(name, core)
	}
	return name == core
}
