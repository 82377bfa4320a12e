package java

import (
	"strings"
	"unicode/utf16"
)

// IntLit returns an int literal.
func IntLit(value int32) *Literal { return &Literal{Value: Constant{Kind: Int, Int: int64(value)}} }

// LongLit returns a long literal.
func LongLit(value int64) *Literal { return &Literal{Value: Constant{Kind: Long, Int: value}} }

// DoubleLit returns a double literal.
func DoubleLit(value float64) *Literal { return &Literal{Value: floatConstant(Double, value)} }

// BoolLit returns true or false.
func BoolLit(value bool) *Literal { return &Literal{Value: boolConstant(value)} }

// StringLit returns a string literal.
func StringLit(value string) *Literal {
	return &Literal{Value: Constant{Kind: Reference, Chars: utf16.Encode([]rune(value))}}
}

// NullLit returns null.
func NullLit() *Literal { return &Literal{Value: Constant{Kind: Null}} }

// Ident returns a simple name.
func Ident(name string) *Name { return &Name{Ident: name} }

// Dotted returns the expression for a simple or a qualified name, such as "System.out".
func Dotted(name string) Expr {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return &Select{X: Dotted(name[:dot]), Name: name[dot+1:]}
	}
	return Ident(name)
}

// Named returns the type that text spells, such as "int[][]", "Main.A" or "Class<?>".
func Named(text string) TypeName {
	element := strings.TrimRight(text, "[]")
	name, wildcard := strings.CutSuffix(element, "<?>")
	return TypeName{Name: name, Wildcard: wildcard, Dims: (len(text) - len(element)) / len("[]")}
}

// NameOf returns a name for a checked type. A class of the program gets its
// simple name, which is in scope within the class around it, and a library
// class outside java.lang its qualified name.
func NameOf(t Type) TypeName {
	name := TypeName{Name: t.Base.String(), Dims: int(t.Dims), Type: t}
	switch c := t.Class; {
	case c == nil:
	case c.Library && (c.Package != langPackage || c.Outer != nil):
		name.Name = strings.ReplaceAll(c.BinaryName, "$", ".")
	default:
		name.Name, name.Wildcard = c.Name, c.Library && c.Name == "Class"
	}
	return name
}

const langPackage = "java.lang"
