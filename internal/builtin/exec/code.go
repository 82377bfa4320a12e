// Package exec turns a finished graph into linear code, runs it, and deoptimizes it.
package exec

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/alu"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Code is a compiled method. It lives as long as its graph, whose states say how to deoptimize.
type Code struct {
	// Invalid says that a class has been loaded that the code assumed absent.
	Invalid bool
	// Failures counts the failed speculations.
	Failures int

	instrs []instr
	// A frame holds a slot for each value, then the constants, and then room for arguments.
	slots     ir.Mark
	constants []bc.Word
	numValues int32
	size      int
}

// instr computes slot a from slots b and c. A jump's a is its target.
type instr struct {
	alu.Operation
	a, b, c int32
	value   *ir.Value
}

// move copies slot b to slot a. It takes the number of an operation that has no code.
const move = ir.Phi

// FrameSize returns the words that a call of the code needs on the stack.
func (c *Code) FrameSize() int { return c.size }

// Generator makes code in memory that it keeps until Reset.
type Generator struct {
	instrs    []instr
	constants []bc.Word
	starts    []int32

	g       *ir.Graph
	code    *Code
	first   int
	maxArgs int
}

// Reset ends the life of all the code that the generator has made.
func (gen *Generator) Reset() { gen.instrs, gen.constants = gen.instrs[:0], gen.constants[:0] }

// Generate lays the graph's blocks out in order.
func (gen *Generator) Generate(g *ir.Graph) *Code {
	code, firstConstant := &Code{slots: g.NewMark()}, len(gen.constants)
	gen.g, gen.code, gen.first, gen.maxArgs, gen.starts = g, code, len(gen.instrs), 0, gen.starts[:0]
	gen.assignSlots()
	for _, b := range g.Blocks {
		gen.starts = append(gen.starts, int32(len(gen.instrs)-gen.first))
		for _, v := range b.Values {
			gen.value(v)
		}
	}
	code.instrs, code.constants = gen.instrs[gen.first:], gen.constants[firstConstant:]
	for i := range code.instrs {
		if in := &code.instrs[i]; in.Op == ir.Goto || in.Op == ir.If || in.Op == ir.IfThrown {
			in.a = gen.starts[in.a]
		}
	}
	code.size += gen.maxArgs
	return code
}

// assignSlots gives each phi a second slot, for a move that must wait.
func (gen *Generator) assignSlots() {
	code := gen.code
	for _, b := range gen.g.Blocks {
		for _, phi := range b.Phis {
			code.slots.Set(phi, code.numValues)
			code.numValues += 2
		}
		for _, v := range b.Values {
			if v.Kind != bc.Void {
				code.slots.Set(v, code.numValues)
				code.numValues++
			}
		}
	}
	code.size = int(code.numValues)
}

func (gen *Generator) slot(v *ir.Value) int32 {
	slot, ok := gen.code.slots.Note(v)
	if !ok {
		slot, gen.constants = int32(gen.code.size), append(gen.constants, v.Aux)
		gen.code.slots.Set(v, slot)
		gen.code.size++
	}
	return slot
}

func (gen *Generator) emit(op ir.Op, a, b int32) {
	gen.instrs = append(gen.instrs, instr{Operation: alu.Operation{Op: op}, a: a, b: b})
}

func (gen *Generator) value(v *ir.Value) {
	switch b := v.Block; {
	case v.Op.IsPlaceholder():
	case v.Op == ir.Goto:
		gen.movePhis(b, b.Succs[0])
		gen.jump(b, b.Succs[0])
	case v.Op == ir.If:
		gen.emit(ir.If, b.Succs[1].Index, gen.slot(v.Args[0]))
		gen.jump(b, b.Succs[0])
	case v.Op == ir.IfThrown:
		gen.emit(ir.IfThrown, b.Succs[1].Index, 0)
		gen.jump(b, b.Succs[0])
	default:
		gen.instrs = append(gen.instrs, gen.operation(v))
	}
}

func (gen *Generator) jump(from, to *ir.Block) {
	if to.Index != from.Index+1 {
		gen.emit(ir.Goto, to.Index, 0)
	}
}

// operation puts the first two operands into b and c. The others have slots, which their user looks up.
func (gen *Generator) operation(v *ir.Value) instr {
	in := instr{Operation: alu.Operation{Op: v.Op, Cond: v.Cond}, value: v}
	if v.Op.IsArithmetic() {
		in.Operation = alu.Of(v)
	}
	if v.Kind != bc.Void {
		in.a = gen.slot(v)
	}
	for i, arg := range v.Args {
		switch slot := gen.slot(arg); {
		case i == 0:
			in.b = slot
		case i == 1:
			in.c = slot
		case v.Op == ir.StoreElem:
			in.a = slot
		}
	}
	switch v.Op {
	case ir.LoadField, ir.LoadStatic:
		in.c = gen.g.Field(v).Slot
	case ir.StoreField, ir.StoreStatic:
		in.a = gen.g.Field(v).Slot
	}
	gen.maxArgs = max(gen.maxArgs, len(v.Args))
	return in
}

// movePhis sets the phis of to all at once: where one reads another, through their second slots.
func (gen *Generator) movePhis(from, to *ir.Block) {
	if len(to.Phis) == 0 {
		return
	}
	edge := slices.Index(to.Preds, from)
	readsPhi := func(phi *ir.Value) bool { return phi.Args[edge].Op == ir.Phi && phi.Args[edge].Block == to }
	interfere := to.IsLoopHead() && slices.ContainsFunc(to.Phis, readsPhi) && !gen.g.Has(fault.PhiMovesInSequence)
	if !interfere && gen.g.Apply(option.MoveCoalescing) {
		for _, phi := range to.Phis {
			gen.emit(move, gen.slot(phi), gen.slot(phi.Args[edge]))
		}
		return
	}
	for _, phi := range to.Phis {
		gen.emit(move, gen.slot(phi)+1, gen.slot(phi.Args[edge]))
	}
	for _, phi := range to.Phis {
		gen.emit(move, gen.slot(phi), gen.slot(phi)+1)
	}
}
