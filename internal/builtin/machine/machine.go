// Package machine is the runtime that interpreted and compiled code share: the
// heap, the stack, class initialization, monitors, exceptions and the limits of
// a run. It does no arithmetic for the program.
package machine

import (
	"context"
	"io"

	"github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// Word is any value of the program.
type Word = bytecode.Word

// Engine runs the methods that have bytecode.
type Engine interface {
	// Run returns the method's result, or sets Machine.Thrown.
	Run(method *bytecode.Method, args []Word) Word
	// ClassLoaded is called before a class is initialized.
	ClassLoaded(class *bytecode.Class)
}

// Native implements a library method. It returns the result, or sets Machine.Thrown.
type Native func(m *Machine, args []Word) Word

// Machine runs one program at a time, and keeps its memory between runs.
type Machine struct {
	State
	Program *bytecode.Program
	Engine  Engine
	// Thrown is the exception in flight, or 0.
	Thrown Word
	// Fuel is the number of steps until the next Poll. Whoever runs code counts it down.
	Fuel int64
	// Stdout and Stderr receive what the program prints. Either may be nil.
	Stdout, Stderr io.Writer
	// Allocated, if set, is told of each new object, with its size on a JVM.
	Allocated func(class *bytecode.Class, bytes int)
	// Here is the latest instruction that may allocate or call.
	Here           bytecode.Place
	HereIsCompiled bool

	natives   []Native
	ctx       context.Context
	limits    Limits
	issued    int64
	printed   int
	collectAt int
	stack     []Word
	top, peak int
	depth     int
}

// Image is a program with the library methods that it calls, by bytecode.Native.Index.
type Image struct {
	*bytecode.Program
	Natives []Native
}

// New returns an idle machine.
func New() *Machine {
	return &Machine{stack: make([]Word, stackWords)}
}

// Start readies the machine to run a program from a copy of state.
func (m *Machine) Start(ctx context.Context, image Image, state *State, limits Limits) {
	// Nothing of an earlier run may show, not even to the collector or to faulty code.
	clear(m.stack[:m.peak])
	*m = Machine{State: m.State, Program: image.Program, natives: image.Natives, stack: m.stack, ctx: ctx, limits: limits}
	m.CopyFrom(state)
	m.collectAt = m.nextCollection()
}

// Call runs a method, whichever way it is implemented.
func (m *Machine) Call(method *bytecode.Method, args []Word) Word {
	if method.Native != nil {
		m.Fuel -= nativeSteps
		return m.natives[method.Native.Index](m, args)
	}
	return m.Engine.Run(method, args)
}

// CallVirtual runs the receiver's method for the selector. The receiver is args[0] and not null.
func (m *Machine) CallVirtual(selector bytecode.Selector, args ...Word) Word {
	return m.CallWith(m.ClassOf(args[0]).Virtuals[selector], args...)
}

// CallWith is Call for arguments that are not on the stack yet, where the collector must see them.
func (m *Machine) CallWith(method *bytecode.Method, args ...Word) Word {
	frame := m.Push(len(args))
	copy(frame, args)
	result := m.Call(method, frame)
	m.Pop(frame)
	return result
}

// Push returns a new frame with unspecified contents.
func (m *Machine) Push(size int) []Word {
	start := m.top
	m.top += size
	m.depth++
	if m.top > m.limits.StackWords || m.depth > m.limits.Depth {
		exhausted()
	}
	m.peak = max(m.peak, m.top)
	return m.stack[start:m.top:m.top]
}

// Pop removes the newest frame.
func (m *Machine) Pop(frame []Word) {
	m.top -= len(frame)
	m.depth--
}

// HasRoomForCompiled reports whether a compiled frame of this size fits into the
// share of the stack that compiled frames have. If not, the method must be interpreted,
// so that large frames never exhaust a stack that the interpreter would not.
func (m *Machine) HasRoomForCompiled(size int) bool { return m.top+size <= stackWords/2 }

// Print writes the program's output to out, which is Stdout or Stderr.
func (m *Machine) Print(out io.Writer, text []byte) {
	if out == nil {
		return
	}
	if m.printed += len(text); m.printed > m.limits.Output {
		flooded()
	}
	if _, err := out.Write(text); err != nil {
		panic(Halt{Err: err})
	}
}
