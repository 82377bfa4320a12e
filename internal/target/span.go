package target

import "context"

// Span is the place of one syntax node in a source file. A file's spans are in
// preorder, so a parent comes before its children.
type Span struct {
	// Kind is the name of javac's Tree.Kind: CLASS, METHOD, VARIABLE, BLOCK,
	// IF, EXPRESSION_STATEMENT, METHOD_INVOCATION, PLUS, INT_LITERAL and so on.
	Kind string
	Role SpanRole
	// Start and End are byte offsets. End is exclusive.
	Start, End int
	// Parent is an index into the file's spans, or -1 at the top.
	Parent int
	// Name is what a class, method or variable declares, or what an identifier,
	// a member selection or a method reference names.
	Name string
	// Slot is the getter that returns the node from its parent in javac's tree,
	// without "get": Condition, ThenStatement, Arguments, MethodSelect and so on.
	Slot string
	// Meaning is nil unless the span comes from an Attributor.
	*Meaning
}

// Meaning is what javac knows of a node once it has resolved names and types.
type Meaning struct {
	// Type is that of an expression, a variable, a class or a method's result, with
	// qualified names. It is empty if it cannot be written in a member of the class.
	Type string
	// Symbol is the ElementKind of what the node declares or names: CLASS, METHOD, FIELD, PARAMETER and so on.
	Symbol string
	// Owner is the binary name of that class, or of the class that has that member.
	Owner string
	// Declaration is the index of the span that declares what the node names, or -1.
	Declaration int
	// Throws lists the checked exceptions of a call, a creation or a throw statement.
	Throws []string
	Traits Traits
}

// Traits is a set of facts about a node. Meanings.java has the same bits.
type Traits uint

const (
	// Value marks an expression that has a value, and so is no type, package, callee or void call.
	Value Traits = 1 << iota
	// Static, Final, Constant and Varargs describe what the node declares or names.
	Static
	Final
	Constant
	Varargs
	// Overrides marks a method that overrides another, and OverridesLibrary one that overrides one outside the file.
	Overrides
	OverridesLibrary
	// IdentityHash and IdentityText mark a type whose hashCode or toString may be that of Object.
	IdentityHash
	IdentityText
)

// Has reports whether any of the wanted traits is in the set.
func (t Traits) Has(wanted Traits) bool { return t&wanted != 0 }

// Attributor is a target with a javac. It is safe for concurrent use.
type Attributor interface {
	// Attribute returns a program's spans with their meanings. One that does not compile is bad input.
	Attribute(ctx context.Context, program Program) ([]Span, error)
}

// SpanRole says what may stand in a span's place.
type SpanRole string

const (
	// RoleMember is an import, a class, a field, a method or an initializer block.
	RoleMember SpanRole = "member"
	// RoleStatement includes local variables and blocks.
	RoleStatement SpanRole = "statement"
	// RoleExpression includes the names of types, which a parser cannot tell apart.
	RoleExpression SpanRole = "expression"
	// RoleOther is the rest: modifiers, parameters, cases, catch clauses, primitive and array types.
	RoleOther SpanRole = "other"
)
