// Package jvmlog reads what a JVM logs of its compilations. The inline trees come from
// -XX:+PrintCompilation and -XX:+PrintInlining, or Graal's TraceInlining. What C2 knew and
// did, and which traps its code took, come from -XX:+LogCompilation.
//
// An inlining line does not name its compilation, so the JVM must compile one
// method at a time, as it does under -Xbatch with one Java thread.
package jvmlog

import (
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Log is a parsed stretch of a JVM's output. Its strings share that text's memory.
type Log struct {
	// Compilations are in order of their start, without native wrappers.
	Compilations []Compilation
	// Invalidations may name compilations from before the stretch.
	Invalidations []Invalidation
}

// Method names a method as far as the logs do, which give no descriptor.
type Method struct {
	// Class is a binary name with dots. A hidden class ends in "/" and an address.
	Class string
	Name  string
}

// String returns the plan.MethodName.
func (m Method) String() string { return plan.MethodName(m.Class, m.Name) }

// Hidden reports whether the JVM made the method's class, as it does for a
// lambda or a method handle.
func (m Method) Hidden() bool { return strings.Contains(m.Class, "/") }

// Task is what PrintCompilation says of a compilation on each line about it.
type Task struct {
	ID   int
	Root Method
	// Size is the root's size in bytecode bytes.
	Size int
	// Level is 1 to 4, or 0 with tiered compilation off.
	Level int
	OSR   bool
}

// Compilation is one run of a compiler.
type Compilation struct {
	Task
	// EntryBCI is the loop that an OSR compilation enters.
	EntryBCI int
	// Bailout is why the compiler gave up, or empty.
	Bailout string
	// Calls is in preorder, but for one thing: C2 prints both receivers of a
	// bimorphic site before the calls of either. Resolve sorts that out.
	Calls []Call
}

// Invalidation says that compiled code was made not entrant.
type Invalidation struct {
	Task
	// Why is the JVM's wording, which releases before 25 do not give.
	Why string
}

// Call is a compiler's last word on one callee at one call site.
type Call struct {
	// Depth is 1 for a call in the root.
	Depth  int
	BCI    int
	Callee Method
	// Size is the callee's size in bytecode bytes, or 0 where the log has none.
	Size int
	// Line is the call's source line, which only Graal gives.
	Line int
	// Inlined is also true of an intrinsic.
	Inlined   bool
	Intrinsic bool
	// Late is true only where the log says so: for replay data, for a call that
	// was bound after parsing, and for every late inlining from 25.
	Late   bool
	Reason target.Reason
	// Words is the compiler's wording, without "failed to inline: ".
	Words string
	// Receiver is the entry of the type profile that chose this callee, if one did.
	Receiver Receiver
}

// Receiver is one entry of a call site's type profile.
type Receiver struct {
	Class        string
	Count, Total int
}

// Parse reads a stretch of output. It skips the lines that it does not know,
// and the inlining lines before the first compilation's own.
func Parse(text string) Log {
	var p parser
	for line := range strings.Lines(text) {
		p.line(strings.TrimRight(line, " \r\n"))
	}
	p.endGraalTrace()
	return p.log
}

type parser struct {
	log Log
	// margin is the column of "@" at depth 1 in the current compilation, or 0.
	margin int
	graal  graalTrace
}

func (p *parser) line(line string) {
	column, text := skipAttributes(line)
	switch {
	case strings.HasPrefix(text, "@ "):
		p.inliningLine(column, text[len("@ "):])
	case strings.HasPrefix(text, typeProfileMark):
		if c := p.current(); c != nil {
			c.addReceiver(text)
		}
	case !p.graalLine(line):
		p.taskLine(line)
	}
}

// current returns the compilation that started last, or nil.
func (p *parser) current() *Compilation {
	if n := len(p.log.Compilations); n > 0 {
		return &p.log.Compilations[n-1]
	}
	return nil
}

func (p *parser) start(c Compilation) {
	// Graal runs Java code, which C1 may compile in the meantime.
	if isC1 := 1 <= c.Level && c.Level <= 3; !isC1 {
		p.endGraalTrace()
		p.graal = graalTrace{owner: len(p.log.Compilations)}
	}
	p.log.Compilations = append(p.log.Compilations, c)
	p.margin = 0
}

// nextDepth keeps the tree well formed, whatever a line's indentation says.
func nextDepth(calls []Call, depth int) int {
	deepest := 1
	if n := len(calls); n > 0 {
		deepest = calls[n-1].Depth + 1
	}
	return max(1, min(depth, deepest))
}
