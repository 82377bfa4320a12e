package java

import "strings"

// Kind sorts types and constants.
type Kind uint8

// The kinds. The numeric ones are in order of width.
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
	// Null is the type of the null literal.
	Null
	// Reference is a class, an interface or an array.
	Reference
)

var kindNames = [...]string{"void", "boolean", "byte", "short", "char", "int", "long", "float", "double", "null", "reference"}

// String returns the keyword of a primitive kind.
func (k Kind) String() string { return kindNames[k] }

// Type returns the type of a kind other than Reference.
func (k Kind) Type() Type { return Type{Base: k} }

// IsPrimitive reports whether k is boolean or numeric.
func (k Kind) IsPrimitive() bool { return Boolean <= k && k <= Double }

// IsNumeric reports whether k is integral, float or double.
func (k Kind) IsNumeric() bool { return Byte <= k && k <= Double }

// IsIntegral reports whether k is byte, short, char, int or long.
func (k Kind) IsIntegral() bool { return Byte <= k && k <= Long }

// Type is an erased type. Compare types with ==. The zero Type is void.
type Type struct {
	// Base is the kind that is left without the Dims. Class is set if it is Reference.
	Base  Kind
	Dims  uint8
	Class *Class
}

// Kind returns Reference for an array, and else Base.
func (t Type) Kind() Kind {
	if t.Dims > 0 {
		return Reference
	}
	return t.Base
}

// IsPrimitive reports whether t is boolean or numeric.
func (t Type) IsPrimitive() bool { return t.Kind().IsPrimitive() }

// IsReference reports whether t is a class, an interface, an array or the null type.
func (t Type) IsReference() bool { return t.Kind() >= Null }

// IsArray reports whether t is an array type.
func (t Type) IsArray() bool { return t.Dims > 0 }

// IsClass reports whether t is a class or an interface type.
func (t Type) IsClass() bool { return t.Dims == 0 && t.Base == Reference }

// Elem returns the type of an array's elements.
func (t Type) Elem() Type {
	t.Dims--
	return t
}

// Array returns the type of an array of t.
func (t Type) Array() Type {
	t.Dims++
	return t
}

// Unboxed returns the primitive type that a box holds, and any other type as it is.
func (t Type) Unboxed() Type {
	if t.IsClass() && t.Class.boxes != Void {
		return t.Class.boxes.Type()
	}
	return t
}

// IsSubtypeOf reports whether t is u, or a reference type that widens to u.
func (t Type) IsSubtypeOf(u Type) bool {
	switch {
	case t == u:
		return true
	case t.Kind() == Null:
		return u.IsReference()
	case u.Base != Reference || t.Dims < u.Dims:
		return false
	case t.Dims > u.Dims:
		return u.Class.isAboveArrays()
	}
	return t.Base == Reference && t.Class.IsSubclassOf(u.Class)
}

// String returns the type for a message, with a class's simple name.
func (t Type) String() string {
	name := t.Base.String()
	if t.Class != nil {
		name = t.Class.Name
	}
	return name + strings.Repeat("[]", int(t.Dims))
}

// Descriptor returns the type as a class file writes it: I, [J, Ljava/lang/String;.
func (t Type) Descriptor() string {
	dims := strings.Repeat("[", int(t.Dims))
	if t.Class != nil {
		return dims + "L" + strings.ReplaceAll(t.Class.BinaryName, ".", "/") + ";"
	}
	return dims + "VZBSCIJFDN"[t.Base:t.Base+1]
}

// Constant is the value of a literal or a constant expression.
type Constant struct {
	// Kind is primitive, Null (only in a Literal), or Reference for a String.
	Kind Kind
	// Int holds an integral value, or 0 or 1 for a boolean.
	Int int64
	// Float holds a double, or a float exactly.
	Float float64
	// Chars holds a String's UTF-16 units.
	Chars []uint16
}
