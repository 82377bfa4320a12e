package parse

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/builtin/profile"
)

// frame parses one method, the root or an inlined one, in the order of its code.
type frame struct {
	*Parser
	method   *bc.Method
	node     int32
	flow     *bc.Flow
	counters profile.Counters
	// prunes allows traps in place of the code that the profile has not seen run.
	prunes bool
	// leaves forces a deoptimization at each return.
	leaves bool

	caller *ir.State
	// callerCatches says that the callers have code for what this frame throws.
	callerCatches   bool
	returns, throws []exit

	pc   int32
	regs []*ir.Value
	// replay is a state from which the interpreter can get to pc without repeating a side effect.
	replay *ir.State
	// waiting holds the forward jumps, and nearest the least of their targets.
	waiting, arrived []edge
	nearest          int32
	loops            []openLoop
}

// edge is an open block that goes on at target with these registers.
type edge struct {
	target int32
	block  *ir.Block
	regs   []*ir.Value
}

type openLoop struct {
	head  int32
	block *ir.Block
}

const nowhere = math.MaxInt32

func (p *Parser) newFrame(node int32, caller *ir.State, callerCatches bool) *frame {
	method, depth := p.tree.Nodes[node].Method, p.tree.Nodes[node].Depth
	for len(p.frames) <= depth {
		p.frames = append(p.frames, new(frame))
	}
	f, counters := p.frames[depth], p.g.World.Profile.Of(method)
	*f = frame{
		Parser: p, method: method, node: node, flow: p.g.Program.Flow(method), counters: counters,
		prunes: p.g.Speculates && p.tree.IsMature(counters), caller: caller, callerCatches: callerCatches,
		regs: p.g.Values(method.NumRegs), nearest: nowhere,
		returns: f.returns[:0], throws: f.throws[:0], waiting: f.waiting[:0], arrived: f.arrived[:0], loops: f.loops[:0],
	}
	return f
}

func (f *frame) run(start int32) {
	for f.pc = start; ; f.pc++ {
		if f.g.At == nil {
			f.pc = f.nearest
		}
		if f.pc == nowhere {
			return
		}
		f.g.Origin = bc.Place{Method: f.method.ID, PC: f.pc}
		if f.pc == f.nearest {
			f.arrive()
		}
		if written := f.flow.WrittenInLoop(f.pc); written != nil {
			f.openLoop(written)
		}
		f.instruction(&f.method.Code[f.pc])
	}
}

// jump sends the block At to a later instruction, and returns the registers that it will have there.
func (f *frame) jump(target int32) []*ir.Value {
	regs := f.g.Values(len(f.regs))
	copy(regs, f.regs)
	f.waiting, f.nearest, f.g.At = append(f.waiting, edge{target, f.g.At, regs}), min(f.nearest, target), nil
	return regs
}

// arrive merges the jumps to pc with the code that falls into it.
func (f *frame) arrive() {
	g, still := f.g, f.waiting[:0]
	f.arrived, f.nearest, f.replay = f.arrived[:0], nowhere, nil
	for _, e := range f.waiting {
		if e.target == f.pc {
			f.arrived = append(f.arrived, e)
		} else {
			still, f.nearest = append(still, e), min(f.nearest, e.target)
		}
	}
	if f.waiting = still; g.At != nil {
		f.arrived = append(f.arrived, edge{f.pc, g.At, f.regs})
	}
	if g.At, f.regs = f.arrived[0].block, f.arrived[0].regs; len(f.arrived) == 1 {
		return
	}
	merge, values := g.NewBlock(), g.Values(len(f.arrived))
	for _, e := range f.arrived {
		g.Jump(e.block, merge)
	}
	g.At = merge
	live := f.flow.LiveBefore(f.pc)
	if f.method.Code[f.pc].Op == bc.Catch {
		// The exception has travelled in the register that receives it.
		live = f.flow.LiveBefore(f.pc + 1)
	}
	for reg := range live.All() {
		for i, e := range f.arrived {
			values[i] = e.regs[reg]
		}
		f.regs[reg] = f.phi(values)
	}
}

