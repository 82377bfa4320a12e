package java

// Expr is an expression. The tree has no parentheses: Print adds those it needs.
type Expr interface {
	Node
	Info() *ExprInfo
}

// ExprInfo is embedded in every expression.
type ExprInfo struct {
	Pos

	// Set by Check.

	// Type is the expression's own type. It is Void for a call of a void method,
	// and for a Name or Select that stands for a class or a package.
	Type Type
	// As is the type in which the parent uses the value, and equals Type if it
	// needs no conversion. All implicit conversions are stated this way:
	//   - primitive to primitive: widen, or narrow a constant that fits;
	//   - box to primitive: unbox, which throws on null, and then widen;
	//   - primitive to a box: convert to the box's primitive, and then box;
	//   - primitive to another class: box by Type, as Library().Box does;
	//   - reference or null to reference: nothing to do.
	As Type
	// Const is the value of a constant expression, in Type and before As. The
	// children of such an expression are never evaluated.
	Const *Constant
}

// Info returns the part that all expressions share.
func (e *ExprInfo) Info() *ExprInfo { return e }

// Literal is a constant or null. The parser folds a minus sign into a number.
// Values that Java has no literal for, such as a byte or NaN, print as expressions.
type Literal struct {
	ExprInfo
	Value Constant
	// Hex prints an int or a long in hexadecimal.
	Hex bool
}

// Name is a simple name.
type Name struct {
	ExprInfo
	Ident string

	// Set by Check: at most one of these. With none, it starts a package's name.

	// Var may belong to a method around the current lambda: see Lambda.Captures.
	Var *Var
	// Field is static, or else a field of this.
	Field *Field
	Class *Class
}

// Select is "X.Name". Before a static field, an X that is a value is evaluated and dropped.
type Select struct {
	ExprInfo
	X    Expr
	Name string

	// Set by Check: at most one of these. With none, it is part of a package's name.

	Field *Field
	Class *Class
	// Length says that this is the length of the array X.
	Length bool
}

// This is "this", or with Super set, the "super" before a field or a call.
// Of is the interface in "Of.super.m()", and otherwise nil.
type This struct {
	ExprInfo
	Super bool
	Of    *TypeName
}

// ClassLiteral is "Of.class".
type ClassLiteral struct {
	ExprInfo
	Of TypeName
}

// Index is "Array[Index]".
type Index struct {
	ExprInfo
	Array, Index Expr
}

// SiteID names a call across edits and Clone. Check gives a new one to each
// call that has none (0), or that repeats an earlier call's. See Sites.
type SiteID int32

// Invocation is embedded in Call, New and ConstructorCall.
type Invocation struct {
	Args []Expr
	ID   SiteID

	// Set by Check.

	// Method is the declaration that overload resolution chose. Each argument's
	// As is the type of its parameter.
	Method *Method
	// Spread says that the Args from the last parameter's position on go into a
	// new array. Their As is then its element type.
	Spread bool
}

// Call is "X.Name(Args)". If X is nil, the method is static or the receiver is
// this. Before a static method, X is a class, or a value that is evaluated and
// dropped. If X is super, or the method is private, there is no dispatch.
// An array's clone() has Object's Method, and the array's type as its Type.
// The library's generic methods, such as requireNonNull, have their first argument's.
type Call struct {
	ExprInfo
	X    Expr
	Name string
	Invocation
}

// New is "new Class(Args)".
type New struct {
	ExprInfo
	Class TypeName
	Invocation
}

// ConstructorCall is "this(Args);" or "super(Args);". See Method.Chain.
type ConstructorCall struct {
	Pos
	Super bool
	// Implicit marks a super() that the source leaves out.
	Implicit bool
	Invocation
}

// NewArray is "new int[Lengths[0]][Lengths[1]][]". Of is the whole array's type.
type NewArray struct {
	ExprInfo
	Of      TypeName
	Lengths []Expr
}

// ArrayLiteral is "new Of {Elements}". Of is the whole array's type, or nil in
// the bare form that initializes a variable or an element of another literal.
type ArrayLiteral struct {
	ExprInfo
	Of       *TypeName
	Elements []Expr
}

// Unary is Plus, Neg, Complement or Not. X's As is the Unary's Type.
type Unary struct {
	ExprInfo
	Op Op
	X  Expr
}

// Binary is "X Op Y". The operands' As is the type that the operation works in:
// boolean, int, long, float or double, the same on both sides, except that
//   - a shift's Y is int or long, whatever X is;
//   - Eq and Ne on references convert nothing;
//   - nor does a concatenation, which is an Add whose Type is String.
type Binary struct {
	ExprInfo
	Op   Op
	X, Y Expr
}

// Assign is "Target = Value" if Op is NoOp, and else "Target Op= Value".
// Target is a Name, a Select or an Index.
type Assign struct {
	ExprInfo
	Op            Op
	Target, Value Expr

	// Set by Check.

	// OpType is the type that a compound assignment works in: String for a
	// concatenation. The old value is converted to it, Value's As is as in a
	// Binary, and the result is cast back to Type, and boxed if that is a box.
	OpType Type
}

// IncDec is ++ if Op is Add, and -- if it is Sub. Target is as in an Assign.
type IncDec struct {
	ExprInfo
	Op      Op
	Postfix bool
	Target  Expr

	// Set by Check.

	// OpType is int, long, float or double, and works as in an Assign.
	OpType Type
}

// Conditional is "Cond ? Then : Else". Both branches' As is its Type.
type Conditional struct {
	ExprInfo
	Cond, Then, Else Expr
}

// Cast is "(To) X". X's As equals its Type: the cast does all the converting.
// A reference that is not a box, cast to a primitive, is checked to be that
// primitive's box. A primitive cast to a reference is boxed by its own type.
type Cast struct {
	ExprInfo
	To TypeName
	X  Expr
}

// InstanceOf is "X instanceof Of".
type InstanceOf struct {
	ExprInfo
	X  Expr
	Of TypeName
}

// Lambda is "(Params) -> X" or "(Params) -> Body". Its Type is the functional
// interface. X's As is the result type, unless that is void and X is dropped.
type Lambda struct {
	ExprInfo
	Params []*Var
	X      Expr
	Body   *Block

	// Set by Check.

	// Implements is the interface's abstract method. Its parameter types are
	// those of Params, and its Result is the lambda's.
	Implements *Method
	// Owner and Name are those of javac's synthetic method: lambda$f$0.
	Owner *Class
	Name  string
	// Captures lists the outer variables that the lambda or one inside it uses,
	// in order of first use. Constant variables are left out.
	Captures     []*Var
	CapturesThis bool
}
