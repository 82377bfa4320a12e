package target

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
	// Name is what a class, method or variable declares, or what an identifier
	// or a member selection names.
	Name string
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
