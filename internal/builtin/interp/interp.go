// Package interp is the built-in target's interpreter: the reference that
// compiled code is compared with, and the source of its profiles.
package interp

import (
	"strconv"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/machine"
)

// Interpreter is a machine.Engine that compiles nothing.
type Interpreter struct {
	Machine *machine.Machine
	// EnterLoop, if set, is offered the frame at the back edge of each outermost
	// loop. It reports whether it ran the rest of the method.
	EnterLoop func(method *bc.Method, loop int32, regs []bc.Word) (result bc.Word, done bool)
}

// FrameSize returns the words in a method's frame: its registers, and then room for arguments.
func FrameSize(method *bc.Method) int { return method.NumRegs + method.MaxArgs }

// ClassLoaded does nothing, since the interpreter assumes nothing.
func (it *Interpreter) ClassLoaded(*bc.Class) {}

// Run interprets a call of the method.
func (it *Interpreter) Run(method *bc.Method, args []bc.Word) bc.Word {
	m := it.Machine
	regs := m.Push(FrameSize(method))
	copy(regs, args)
	m.Profile.Of(method).Invoke()
	if m.Fuel < 0 {
		m.Poll()
	}
	result := it.execute(method, regs, 0, it.EnterLoop != nil)
	m.Pop(regs)
	return result
}

// Resume runs the rest of a deoptimized frame, starting with the instruction at pc.
// Such a frame never goes back to compiled code, so deoptimizations do not pile up on the stack.
func (it *Interpreter) Resume(method *bc.Method, regs []bc.Word, pc int32) bc.Word {
	return it.execute(method, regs, pc, false)
}

// ResumeAfter runs the rest of a deoptimized frame whose instruction at pc has
// given this result, or has thrown Machine.Thrown.
func (it *Interpreter) ResumeAfter(method *bc.Method, regs []bc.Word, pc int32, result bc.Word) bc.Word {
	if it.Machine.Thrown != 0 {
		handler, ok := it.findHandler(method, pc)
		if !ok {
			return 0
		}
		return it.Resume(method, regs, handler)
	}
	if dst := method.Code[pc].Result(); dst != bc.NoReg {
		regs[dst] = result
	}
	return it.Resume(method, regs, pc+1)
}

func (it *Interpreter) findHandler(method *bc.Method, pc int32) (target int32, ok bool) {
	for i := range method.Handlers {
		if h := &method.Handlers[i]; h.Covers(pc) && (h.Class == nil || it.Machine.IsInstance(it.Machine.Thrown, h.Class)) {
			return h.Target, true
		}
	}
	return 0, false
}

// execute is the dispatch loop. An instruction that cannot throw continues the
// loop itself. The others leave the switch, and are checked for an exception.
func (it *Interpreter) execute(method *bc.Method, regs []bc.Word, next int32, mayCompile bool) bc.Word {
	m, code, counters := it.Machine, method.Code, it.Machine.Profile.Of(method)
	for {
		pc := next
		in := &code[pc]
		next++
		m.Fuel--
		switch in.Op {
		case bc.Const:
			regs[in.A] = in.Constant()
			continue
		case bc.Move:
			regs[in.A] = regs[in.B]
			continue
		case bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Rem, bc.Shl, bc.Shr, bc.Ushr, bc.And, bc.Or, bc.Xor:
			x, y := regs[in.B], regs[in.C]
			if y == 0 && (in.Op == bc.Div || in.Op == bc.Rem) && !in.Kind.IsFloating() {
				m.Fail(bc.Arithmetic, "/ by zero")
				break
			}
			regs[in.A] = binary(in.Op, in.Kind, x, y)
			continue
		case bc.Neg:
			regs[in.A] = negate(in.Kind, regs[in.B])
			continue
		case bc.Convert:
			regs[in.A] = convert(bc.Kind(in.C), in.Kind, regs[in.B])
			continue
		case bc.If, bc.IfTrue:
			holds := regs[in.B] != 0
			if in.Op == bc.If {
				holds = compare(in.Cond, in.Kind, regs[in.B], regs[in.C])
			}
			if holds == in.Sense {
				counters.Take(pc)
				next = in.A
			} else {
				counters.Reach(pc)
			}
			continue
		case bc.Goto:
			next = in.A
			continue
		case bc.Loop:
			counters.Loop()
			if m.Fuel < 0 {
				m.Poll()
			}
			if mayCompile && method.Loops[in.C].Kinds != nil {
				if result, done := it.EnterLoop(method, in.C, regs); done {
					return result
				}
			}
			next = in.A
			continue
		case bc.GetStatic:
			regs[in.A] = m.Statics[m.Program.Fields[in.C].Slot]
			continue
		case bc.PutStatic:
			m.Statics[m.Program.Fields[in.C].Slot] = regs[in.A]
			continue
		case bc.Return:
			if in.B == bc.NoReg {
				return 0
			}
			return regs[in.B]
		case bc.Catch:
			counters.Reach(pc)
			regs[in.A], m.Thrown = m.Thrown, 0
		case bc.Invoke:
			counters.Reach(pc)
			m.Here, m.HereIsCompiled = bc.Place{Method: method.ID, PC: pc}, false
			if result := it.invoke(m.Program.Sites[in.C], regs, regs[method.NumRegs:]); in.A != bc.NoReg && m.Thrown == 0 {
				regs[in.A] = result
			}
		case bc.Length, bc.GetField, bc.PutField, bc.GetElem, bc.PutElem, bc.Lock, bc.Unlock, bc.Throw:
			it.dereference(in, regs)
		default:
			m.Here, m.HereIsCompiled = bc.Place{Method: method.ID, PC: pc}, false
			it.useClass(in, regs)
		}
		if m.Thrown != 0 {
			var caught bool
			if next, caught = it.findHandler(method, pc); !caught {
				return 0
			}
		}
	}
}

