package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// offerBareDeletions deletes members, statements, clauses and the items of lists, by a syntax tree without meanings.
func offerBareDeletions(e *editor) {
	source, mentions := e.base.Program.Source, mentionsIn(e.spans)
	for _, s := range e.spans {
		item, isItem := listItem(source, s)
		switch {
		case mentions.needs(s) || e.launches(s):
		case isItem:
			e.offerCuts(s, item)
		case s.Role == target.RoleStatement && s.Parent >= 0 && !holdsList(e.spans[s.Parent]):
			if s.Kind != "BLOCK" {
				e.offerCuts(s, cut{s.Start, s.End, say(";")})
			}
		case s.Role == target.RoleMember, s.Role == target.RoleStatement,
			slices.Contains([]string{"CASE", "CATCH", "MODIFIERS", "ANNOTATION", "PACKAGE"}, s.Kind):
			e.offerCuts(s, wholeLines(source, s.Start, s.End))
		}
	}
}

// launches reports whether a span is main, a part of its signature, or the modifiers of a top-level class.
func (e *editor) launches(s Span) bool {
	isMain := func(s Span) bool { return s.Kind == "METHOD" && s.Name == "main" }
	if s.Parent < 0 || s.Role != target.RoleOther {
		return isMain(s)
	}
	return isMain(e.spans[s.Parent]) || s.Kind == "MODIFIERS" && e.spans[s.Parent].Parent < 0
}

func holdsList(s Span) bool { return s.Kind == "BLOCK" || s.Kind == "CASE" }

// listItem returns the deletion of a parameter, an argument or their like, with a comma beside it.
func listItem(source string, s Span) (cut, bool) {
	before, after := strings.TrimRight(source[:s.Start], " \t\r\n"), strings.TrimLeft(source[s.End:], " \t\r\n")
	if before == "" || after == "" {
		return cut{}, false
	}
	switch before[len(before)-1:] + after[:1] {
	case ",,", "(,", "{,", "<,":
		return cut{start: s.Start, end: len(source) - len(strings.TrimLeft(after[1:], " "))}, true
	case ",)", ",}", ",>", ",;":
		return cut{start: len(before) - 1, end: s.End}, true
	case "()":
		return cut{start: s.Start, end: s.End}, true
	case "<>":
		return wholeLines(source, len(before)-1, len(source)-len(after)+1), true
	}
	return cut{}, false
}

// mentions holds where each name is declared and used.
type mentions struct {
	declared map[string]int
	used     map[string][]int
}

func mentionsIn(spans []Span) mentions {
	m := mentions{map[string]int{}, map[string][]int{}}
	for _, s := range spans {
		if s.Role == target.RoleExpression {
			m.used[s.Name] = append(m.used[s.Name], s.Start)
		} else {
			m.declared[s.Name]++
		}
	}
	return m
}

// needs reports whether s is the only declaration of a name that is used outside it, which spares javac a try.
func (m mentions) needs(s Span) bool {
	outside := func(at int) bool { return at < s.Start || at >= s.End }
	return s.Role != target.RoleExpression && s.Kind != "METHOD" && s.Name != "" && m.declared[s.Name] == 1 && slices.ContainsFunc(m.used[s.Name], outside)
}

// offerBareReplacements replaces a body or an expression by a constant one, and a node by one of its role inside it.
func offerBareReplacements(e *editor) {
	for i, s := range e.spans {
		var constants []string
		switch {
		case s.Kind == "BLOCK" && s.Parent >= 0 && e.spans[s.Parent].Kind == "METHOD":
			constants = []string{"{}", "{ return 0; }", "{ return null; }", "{ return false; }"}
		case s.Role == target.RoleStatement && s.Kind == "BLOCK":
			constants = []string{"{}"}
		case s.Role == target.RoleExpression && e.isValueSpan(i):
			constants = []string{"0", "1", "null", "false", "true"}
		}
		for _, text := range constants {
			e.offerCuts(s, cut{s.Start, s.End, say(text)})
		}
		if s.Role == target.RoleStatement || s.Role == target.RoleExpression && e.isValueSpan(i) {
			for _, part := range e.partsOf(i) {
				e.offerCuts(s, cut{start: s.Start, end: part.Start}, cut{start: part.End, end: s.End})
			}
		}
		if s.Kind == "BLOCK" && s.Parent >= 0 && holdsList(e.spans[s.Parent]) {
			source := e.base.Program.Source
			e.offerCuts(s, wholeLines(source, s.Start, s.Start+1), wholeLines(source, s.End-1, s.End))
		}
	}
}

// isValueSpan leaves out most of what no constant can replace: names, which may be types, callees, and whole statements.
func (e *editor) isValueSpan(i int) bool {
	s := e.spans[i]
	if s.Parent < 0 || s.Kind == "IDENTIFIER" {
		return false
	}
	switch parent := e.spans[s.Parent]; parent.Kind {
	case "EXPRESSION_STATEMENT", "IMPORT", "PACKAGE", "IF", "WHILE_LOOP", "SWITCH":
		return false
	case "METHOD_INVOCATION", "MEMBER_SELECT", "NEW_CLASS":
		return s.Kind != "MEMBER_SELECT" || s.Parent != i-1
	}
	return true
}

// partsOf lists the outermost spans inside one that have its role.
func (e *editor) partsOf(i int) []Span {
	whole := e.spans[i]
	var parts []Span
	for j := i + 1; j < len(e.spans) && e.spans[j].Start < whole.End; j++ {
		s := e.spans[j]
		isCallee := s.Parent == j-1 && e.spans[j-1].Kind == "METHOD_INVOCATION"
		if s.Role == whole.Role && !isCallee && s.Start >= whole.Start && (len(parts) == 0 || s.Start >= parts[len(parts)-1].End) {
			parts = append(parts, s)
		}
	}
	return parts
}
