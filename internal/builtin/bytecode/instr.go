// Package bytecode is the built-in target's form of a program: classes, and
// methods in a register code. The interpreter runs it and the compiler parses it.
//
// The code keeps the shape of the source, and the compiler relies on that: every
// jump but Loop goes forward, a loop has one Loop instruction and is entered only
// at its head, and a handler stands after the code that it covers.
package bytecode

import "math"

// Word holds any value. An int is sign-extended, a float or a double is its
// bits, and a reference is an object's number, or 0 for null.
type Word = int64

// Truth returns 1 for true and 0 for false.
func Truth(b bool) Word {
	if b {
		return 1
	}
	return 0
}

// Reg is the number of a register in a frame. Parameters come first.
type Reg = int32

// NoReg stands where an instruction has no result or a return no value.
const NoReg Reg = -1

// Kind is the type of a value, a field or an array element.
type Kind uint8

// The kinds.
const (
	Void Kind = iota
	Boolean
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
	Ref
	NumKinds
)

func (k Kind) String() string {
	return [...]string{"void", "boolean", "byte", "short", "char", "int", "long", "float", "double", "ref"}[k]
}

// Widened returns the kind that a value of kind k has in a register.
func (k Kind) Widened() Kind {
	if Boolean <= k && k < Int {
		return Int
	}
	return k
}

// IsFloating reports whether k is Float or Double.
func (k Kind) IsFloating() bool { return k == Float || k == Double }

// Bytes returns the size of a field of this kind on a JVM with compressed references.
func (k Kind) Bytes() int { return int([...]uint8{0, 1, 1, 2, 2, 4, 8, 4, 8, 4}[k]) }

// Decode returns the value of a Float or a Double.
func (k Kind) Decode(w Word) float64 {
	if k == Float {
		return float64(math.Float32frombits(uint32(w)))
	}
	return math.Float64frombits(uint64(w))
}

// Encode rounds f to a Float or a Double.
func (k Kind) Encode(f float64) Word {
	if k == Float {
		return Word(math.Float32bits(float32(f)))
	}
	return Word(math.Float64bits(f))
}

// Cond is a comparison. All but Ne are false if an operand is NaN.
type Cond uint8

// The comparisons.
const (
	Eq Cond = iota
	Ne
	Lt
	Ge
	Gt
	Le
)

func (c Cond) String() string { return [...]string{"==", "!=", "<", ">=", ">", "<="}[c] }

// Negated returns the opposite comparison, for operands that are not NaN.
func (c Cond) Negated() Cond { return c ^ 1 }

// Swapped returns the comparison that holds with the operands exchanged.
func (c Cond) Swapped() Cond { return [...]Cond{Eq, Ne, Gt, Le, Lt, Ge}[c] }

// Op is an operation. Its comment gives the meaning of an Instr's fields.
type Op uint8

// The operations.
const (
	Const Op = iota // A = Instr.Constant()
	Move            // A = B

	Add // A = B + C, and likewise down to Xor
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	Ushr
	And
	Or
	Xor
	Neg     // A = -B
	Convert // A = (Kind) B, where B is of Kind(C)

	New        // A = an instance of class C
	NewArray   // A = an array of class C and length B
	Box        // A = B in a box of class C
	Length     // A = B.length
	GetField   // A = B.field C
	GetStatic  // A = field C
	GetElem    // A = B[C]
	InstanceOf // A = B instanceof class C
	Lock       // A = B, now locked. A stays live until its Unlock.
	Catch      // A = the exception in flight
	Invoke     // A, unless it is NoReg, = the call at site C

	PutField  // B.field C = A
	PutStatic // field C = A
	PutElem   // B[C] = A
	CheckCast // (class C) B
	Unlock    // unlocks B
	Init      // initializes class C

	If     // go to A if (B Cond C) == Sense
	IfTrue // go to A if (B != 0) == Sense
	Goto   // go to A
	Loop   // go back to A, the head of the method's loop C
	Return // return B, unless it is NoReg
	Throw  // throw B
)

// Instr is one instruction.
type Instr struct {
	Op      Op
	Kind    Kind
	Cond    Cond
	Sense   bool
	A, B, C int32
}

// ConstInstr returns the instruction that loads value into dst.
func ConstInstr(dst Reg, kind Kind, value Word) Instr {
	return Instr{Op: Const, Kind: kind, A: dst, B: int32(value), C: int32(value >> 32)}
}

// Constant returns the value of a Const.
func (in *Instr) Constant() Word { return Word(in.C)<<32 | Word(uint32(in.B)) }

// Result returns the register that the instruction writes, or NoReg.
func (in *Instr) Result() Reg {
	if in.Op <= Invoke {
		return in.A
	}
	return NoReg
}

// Jumps reports whether A is the place of another instruction.
func (in *Instr) Jumps() bool { return If <= in.Op && in.Op <= Loop }

// FallsThrough reports whether the next instruction can follow this one.
func (in *Instr) FallsThrough() bool { return in.Op < Goto }
