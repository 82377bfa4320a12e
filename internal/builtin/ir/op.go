package ir

// Op is what a Value does. Its comment gives the meaning of Args and Aux.
type Op uint8

// The operations, in groups that the methods below rely on.
const (
	// Gone marks a value that has been removed or replaced, until Graph.Settle drops it.
	Gone Op = iota

	Const // Aux is the word. A constant stands in no block's list.
	Param // Aux is the position in the arguments, or the register at a loop entry
	Phi

	Add
	Mul
	And
	Or
	Xor
	Min
	Max
	Sub
	Div // An integer Div or Rem follows a Guard against zero.
	Rem
	Shl
	Shr
	Ushr
	RotateLeft
	Sign // -1, 0 or 1, as Args[0] is below, equal to or above Args[1]
	Neg
	Abs
	BitCount
	LeadingZeros
	TrailingZeros
	Convert    // Aux is the bytecode.Kind to convert to
	Compare    // Args[0] Cond Args[1], as 0 or 1
	Select     // Args[1] if Args[0] is not 0, and else Args[2]
	Length     // of an array; 0 for null
	InstanceOf // Aux is a class
	HasClass   // like InstanceOf, for exactly the class

	LoadField  // object; Aux is a field
	LoadStatic // Aux is a field
	LoadElem   // array, index; Aux is the elements' kind
	New        // Aux is a class
	NewArray   // length; Aux is a class
	Box        // value; Aux is a class

	// These three have no code. They stand in states for what a deoptimization must make.
	VirtualRef  // the object whose record has the number Args[0], or null for 0
	DeferredBox // a Box
	ElidedLock  // a Lock

	// GetVar and SetVar access the variable Aux, between a pass's rewriting and Graph.PromoteVars.
	GetVar
	SetVar

	StoreField  // object, value; Aux is a field
	StoreStatic // value; Aux is a field
	StoreElem   // array, index, value; Aux is the elements' kind
	Lock        // object. The result is the object, and stays in every State until its Unlock.
	Unlock      // a Lock
	Caught      // takes the exception in flight
	LoopHead    // keeps the State at the head of a loop, for the checks that move out of it
	Call        // the arguments; Aux is the method. It has no State if it always returns.
	CallVirtual // the arguments; Aux is the selector
	InitClass   // Aux is a class

	// A check that fails deoptimizes to its State, where the interpreter throws or takes the other path.
	NullCheck   // object
	BoundsCheck // index, length
	CastCheck   // object; Aux is a class
	StoreCheck  // array, value
	Guard       // passes if Args[0] Cond 0, which is Eq or Ne; Aux is a TrapReason
	ForceDeopt  // always fails, which the optimizer does not know

	Goto
	If       // to Succs[0] unless Args[0] is 0
	IfThrown // to Succs[1] if the block's Handled call threw
	Return
	Throw // exception; State holds the frames that have yet to look for a handler
	Trap  // Aux is a TrapReason
	numOps
)

func (op Op) String() string {
	return [numOps]string{
		"Gone", "Const", "Param", "Phi", "Add", "Mul", "And", "Or", "Xor", "Min", "Max", "Sub", "Div", "Rem",
		"Shl", "Shr", "Ushr", "RotateLeft", "Sign", "Neg", "Abs", "BitCount", "LeadingZeros", "TrailingZeros",
		"Convert", "Compare", "Select", "Length", "InstanceOf", "HasClass",
		"LoadField", "LoadStatic", "LoadElem", "New", "NewArray", "Box", "VirtualRef", "DeferredBox", "ElidedLock",
		"GetVar", "SetVar", "StoreField", "StoreStatic", "StoreElem", "Lock", "Unlock", "Caught", "LoopHead",
		"Call", "CallVirtual", "InitClass", "NullCheck", "BoundsCheck", "CastCheck", "StoreCheck", "Guard", "ForceDeopt",
		"Goto", "If", "IfThrown", "Return", "Throw", "Trap",
	}[op]
}

// IsPure reports whether the result depends on the operands alone.
func (op Op) IsPure() bool { return Add <= op && op <= HasClass }

// IsArithmetic reports whether package alu computes the operation.
func (op Op) IsArithmetic() bool { return Add <= op && op <= Compare }

// Commutes reports whether the two operands can be exchanged.
func (op Op) Commutes() bool { return Add <= op && op <= Max }

// IsShift reports whether the second operand counts bits.
func (op Op) IsShift() bool { return Shl <= op && op <= RotateLeft }

// IsLoad reports whether the operation reads a field or an element.
func (op Op) IsLoad() bool { return LoadField <= op && op <= LoadElem }

// IsStore reports whether the operation writes a field or an element.
func (op Op) IsStore() bool { return StoreField <= op && op <= StoreElem }

// IsAllocation reports whether the result is an object that no other code has seen.
func (op Op) IsAllocation() bool { return op == New || op == NewArray }

// IsPlaceholder reports whether the value has no code, and serves only deoptimization.
func (op Op) IsPlaceholder() bool { return VirtualRef <= op && op <= ElidedLock }

// IsCall reports whether the operation can run other code of the program, and throw.
func (op Op) IsCall() bool { return Call <= op && op <= InitClass }

// IsCheck reports whether the operation does nothing but deoptimize when its operands fail a test.
func (op Op) IsCheck() bool { return NullCheck <= op && op <= Guard }

// EndsBlock reports whether the operation stands last in a block.
func (op Op) EndsBlock() bool { return op >= Goto }

// HasEffect reports whether a value must stay even if nothing uses it.
func (op Op) HasEffect() bool { return op >= SetVar }

// TrapReason says why compiled code went back to the interpreter.
type TrapReason uint8

// The reasons. Those from Unreached on are failed speculations.
const (
	TrapNullCheck TrapReason = iota
	TrapRangeCheck
	TrapCastCheck
	TrapStoreCheck
	TrapZeroDivisor
	TrapNegativeSize
	TrapForced
	TrapClassLoaded
	TrapUnreached
	TrapReceiverClass
	TrapPredicate
	TrapHandler
	NumTrapReasons
)

func (r TrapReason) String() string {
	return [NumTrapReasons]string{
		"null-check", "range-check", "cast-check", "store-check", "zero-divisor", "negative-size", "forced",
		"class-loaded", "unreached", "receiver-class", "predicate", "handler",
	}[r]
}

// IsSpeculation reports whether compiling again, from a newer profile, could avoid the trap.
func (r TrapReason) IsSpeculation() bool { return r >= TrapUnreached }
