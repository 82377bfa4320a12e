package exec

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/interp"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// trap finishes the call in the interpreter, from the state of a check that has failed.
func (a *activation) trap(check *ir.Value) bc.Word {
	return a.deoptimize(check.State, check.TrapReason(), 0)
}

// unwind leaves the code with Machine.Thrown, by way of the interpreter if a frame may catch it.
func (a *activation) unwind(state *ir.State) bc.Word {
	if state == nil || !state.Catches {
		return 0
	}
	return a.deoptimize(state, ir.TrapHandler, 0)
}

// leaveAfterCall finishes the call of the code, if it cannot go on after a call that it has made.
func (a *activation) leaveAfterCall(call *ir.Value, result bc.Word) (final bc.Word, left bool) {
	switch {
	case call.Leaves:
		if a.Faults.Has(fault.DeoptTruncatesResult) && call.Kind == bc.Long {
			result = bc.Word(int32(result))
		}
		return a.deoptimize(call.State, ir.TrapForced, result), true
	case a.code.Invalid && call.State != nil:
		return a.deoptimize(call.State, ir.TrapClassLoaded, result), true
	case a.Machine.Thrown != 0 && !call.Handled:
		return a.unwind(call.State), true
	}
	return 0, false
}

// rebuiltFrame is an interpreter's frame, made from one link of a state.
type rebuiltFrame struct {
	state *ir.State
	regs  []bc.Word
}

// deoptimize rebuilds the interpreter's frames, and runs each to its end, the
// innermost first. If the innermost is in a call, result is what that returned.
func (a *activation) deoptimize(state *ir.State, reason ir.TrapReason, result bc.Word) bc.Word {
	a.Traps[reason]++
	a.Machine.HereIsCompiled = false
	if reason.IsSpeculation() {
		a.code.Failures++
	}
	frames := a.rebuild(state)
	for depth, f := range frames {
		repeatsCall := depth > 0 && reason == ir.TrapUnreached && a.Faults.Has(fault.DeoptRepeatsCall) && a.Machine.Thrown == 0
		if f.state.InCall && !repeatsCall {
			result = a.Interpreter.ResumeAfter(f.state.Method, f.regs, f.state.PC, result)
		} else {
			result = a.Interpreter.Resume(f.state.Method, f.regs, f.state.PC)
		}
		a.Machine.Pop(f.regs)
	}
	return result
}

// rebuild pushes all the frames before any runs, so that the collector sees what the outer ones hold.
func (a *activation) rebuild(state *ir.State) []rebuiltFrame {
	var frames []rebuiltFrame
	for s := state; s != nil; s = s.Outer {
		if s.Method != nil {
			frames = append(frames, rebuiltFrame{state: s})
		}
	}
	r := rebuilder{activation: a, records: state, made: map[bc.Word]bc.Word{}}
	for i, f := range slices.Backward(frames) {
		regs, position := a.Machine.Push(interp.FrameSize(f.state.Method)), 0
		clear(regs)
		if a.Faults.Has(fault.DeoptDuplicatesObjects) {
			clear(r.made)
		}
		for reg := range f.state.Live(a.Machine.Program).All() {
			regs[reg] = r.materialize(f.state.Values[position])
			position++
		}
		frames[i].regs = regs
	}
	return frames
}

// rebuilder makes the objects, boxes and locks that the compiler has left out.
type rebuilder struct {
	*activation
	records *ir.State
	// made keeps each from being made twice. It holds an object by the number of
	// its record, and a box by the negated ID of its value.
	made map[bc.Word]bc.Word
}

func (r *rebuilder) materialize(v *ir.Value) bc.Word {
	switch v.Op {
	case ir.VirtualRef:
		return r.object(r.word(v.Args[0]))
	case ir.DeferredBox:
		key := -bc.Word(v.ID) - 1
		if r.made[key] == 0 {
			r.made[key] = r.Machine.Box(r.class(v).Boxed, r.word(v.Args[0]))
		}
		return r.made[key]
	case ir.ElidedLock:
		object := r.materialize(v.Args[0])
		if !r.Faults.Has(fault.DeoptForgetsLock) || v.Args[0].Op != ir.VirtualRef {
			r.Machine.Lock(object)
		}
		return object
	}
	return r.word(v)
}

func (r *rebuilder) object(number bc.Word) bc.Word {
	if ref, ok := r.made[number]; ok || number == 0 {
		return ref
	}
	m, record := r.Machine, r.records
	for bc.Word(record.Object) != number {
		record = record.Outer
	}
	var ref bc.Word
	if record.Class.IsArray() {
		ref = m.NewArray(record.Class, bc.Word(len(record.Values)))
	} else {
		ref = m.New(record.Class)
	}
	r.made[number] = ref
	for slot, v := range record.Values {
		word := r.materialize(v)
		*m.Heap.Slot(ref, int32(slot)) = word
	}
	return ref
}
