package machine

import (
	"github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/heap"
	"github.com/coldcall/coldcall/internal/builtin/profile"
)

// Stage is how far a class has come.
type Stage uint8

// The stages. A class is loaded when its initialization starts.
const (
	Unloaded Stage = iota
	Initializing
	Initialized
	Failed
)

// State is all that lasts from one top-level call to the next. A copy of it resumes a program.
type State struct {
	Heap heap.Heap
	// Statics holds the static fields, and then the caches of small boxes.
	Statics []Word
	Stages  []Stage
	Profile profile.Profile
	// HeldLocks counts the monitor entries that have had no exit.
	HeldLocks int

	hashes int32
}

// Boot returns the state in which a program starts.
func Boot(program *bytecode.Program) *State {
	s := &State{
		Statics: make([]Word, program.NumStatics+cachedBoxes),
		Stages:  make([]Stage, len(program.Classes)),
	}
	s.Profile.Reset(program)
	s.Heap.Reset()
	for _, literal := range program.Literals {
		copy(s.Heap.Slots(s.Heap.Allocate(literal.Class.ID, int32(len(literal.Words)))), literal.Words)
	}
	for _, class := range program.Classes {
		if class.Preloaded {
			s.Stages[class.ID] = Initialized
		}
	}
	return s
}

// CopyFrom makes s a copy of other, reusing the memory of s.
func (s *State) CopyFrom(other *State) {
	s.Heap.CopyFrom(&other.Heap)
	s.Profile.CopyFrom(&other.Profile)
	s.Statics = append(s.Statics[:0], other.Statics...)
	s.Stages = append(s.Stages[:0], other.Stages...)
	s.HeldLocks, s.hashes = other.HeldLocks, other.hashes
}

// Snapshot returns a copy of the machine's state, without its garbage. No call may be running.
func (m *Machine) Snapshot() *State {
	m.Collect()
	s := new(State)
	s.CopyFrom(&m.State)
	return s
}

// Initialize does what the first use of a class does. It may set Thrown.
func (m *Machine) Initialize(class *bytecode.Class) {
	switch m.Stages[class.ID] {
	case Initialized, Initializing:
		return
	case Failed:
		m.Fail(bytecode.NoClassDef, "Could not initialize class "+class.Name)
		return
	}
	m.Engine.ClassLoaded(class)
	m.Stages[class.ID] = Initializing
	for _, first := range class.InitFirst {
		if m.Initialize(first); m.Thrown != 0 {
			m.Stages[class.ID] = Failed
			return
		}
	}
	if class.Initializer != nil {
		m.Call(class.Initializer, nil)
	}
	if m.Thrown == 0 {
		m.Stages[class.ID] = Initialized
		return
	}
	m.Stages[class.ID] = Failed
	if cause := m.Thrown; !m.ClassOf(cause).IsSubtypeOf(m.Program.Error) {
		m.Fail(bytecode.InitializerFailed, "")
		*m.Heap.Slot(m.Thrown, CauseSlot) = cause
	}
}
