package classfile

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

const (
	opIinc         = 0x84
	opIfeq         = 0x99
	opGoto         = 0xa7
	opTableSwitch  = 0xaa
	opLookupSwitch = 0xab
	opReturn       = 0xb1
	opThrow        = 0xbf
	opWide         = 0xc4
	opIfNull       = 0xc6
	opIfNonNull    = 0xc7
	opGotoWide     = 0xc8

	maxCodeSize        = 0xffff
	exceptionEntrySize = 8
)

// operandSizes gives the bytes that follow each opcode, 16 opcodes a row. The
// switches and wide, whose sizes vary, have 0.
const operandSizes = "" +
	"0000000000000000" + "1212211111000000" + "0000000000000000" + "0000001111100000" +
	"0000000000000000" + "0000000000000000" + "0000000000000000" + "0000000000000000" +
	"0000200000000000" + "0000000002222222" + "2222222221000000" + "0022222224421200" +
	"2200032244"

type lineStart struct{ bci, line int }

// code reads a Code attribute.
func (p *parser) code(m *Method, r *reader) {
	r.bytes(4) // The sizes of the stack and the locals.
	code := r.part()
	if m.CodeSize = len(code.data); m.CodeSize > maxCodeSize {
		r.fail(fmt.Errorf("method %s has %d bytes of code", m.Name, m.CodeSize))
	}
	straight := 0 // The first call since control last had a choice.
	for len(code.data) > 0 && code.ok() {
		op := int(code.data[0])
		p.instruction(m, code)
		for i := straight; op == opThrow && i < len(m.Calls); i++ {
			m.Calls[i].BeforeThrow = true
		}
		if op >= opIfeq && op <= opReturn || op == opThrow || op >= opIfNull {
			straight = len(m.Calls)
		}
	}
	slices.Sort(m.LoopHeads)
	m.LoopHeads = slices.Compact(m.LoopHeads)

	r.bytes(r.u2() * exceptionEntrySize)
	var lines []lineStart
	r.each(func() {
		if name, body := p.attribute(r); name == "LineNumberTable" {
			body.each(func() { lines = append(lines, lineStart{body.u2(), body.u2()}) })
		}
	})
	slices.SortStableFunc(lines, func(a, b lineStart) int { return cmp.Compare(a.bci, b.bci) })
	for i := range m.Calls {
		m.Calls[i].Line = lineAt(lines, m.Calls[i].BCI)
	}
	for i := range m.Instructions {
		m.Instructions[i].Line = lineAt(lines, m.Instructions[i].BCI)
	}
}

func lineAt(lines []lineStart, bci int) int {
	after := sort.Search(len(lines), func(i int) bool { return lines[i].bci > bci })
	if after == 0 {
		return 0
	}
	return lines[after-1].line
}

func (p *parser) instruction(m *Method, r *reader) {
	bci := m.CodeSize - len(r.data)
	if p.keepsCode {
		m.Instructions = append(m.Instructions, p.decode(bci, *r))
	}
	branch := func(offset int) {
		if p.keepsCode {
			last := &m.Instructions[len(m.Instructions)-1]
			last.Targets = append(last.Targets, bci+offset)
		}
		if target := bci + offset; target < 0 || target >= m.CodeSize {
			r.fail(fmt.Errorf("method %s branches out of its code at %d", m.Name, bci))
		} else if offset <= 0 {
			m.LoopHeads = append(m.LoopHeads, target)
		}
	}
	switch op := r.u1(); {
	case op >= len(operandSizes):
		r.fail(fmt.Errorf("method %s has the unknown opcode %d at %d", m.Name, op, bci))
	case Op(op) >= InvokeVirtual && Op(op) <= InvokeDynamic:
		m.Calls = append(m.Calls, p.call(m, bci, Op(op), r.u2()))
		r.bytes(int(operandSizes[op]-'0') - 2)
	case op >= opIfeq && op <= opGoto, op == opIfNull, op == opIfNonNull:
		branch(int(int16(r.u2())))
	case op == opGotoWide:
		branch(r.s4())
	case op == opTableSwitch, op == opLookupSwitch:
		r.bytes(3 - bci%4)
		readSwitch(r, op, branch)
	case op == opWide:
		if r.u1() == opIinc {
			r.u2()
		}
		r.u2()
	default:
		r.bytes(int(operandSizes[op] - '0'))
	}
}

func readSwitch(r *reader, op int, branch func(offset int)) {
	branch(r.s4())
	cases := r.s4()
	if op == opTableSwitch {
		low := cases
		cases = r.s4() - low + 1
	}
	for ; cases > 0 && r.ok(); cases-- {
		if op == opLookupSwitch {
			r.s4() // The key.
		}
		branch(r.s4())
	}
}

func (p *parser) call(m *Method, bci int, op Op, index int) Call {
	call := Call{BCI: bci, Op: op}
	if op == InvokeDynamic {
		c := p.pool.get(index, tagInvokeDynamic)
		call.Name, call.Descriptor = p.pool.nameAndType(c.second)
		p.dynamic = append(p.dynamic, dynamicCall{len(p.class.Methods), len(m.Calls), c.first})
		return call
	}
	ref := p.pool.method(index)
	call.Class, call.Name, call.Descriptor = ref.Class, ref.Name, ref.Descriptor
	return call
}
