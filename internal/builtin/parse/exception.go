package parse

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Compiled code may give up the search for a handler at any point. It then
// deoptimizes with the exception pending, and the interpreter goes on searching.

// compiles reports whether a handler gets code.
func (f *frame) compiles(h *bc.Handler) bool {
	neverRan := f.prunes && f.counters.Reached(h.Target) == 0
	return f.g.On(option.HandlerCompilation) && !(neverRan && f.g.Apply(option.HandlerPruning))
}

// catches reports whether there is code for an exception at pc, here or in a caller.
func (f *frame) catches() bool {
	for i := range f.method.Handlers {
		if h := &f.method.Handlers[i]; h.Covers(f.pc) && f.compiles(h) {
			return true
		}
	}
	return f.callerCatches
}

// raise ends the block At by sending an exception at pc to its handler.
func (f *frame) raise(exception *ir.Value) {
	g := f.g
	for i := range f.method.Handlers {
		h := &f.method.Handlers[i]
		if !h.Covers(f.pc) {
			continue
		}
		if g.Has(fault.InlinedThrowSkipsFinally) && h.Class == nil && f.callerCatches && f.method.Code[h.Target+1].Op != bc.Unlock {
			continue
		}
		var otherwise *ir.Block
		if h.Class != nil {
			test := fold.Emit(g, ir.InstanceOf, bc.Int, int64(h.Class.ID), exception)
			if test.IsConst(0) {
				continue
			}
			if test.Op != ir.Const {
				g.At, otherwise = g.Fork(g.Make(ir.If, bc.Void, 0, test))
			}
		}
		f.enterHandler(h, exception)
		if g.At = otherwise; otherwise == nil {
			return
		}
	}
	if f.callerCatches {
		f.throws = append(f.throws, exit{g.At, exception})
	} else {
		g.Emit(ir.Throw, bc.Void, 0, exception).State = f.caller
	}
	g.At = nil
}

func (f *frame) enterHandler(h *bc.Handler, exception *ir.Value) {
	if !f.compiles(h) {
		f.g.Emit(ir.Throw, bc.Void, 0, exception).State = f.stateInCall()
		return
	}
	f.g.Did(option.HandlerCompilation)
	f.jump(h.Target)[f.method.Code[h.Target].A] = exception
}
