package parse

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// invoke parses a call, and returns its result if it has one.
func (f *frame) invoke(site *bc.Site) *ir.Value {
	args := f.g.Values(len(site.Args))
	for i, reg := range site.Args {
		args[i] = f.regs[reg]
	}
	if site.Receiver == nil {
		return f.callBound(site, site.Callee, nil, args)
	}
	binding := f.tree.Bind(site, args[0].Type)
	if binding.Method != nil {
		return f.callBound(site, binding.Method, nil, args)
	}
	f.nullCheck(args[0])
	if binding.Guesses[0] != nil {
		return f.callGuarded(site, binding.Guesses, args)
	}
	return f.callVirtual(site, f.tree.Add(f.node, site, site.Callee, binding.Why), args)
}

// callGuarded tests the receiver for each class of the profile. Any other class
// traps, or gets a virtual call if the compiler may not speculate.
func (f *frame) callGuarded(site *bc.Site, guesses [2]*bc.Class, args []*ir.Value) *ir.Value {
	g, exits := f.g, make([]exit, 0, len(guesses)+1)
	reach := func(result *ir.Value) {
		if g.At != nil {
			exits = append(exits, exit{g.At, result})
		}
	}
	replay, classes := f.replay, guesses[:]
	if guesses[1] == nil {
		classes = guesses[:1]
	}
	for i, class := range classes {
		op := ir.HasClass
		if g.Has(fault.GuardAcceptsSubclasses) && len(classes) == 1 {
			op = ir.InstanceOf
		}
		var otherwise *ir.Block
		if test := fold.Emit(g, op, bc.Int, int64(class.ID), args[0]); i < len(classes)-1 || !g.Speculates {
			g.At, otherwise = g.Fork(g.Make(ir.If, bc.Void, 0, test))
		} else {
			f.replay = replay
			f.check(g.MakeGuard(test, true, ir.TrapReceiverClass))
		}
		callee := class.Virtuals[site.Selector]
		if g.Has(fault.SecondReceiverRunsFirst) {
			callee = classes[0].Virtuals[site.Selector]
		}
		reach(f.callBound(site, callee, class, args))
		g.At = otherwise
	}
	if g.At != nil {
		reach(f.callVirtual(site, 0, args))
	}
	f.replay = nil
	return f.join(exits)
}

func (f *frame) callVirtual(site *bc.Site, node int32, args []*ir.Value) *ir.Value {
	call := f.makeCall(ir.CallVirtual, int64(site.Selector), site, args)
	call.Node = node
	return f.placeCall(call, true)
}

// callBound inlines or calls a known callee. A receiver class says that a guard has checked the receiver.
func (f *frame) callBound(site *bc.Site, callee *bc.Method, receiver *bc.Class, args []*ir.Value) *ir.Value {
	g, id := f.g, f.tree.Add(f.node, site, callee, inline.Why{})
	node := f.tree.Decide(id)
	node.Receiver, node.Late = receiver, node.Late && !f.late
	if site.Receiver != nil && receiver == nil && !(node.Inlined && g.Has(fault.InlineSkipsNullCheck)) {
		f.nullCheck(args[0])
	}
	if node.Inlined && !node.Late {
		return f.callInlined(id, args)
	}
	call := f.makeCall(ir.Call, int64(callee.ID), site, args)
	call.Node = id
	if callee.Native == nil {
		return f.placeCall(call, true)
	}
	if result, expanded := f.intrinsic(node, args); expanded {
		return result
	}
	if callee.Native.Intrinsic == bc.IntrinsicClone {
		call.Type = ir.Type{Class: args[0].Type.Class, Exact: args[0].Type.Exact, NonNull: true}
	}
	if call.Effect = callee.Native.Effect; callee.Native.Throws || call.Leaves {
		return f.placeCall(call, callee.Native.Throws)
	}
	f.replay = nil
	return resultOf(g.Place(call))
}

func (f *frame) makeCall(op ir.Op, aux int64, site *bc.Site, args []*ir.Value) *ir.Value {
	result := site.Callee.Result
	call := f.g.Make(op, result.Kind.Widened(), aux, args...)
	call.Type, call.Effect, call.Leaves = ir.Declared(result.Class), bc.CallsBack, f.deoptsAt(site)
	return call
}

func resultOf(call *ir.Value) *ir.Value {
	if call.Kind == bc.Void {
		return nil
	}
	return call
}

// placeCall gives a call its state, and an exception edge if there is code to catch with.
func (f *frame) placeCall(call *ir.Value, mayThrow bool) *ir.Value {
	g := f.g
	call.State, f.replay = f.stateInCall(), nil
	g.Place(call)
	if call.Handled = mayThrow && f.catches(); call.Handled {
		returned, threw := g.Fork(g.Make(ir.IfThrown, bc.Void, 0))
		g.At = threw
		exception := g.Emit(ir.Caught, bc.Ref, 0)
		exception.Type.NonNull = true
		f.raise(exception)
		g.At = returned
	}
	return resultOf(call)
}

func (f *frame) callInlined(id int32, args []*ir.Value) *ir.Value {
	origin := f.g.Origin
	callee := f.inline(id, args, f.stateInCall(), f.catches())
	f.g.Origin, f.replay = origin, nil
	if exception := f.join(callee.throws); exception != nil {
		f.raise(exception)
	}
	return f.joinReturns(callee)
}