func (it *Interpreter) invoke(site *bc.Site, regs, args []bc.Word) bc.Word {
	m, callee := it.Machine, site.Callee
	args = args[:len(site.Args)]
	for i, reg := range site.Args {
		args[i] = regs[reg]
	}
	if site.Receiver != nil && args[0] == 0 {
		return m.Fail(bc.NullPointer, "")
	}
	if site.Virtual {
		class := m.ClassOf(args[0])
		m.Profile.Receivers(site).Add(class.ID)
		callee = class.Virtuals[site.Selector]
	}
	return m.Call(callee, args)
}

// dereference runs an instruction that throws if register B is null.
func (it *Interpreter) dereference(in *bc.Instr, regs []bc.Word) {
	m, object := it.Machine, regs[in.B]
	if object == 0 {
		m.Fail(bc.NullPointer, "")
		return
	}
	switch in.Op {
	case bc.Length:
		regs[in.A] = bc.Word(m.Heap.Objects[object].Length)
	case bc.GetField:
		regs[in.A] = *m.Heap.Slot(object, m.Program.Fields[in.C].Slot)
	case bc.PutField:
		*m.Heap.Slot(object, m.Program.Fields[in.C].Slot) = regs[in.A]
	case bc.GetElem, bc.PutElem:
		switch elements, index := m.Heap.Slots(object), regs[in.C]; {
		case index < 0 || index >= bc.Word(len(elements)):
			m.FailIndex(bc.ArrayIndex, index, len(elements))
		case in.Op == bc.GetElem:
			regs[in.A] = elements[index]
		case in.Kind == bc.Ref && !m.CanStore(object, regs[in.A]):
			m.Fail(bc.ArrayStore, m.ClassOf(regs[in.A]).Name)
		default:
			elements[index] = regs[in.A]
		}
	case bc.Lock:
		m.Lock(object)
		regs[in.A] = object
	case bc.Unlock:
		if !m.Unlock(object) {
			m.Fail(bc.MonitorState, "")
		}
	case bc.Throw:
		m.Thrown = object
	}
}

// useClass runs an instruction that allocates, tests or initializes.
func (it *Interpreter) useClass(in *bc.Instr, regs []bc.Word) {
	m := it.Machine
	switch class := m.Program.Classes[in.C]; in.Op {
	case bc.New:
		regs[in.A] = m.New(class)
	case bc.NewArray:
		if length := regs[in.B]; length < 0 {
			m.Fail(bc.NegativeSize, strconv.FormatInt(length, 10))
		} else {
			regs[in.A] = m.NewArray(class, length)
		}
	case bc.Box:
		regs[in.A] = m.Box(class.Boxed, regs[in.B])
	case bc.InstanceOf:
		regs[in.A] = bc.Truth(m.IsInstance(regs[in.B], class))
	case bc.CheckCast:
		if object := regs[in.B]; object != 0 && !m.IsInstance(object, class) {
			m.Fail(bc.ClassCast, "class "+m.ClassOf(object).Name+" cannot be cast to class "+class.Name)
		}
	case bc.Init:
		m.Initialize(class)
	}
}
