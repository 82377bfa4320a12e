package jvmlog

import (
	"slices"
	"strings"
)

// levelGap follows the level. With tiered compilation off there is no level,
// and the id that stands there is followed by more spaces.
const levelGap = len("       ")

// taskLine reads a line of PrintCompilation:
//
//	253   21 %  b  4       Main::loop @ 2 (26 bytes)   made not entrant
func (p *parser) taskLine(line string) {
	colons := strings.Index(line, "::")
	if colons < 0 {
		return
	}
	start := strings.LastIndexByte(line[:colons], ' ') + 1
	task, ok := parseColumns(line[:start])
	if !ok {
		return
	}
	root, event, ok := cutMention(line[start:])
	if !ok || root.native {
		return
	}
	task.Root, task.Size = root.method, root.size
	event = skipSpaces(event)
	if event == "" {
		p.start(Compilation{Task: task, EntryBCI: root.entryBCI})
	} else if why, ok := strings.CutPrefix(event, "made not entrant"); ok {
		p.log.Invalidations = append(p.log.Invalidations, Invalidation{task, strings.TrimLeft(why, ": ")})
	} else if why, ok := strings.CutPrefix(event, "COMPILE SKIPPED"); ok {
		p.bailOut(task, why)
	}
}

// parseColumns reads the id, attributes and level. It works from the right,
// because Graal's output can tear the timestamp off a line.
func parseColumns(columns string) (task Task, ok bool) {
	rest := strings.TrimRight(columns, " ")
	if n := len(rest); len(columns)-n == levelGap && n >= 2 && rest[n-2] == ' ' && isDigit(rest[n-1]) {
		task.Level, rest = int(rest[n-1]-'0'), rest[:n-1]
	}
	upToID := strings.TrimRight(rest, " %s!bn")
	task.OSR = strings.Contains(rest[len(upToID):], "%")
	task.ID, _, ok = cutNumber(upToID[len(strings.TrimRight(upToID, "0123456789")):])
	return task, ok
}

// bailOut notes a failure. C2 prints the inlining lines after it or not at all.
func (p *parser) bailOut(task Task, why string) {
	why = strings.TrimLeft(why, ": ")
	if i := strings.LastIndex(why, " (retry at"); i >= 0 {
		why = why[:i]
	}
	if why = strings.TrimSuffix(why, " (not retryable)"); why == "" {
		why = "no reason given"
	}
	for i, c := range slices.Backward(p.log.Compilations) {
		if c.ID == task.ID && c.Root == task.Root {
			p.log.Compilations[i].Bailout = why
			return
		}
	}
	p.start(Compilation{Task: task, Bailout: why})
}
