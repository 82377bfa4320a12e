package bytecode

// Flow says which registers are live at each instruction of a method, and what its loops write.
type Flow struct {
	width          int32
	before, across Bits
	// written is indexed by the head of a loop, and nil elsewhere.
	written []Bits
}

// Flow analyzes a method of the program, once.
func (p *Program) Flow(m *Method) *Flow {
	if m.flow == nil {
		width := m.NumRegs/64 + 1
		m.flow = &Flow{
			width:   int32(width),
			before:  make(Bits, width*len(m.Code)),
			across:  make(Bits, width*len(m.Code)),
			written: make([]Bits, len(m.Code)),
		}
		for grew := true; grew; {
			grew = m.flow.propagate(p, m) && len(m.Loops) > 0
		}
		m.flow.findWrites(m)
	}
	return m.flow
}

// LiveBefore returns the registers that a frame needs to run the instruction at pc.
func (f *Flow) LiveBefore(pc int32) Bits { return f.before[pc*f.width : (pc+1)*f.width] }

// LiveAcross returns the registers that a frame needs once the instruction at
// pc has given its result or thrown.
func (f *Flow) LiveAcross(pc int32) Bits { return f.across[pc*f.width : (pc+1)*f.width] }

// WrittenInLoop returns the registers that the loop with this head writes, or nil if no loop starts there.
func (f *Flow) WrittenInLoop(head int32) Bits { return f.written[head] }

// propagate makes one backward sweep, and reports whether it found anything new.
func (f *Flow) propagate(p *Program, m *Method) bool {
	grew := false
	for pc := int32(len(m.Code)) - 1; pc >= 0; pc-- {
		in, live := &m.Code[pc], f.LiveAcross(pc)
		if in.FallsThrough() {
			live.union(f.LiveBefore(pc + 1))
		}
		if in.Jumps() {
			live.union(f.LiveBefore(in.A))
		}
		if result := in.Result(); result != NoReg {
			live.remove(result)
		}
		for i := range m.Handlers {
			if m.Handlers[i].Covers(pc) {
				live.union(f.LiveBefore(m.Handlers[i].Target))
			}
		}
		grew = f.LiveBefore(pc).union(live) || grew
		p.addOperands(f.LiveBefore(pc), in)
	}
	return grew
}

func (p *Program) addOperands(live Bits, in *Instr) {
	switch in.Op {
	case Const, New, GetStatic, Catch, Init, Goto, Loop:
	case Invoke:
		for _, arg := range p.Sites[in.C].Args {
			live.Add(arg)
		}
	case PutStatic:
		live.Add(in.A)
	case PutElem:
		live.Add(in.C)
		fallthrough
	case PutField:
		live.Add(in.A)
		live.Add(in.B)
	case Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor, GetElem, If:
		live.Add(in.B)
		live.Add(in.C)
	default:
		if in.B != NoReg {
			live.Add(in.B)
		}
	}
}

func (f *Flow) findWrites(m *Method) {
	for _, loop := range m.Loops {
		written := make(Bits, f.width)
		for pc := loop.Head; pc < loop.End; pc++ {
			if result := m.Code[pc].Result(); result != NoReg {
				written.Add(result)
			}
		}
		f.written[loop.Head] = written
	}
}
