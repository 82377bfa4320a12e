package gen

import (
	"regexp"
	"slices"
	"strings"
)

// lines is the body of a method as the generator lays it out: a statement to a line, each block
// one level in, and each local variable with a name of its own and a value from the start.
type lines []string

var (
	declaration = regexp.MustCompile(`\b((?:boolean|byte|short|char|int|long|float|double|[A-Z][\w.]*(?:<\S*>)?)(?:\[\])*) ([a-z]\w*)\b`)
	mention     = regexp.MustCompile(`(\+\+|--|\.)?\b([a-z]\w*)(\(|\.|\[|\+\+|--| (?:[-+*/%&|^]|<<|>>>?)?= )?`)
	jumpLine    = regexp.MustCompile(`^(break|continue)(?: (\w+))?;$`)
	labelLine   = regexp.MustCompile(`^[a-z]\w*:$`)
	loopLine    = regexp.MustCompile(`^(for|while|do) `)
)

func (l lines) text(i int) string { return strings.TrimLeft(l[i], " ") }
func (l lines) depth(i int) int   { return (len(l[i]) - len(l.text(i))) / len(indentation) }

func (l lines) isLabel(i int) bool {
	return labelLine.MatchString(l.text(i)) && l.text(i) != "default:"
}

// starts reports whether a statement that can be replaced starts at line i.
func (l lines) starts(i int) bool {
	text := l.text(i)
	return text[0] != '}' && !strings.HasPrefix(text, "case ") && !strings.HasPrefix(text, "default") && (i == 0 || !l.isLabel(i-1))
}

// end returns the line after the statement that starts at i.
func (l lines) end(i int) int {
	end := i + 1
	if l.isLabel(i) {
		end++
	}
	for end < len(l) && (l.depth(end) > l.depth(i) || l.depth(end) == l.depth(i) && l.text(end)[0] == '}') {
		end++
	}
	return end
}

// around returns the lines that open the blocks around line i, innermost first.
func (l lines) around(i int) (openers []int) {
	for depth := l.depth(i); i >= 0; i-- {
		if l.depth(i) < depth {
			openers, depth = append(openers, i), l.depth(i)
		}
	}
	return openers
}

// leaves reports whether the lines end other than by falling off their end, or by an exception.
func (l lines) leaves() bool {
	for i := range l {
		text := l.text(i)
		if strings.HasPrefix(text, "return") || strings.HasPrefix(text, "throw ") && l.depth(i) == l.depth(0) {
			return true
		}
		if jump := jumpLine.FindStringSubmatch(text); jump != nil && !slices.ContainsFunc(l.around(i), func(opener int) bool {
			if label := jump[2]; label != "" {
				return strings.HasPrefix(l.text(opener), label+":") || opener > 0 && l.text(opener-1) == label+":"
			}
			return loopLine.MatchString(l.text(opener)) || jump[1] == "break" && strings.HasPrefix(l.text(opener), "switch ")
		}) {
			return true
		}
	}
	return false
}

// checked returns the widest checked exception that a try statement around line i catches, or "".
func (l lines) checked(i int) (class string) {
	for _, opener := range l.around(i) {
		if !strings.HasPrefix(l.text(opener), "try ") {
			continue
		}
		for _, line := range l[opener:l.end(opener)] {
			if rest, ok := strings.CutPrefix(line, strings.Repeat(indentation, l.depth(opener))+"} catch ("); ok && strings.HasPrefix(rest, "Throwable") {
				return "Throwable"
			} else if ok && strings.HasPrefix(rest, "Exception") {
				class = "Exception"
			}
		}
	}
	return class
}

// declared returns the variables that the lines declare, at any depth.
func (l lines) declared() (all []variable) {
	for _, line := range l {
		for _, match := range declaration.FindAllStringSubmatch(line, -1) {
			if v := (variable{typ: typ(match[1]), name: match[2]}); v.name != "instanceof" && v.name != "when" {
				if strings.Contains(line, " | "+match[0]) {
					v.typ = "Throwable"
				}
				all = append(all, v)
			}
		}
	}
	return all
}

// uses returns those of the variables that the lines name, and those that they assign.
func (l lines) uses(variables []variable) (named, assigned []variable) {
	for _, line := range l {
		for at := 0; ; {
			match := mention.FindStringSubmatchIndex(line[at:])
			if match == nil {
				break
			}
			part := func(n int) string { return line[at+max(match[2*n], 0) : at+max(match[2*n+1], 0)] }
			before, name, after := part(1), part(2), part(3)
			at += match[5] // What follows one name may precede the next.
			i := slices.IndexFunc(variables, func(v variable) bool { return v.name == name })
			if i < 0 || before == "." || after == "(" {
				continue
			}
			if !slices.Contains(named, variables[i]) {
				named = append(named, variables[i])
			}
			if (len(after) > 1 || before != "" && after == "") && !slices.Contains(assigned, variables[i]) {
				assigned = append(assigned, variables[i])
			}
		}
	}
	return named, assigned
}

// shifted returns the lines with their first at a depth.
func (l lines) shifted(depth int) lines {
	moved := make(lines, len(l))
	for i := range l {
		moved[i] = strings.Repeat(indentation, l.depth(i)-l.depth(0)+depth) + l.text(i)
	}
	return moved
}

var (
	constantLine = regexp.MustCompile(`^(\w+ acc|acc|sink) ?[-+^]?[=+]+ ?[-\w.]*;$`)
	unrunBlock   = regexp.MustCompile(`^if \(\(?(` + coldField + `|` + neverField + `|` + idleField + `|` + tracingField + `)\b|catch \(`)
)

// worth returns the chance, in percent, that a cut at a line is made. One is wasted
// on a line that computes nothing, and mostly in a block that a compiler prunes.
func (l lines) worth(i int) int {
	switch {
	case constantLine.MatchString(l.text(i)):
		return 0
	case slices.ContainsFunc(l.around(i), func(opener int) bool { return unrunBlock.MatchString(l.text(opener)) }):
		return 20
	}
	return 100
}
