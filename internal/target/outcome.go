package target

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
)

// End is the way that a run ended.
type End string

const (
	// Finished means that main returned, threw or called System.exit.
	Finished End = "finished"
	// Crashed means that the VM or its compiler died.
	Crashed End = "crashed"
	// TimedOut means that the program outran its limit.
	TimedOut End = "timed-out"
	// CompileTimedOut means that a compilation outran its limit.
	CompileTimedOut End = "compile-timed-out"
	// Flooded means that the program printed more than MaxOutput bytes.
	Flooded End = "flooded"
	// Exhausted means that the program ran out of stack or heap, which Java
	// allows to happen at different points in different runs.
	Exhausted End = "exhausted"
)

// MaxOutput is the most bytes that a run may print.
const MaxOutput = 4 << 20

// Outcome is what one run of a program did.
type Outcome struct {
	End End `json:"end"`
	// Stdout is what main printed, without the VM's own messages.
	Stdout string `json:"-"`
	// Stderr is what the program wrote to standard error, without stack frames. A finding
	// keeps it only if nothing else differs.
	Stderr string `json:"stderr,omitempty"`
	// Exit is 0 if main returned, 1 if it threw, or the argument of System.exit.
	Exit int `json:"exit"`
	// Exception is the binary name of the class that main threw. What a
	// warm-up call throws is dropped, and the warm-up goes on.
	Exception string `json:"exception,omitempty"`
	Crash     *Crash `json:"crash,omitempty"`
}

// Unusable returns an InputError that says why a program's run cannot serve as a reference, or nil.
func (o Outcome) Unusable(program Program) error {
	name := program.FileName()
	switch o.End {
	case Finished:
		return nil
	case Flooded:
		return badinput.Errorf("%s floods its output: it prints more than the limit of %d MiB", name, MaxOutput>>20)
	case Exhausted:
		return badinput.Errorf("%s runs out of stack or memory in the interpreter, so it has no one right result", name)
	case Crashed:
		return badinput.Errorf("%s crashes the VM with no compiler at work: %s", name, o.Crash.Problem)
	}
	return badinput.Errorf("%s %w", name, ErrTooSlow)
}

// ErrTooSlow is within the InputError for a program that times out in the interpreter.
var ErrTooSlow = errors.New("does not end: it outran its time limit in the interpreter")

// Crash describes the death of a VM or its compiler, or where a compiler is stuck. It is
// free of addresses, line numbers and paths, so that it can serve as a signature.
type Crash struct {
	// Problem is the assertion, the signal or the verifier's complaint.
	Problem string `json:"problem"`
	// Thread is the name of the compiler that was at work, or else "java" or "vm".
	Thread string `json:"thread"`
	// Frames are function names or a pass's name, innermost first.
	Frames []string `json:"frames,omitempty"`
	// Method is the root that was being compiled, if any.
	Method string `json:"method,omitempty"`
	// Files are the VM's own reports: hs_err.log and replay.log.
	Files []File `json:"-"`
}

// Path returns the innermost frames, so few that one crash keeps them however the compiler got there.
func (c *Crash) Path() []string {
	const frames = 3
	return c.Frames[:min(len(c.Frames), frames)]
}

// InCompiler reports whether there is a crash, and in a compiler rather than in the code that it made.
func (c *Crash) InCompiler() bool { return c != nil && c.Thread != "java" && c.Thread != "vm" }

// File is a small file in memory. Name has no folder part.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Mode makes a shell script executable.
func (f File) Mode() fs.FileMode {
	if strings.HasSuffix(f.Name, ".sh") {
		return 0o755
	}
	return 0o644
}
