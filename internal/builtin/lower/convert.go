package lower

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

// convert makes one of the conversions that java.ExprInfo.As lists.
func (c *coder) convert(value bc.Reg, from, to java.Type) bc.Reg {
	switch {
	case from == to || from.IsReference() && to.IsReference():
		return value
	case from.IsReference():
		held := from.Unboxed()
		if !held.IsPrimitive() {
			held = to
		}
		return c.convert(c.unbox(value, held), held, to)
	case to.IsReference():
		held := to.Unboxed()
		if !held.IsPrimitive() {
			held = from
		}
		return c.box(c.convert(value, from, held), held)
	}
	source, target := kindOf(from), kindOf(to)
	if target < bc.Int && source > bc.Int {
		value, source = c.convertKind(value, source, bc.Int), bc.Int
	}
	if target == source.Widened() || source == bc.Byte && target == bc.Short {
		return value
	}
	return c.convertKind(value, source.Widened(), target)
}

func (c *coder) convertKind(value bc.Reg, from, to bc.Kind) bc.Reg {
	return c.result(c.mark(), to, bc.Instr{Op: bc.Convert, Kind: to, B: value, C: int32(from)})
}

func (c *coder) boxClass(primitive java.Type) *bc.Class {
	return c.class(c.lib.Box(primitive.Kind()).Type())
}

func (c *coder) box(value bc.Reg, primitive java.Type) bc.Reg {
	return c.result(c.mark(), bc.Ref, bc.Instr{Op: bc.Box, B: value, C: c.boxClass(primitive).ID})
}

func (c *coder) unbox(box bc.Reg, primitive java.Type) bc.Reg {
	return c.result(c.mark(), kindOf(primitive), bc.Instr{Op: bc.GetField, B: box, C: c.boxClass(primitive).Fields[0].ID})
}

func (c *coder) cast(value bc.Reg, from, to java.Type) bc.Reg {
	switch {
	case !from.IsReference():
	case to.IsReference() && !from.IsSubtypeOf(to):
		c.emit(bc.Instr{Op: bc.CheckCast, B: value, C: c.class(to).ID})
	case to.IsPrimitive() && !from.Unboxed().IsPrimitive():
		c.emit(bc.Instr{Op: bc.CheckCast, B: value, C: c.boxClass(to).ID})
	}
	return c.convert(value, from, to)
}
