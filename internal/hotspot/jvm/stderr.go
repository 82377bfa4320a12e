package jvm

import (
	"regexp"
	"strings"
)

var (
	// The worker prints an uncaught exception as the launcher does, so that a class with its own toString reads the same in both.
	uncaughtLine = regexp.MustCompile(`Exception in thread "(.*?)" ([\pL_$][\pL\pN_$.]*)`)
	// With a full heap, printing the exception fails too.
	exhaustion = regexp.MustCompile(`^(?:Caused by: |Exception: |Exception in thread ".*" )java\.lang\.(?:StackOverflow|OutOfMemory)Error\b`)
	frameLine  = regexp.MustCompile(`^\s+(?:at \S+\(.*\)|\.\.\. \d+ more)\s*$`)
	// These kinds of the JVM's messages do not go through its log.
	warningLine = regexp.MustCompile(`^(?:.* VM warning: |WARNING: Using incubator modules: |(?:\[[^\]]*\])*\[(?:trace|debug|info|warning|error) *\])`)
)

// stderr is what a program's standard error says.
type stderr struct {
	// text leaves out what depends on how main was called, and the message of an
	// uncaught exception, which compiled code may drop.
	text string
	// uncaught is the class that main threw.
	uncaught string
	// exhausted means that a thread died for lack of stack or heap.
	exhausted bool
}

func readStderr(output string) (s stderr) {
	var text strings.Builder
	// inReport is set from the start of an uncaught exception to the end of its frames.
	inReport, framed := false, false
	for line := range strings.Lines(output) {
		at, isFrame := uncaughtLine.FindStringSubmatchIndex(line), frameLine.MatchString(line)
		inReport = at != nil || inReport && (isFrame || !framed || strings.HasPrefix(line, "Caused by: ") || strings.Contains(line, "\tSuppressed: "))
		framed = isFrame
		if exhaustion.MatchString(line) && (inReport || strings.HasPrefix(line, "Exception: ")) {
			s.exhausted = true
		}
		switch {
		case at != nil && line[at[2]:at[3]] == "main":
			s.uncaught = line[at[4]:at[5]]
			text.WriteString(line[:at[0]])
		case at != nil:
			text.WriteString(line[:at[0]] + "Exception in a thread: " + line[at[4]:at[5]] + "\n")
		case !inReport && !isFrame && !warningLine.MatchString(line):
			text.WriteString(line)
		}
	}
	s.text = strings.ToValidUTF8(text.String(), "\uFFFD")
	return s
}
