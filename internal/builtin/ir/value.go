// Package ir is the built-in compiler's intermediate form: a control-flow graph
// in SSA form, whose checks and calls carry the interpreter's state.
//
// Values have no lists of their uses. A pass replaces a value by leaving a
// forwarding pointer, and Graph.Settle follows them all in one sweep.
package ir

import bc "github.com/coldcall/coldcall/internal/builtin/bytecode"

// Value is one instruction and its result.
type Value struct {
	Op Op
	// Kind is Int, Long, Float, Double or Ref, or Void if there is no result.
	Kind bc.Kind
	Cond bc.Cond
	// Handled marks a call whose exception goes to the block's IfThrown.
	Handled bool
	// Speculative marks a load that may stand before its checks. It gives 0 where they would fail.
	Speculative bool
	// Hoisted marks a check that was moved out of a loop, and so may fail where the loop would not have.
	Hoisted bool
	// Leaves marks a call after which the plan forces a deoptimization.
	Leaves bool
	// Effect bounds what a call writes.
	Effect bc.Effect
	ID     int32
	// Node is the place of a call in the inline tree, or 0.
	Node int32
	// Origin is the instruction that the value comes from.
	Origin bc.Place
	note   int32
	mark   Mark
	Aux    int64
	Args   []*Value
	Block  *Block
	State  *State
	Type   Type
	// next is the replacement of a Gone value, and the hash chain of a Const.
	next *Value
}

// Type is what is known of a reference wherever it is used.
type Type struct {
	// Class bounds the object's class from above. Nil says nothing.
	Class          *bc.Class
	Exact, NonNull bool
}

// Declared returns the type of a variable declared with this class.
func Declared(class *bc.Class) Type { return Type{Class: class, Exact: class != nil && class.Final} }

// Instance returns the type of an object of exactly this class.
func Instance(class *bc.Class) Type { return Type{Class: class, Exact: true, NonNull: true} }

// IsConst reports whether v is the constant with this word.
func (v *Value) IsConst(word bc.Word) bool { return v.Op == Const && v.Aux == word }

// Current follows the replacements of v that Settle has yet to apply.
func (v *Value) Current() *Value {
	for v.Op == Gone && v.next != nil {
		v = v.next
	}
	return v
}

// Refresh points v's operands at their replacements.
func (v *Value) Refresh() { refresh(v.Args) }

func refresh(values []*Value) {
	for i, value := range values {
		if value.Op == Gone {
			values[i] = value.Current()
		}
	}
}

// Last returns the last operand, which for a store is the value stored.
func (v *Value) Last() *Value { return v.Args[len(v.Args)-1] }

// TrapReason returns the reason that a check or a Trap gives when it deoptimizes.
func (v *Value) TrapReason() TrapReason {
	switch {
	case v.Hoisted:
		return TrapPredicate
	case v.Op == Guard || v.Op == Trap:
		return TrapReason(v.Aux)
	case v.Op == ForceDeopt:
		return TrapForced
	}
	return TrapReason(v.Op - NullCheck)
}

// Mark stands for one traversal, which can leave a note on each value. The next traversal's notes displace them.
type Mark uint32

// Note returns the note that the traversal left on v.
func (m Mark) Note(v *Value) (note int32, ok bool) { return v.note, v.mark == m }

// Has reports whether the traversal left a note on v.
func (m Mark) Has(v *Value) bool { return v.mark == m }

// Set leaves a note on v.
func (m Mark) Set(v *Value, note int32) { v.mark, v.note = m, note }

// Memory is a set of alias classes: one for the elements of each kind of array, and the rest shared out among the fields.
type Memory uint64

const (
	// AllElements is the elements of every array.
	AllElements Memory = 1<<bc.NumKinds - 1
	// AllMemory is every field and element.
	AllMemory = ^Memory(0)
)

// Location returns the alias class of a load or a store.
func (v *Value) Location() Memory {
	if v.Op == LoadElem || v.Op == StoreElem {
		return 1 << v.Aux
	}
	return 1 << (int64(bc.NumKinds) + v.Aux%(64-int64(bc.NumKinds)))
}

// Writes returns what v may write.
func (v *Value) Writes() Memory {
	switch {
	case v.Op.IsStore():
		return v.Location()
	case v.Effect == bc.WritesArrays:
		return AllElements
	case v.Effect == bc.CallsBack:
		return AllMemory
	}
	return 0
}
