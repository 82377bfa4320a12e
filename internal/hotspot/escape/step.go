package escape

import (
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/target"
)

// The opcodes that move references or control.
const (
	opAload          = 0x19
	opAload0         = 0x2a
	opAload3         = 0x2d
	opIaload         = 0x2e
	opAaload         = 0x32
	opSaload         = 0x35
	opAstore         = 0x3a
	opAstore0        = 0x4b
	opAstore3        = 0x4e
	opIastore        = 0x4f
	opAastore        = 0x53
	opSastore        = 0x56
	opDup            = 0x59
	opDup2X2         = 0x5e
	opSwap           = 0x5f
	opGoto           = 0xa7
	opTableSwitch    = 0xaa
	opLookupSwitch   = 0xab
	opIreturn        = 0xac
	opAreturn        = 0xb0
	opReturn         = 0xb1
	opGetStatic      = 0xb2
	opPutStatic      = 0xb3
	opGetField       = 0xb4
	opPutField       = 0xb5
	opNew            = 0xbb
	opNewArray       = 0xbc
	opObjectNewArray = 0xbd
	opAthrow         = 0xbf
	opMultiNewArray  = 0xc5
	opGotoWide       = 0xc8
)

// The slots that each opcode pops and pushes, 16 opcodes a row. They leave out
// what step does by name. A checkcast leaves its reference where it is.
const (
	pops = "" +
		"0000000000000000" + "0000000000000000" + "0000000000000022" + "2222221212111112" +
		"2221111222211113" + "4343333120000000" + "2424242424242424" + "2424121223232324" +
		"2424011122211122" + "2111422441111112" + "2222222000110000" + "0000000000001110" +
		"0111001100"
	pushes = "" +
		"0111111112211122" + "1111212121111122" + "2211112222111112" + "1211110000000000" +
		"0000000000000000" + "0000000000000000" + "1212121212121212" + "1212121212121212" +
		"1212021211212212" + "1111111110000000" + "0000000000000000" + "0000000000000010" +
		"0100000000"
)

// elements stands for the name of any element of an array.
const elements = "[]"

// step carries out an instruction, and reports whether control goes on to the next.
func (m *method) step(at classfile.Instruction, s *state) bool {
	switch op := int(at.Op); {
	case op == opAload, opAload0 <= op && op <= opAload3:
		s.push(*s.local(localOf(at, opAload0)))
	case op == opAstore, opAstore0 <= op && op <= opAstore3:
		*s.local(localOf(at, opAstore0)) = s.pop(1)[0]
	case opDup <= op && op <= opDup2X2:
		copied := s.pop(1 + (op-opDup)/3)
		skipped := s.pop((op - opDup) % 3)
		s.push(copied...)
		s.push(skipped...)
		s.push(copied...)
	case op == opSwap:
		top := s.pop(2)
		s.push(top[1], top[0])
	case opGetStatic <= op && op <= opPutField:
		m.accessField(at, s)
	case int(classfile.InvokeVirtual) <= op && op <= int(classfile.InvokeDynamic):
		return m.call(at, s)
	case op == opNew, op == opNewArray, op == opObjectNewArray, op == opMultiNewArray:
		s.pop(int(pops[op]-'0') + at.Operand)
		s.push(m.allocate(at))
	case op == opAreturn:
		m.leave(s.pop(1)[0], at)
		return false
	case opIreturn <= op && op <= opReturn:
		m.leave(value{foreign}, at)
		return false
	case op == opAthrow:
		m.note(s.pop(1)[0], m.cause(target.EscapeThrown, at, ""))
		return false
	default:
		m.compute(at, s)
		return m.branch(at, s)
	}
	return true
}

// localOf takes the opcode of the short form for local 0.
func localOf(at classfile.Instruction, firstShort int) int {
	if int(at.Op) >= firstShort {
		return int(at.Op) - firstShort
	}
	return at.Operand
}

// compute carries out an instruction that the tables describe.
func (m *method) compute(at classfile.Instruction, s *state) {
	op := int(at.Op)
	operands := s.pop(int(pops[op] - '0'))
	switch {
	case op == opAaload:
		s.push(m.load(operands[0], elements, at))
		return
	case op == opAastore:
		m.store(operands[0], elements, "an array", operands[2], at)
	case opIaload <= op && op <= opSaload, opIastore <= op && op <= opSastore:
		m.use(operands[0], at)
	}
	s.pushForeign(int(pushes[op] - '0'))
}

func (m *method) branch(at classfile.Instruction, s *state) (fallsThrough bool) {
	taken, fallsThrough := true, true
	switch op := at.Op; {
	case op == opGoto, op == opGotoWide, op == opTableSwitch, op == opLookupSwitch:
		fallsThrough = false
	case len(at.Targets) > 0:
		taken, fallsThrough = m.facts.Branch(m.name, m.body, at.BCI)
	}
	for i := 0; taken && i < len(at.Targets); i++ {
		m.flowTo(at.Targets[i], s)
	}
	return fallsThrough
}

func (m *method) accessField(at classfile.Instruction, s *state) {
	_, fieldType := classfile.Signature(at.Ref.Descriptor)
	slots, subject := slotsOf(fieldType), at.Ref.Class+"."+at.Ref.Name
	switch at.Op {
	case opGetStatic:
		s.pushForeign(slots)
	case opPutStatic:
		m.note(s.pop(slots)[0], m.cause(target.EscapeStored, at, "the static field "+subject))
	case opGetField:
		s.push(m.load(s.pop(1)[0], at.Ref.Name, at))
		s.pushForeign(slots - 1)
	case opPutField:
		operands := s.pop(1 + slots)
		m.store(operands[0], at.Ref.Name, "the field "+subject, operands[1], at)
	}
}
