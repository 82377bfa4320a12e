package lower

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

// place is a variable whose operands have been evaluated: a local in the register
// object, an element, or a field.
type place struct {
	kind          bc.Kind
	object, index bc.Reg
	isElement     bool
	field         *java.Field
}

func (p place) isLocal() bool { return !p.isElement && p.field == nil }

func (c *coder) fieldPlace(field *java.Field, object bc.Reg) place {
	return place{kind: kindOf(field.Type), object: object, field: field}
}

func (c *coder) place(target java.Expr) place {
	kind := kindOf(target.Info().Type)
	switch e := target.(type) {
	case *java.Index:
		return place{kind: kind, object: c.value(e.Array), index: c.value(e.Index), isElement: true}
	case *java.Select:
		if e.Field.Flags.Has(java.Static) {
			c.discardQualifier(e.X)
			return c.fieldPlace(e.Field, bc.NoReg)
		}
		return c.fieldPlace(e.Field, c.value(e.X))
	}
	name := target.(*java.Name)
	if name.Field == nil {
		return place{kind: kind, object: c.locals[name.Var]}
	}
	if !name.Field.Flags.Has(java.Static) {
		c.touch(this)
	}
	return c.fieldPlace(name.Field, this)
}

// discardQualifier evaluates what stands before a static member, unless it is a class.
func (c *coder) discardQualifier(x java.Expr) {
	if x != nil && x.Info().Type.Kind() != java.Void {
		c.discard(x)
	}
}

func (c *coder) read(e java.Expr) bc.Reg {
	mark := c.mark()
	if selection, ok := e.(*java.Select); ok && selection.Length {
		return c.result(mark, bc.Int, bc.Instr{Op: bc.Length, B: c.value(selection.X)})
	}
	return c.load(c.place(e), mark)
}

// load reads a place, and frees the registers from mark on.
func (c *coder) load(p place, mark int) bc.Reg {
	switch {
	case p.isLocal() && c.copiesLocals:
		return c.copied(c.touch(p.object))
	case p.isLocal():
		return c.touch(p.object)
	case p.isElement:
		return c.result(mark, p.kind, bc.Instr{Op: bc.GetElem, Kind: p.kind, B: p.object, C: p.index})
	case !p.field.Flags.Has(java.Static):
		value := c.result(mark, p.kind, bc.Instr{Op: bc.GetField, B: p.object, C: c.field(p.field).ID})
		if p.field.Const == nil {
			return value
		}
		fallthrough
	case p.field.Const != nil:
		return c.literalValue(*p.field.Const)
	case p.field.Owner.Library && p.field.Owner.Name == "Boolean":
		return c.box(c.constant(bc.Int, bc.Truth(p.field.Name == "TRUE")), java.Boolean.Type())
	case p.field.Owner.Library:
		return c.constant(bc.Ref, c.stream(p.field))
	}
	c.initializeForStatic(p.field.Owner)
	return c.result(mark, p.kind, bc.Instr{Op: bc.GetStatic, C: c.field(p.field).ID})
}

// store writes a field or an element.
func (c *coder) store(p place, value bc.Reg) {
	switch {
	case p.isElement:
		c.emit(bc.Instr{Op: bc.PutElem, Kind: p.kind, A: value, B: p.object, C: p.index})
	case p.field.Flags.Has(java.Static):
		c.initializeForStatic(p.field.Owner)
		c.emit(bc.Instr{Op: bc.PutStatic, A: value, C: c.field(p.field).ID})
	default:
		c.emit(bc.Instr{Op: bc.PutField, A: value, B: p.object, C: c.field(p.field).ID})
	}
}

// assignTo writes a place, and returns a register with the value. The temporaries from mark on are free to reuse.
func (c *coder) assignTo(p place, value bc.Reg, mark int) bc.Reg {
	if !p.isLocal() {
		c.store(p, value)
		return value
	}
	if c.move(c.touch(p.object), value, mark); c.copiesLocals {
		return c.copied(p.object)
	}
	return p.object
}

// initializeForStatic initializes a class before the use of a static member, unless nothing could come of it.
func (c *coder) initializeForStatic(owner *java.Class) {
	isUnderWay := owner == c.owner || !owner.Interface && c.owner.IsSubclassOf(owner)
	if class := c.class(owner.Type()); !isUnderWay && class.InitRunsCode() {
		c.emit(bc.Instr{Op: bc.Init, C: class.ID})
	}
}

func (c *coder) assign(e *java.Assign) bc.Reg {
	p := c.place(e.Target)
	mark := c.mark()
	switch {
	case e.Op == java.NoOp:
		return c.assignTo(p, c.value(e.Value), mark)
	case e.OpType.IsReference():
		old, builder := c.load(p, mark), c.newBuilder()
		c.appendValue(builder, old, e.Type)
		c.appendValue(builder, c.value(e.Value), e.Value.Info().As)
		return c.assignTo(p, c.builtString(builder), mark)
	}
	result := c.arithmetic(mark, e.Op, e.OpType, c.cast(c.load(p, mark), e.Type, e.OpType), e.Value)
	return c.assignTo(p, c.convert(result, e.OpType, e.Type), mark)
}

func (c *coder) incDec(e *java.IncDec, yieldsOld bool) bc.Reg {
	p := c.place(e.Target)
	old := c.load(p, c.mark())
	if yieldsOld && old == p.object && p.isLocal() {
		old = c.copied(old)
	}
	mark, kind := c.mark(), kindOf(e.OpType)
	operand, one := c.convert(old, e.Type, e.OpType), c.literalValue(java.Constant{Kind: java.Int, Int: 1}.Convert(e.OpType.Kind()))
	stepped := c.result(mark, kind, bc.Instr{Op: opcode(e.Op), Kind: kind, B: operand, C: one})
	if updated := c.assignTo(p, c.convert(stepped, e.OpType, e.Type), mark); !yieldsOld {
		return updated
	}
	return old
}
