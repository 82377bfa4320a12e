package bytecode

// Method is a method, a constructor, a static initializer or a lambda's body.
type Method struct {
	ID int32
	// Name is a plan.MethodName.
	Name  string
	Owner *Class
	// Params includes the receiver.
	Params      []Type
	Result      Type
	Static      bool
	Constructor bool
	// Adapter marks the method by which a lambda's class calls the lambda's body.
	Adapter bool
	// Native is set for a method of the library.
	Native *Native

	Code []Instr
	// Lines gives the source line of each instruction.
	Lines    []int32
	Handlers []Handler
	Loops    []LoopInfo
	// NumRegs counts the registers, and MaxArgs the arguments of the widest call.
	NumRegs, MaxArgs int
	// Size estimates the bytes of javac's code for the method.
	Size int
	// Counters is the position of the method's counters in a profile.
	Counters int

	flow *Flow
}

// Place names one instruction of a program, by the ID of its method.
type Place struct{ Method, PC int32 }

// Type is the declared type of a value. Class is set for a Ref.
type Type struct {
	Kind  Kind
	Class *Class
}

// String returns the type with the binary name of its class, such as java.lang.String[].
func (t Type) String() string {
	switch {
	case t.Class == nil:
		return t.Kind.String()
	case t.Class.IsArray():
		return Type{t.Class.Elem, t.Class.ElemClass}.String() + "[]"
	}
	return t.Class.Name
}

// Handler catches what the instructions from Start up to End throw. The first that fits wins.
type Handler struct {
	Start, End, Target int32
	// Class is nil in a handler that catches everything.
	Class *Class
}

// Covers reports whether the instruction at pc is in the handler's range.
func (h *Handler) Covers(pc int32) bool { return h.Start <= pc && pc < h.End }

// HasHandlerAt reports whether some handler covers the instruction at pc.
func (m *Method) HasHandlerAt(pc int32) bool {
	for i := range m.Handlers {
		if m.Handlers[i].Covers(pc) {
			return true
		}
	}
	return false
}

// LoopInfo describes the loop from Head to its Loop instruction at End.
type LoopInfo struct {
	Head, End int32
	// Kinds is set for a loop that no other holds. It gives the registers' kinds at Head.
	Kinds []Kind
}

// Native is what the compiler knows of a library method.
type Native struct {
	// Index is the position of the implementation in the library.
	Index     int
	Effect    Effect
	Intrinsic Intrinsic
	// Throws is false only for a method that always returns.
	Throws bool
}

// Effect bounds what a library method does to memory that the program can see.
type Effect uint8

// The effects.
const (
	// WritesNothing may still read, print, and change the inside of library objects.
	WritesNothing Effect = iota
	WritesArrays
	// CallsBack may run any code of the program.
	CallsBack
)

// Intrinsic names a library method that the compiler has operations of its own for.
type Intrinsic uint8

// The intrinsics. The numeric ones take ints or longs.
const (
	NoIntrinsic Intrinsic = iota
	IntrinsicMin
	IntrinsicMax
	IntrinsicAbs
	IntrinsicBitCount
	IntrinsicLeadingZeros
	IntrinsicTrailingZeros
	IntrinsicRotateLeft
	IntrinsicRotateRight
	IntrinsicCompare
	IntrinsicArraycopy
	IntrinsicClone
)
