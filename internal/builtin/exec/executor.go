package exec

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/interp"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

// Executor runs compiled code. Like a processor it checks nothing that the code
// does not, so wrong code can read the wrong object, or panic.
type Executor struct {
	Machine     *machine.Machine
	Interpreter *interp.Interpreter
	Faults      fault.Set
	// Traps counts the deoptimizations.
	Traps [ir.NumTrapReasons]int
	// Running counts the calls of compiled code that have not ended.
	Running int
}

// activation is one running call of compiled code.
type activation struct {
	*Executor
	code  *Code
	frame []bc.Word
}

// Run calls the code. For an entry at a loop, args are the interpreter's registers.
func (x *Executor) Run(code *Code, args []bc.Word) bc.Word {
	m := x.Machine
	frame := m.Push(code.size)
	copy(frame[code.numValues:], code.constants)
	a := activation{x, code, frame}
	x.Running++
	result := a.run(args)
	x.Running--
	m.Pop(frame)
	return result
}

func (a *activation) run(args []bc.Word) bc.Word {
	m, instrs, frame := a.Machine, a.code.instrs, a.frame
	if m.Fuel < 0 {
		m.Poll()
	}
	for next := int32(0); ; {
		in := &instrs[next]
		next++
		m.Fuel--
		switch in.Op {
		case move:
			frame[in.a] = frame[in.b]
		case ir.Param:
			frame[in.a] = args[in.value.Aux]
		case ir.Goto:
			if next = in.a; m.Fuel < 0 {
				m.Poll()
			}
		case ir.If:
			if frame[in.b] == 0 {
				next = in.a
			}
		case ir.IfThrown:
			if m.Thrown != 0 {
				next = in.a
			}
		case ir.Select:
			if frame[in.a] = frame[in.c]; frame[in.b] == 0 {
				frame[in.a] = a.word(in.value.Args[2])
			}
		case ir.Length:
			frame[in.a] = bc.Word(m.Heap.Objects[frame[in.b]].Length)
		case ir.LoadField:
			frame[in.a] = a.load(in, in.c)
		case ir.LoadElem:
			frame[in.a] = a.load(in, int32(frame[in.c]))
		case ir.LoadStatic:
			frame[in.a] = m.Statics[in.c]
		case ir.StoreField:
			*m.Heap.Slot(frame[in.b], in.a) = frame[in.c]
		case ir.StoreElem:
			*m.Heap.Slot(frame[in.b], int32(frame[in.c])) = frame[in.a]
		case ir.StoreStatic:
			m.Statics[in.a] = frame[in.b]
		case ir.NullCheck:
			if frame[in.b] == 0 {
				return a.trap(in.value)
			}
		case ir.BoundsCheck:
			if uint64(frame[in.b]) >= uint64(frame[in.c]) {
				return a.trap(in.value)
			}
		case ir.Guard:
			if (frame[in.b] != 0) != (in.Cond == bc.Ne) {
				return a.trap(in.value)
			}
		case ir.CastCheck, ir.StoreCheck, ir.ForceDeopt, ir.Trap:
			if !a.passes(in) {
				return a.trap(in.value)
			}
		case ir.Call, ir.CallVirtual, ir.InitClass:
			result := a.call(in.value)
			if m.Thrown != 0 || in.value.Leaves || a.code.Invalid {
				if result, left := a.leaveAfterCall(in.value, result); left {
					return result
				}
			}
			if in.value.Kind != bc.Void {
				frame[in.a] = result
			}
		case ir.Return:
			if len(in.value.Args) == 0 {
				return 0
			}
			return frame[in.b]
		case ir.Throw:
			m.Thrown = frame[in.b]
			return a.unwind(in.value.State)
		case ir.InstanceOf, ir.HasClass, ir.New, ir.NewArray, ir.Box, ir.Lock, ir.Unlock, ir.Caught:
			a.useRuntime(in)
		default:
			frame[in.a] = in.Apply(frame[in.b], frame[in.c])
		}
	}
}

// word returns the current value of v, which has a slot or is a constant.
func (a *activation) word(v *ir.Value) bc.Word {
	if v.Op == ir.Const {
		return v.Aux
	}
	slot, _ := a.code.slots.Note(v)
	return a.frame[slot]
}

func (a *activation) class(v *ir.Value) *bc.Class { return a.Machine.Program.Classes[v.Aux] }

func (a *activation) load(in *instr, slot int32) bc.Word {
	m, object, v := a.Machine, a.frame[in.b], in.value
	switch {
	case !v.Speculative:
	case object == 0, v.Op == ir.LoadField && !m.IsInstance(object, m.Program.Fields[v.Aux].Owner):
		return 0
	case v.Op == ir.LoadElem && (m.ClassOf(object).Elem != bc.Kind(v.Aux) || uint32(slot) >= uint32(m.Heap.Objects[object].Length)):
		return 0
	}
	return *m.Heap.Slot(object, slot)
}

func (a *activation) passes(in *instr) bool {
	switch m := a.Machine; in.Op {
	case ir.CastCheck:
		return a.frame[in.b] == 0 || m.IsInstance(a.frame[in.b], a.class(in.value))
	case ir.StoreCheck:
		// A hoisted check may meet what is no array of references.
		array := a.frame[in.b]
		return array != 0 && m.ClassOf(array).Elem == bc.Ref && m.CanStore(array, a.frame[in.c])
	}
	return false
}

func (a *activation) useRuntime(in *instr) {
	m, frame := a.Machine, a.frame
	m.Here, m.HereIsCompiled = in.value.Origin, true
	switch in.Op {
	case ir.InstanceOf:
		frame[in.a] = bc.Truth(m.IsInstance(frame[in.b], a.class(in.value)))
	case ir.HasClass:
		frame[in.a] = bc.Truth(int64(m.Heap.Objects[frame[in.b]].Class) == in.value.Aux)
	case ir.New:
		frame[in.a] = m.New(a.class(in.value))
	case ir.NewArray:
		frame[in.a] = m.NewArray(a.class(in.value), frame[in.b])
	case ir.Box:
		frame[in.a] = m.Box(a.class(in.value).Boxed, frame[in.b])
	case ir.Lock:
		m.Lock(frame[in.b])
		frame[in.a] = frame[in.b]
	case ir.Unlock:
		if !m.Unlock(frame[in.b]) {
			panic(machine.Fatal("unlock of a monitor that is not held"))
		}
	case ir.Caught:
		frame[in.a], m.Thrown = m.Thrown, 0
	}
}

func (a *activation) call(v *ir.Value) bc.Word {
	m := a.Machine
	m.Here, m.HereIsCompiled = v.Origin, true
	if v.Op == ir.InitClass {
		m.Initialize(a.class(v))
		return 0
	}
	args := a.frame[len(a.frame)-len(v.Args):]
	for i, arg := range v.Args {
		args[i] = a.word(arg)
	}
	if v.Op == ir.CallVirtual {
		return m.Call(m.ClassOf(args[0]).Virtuals[v.Aux], args)
	}
	return m.Call(m.Program.Methods[v.Aux], args)
}
