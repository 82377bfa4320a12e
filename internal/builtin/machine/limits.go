package machine

import "github.com/coldcall/coldcall/internal/target"

const (
	stackWords = 1 << 20
	// pollSteps is the longest stretch between two looks at the context and the heap.
	pollSteps   = 1 << 17
	nativeSteps = 4
	// youngWords is the least allocation between two collections.
	youngWords = 1 << 18
	// headroom is the factor by which a run with compiled code may outgrow an interpreted one.
	headroom = 4
)

// Limits bounds a run by counts, so that its end does not depend on the clock.
type Limits struct {
	Steps                                int64
	Depth, StackWords, HeapWords, Output int
}

// InterpreterLimits returns the limits of a run without a compiler.
func InterpreterLimits(patience target.Patience) Limits {
	limits := Limits{Steps: 30e6, Depth: 10_000, StackWords: stackWords / headroom, HeapWords: 4 << 20, Output: target.MaxOutput}
	if patience != target.Brief {
		limits.Steps, limits.HeapWords = 1e9, 24<<20
	}
	if patience == target.Long {
		limits.Steps *= 4
	}
	return limits
}

// ForCompiled returns the limits under which compiled code may take this many
// steps, and has ample room for what the interpreter did within l.
func (l Limits) ForCompiled(steps int64) Limits {
	return Limits{Steps: steps, Depth: l.Depth * headroom, StackWords: stackWords, HeapWords: l.HeapWords * headroom, Output: l.Output}
}

// Halt is the panic that ends a run early. Unless Err is set, End says how.
type Halt struct {
	End   target.End
	Exit  int
	Crash *target.Crash
	Err   error
}

// Fatal is the panic of a machine that compiled code has brought into a state that cannot be.
type Fatal string

func exhausted() { panic(Halt{End: target.Exhausted}) }
func flooded()   { panic(Halt{End: target.Flooded}) }

// Steps returns the steps taken since Start.
func (m *Machine) Steps() int64 { return m.issued - m.Fuel }

// Poll is called when Fuel is below zero, at a point where each live reference is on the stack.
func (m *Machine) Poll() {
	if m.Steps() > m.limits.Steps {
		panic(Halt{End: target.TimedOut})
	}
	if err := m.ctx.Err(); err != nil {
		panic(Halt{Err: err})
	}
	if m.Heap.Size() > m.collectAt {
		m.Collect()
	}
	m.issued, m.Fuel = m.Steps()+pollSteps, pollSteps
}

// Collect frees the objects that the program cannot reach.
func (m *Machine) Collect() {
	m.Heap.Collect(m.Program.Classes, len(m.Program.Literals), m.Statics, m.stack[:m.top], []Word{m.Thrown})
	if m.Heap.Size() > m.limits.HeapWords {
		exhausted()
	}
	m.collectAt = m.nextCollection()
}

func (m *Machine) nextCollection() int {
	return min(2*m.Heap.Size(), m.Heap.Size()+m.limits.HeapWords/4) + youngWords
}
