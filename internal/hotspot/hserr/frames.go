package hserr

import (
	"regexp"
	"slices"
	"strings"
)

const maxFrames = 8

var (
	stackSection  = regexp.MustCompile(`(?m)^Native frames:.*\n((?:.+\n?)+)`)
	problemFrame  = regexp.MustCompile(`(?m)^# Problematic frame:\n# (.+)`)
	nativeFrame   = regexp.MustCompile(`^[VC] +\[(.+?)\+(0x[0-9a-f]+)\] *(.*?)(?:\+0x[0-9a-f]+.*)?$`)
	compiledFrame = regexp.MustCompile(`(?i)^J \d+%? +(c1|c2|jvmci) `)
	stubFrame     = regexp.MustCompile(`^v +~(.+?)(?: 0x[0-9a-f]+)?$`)
	// driver matches the frames that call one phase after another.
	driver = regexp.MustCompile(`^(CompileBroker|C2Compiler|Compile|Compiler|Compilation)::`)
	// reporting matches the frames that report an error, which some builds leave on the stack.
	reporting = regexp.MustCompile(`^(VMError::|report_(vm_|fatal|should_not|unimplemented|untested|java_out)|JVM_handle_|signalHandler|javaSignalHandler|os::abort)`)
)

// frames returns the frames from the innermost down to the loop that every compilation starts from.
func frames(text string) []string {
	stack := stackSection.FindStringSubmatch(text)
	if stack == nil {
		if stack = problemFrame.FindStringSubmatch(text); stack == nil {
			return nil
		}
	}
	var names []string
	for line := range strings.Lines(stack[1]) {
		name := frameName(strings.TrimSpace(line))
		if name == "CompileBroker::compiler_thread_loop" || strings.HasPrefix(line, "Java frames:") {
			break
		}
		// The depth of a recursion differs from one program to the next.
		if name != "" && !reporting.MatchString(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// phase returns the frames from a compiler's phase outwards, or nil if the stack does not reach that far.
// A stuck compiler is in the same phase at any moment, and seldom in the same function.
func phase(stack []string) []string {
	for i, name := range slices.Backward(stack) {
		if !driver.MatchString(name) {
			if i == len(stack)-1 {
				return nil
			}
			return stack[i:]
		}
	}
	return stack
}

// frameName leaves out the names of Java methods, which belong to the program and not to the bug.
func frameName(line string) string {
	if native := nativeFrame.FindStringSubmatch(line); native != nil {
		if name := functionName(native[3]); name != "" {
			return name
		}
		if strings.HasPrefix(line, "C") {
			return native[1]
		}
		// In a stripped JVM the offset is all that tells crashes apart. It holds for one build.
		return native[1] + "+" + native[2]
	}
	if compiled := compiledFrame.FindStringSubmatch(line); compiled != nil {
		return strings.Replace(strings.ToLower(compiled[1]), "jvmci", "graal", 1) + " code"
	}
	if stub := stubFrame.FindStringSubmatch(line); stub != nil {
		return stub[1]
	}
	switch {
	case strings.HasPrefix(line, "J "):
		return "compiled code"
	case strings.HasPrefix(line, "j "):
		return "interpreted code"
	}
	return ""
}

// functionName strips a demangled symbol of its result type, template arguments, parameters and clone suffix.
func functionName(symbol string) string {
	symbol = strings.ReplaceAll(symbol, "(anonymous namespace)::", "")
	var name strings.Builder
	depth := 0
	for i, r := range symbol {
		switch {
		case depth == 0 && strings.HasPrefix(symbol[i:], "operator") && strings.HasSuffix(symbol[:i], "::"):
			length := min(len("operator("), len(symbol)-i)
			rest, _, _ := strings.Cut(symbol[i+length:], "(")
			return name.String() + symbol[i:i+length] + rest
		case r == '<':
			depth++
		case r == '>':
			depth--
		case depth > 0:
		case r == '(' || r == '[' || r == '.':
			return name.String()
		case r == ' ' && !strings.HasPrefix(symbol[i+1:], "["):
			name.Reset()
		case r != ' ':
			name.WriteRune(r)
		}
	}
	return name.String()
}
