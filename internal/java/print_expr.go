package java

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

func precedenceOf(expr Expr) precedence {
	switch e := expr.(type) {
	case *Assign, *Lambda:
		return precAssign
	case *Conditional:
		return precConditional
	case *Binary:
		return operators[e.Op].precedence
	case *InstanceOf:
		return precRelational
	case *Cast:
		if _, ok := e.X.(*Lambda); ok {
			return precAssign // The lambda's body would take in what follows.
		}
		return precUnary
	case *Unary:
		return precUnary
	case *IncDec:
		if e.Postfix {
			return precPostfix
		}
		return precUnary
	case *Literal:
		if e.Value.Kind == Byte || e.Value.Kind == Short || leadingSign(e) != 0 {
			return precUnary
		}
	}
	return precPrimary
}

// leadingSign returns the '+' or '-' that a unary expression starts with, or 0.
func leadingSign(expr Expr) byte {
	switch e := expr.(type) {
	case *Unary:
		if e.Op == Plus || e.Op == Neg {
			return e.Op.String()[0]
		}
	case *IncDec:
		if !e.Postfix {
			return e.Op.String()[0]
		}
	case *Literal:
		v := e.Value
		if v.Kind >= Int && v.Int < 0 && !e.Hex || math.Signbit(v.Float) && !math.IsNaN(v.Float) && !math.IsInf(v.Float, 0) {
			return '-'
		}
	}
	return 0
}

// expr prints e, in parentheses if it binds more loosely than loosest.
func (p *printer) expr(e Expr, loosest precedence) {
	p.parenthesize(e, precedenceOf(e) < loosest)
}

func (p *printer) parenthesize(e Expr, needed bool) {
	if needed {
		p.write("(")
	}
	p.bareExpr(e)
	if needed {
		p.write(")")
	}
}

func (p *printer) exprs(list []Expr) {
	separated(p, list, ", ", p.bareExpr)
}

func (p *printer) arguments(list []Expr) {
	p.write("(")
	p.exprs(list)
	p.write(")")
}

func (p *printer) subscript(index Expr) {
	p.write("[")
	p.bareExpr(index)
	p.write("]")
}

func (p *printer) bareExpr(expr Expr) {
	switch e := expr.(type) {
	case *Binary:
		p.expr(e.X, operators[e.Op].precedence)
		p.write(" ", e.Op.String(), " ")
		p.expr(e.Y, operators[e.Op].precedence+1)
	case *Unary:
		p.write(e.Op.String())
		p.parenthesize(e.X, precedenceOf(e.X) < precUnary || leadingSign(e.X) == e.Op.String()[0])
	case *Assign:
		p.expr(e.Target, precPrimary)
		p.write(" ", e.Op.String(), "= ")
		p.bareExpr(e.Value)
	case *IncDec:
		if !e.Postfix {
			p.write(e.Op.String(), e.Op.String())
		}
		p.expr(e.Target, precPrimary)
		if e.Postfix {
			p.write(e.Op.String(), e.Op.String())
		}
	case *Conditional:
		p.expr(e.Cond, precOrOr)
		p.write(" ? ")
		p.bareExpr(e.Then)
		p.write(" : ")
		p.expr(e.Else, precConditional)
	case *Cast:
		p.cast(e)
	case *InstanceOf:
		p.expr(e.X, precRelational)
		p.write(" instanceof ")
		p.typeName(e.Of)
	case *Lambda:
		p.lambda(e)
	default:
		p.primary(e)
	}
}

func (p *printer) primary(expr Expr) {
	switch e := expr.(type) {
	case *Literal:
		p.literal(e)
	case *Name:
		p.write(e.Ident)
	case *Select:
		p.expr(e.X, precPrimary)
		p.write(".", e.Name)
	case *This:
		if e.Of != nil {
			p.write(e.Of.Name, ".")
		}
		p.write(thisOrSuper(e.Super))
	case *ClassLiteral:
		p.typeName(e.Of)
		p.write(".class")
	case *Index:
		_, creates := e.Array.(*NewArray)
		p.parenthesize(e.Array, creates || precedenceOf(e.Array) < precPrimary)
		p.subscript(e.Index)
	case *Call:
		if e.X != nil {
			p.expr(e.X, precPrimary)
			p.write(".")
		}
		p.write(e.Name)
		p.arguments(e.Args)
	case *New:
		p.write("new ", e.Class.Name)
		p.arguments(e.Args)
	case *NewArray:
		p.write("new ")
		p.typeName(e.Of.withDims(0))
		for _, length := range e.Lengths {
			p.subscript(length)
		}
		p.dims(e.Of.Dims - len(e.Lengths))
	case *ArrayLiteral:
		if e.Of != nil {
			p.write("new ", e.Of.String(), " ")
		}
		p.write("{")
		p.exprs(e.Elements)
		p.write("}")
	}
}

func (p *printer) cast(e *Cast) {
	p.write("(")
	p.typeName(e.To)
	p.write(") ")
	if _, ok := e.X.(*Lambda); ok {
		p.bareExpr(e.X)
		return
	}
	// "(Integer) -x" would be a subtraction.
	_, primitive := PrimitiveKind(e.To.Name)
	p.parenthesize(e.X, precedenceOf(e.X) < precUnary || !primitive && leadingSign(e.X) != 0)
}

func (p *printer) lambda(e *Lambda) {
	if len(e.Params) == 1 && e.Params[0].TypeName.Name == "" {
		p.write(e.Params[0].Name)
	} else {
		p.write("(")
		separated(p, e.Params, ", ", func(v *Var) { p.variable(v, false) })
		p.write(")")
	}
	p.write(" -> ")
	if e.Body != nil {
		p.body(nil, e.Body)
	} else {
		p.bareExpr(e.X)
	}
}

func (p *printer) literal(e *Literal) {
	switch v := e.Value; v.Kind {
	case Byte, Short:
		p.write("(", v.Kind.String(), ") ", v.Text())
	case Int:
		p.integer(v.Int, uint64(uint32(v.Int)), e.Hex)
	case Long:
		p.integer(v.Int, uint64(v.Int), e.Hex)
		p.write("L")
	case Float:
		p.floating(v, "Float", "f")
	case Double:
		p.floating(v, "Double", "")
	case Char:
		p.quoted(v.chars(), '\'')
	case Reference:
		p.quoted(v.Chars, '"')
	default:
		p.write(v.Text())
	}
}

func (p *printer) integer(value int64, bits uint64, hex bool) {
	if hex {
		p.out = fmt.Appendf(p.out, "0x%X", bits)
	} else {
		p.out = strconv.AppendInt(p.out, value, 10)
	}
}

func (p *printer) floating(v Constant, box, suffix string) {
	switch {
	case math.IsNaN(v.Float):
		p.write(box, ".NaN")
	case math.IsInf(v.Float, 1):
		p.write(box, ".POSITIVE_INFINITY")
	case math.IsInf(v.Float, -1):
		p.write(box, ".NEGATIVE_INFINITY")
	default:
		p.write(v.Text(), suffix)
	}
}

// quoted prints only ASCII, so that no encoding can change a program.
func (p *printer) quoted(chars []uint16, quote byte) {
	p.out = append(p.out, quote)
	for _, c := range chars {
		if ' ' <= c && c <= '~' && c != '\\' && c != uint16(quote) {
			p.out = append(p.out, byte(c))
		} else if i := strings.IndexRune(escapedChars, rune(c)); i >= 0 {
			p.out = append(p.out, '\\', escapeLetters[i])
		} else {
			p.out = fmt.Appendf(p.out, `\u%04x`, c)
		}
	}
	p.out = append(p.out, quote)
}
