package lower

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/profile"
	"github.com/coldcall/coldcall/internal/java"
)

// maxInstructions bounds a method, whose nested finally blocks can double it again and again. javac's bound is lower.
const maxInstructions = 1 << 16

// this is the register of the receiver.
const this bc.Reg = 0

// coder writes the code of one method.
type coder struct {
	*linker
	m     *bc.Method
	owner *java.Class
	at    java.Pos

	// kinds is the stack of registers in use.
	kinds  []bc.Kind
	locals map[*java.Var]bc.Reg
	// copiesLocals says that the current expression assigns a local on the way, so earlier reads must be copies.
	copiesLocals bool

	// dead says that control does not come here, so nothing is emitted.
	dead bool
	// joinedAt is the place of the newest label, and headAt that of the newest loop.
	joinedAt, headAt int32
	scopes           []*scope
	loopDepth        int
}

func (l *linker) newCoder(m *bc.Method, owner *java.Class) *coder {
	c := &coder{linker: l, m: m, owner: owner, locals: map[*java.Var]bc.Reg{}, headAt: -1}
	for _, param := range m.Params {
		c.allocate(param.Kind)
	}
	return c
}

// nameParams gives the last parameters of the method to these variables.
func (c *coder) nameParams(params []*java.Var) {
	for i, param := range params {
		c.locals[param] = bc.Reg(len(c.m.Params) - len(params) + i)
	}
}

func (c *coder) methodBody(source *java.Method) {
	c.at = source.Pos
	c.nameParams(source.Params)
	if source.IsConstructor() {
		c.chain(source.Chain)
	}
	switch {
	case !source.Flags.Has(java.Synchronized):
		c.stmt(source.Body)
	case c.m.Static:
		c.locked(c.constant(bc.Ref, c.mirror(c.m.Owner)), source.Body)
	default:
		c.locked(this, source.Body)
	}
	c.finish()
}

func (c *coder) chain(call *java.ConstructorCall) {
	c.copiesLocals = true
	mark := c.mark()
	c.invoke(&call.Invocation, this, c.m.Owner, false)
	c.release(mark)
	if call.Super {
		c.initializers(false)
	}
}

func (c *coder) staticInitializer() {
	c.initializers(true)
	c.finish()
}

func (c *coder) initializers(static bool) {
	for _, member := range c.owner.Members {
		switch m := member.(type) {
		case *java.Initializer:
			if m.Static == static {
				c.stmt(m.Body)
			}
		case *java.Field:
			if m.Init != nil && m.Flags.Has(java.Static) == static && (!static || m.Const == nil) {
				mark := c.begin(m.Init)
				c.store(c.fieldPlace(m, this), c.value(m.Init))
				c.release(mark)
			}
		}
	}
}

func (c *coder) finish() {
	c.emit(bc.Instr{Op: bc.Return, B: bc.NoReg})
	c.m.Counters = c.NumCounters
	c.NumCounters += profile.CountersFor(c.m)
}

func (c *coder) mark() int        { return len(c.kinds) }
func (c *coder) release(mark int) { c.kinds = c.kinds[:mark] }

func (c *coder) allocate(kind bc.Kind) bc.Reg {
	c.kinds = append(c.kinds, kind.Widened())
	c.m.NumRegs = max(c.m.NumRegs, len(c.kinds))
	return bc.Reg(len(c.kinds) - 1)
}

func (c *coder) pc() int32 { return int32(len(c.m.Code)) }

func (c *coder) emit(in bc.Instr) {
	if c.dead {
		return
	}
	if len(c.m.Code) == maxInstructions {
		c.unsupported(c.at, "a method of more than %d instructions", maxInstructions)
	}
	c.m.Code, c.m.Lines = append(c.m.Code, in), append(c.m.Lines, c.at.Line)
	c.m.Size += bytecodeSize(in)
	c.dead = !in.FallsThrough()
}

// bytecodeSize estimates what javac emits for an instruction, apart from the loads and stores of locals.
func bytecodeSize(in bc.Instr) int {
	switch in.Op {
	case bc.Move:
		return 0
	case bc.Const:
		if value := in.Constant(); value < -1 || value > 5 {
			return 2 + int(bc.Truth(value != bc.Word(int8(value))))
		}
	case bc.New:
		return 4
	case bc.NewArray:
		return 2
	case bc.Box, bc.GetField, bc.PutField, bc.GetStatic, bc.PutStatic, bc.InstanceOf, bc.CheckCast, bc.Invoke,
		bc.If, bc.IfTrue, bc.Goto, bc.Loop, bc.Lock:
		return 3
	case bc.Init:
		return 0
	}
	return 1
}

// touch counts the bytes of javac's load or store of a local.
func (c *coder) touch(local bc.Reg) bc.Reg {
	const shortForms = 4
	if !c.dead {
		c.m.Size += 1 + int(bc.Truth(local >= shortForms))
	}
	return local
}

// result frees the registers from mark on, and emits an instruction that writes a new one.
func (c *coder) result(mark int, kind bc.Kind, in bc.Instr) bc.Reg {
	c.release(mark)
	in.A = c.allocate(kind)
	c.emit(in)
	return in.A
}

func (c *coder) constant(kind bc.Kind, value bc.Word) bc.Reg {
	return c.result(c.mark(), kind, bc.ConstInstr(0, kind.Widened(), value))
}

func (c *coder) copied(src bc.Reg) bc.Reg {
	return c.result(c.mark(), c.kinds[src], bc.Instr{Op: bc.Move, B: src})
}

// move sets dst. If src is a temporary from mark on that was just written, that instruction writes dst instead.
func (c *coder) move(dst, src bc.Reg, mark int) {
	if last := c.pc() - 1; !c.dead && int(src) >= mark && c.joinedAt <= last && c.m.Code[last].Result() == src {
		c.m.Code[last].A = dst
	} else if dst != src {
		c.emit(bc.Instr{Op: bc.Move, A: dst, B: src})
	}
}

// label is a later place in the code, as the jumps that wait for it.
type label []int32

func (c *coder) jumpIf(to *label, in bc.Instr) {
	if !c.dead {
		*to = append(*to, c.pc())
		c.emit(in)
	}
}

func (c *coder) jump(to *label) { c.jumpIf(to, bc.Instr{Op: bc.Goto}) }

func (c *coder) bind(here *label) {
	for _, jump := range *here {
		c.m.Code[jump].A, c.dead, c.joinedAt = c.pc(), false, c.pc()
	}
}
