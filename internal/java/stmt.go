package java

// Stmt is a statement. Check accepts only reachable ones, by Java's rules: the
// branches of an If count as reachable even under a constant condition.
type Stmt interface {
	Node
	stmt()
}

// Block is "{ Stmts }". The parser reads a lone ";" as an empty Block where a
// statement is needed, and drops it elsewhere.
type Block struct {
	Pos
	Stmts []Stmt
}

// LocalDecl declares one local variable. The parser splits "int a, b;" in two.
type LocalDecl struct {
	Pos
	Var *Var
	// Init may be nil.
	Init Expr
}

// ExprStmt is an Assign, IncDec, Call or New, evaluated for its effects.
type ExprStmt struct {
	Pos
	X Expr
}

// If is "if (Cond) Then else Else". Else may be nil.
type If struct {
	Pos
	Cond       Expr
	Then, Else Stmt
}

// While is "while (Cond) Body".
type While struct {
	Pos
	Cond Expr
	Body Stmt
}

// DoWhile is "do Body while (Cond);".
type DoWhile struct {
	Pos
	Body Stmt
	Cond Expr
}

// For is "for (Init; Cond; Update) Body". Init holds LocalDecls of one type, or
// ExprStmts. Update holds ExprStmts. Cond may be nil.
type For struct {
	Pos
	Init   []Stmt
	Cond   Expr
	Update []Stmt
	Body   Stmt
}

// ForEach is "for (Var : Array) Body". Each element is converted to Var.Type
// as ExprInfo.As describes.
type ForEach struct {
	Pos
	Var   *Var
	Array Expr
	Body  Stmt
}

// Switch is the classic switch statement. Tag's As is int or String.
type Switch struct {
	Pos
	Tag   Expr
	Cases []*Case
}

// Case is one label and the statements up to the next. Value is a constant
// expression, or nil for "default".
type Case struct {
	Pos
	Value Expr
	Stmts []Stmt
}

// Labeled is "Label: Body".
type Labeled struct {
	Pos
	Label string
	Body  Stmt
}

// Jump is "break Label;" or "continue Label;". Label may be empty.
type Jump struct {
	Pos
	Continue bool
	Label    string

	// Set by Check.

	// Target is the statement that a break ends: a *Labeled if there is a label, else
	// a loop or a *Switch. For a continue it is the loop itself, never a *Labeled.
	Target Stmt
}

// Return is "return X;". X may be nil.
type Return struct {
	Pos
	X Expr
}

// Throw is "throw X;".
type Throw struct {
	Pos
	X Expr
}

// Try is a try statement without resources. Finally may be nil.
type Try struct {
	Pos
	Body    *Block
	Catches []*Catch
	Finally *Block
}

// Catch is "catch (Types[0] | Types[1] Var) Body".
type Catch struct {
	Pos
	Types []TypeName
	Var   *Var
	Body  *Block
}

// Sync is "synchronized (Lock) Body".
type Sync struct {
	Pos
	Lock Expr
	Body *Block
}

func (*Block) stmt()     {}
func (*LocalDecl) stmt() {}
func (*ExprStmt) stmt()  {}
func (*If) stmt()        {}
func (*While) stmt()     {}
func (*DoWhile) stmt()   {}
func (*For) stmt()       {}
func (*ForEach) stmt()   {}
func (*Switch) stmt()    {}
func (*Labeled) stmt()   {}
func (*Jump) stmt()      {}
func (*Return) stmt()    {}
func (*Throw) stmt()     {}
func (*Try) stmt()       {}
func (*Sync) stmt()      {}
