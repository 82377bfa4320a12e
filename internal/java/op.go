package java

// Op is an operator.
type Op uint8

// The binary operators, which up to Xor also make compound assignments, and then the unary ones.
const (
	NoOp Op = iota
	Add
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
	AndAnd
	OrOr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Plus
	Neg
	Complement
	Not
)

// precedence orders expressions from the loosest binding.
type precedence uint8

const (
	precAssign precedence = iota
	precConditional
	precOrOr
	precAndAnd
	precOr
	precXor
	precAnd
	precEquality
	precRelational
	precShift
	precAdditive
	precMultiplicative
	precUnary
	precPostfix
	precPrimary
)

var operators = [...]struct {
	text string
	precedence
}{
	Add: {"+", precAdditive}, Sub: {"-", precAdditive},
	Mul: {"*", precMultiplicative}, Div: {"/", precMultiplicative}, Rem: {"%", precMultiplicative},
	Shl: {"<<", precShift}, Shr: {">>", precShift}, Ushr: {">>>", precShift},
	And: {"&", precAnd}, Or: {"|", precOr}, Xor: {"^", precXor},
	AndAnd: {"&&", precAndAnd}, OrOr: {"||", precOrOr},
	Eq: {"==", precEquality}, Ne: {"!=", precEquality},
	Lt: {"<", precRelational}, Le: {"<=", precRelational}, Gt: {">", precRelational}, Ge: {">=", precRelational},
	Plus: {"+", precUnary}, Neg: {"-", precUnary}, Complement: {"~", precUnary}, Not: {"!", precUnary},
}

// String returns the operator as the source writes it.
func (op Op) String() string { return operators[op].text }

// IsShift reports whether op is <<, >> or >>>.
func (op Op) IsShift() bool { return Shl <= op && op <= Ushr }

// IsBitwise reports whether op is &, | or ^.
func (op Op) IsBitwise() bool { return And <= op && op <= Xor }

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }
