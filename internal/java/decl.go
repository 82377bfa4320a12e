// Package java reads, checks and prints the subset of Java that the built-in
// target runs and the generator writes. docs/reference/java-subset.md describes it.
//
// A declaration is its own symbol: a use points at the *Class, *Field, *Method
// or *Var that declares it. In each node, the fields after "Set by Check" are
// annotations. Check computes them anew from the other fields, so a tree may be
// built by hand or edited, and then checked again. A node may stand in a tree
// only once: use Clone to repeat it. The library's declarations are shared and
// must not be changed. A checked tree may be read by many goroutines.
package java

import "github.com/coldcall/coldcall/internal/plan"

// Pos is a place in the source, counted from 1. It is zero in a node that was not parsed.
type Pos struct{ Line, Column int32 }

// Position returns p. It makes each struct that embeds Pos a Node.
func (p Pos) Position() Pos { return p }

// Node is a *File, Member, *Var, Stmt, Expr or *ConstructorCall.
type Node interface{ Position() Pos }

// Member is a *Field, *Method, *Initializer or nested *Class.
type Member interface {
	Node
	member()
}

func (*Field) member()       {}
func (*Method) member()      {}
func (*Initializer) member() {}
func (*Class) member()       {}

// Modifiers is a set of modifier keywords.
type Modifiers uint16

// The modifiers, in the order in which they are printed.
const (
	Public Modifiers = 1 << iota
	Protected
	Private
	Abstract
	Default
	Static
	Final
	Transient
	Volatile
	Synchronized
	Native
	Strictfp
)

// Has reports whether m holds any of some.
func (m Modifiers) Has(some Modifiers) bool { return m&some != 0 }

// File is one compilation unit.
type File struct {
	Pos
	// Name is the file's name in messages.
	Name    string
	Package string
	Imports []Import
	Classes []*Class

	// Set by Check.

	// AllClasses lists the top-level and nested classes, each before those inside it.
	AllClasses []*Class
	// Main is the entry point, static void main(String[]), or nil.
	Main *Method
	// LastSite is the greatest SiteID given so far. Clone keeps it.
	LastSite SiteID
}

// Import is "import Name;", where Name may end in ".*".
type Import struct {
	Pos
	Name string
}

// TypeName is a type as the source writes it.
type TypeName struct {
	Pos
	// Name is a primitive keyword, "void", or a class's simple or dotted name.
	Name string
	// Wildcard adds <?>, which only Class takes.
	Wildcard bool
	Dims     int

	// Set by Check.

	Type Type
}

// Class is a class or an interface: top-level, static nested or of the library.
type Class struct {
	Pos
	Modifiers Modifiers
	Interface bool
	Name      string
	// Extends is nil for an interface, whose own "extends" list is Implements.
	Extends    *TypeName
	Implements []TypeName
	Members    []Member

	// Set by Check.

	// Flags is Modifiers with the implied ones. The same holds for fields and methods.
	Flags Modifiers
	// BinaryName is what Class.getName returns: p.Main$A, java.lang.String.
	BinaryName string
	Package    string
	// Library says that the class is a stub, whose methods have no Body.
	Library bool
	Outer   *Class
	// Super is nil only for Object. An interface has Object.
	Super      *Class
	Interfaces []*Class
	// Fields, Methods and Nested hold the class's own, in source order. Methods
	// includes the constructors, a default one too, and no lambda bodies.
	Fields  []*Field
	Methods []*Method
	Nested  []*Class

	// boxes is the primitive that a box class holds.
	boxes         Kind
	allInterfaces []*Class
	linking       progress
	// defaultChain keeps the id of the default constructor's super() from one Check to the next.
	defaultChain SiteID
}

// Type returns the type of the class's instances.
func (c *Class) Type() Type { return Type{Base: Reference, Class: c} }

// Field declares one field. The parser splits "int a, b;" in two.
type Field struct {
	Pos
	Modifiers Modifiers
	TypeName  TypeName
	Name      string
	Init      Expr

	// Set by Check.

	Flags Modifiers
	Owner *Class
	Type  Type
	// Const is the value of a constant variable: final, with a constant Init.
	// Reading a static one does not initialize its class.
	Const *Constant

	// position is the index in Owner.Members.
	position int
	folded   bool
	slot     slot
}

// ConstructorName is the Name of every constructor.
const ConstructorName = "<init>"

// Method is a method or a constructor.
type Method struct {
	Pos
	Modifiers Modifiers
	// ResultName is unused in a constructor.
	ResultName TypeName
	Name       string
	Params     []*Var
	// Variadic prints the last dimension of the last parameter's type as "...".
	Variadic bool
	Throws   []TypeName
	// Chain is the this(...) or super(...) that a constructor starts with. It is
	// not part of Body. Where it is nil, Check puts in an Implicit super().
	// After a super(...), and before Body, run the class's instance field
	// initializers and Initializers, in the order of Members.
	Chain *ConstructorCall
	// Body is nil in an abstract or a library method.
	Body *Block

	// Set by Check.

	Flags Modifiers
	Owner *Class
	// Result is Void for a constructor.
	Result Type
	// Polymorphic marks MethodHandle.invokeExact and its like. A call's
	// descriptor is then made of the types of its arguments and its own Type.
	Polymorphic bool
}

// IsConstructor reports whether m is a constructor.
func (m *Method) IsConstructor() bool { return m.Name == ConstructorName }

// PlanName returns the name by which a plan knows the checked method.
func (m *Method) PlanName() string { return plan.MethodName(m.Owner.BinaryName, m.Name) }

// Initializer is a static or an instance initializer block.
type Initializer struct {
	Pos
	Static bool
	Body   *Block
}

// Var is a local variable or a parameter of a method, lambda or catch clause.
type Var struct {
	Pos
	Final bool
	// TypeName has no Name in a Catch, nor where a lambda leaves the type out.
	TypeName TypeName
	Name     string

	// Set by Check.

	Type Type
	// Const is the value of a constant variable: final, with a constant initializer.
	Const *Constant
	// Reassigned says that the variable is not effectively final.
	Reassigned bool

	slot slot
}
