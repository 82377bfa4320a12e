package bytecode

import "github.com/coldcall/coldcall/internal/plan"

// Program is a whole source file with the library classes that it uses. Each
// ID is a position in one of its lists. One goroutine uses it at a time.
type Program struct {
	Classes []*Class
	Methods []*Method
	Fields  []*Field
	Sites   []*Site
	// Literals are the objects that exist before the program starts. The first has number 1.
	Literals   []Literal
	NumStatics int
	// NumCounters is the size of a profile. See Method.Counters.
	NumCounters int

	Main *Method
	// Driver is the method that warm-up calls, or nil.
	Driver *Method
	// Declared lists the classes of the source file in order of name.
	Declared []*Class

	String, StringArray, CharArray, Class, Error, Cloneable *Class

	Boxes    [NumKinds]*Class
	Failures [NumFailures]*Class
	// The selectors by which the library calls back into the program.
	ToString, HashCode, Equals, GetMessage Selector
}

// Literal is an object with its fields or elements.
type Literal struct {
	Class *Class
	Words []Word
}

// Failure names an exception that the machine or the library throws.
type Failure uint8

// The failures.
const (
	NullPointer Failure = iota
	Arithmetic
	ArrayIndex
	StringIndex
	NegativeSize
	ClassCast
	ArrayStore
	IllegalArgument
	NumberFormat
	MonitorState
	NotCloneable
	InitializerFailed
	NoClassDef
	NumFailures
)

// ClassName returns the binary name of the failure's class.
func (f Failure) ClassName() string {
	return "java.lang." + [...]string{
		"NullPointerException", "ArithmeticException", "ArrayIndexOutOfBoundsException", "StringIndexOutOfBoundsException",
		"NegativeArraySizeException", "ClassCastException", "ArrayStoreException", "IllegalArgumentException",
		"NumberFormatException", "IllegalMonitorStateException", "CloneNotSupportedException",
		"ExceptionInInitializerError", "NoClassDefFoundError",
	}[f]
}

// Selector numbers the signature of a virtual method. It indexes Class.Virtuals.
type Selector int32

// Class is a class, an interface, a lambda's class or an array class.
type Class struct {
	ID               int32
	Name, SimpleName string
	Super            *Class
	// Concrete says that the class can have instances, and Final that it can have no subclass.
	Concrete, Final bool
	// Preloaded says that the class needs no initialization: it is an array or of the library.
	Preloaded bool
	// Boxed is the primitive that a box class holds in its one field.
	Boxed Kind
	// Elem is Void unless this is an array class. ElemClass is set if Elem is Ref.
	Elem      Kind
	ElemClass *Class
	// Fields lists the instance fields by slot, the inherited ones first.
	Fields []*Field
	// Bytes is the size of an instance on a JVM with compressed references.
	Bytes    int
	Virtuals []*Method
	// Supertypes has a bit for the ID of each class that this one is assignable to.
	Supertypes Bits
	// InitFirst lists the classes to initialize before Initializer, which may be nil, runs.
	InitFirst   []*Class
	Initializer *Method
	Interface   bool
	// Mirror is the literal that getClass returns.
	Mirror Word
}

// IsSubtypeOf reports whether an instance of c is an instance of other.
func (c *Class) IsSubtypeOf(other *Class) bool { return c.Supertypes.Has(other.ID) }

// IsArray reports whether c is an array class.
func (c *Class) IsArray() bool { return c.Elem != Void }

// InitRunsCode reports whether initializing c can run a static initializer.
func (c *Class) InitRunsCode() bool {
	for _, first := range c.InitFirst {
		if first.InitRunsCode() {
			return true
		}
	}
	return c.Initializer != nil
}

// Field is an instance or a static field.
type Field struct {
	ID    int32
	Name  string
	Owner *Class
	Kind  Kind
	// Class is the declared type of a Ref.
	Class *Class
	// Slot is the position in an instance, or among the static fields.
	Slot            int32
	Final, Volatile bool
	// Immutable says that the field never changes once other code can see the object.
	Immutable bool
}

// Site is one Invoke instruction.
type Site struct {
	ID int32
	// Name is zero for a call that the source does not spell out, as in a concatenation.
	Name   plan.Site
	Caller *Method
	PC     int32
	// Callee is the declared method. A Virtual site runs the receiver's Virtuals[Selector].
	Callee   *Method
	Virtual  bool
	Selector Selector
	// Receiver is the static type of Args[0], or nil for a static call.
	Receiver *Class
	Args     []Reg
	// Peer leads round the ring of sites that one class has for one callee.
	// On a JVM they share a constant, and so are resolved together.
	Peer *Site
}
