// Package hserr reads the report that HotSpot writes when it dies.
package hserr

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// ErrNoReport means that the text or the folder holds no crash report.
var ErrNoReport = errors.New("no crash report")

// Report is a JVM's death.
type Report struct {
	target.Crash
	// OutOfMemory means that the system refused the JVM memory or a thread, which is no compiler bug.
	OutOfMemory bool `json:"out_of_memory,omitempty"`
	// Phase holds the frames from the compiler's phase outwards.
	Phase []string `json:"-"`
}

// AsHang reads the report of a signal that was sent to a compiler because it did not end.
func (r Report) AsHang() *target.Crash {
	hang := r.Crash
	hang.Problem, hang.Frames = "the compilation does not end", r.Phase
	return &hang
}

const (
	fatalBanner  = "# A fatal error has been detected by the Java Runtime Environment"
	memoryBanner = "# There is insufficient memory for the Java Runtime Environment"
)

var (
	signalLine   = regexp.MustCompile(`(?m)^#  (SIG[A-Z]+|EXCEPTION_[A-Z_]+) \(0x`)
	internalLine = regexp.MustCompile(`(?m)^#  Internal Error \((.*?)(?::\d+)?\), pid=.*(?:\n#  +(.*))?`)
	threadLine   = regexp.MustCompile(`(?m)^Current thread \(.*?\): +(\w+)(?: "(.*?)")?`)
	taskLine     = regexp.MustCompile(`(?m)^Current CompileTask:\n.*? (\S+::\S+)`)
	number       = regexp.MustCompile(`\b(0x[0-9a-fA-F]+|\d+)\b`)
)

// Parse reads an hs_err file, or the banner that a dying JVM prints, which may
// follow other output. It makes what it can of a report that was cut short.
func Parse(report []byte) (Report, error) {
	text := strings.ReplaceAll(string(report), "\r\n", "\n")
	start := strings.Index(text, fatalBanner)
	outOfMemory := start < 0
	if outOfMemory {
		if start = strings.Index(text, memoryBanner); start < 0 {
			return Report{}, ErrNoReport
		}
	}
	text = text[start:]
	stack := frames(text)
	r := Report{OutOfMemory: outOfMemory, Crash: target.Crash{Thread: thread(text), Frames: stack[:min(len(stack), maxFrames)]}, Phase: phase(stack)}
	if task := taskLine.FindStringSubmatch(text); task != nil {
		r.Method = task[1]
	}
	if r.Problem = problem(text, r.Method); outOfMemory {
		r.Problem = "out of native memory"
	}
	return r, nil
}

func problem(text, method string) string {
	header, _, _ := strings.Cut(text, "\n# JRE version")
	if signal := signalLine.FindStringSubmatch(header); signal != nil {
		return signal[1]
	}
	internal := internalLine.FindStringSubmatch(header)
	if internal == nil {
		return "fatal error"
	}
	file, message := path.Base(strings.ReplaceAll(internal[1], `\`, "/")), strings.TrimSpace(internal[2])
	if message == "" {
		message = "internal error"
	}
	// An assertion's condition is source text. What follows it is formatted with this run's values.
	condition, details, isAssertion := strings.Cut(message, ") failed")
	if isAssertion {
		condition += ") failed"
	} else {
		condition, details = "", message
	}
	if method != "" {
		details = methodMention(method).ReplaceAllLiteralString(details, "METHOD")
	}
	return condition + number.ReplaceAllLiteralString(details, "N") + " (" + number.ReplaceAllLiteralString(file, "N") + ")"
}

// methodMention matches a method's name as HotSpot's messages spell it, with any descriptor.
func methodMention(method string) *regexp.Regexp {
	spellings := strings.NewReplacer(`\.`, `[./]`, "::", `(?:::|\.)`)
	return regexp.MustCompile(spellings.Replace(regexp.QuoteMeta(strings.ToValidUTF8(method, "?"))) + `(?:\([^\s:]*)?`)
}

func thread(text string) string {
	current := threadLine.FindStringSubmatch(text)
	if current == nil || current[1] != "JavaThread" {
		return "vm"
	}
	switch name := current[2]; {
	case strings.HasPrefix(name, "C1 CompilerThread"):
		return string(plan.C1)
	case strings.HasPrefix(name, "C2 CompilerThread"):
		return string(plan.C2)
	case strings.HasPrefix(name, "JVMCI"):
		return string(plan.Graal)
	}
	return "java"
}
