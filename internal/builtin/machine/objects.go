package machine

import (
	"strconv"
	"unicode/utf16"

	"github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// The slots of the library's classes.
const (
	// ValueSlot holds a box's value, a String's or a builder's char[], a Class's ID and a stream's number.
	ValueSlot = 0
	// CountSlot holds a builder's length.
	CountSlot = 1
	// MessageSlot and CauseSlot belong to Throwable.
	MessageSlot = 0
	CauseSlot   = 1
)

const (
	// Java caches the boxes from -128 to 127 of each kind from Boolean to Long.
	boxesPerKind = 256
	cachedBoxes  = boxesPerKind * int(bytecode.Long)

	arrayHeaderBytes = 16
)

// ClassOf returns the class of an object that is not null.
func (m *Machine) ClassOf(ref Word) *bytecode.Class {
	return m.Program.Classes[m.Heap.Objects[ref].Class]
}

// IsInstance reports whether ref is an instance of class, which null is not.
func (m *Machine) IsInstance(ref Word, class *bytecode.Class) bool {
	return ref != 0 && m.ClassOf(ref).IsSubtypeOf(class)
}

// CanStore reports whether an array of references can hold value.
func (m *Machine) CanStore(array, value Word) bool {
	return value == 0 || m.ClassOf(value).IsSubtypeOf(m.ClassOf(array).ElemClass)
}

// New allocates an instance with zeroed fields.
func (m *Machine) New(class *bytecode.Class) Word {
	return m.allocate(class, len(class.Fields), class.Bytes)
}

// NewArray allocates a zeroed array whose length is not negative.
func (m *Machine) NewArray(class *bytecode.Class, length Word) Word {
	m.Reserve(int(length))
	return m.allocate(class, int(length), (arrayHeaderBytes+int(length)*class.Elem.Bytes()+7)&^7)
}

// Reserve ends the run if the heap has no room for this many more words.
func (m *Machine) Reserve(words int) {
	if words+m.Heap.Size() > 2*m.limits.HeapWords {
		exhausted()
	}
}

func (m *Machine) allocate(class *bytecode.Class, words, bytes int) Word {
	m.Fuel -= int64(words)
	if m.Allocated != nil {
		m.Allocated(class, bytes)
	}
	return m.Heap.Allocate(class.ID, int32(words))
}

// Box does what valueOf does for a primitive of this kind.
func (m *Machine) Box(kind bytecode.Kind, value Word) Word {
	class := m.Program.Boxes[kind]
	if kind.IsFloating() || value != Word(int8(value)) {
		box := m.New(class)
		*m.Heap.Slot(box, ValueSlot) = value
		return box
	}
	cached := &m.Statics[m.Program.NumStatics+int(kind-bytecode.Boolean)*boxesPerKind+int(uint8(value))]
	if *cached == 0 {
		*cached = m.Heap.Allocate(class.ID, 1)
		*m.Heap.Slot(*cached, ValueSlot) = value
	}
	return *cached
}

// NewChars returns a new char[] with these contents.
func (m *Machine) NewChars(chars []Word) Word {
	array := m.NewArray(m.Program.CharArray, Word(len(chars)))
	copy(m.Heap.Slots(array), chars)
	return array
}

// NewString returns a new String of these UTF-16 units.
func (m *Machine) NewString(chars []Word) Word {
	array, str := m.NewChars(chars), m.New(m.Program.String)
	*m.Heap.Slot(str, ValueSlot) = array
	return str
}

// Chars returns the UTF-16 units of text.
func Chars(text string) []Word {
	chars := make([]Word, 0, len(text))
	for _, unit := range utf16.Encode([]rune(text)) {
		chars = append(chars, Word(unit))
	}
	return chars
}

// IdentityHash numbers objects in the order in which they are first asked for.
func (m *Machine) IdentityHash(ref Word) Word {
	header := &m.Heap.Objects[ref]
	if header.Hash == 0 {
		m.hashes++
		header.Hash = int32(uint32(m.hashes)*0x9e3779b1>>1) | 1
	}
	return Word(header.Hash)
}

// PerturbHashes changes the identity hashes that are yet to be given, to expose a program that shows them.
func (m *Machine) PerturbHashes() { m.hashes += 1 << 20 }

// Lock enters the monitor of an object that is not null.
func (m *Machine) Lock(ref Word) {
	m.Heap.Objects[ref].Locks++
	m.HeldLocks++
}

// Unlock leaves a monitor, and reports whether it was held.
func (m *Machine) Unlock(ref Word) bool {
	header := &m.Heap.Objects[ref]
	if header.Locks == 0 {
		return false
	}
	header.Locks--
	m.HeldLocks--
	return true
}

// Fail throws a new exception. An empty message stands for none. It returns 0 for a native to return.
func (m *Machine) Fail(failure bytecode.Failure, message string) Word {
	m.Thrown = m.New(m.Program.Failures[failure])
	if message != "" {
		text := m.NewString(Chars(message))
		*m.Heap.Slot(m.Thrown, MessageSlot) = text
	}
	return 0
}

// FailIndex throws for an index that is out of bounds.
func (m *Machine) FailIndex(failure bytecode.Failure, index Word, length int) Word {
	return m.Fail(failure, "Index "+strconv.FormatInt(index, 10)+" out of bounds for length "+strconv.Itoa(length))
}
