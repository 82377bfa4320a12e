package lower

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

// begin starts an expression that is part of no other, and returns the mark of its temporaries.
func (c *coder) begin(whole java.Expr) int {
	c.copiesLocals = java.Contains(whole, func(x java.Expr) bool { return x != whole && java.VarOf(java.TargetOf(x)) != nil })
	return c.mark()
}

// value returns a register with the expression's value, as the type that its parent uses.
func (c *coder) value(e java.Expr) bc.Reg {
	info := e.Info()
	if info.Const != nil && info.As.IsPrimitive() && info.Type != info.As {
		return c.literalValue(info.Const.Convert(info.As.Kind()))
	}
	return c.convert(c.ownValue(e), info.Type, info.As)
}

func (c *coder) discard(e java.Expr) {
	mark := c.mark()
	if step, ok := e.(*java.IncDec); ok {
		c.incDec(step, false)
	} else {
		c.ownValue(e)
	}
	c.release(mark)
}

// ownValue is value without the parent's conversion.
func (c *coder) ownValue(expr java.Expr) bc.Reg {
	info, mark := expr.Info(), c.mark()
	if info.Const != nil {
		return c.literalValue(*info.Const)
	}
	switch e := expr.(type) {
	case *java.Literal:
		return c.literalValue(e.Value)
	case *java.This:
		return c.touch(this)
	case *java.ClassLiteral:
		if e.Of.Type.Kind() != java.Reference {
			c.unsupported(e.Pos, "the class literal of a primitive type")
		}
		return c.constant(bc.Ref, c.mirror(c.class(e.Of.Type)))
	case *java.Name, *java.Select, *java.Index:
		return c.read(expr)
	case *java.Call:
		return c.call(e)
	case *java.New:
		return c.newObject(e)
	case *java.NewArray:
		return c.newArray(e)
	case *java.ArrayLiteral:
		return c.arrayOf(e.Type, e.Elements)
	case *java.Unary:
		return c.unary(e)
	case *java.Binary:
		return c.binary(e)
	case *java.Assign:
		return c.assign(e)
	case *java.IncDec:
		return c.incDec(e, e.Postfix)
	case *java.Conditional:
		return c.choose(e.Cond, kindOf(e.Type), func() bc.Reg { return c.value(e.Then) }, func() bc.Reg { return c.value(e.Else) })
	case *java.Cast:
		return c.cast(c.value(e.X), e.X.Info().Type, e.Type)
	case *java.InstanceOf:
		return c.result(mark, bc.Int, bc.Instr{Op: bc.InstanceOf, B: c.value(e.X), C: c.class(e.Of.Type).ID})
	}
	return c.lambda(expr.(*java.Lambda))
}

func (c *coder) literalValue(k java.Constant) bc.Reg {
	switch k.Kind {
	case java.Float, java.Double:
		kind := kindOf(k.Kind.Type())
		return c.constant(kind, kind.Encode(k.Float))
	case java.Reference:
		return c.constant(bc.Ref, c.stringLiteral(k.Chars))
	}
	return c.constant(kindOf(k.Kind.Type()), k.Int)
}

func (c *coder) unary(e *java.Unary) bc.Reg {
	mark, kind := c.mark(), kindOf(e.Type)
	switch e.Op {
	case java.Not:
		return c.truthOf(e)
	case java.Neg:
		return c.result(mark, kind, bc.Instr{Op: bc.Neg, Kind: kind, B: c.value(e.X)})
	case java.Complement:
		return c.result(mark, kind, bc.Instr{Op: bc.Xor, Kind: kind, B: c.value(e.X), C: c.constant(kind, -1)})
	}
	return c.value(e.X)
}

func (c *coder) binary(e *java.Binary) bc.Reg {
	switch mark := c.mark(); {
	case e.Op > java.Xor:
		return c.truthOf(e)
	case e.Type.IsReference():
		builder := c.newBuilder()
		c.appendOperands(builder, e)
		return c.builtString(builder)
	default:
		return c.arithmetic(mark, e.Op, e.Type, c.value(e.X), e.Y)
	}
}

// arithmetic emits x op y in type t, and frees the registers from mark on.
func (c *coder) arithmetic(mark int, op java.Op, t java.Type, x bc.Reg, y java.Expr) bc.Reg {
	operand, kind := c.value(y), kindOf(t).Widened()
	if op.IsShift() {
		operand = c.convert(operand, y.Info().As, java.Int.Type())
	}
	return c.result(mark, kind, bc.Instr{Op: opcode(op), Kind: kind, B: x, C: operand})
}

func opcode(op java.Op) bc.Op {
	return [...]bc.Op{
		java.Add: bc.Add, java.Sub: bc.Sub, java.Mul: bc.Mul, java.Div: bc.Div, java.Rem: bc.Rem,
		java.Shl: bc.Shl, java.Shr: bc.Shr, java.Ushr: bc.Ushr, java.And: bc.And, java.Or: bc.Or, java.Xor: bc.Xor,
	}[op]
}

func (c *coder) truthOf(cond java.Expr) bc.Reg {
	return c.choose(cond, bc.Int, func() bc.Reg { return c.constant(bc.Int, 1) }, func() bc.Reg { return c.constant(bc.Int, 0) })
}

func (c *coder) choose(cond java.Expr, kind bc.Kind, yes, no func() bc.Reg) bc.Reg {
	result, mark := c.allocate(kind), c.mark()
	var otherwise, end label
	c.branch(cond, false, &otherwise)
	c.move(result, yes(), mark)
	c.release(mark)
	c.jump(&end)
	c.bind(&otherwise)
	c.move(result, no(), mark)
	c.release(mark)
	c.bind(&end)
	return result
}

// branch jumps if the condition is as sense says, and else falls through.
func (c *coder) branch(cond java.Expr, sense bool, to *label) {
	mark := c.mark()
	switch info := cond.Info(); {
	case info.Const != nil:
		if (info.Const.Int != 0) == sense {
			c.jump(to)
		}
	case !info.Type.IsPrimitive() || !c.branchOnOperator(cond, sense, to):
		c.jumpIf(to, bc.Instr{Op: bc.IfTrue, Sense: sense, B: c.value(cond)})
	}
	c.release(mark)
}

// branchOnOperator is branch for the operators that need no value. It reports whether cond is one.
func (c *coder) branchOnOperator(cond java.Expr, sense bool, to *label) bool {
	var skip, otherwise label
	switch e := cond.(type) {
	case *java.Unary:
		c.branch(e.X, !sense, to)
	case *java.Conditional:
		c.branch(e.Cond, false, &otherwise)
		c.branch(e.Then, sense, to)
		c.jump(&skip)
		c.bind(&otherwise)
		c.branch(e.Else, sense, to)
	case *java.Binary:
		switch decisive := e.Op == java.OrOr; {
		case e.Op <= java.Xor:
			return false
		case e.Op.IsComparison():
			comparison := [...]bc.Cond{java.Eq: bc.Eq, java.Ne: bc.Ne, java.Lt: bc.Lt, java.Le: bc.Le, java.Gt: bc.Gt, java.Ge: bc.Ge}[e.Op]
			c.jumpIf(to, bc.Instr{Op: bc.If, Kind: kindOf(e.X.Info().As).Widened(), Cond: comparison, Sense: sense, B: c.value(e.X), C: c.value(e.Y)})
		case decisive == sense:
			c.branch(e.X, sense, to)
			c.branch(e.Y, sense, to)
		default:
			c.branch(e.X, decisive, &skip)
			c.branch(e.Y, sense, to)
		}
	default:
		return false
	}
	c.bind(&skip)
	return true
}