func (f *frame) openLoop(written bc.Bits) {
	g, head := f.g, f.g.NewBlock()
	g.Jump(g.At, head)
	g.At, f.replay, f.loops = head, nil, append(f.loops, openLoop{f.pc, head})
	for reg := range f.flow.LiveBefore(f.pc).All() {
		if written.Has(reg) {
			phi := g.NewPhi(head, f.regs[reg].Kind, 2)
			phi.Aux, phi.Args, f.regs[reg] = int64(reg), append(phi.Args[:0], f.regs[reg]), phi
		}
	}
	g.Emit(ir.LoopHead, bc.Void, 0).State = f.state()
}

func (f *frame) closeLoop(head int32) {
	// Inner loops whose back edge was never reached are still open.
	for f.loops[len(f.loops)-1].head != head {
		f.loops = f.loops[:len(f.loops)-1]
	}
	block := f.loops[len(f.loops)-1].block
	for _, phi := range block.Phis {
		phi.Args = append(phi.Args, f.regs[phi.Aux])
	}
	f.g.Jump(f.g.At, block)
	f.g.At = nil
}

// branch goes to the instruction's target if test is as its Sense says.
func (f *frame) branch(in *bc.Instr, test *ir.Value) {
	g, taken, skipped := f.g, f.counters.Taken(f.pc), f.counters.Reached(f.pc)
	switch {
	case test.Op == ir.Const && g.On(option.ConstantFolding):
		if (test.Aux != 0) == in.Sense {
			f.jump(in.A)
		}
	case f.prunes && (taken == 0) != (skipped == 0) && g.Apply(option.BranchPruning):
		f.check(g.MakeGuard(test, in.Sense == (taken > 0), ir.TrapUnreached))
		if taken > 0 {
			f.jump(in.A)
		}
	default:
		away, onward := g.Fork(g.Make(ir.If, bc.Void, 0, test))
		if !in.Sense {
			away, onward = onward, away
		}
		g.At = away
		f.jump(in.A)
		g.At = onward
	}
}

// state returns a state that runs the instruction at pc again.
func (f *frame) state() *ir.State {
	if f.replay == nil || !f.g.Apply(option.StateReuse) {
		f.replay = f.capture(false, f.flow.LiveBefore(f.pc))
	}
	return f.replay
}

// stateInCall returns the state that waits for the instruction at pc to finish.
func (f *frame) stateInCall() *ir.State { return f.capture(true, f.flow.LiveAcross(f.pc)) }

func (f *frame) capture(inCall bool, live bc.Bits) *ir.State {
	catches := f.caller != nil && f.caller.Catches || f.method.HasHandlerAt(f.pc)
	s := f.g.NewState(ir.State{Outer: f.caller, Method: f.method, PC: f.pc, InCall: inCall, Catches: catches}, live.Count())
	i := 0
	for reg := range live.All() {
		s.Values[i] = f.regs[reg]
		i++
	}
	return s
}

// check places a check, unless it always passes.
func (f *frame) check(v *ir.Value) {
	if placed := fold.Place(f.g, v); placed != nil {
		placed.State = f.state()
	}
}

func (f *frame) nullCheck(object *ir.Value) *ir.Value {
	block, checked := f.nullChecked.Note(object)
	if !checked || block != f.g.At.ID || !f.g.Apply(option.NullCheckElimination) {
		f.check(f.g.Make(ir.NullCheck, bc.Void, 0, object))
		f.nullChecked.Set(object, f.g.At.ID)
	}
	return object
}

// effect places an operation that must not be repeated.
func (f *frame) effect(op ir.Op, kind bc.Kind, aux int64, args ...*ir.Value) *ir.Value {
	if !op.IsStore() || !f.g.Has(fault.DeoptRepeatsStore) {
		f.replay = nil
	}
	return f.g.Emit(op, kind, aux, args...)
}
