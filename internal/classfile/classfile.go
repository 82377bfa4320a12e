// Package classfile reads what inlining depends on from Java class files:
// methods, their sizes, their call sites and their loops.
package classfile

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// Access is a set of access flags.
type Access uint16

// The access flags that matter here.
const (
	Public    Access = 0x0001
	Private   Access = 0x0002
	Static    Access = 0x0008
	Final     Access = 0x0010
	Interface Access = 0x0200
	Abstract  Access = 0x0400
	Synthetic Access = 0x1000
)

// Has reports whether a holds any of flags.
func (a Access) Has(flags Access) bool { return a&flags != 0 }

// Op is the opcode of a call.
type Op uint8

// The five calls.
const (
	InvokeVirtual Op = 0xb6 + iota
	InvokeSpecial
	InvokeStatic
	InvokeInterface
	InvokeDynamic
)

// Class is one class file. Class names are binary names (p.Main$A), but
// descriptors keep their slashes.
type Class struct {
	Name string
	// Super is empty for java.lang.Object and for a module.
	Super      string
	Interfaces []string
	Access     Access
	// Signature has the type parameters and the generic supertypes, or is empty.
	Signature string
	// Major is the format's version: 52 for Java 8, 65 for 21.
	Major int
	// Uses lists the classes that the file names, itself included, but no arrays.
	Uses []string
	// ClassConstants lists the indexes of the constant pool's classes, arrays too.
	ClassConstants []int
	Fields         []Field
	Methods        []Method
}

// Field is a field's declaration.
type Field struct {
	Name, Descriptor string
	Access           Access
	// Signature is Descriptor with generic types, or is empty.
	Signature string
}

// Method is a method, a constructor (<init>) or the static initializer (<clinit>).
type Method struct {
	Name, Descriptor string
	Access           Access
	// Signature is Descriptor with generic types, or is empty.
	Signature string
	// Annotations has the simple names of those that last into the run.
	Annotations []string
	// CodeSize is in bytes, and is 0 for abstract and native methods.
	CodeSize int
	// Calls is in bytecode order.
	Calls []Call
	// LoopHeads holds the targets of backward branches, sorted. On-stack replacement enters there.
	LoopHeads []int
	// Instructions is set only by ParseCode.
	Instructions []Instruction
}

// IsIntrinsic reports whether the JDK marks the method as one that a compiler may replace with code of its own.
func (m *Method) IsIntrinsic() bool {
	return slices.ContainsFunc(m.Annotations, func(name string) bool { return strings.HasSuffix(name, "IntrinsicCandidate") })
}

// HasInlineRule reports whether the JDK itself decides on inlining the method.
func (m *Method) HasInlineRule() bool {
	return slices.Contains(m.Annotations, "ForceInline") || slices.Contains(m.Annotations, "DontInline")
}

// Call is one invoke instruction.
type Call struct {
	BCI int
	Op  Op
	// Class is the one that the instruction names, which may inherit the
	// method or be an array's descriptor. It is empty for InvokeDynamic.
	Class, Name, Descriptor string
	Line                    int
	// Site is zero for InvokeDynamic and for the calls of StringBuilder,
	// because string concatenation, which may become either, is no site.
	Site plan.Site
	// BeforeThrow means that the code goes straight on to throw, as where it makes an exception's message.
	BeforeThrow bool
	// Target is the method that an InvokeDynamic's lambda or method reference runs, if any.
	Target *Ref
}

// Ref names a method.
type Ref struct{ Class, Name, Descriptor string }

// Method returns the method that c itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}
