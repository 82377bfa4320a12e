package classfile

import "strings"

const (
	opAload          = 0x19
	opAstore         = 0x3a
	opGetStatic      = 0xb2
	opPutField       = 0xb5
	opNew            = 0xbb
	opNewArray       = 0xbc
	opObjectNewArray = 0xbd
	opCheckCast      = 0xc0
	opInstanceOf     = 0xc1
	opMultiNewArray  = 0xc5
)

// Instruction is one instruction, with the operands that bear on references and on control.
type Instruction struct {
	BCI, Line int
	// Op is the opcode, or for wide the one that it widens.
	Op uint8
	// Operand is the local of aload and astore, or the dimensions of multianewarray.
	Operand int
	// Targets holds where a branch or a switch may go.
	Targets []int
	// Ref is a field or a method. For an allocation or a type check it has only
	// Class, which is the Java type: p.Main$A or int[].
	Ref Ref
}

// decode reads from a copy of the reader, and leaves Line and Targets out.
func (p *parser) decode(bci int, r reader) Instruction {
	op, local := r.u1(), r.u1
	if op == opWide {
		op, local = r.u1(), r.u2
	}
	in := Instruction{BCI: bci, Op: uint8(op)}
	switch {
	case op == opAload, op == opAstore:
		in.Operand = local()
	case opGetStatic <= op && op <= opPutField:
		field := p.pool.get(r.u2(), tagField)
		in.Ref.Class = p.pool.class(field.first)
		in.Ref.Name, in.Ref.Descriptor = p.pool.nameAndType(field.second)
	case Op(op) == InvokeDynamic:
		in.Ref.Name, in.Ref.Descriptor = p.pool.nameAndType(p.pool.get(r.u2(), tagInvokeDynamic).second)
	case InvokeVirtual <= Op(op) && Op(op) <= InvokeInterface:
		in.Ref = p.pool.method(r.u2())
	case op == opNew, op == opCheckCast, op == opInstanceOf:
		in.Ref.Class = TypeName(p.pool.class(r.u2()))
	case op == opObjectNewArray:
		in.Ref.Class = TypeName(p.pool.class(r.u2())) + "[]"
	case op == opMultiNewArray:
		in.Ref.Class = TypeName(p.pool.class(r.u2()))
		in.Operand = r.u1()
	case op == opNewArray:
		const elementCodes = "????ZCFDBSIJ"
		in.Ref.Class = TypeName("[" + elementCodes[r.u1()%len(elementCodes):][:1])
	}
	return in
}

// TypeName turns what Class.getName returns into a Java type: "[I" into "int[]".
func TypeName(class string) string {
	if strings.HasPrefix(class, "[") {
		class, _ = cutType(class)
	}
	return class
}

// Signature returns the Java types in a method's descriptor. A field's type comes as the result.
func Signature(descriptor string) (params []string, result string) {
	rest, isMethod := strings.CutPrefix(descriptor, "(")
	for isMethod && rest != "" && rest[0] != ')' {
		var param string
		param, rest = cutType(rest)
		params = append(params, param)
	}
	result, _ = cutType(strings.TrimPrefix(rest, ")"))
	return params, result
}

func cutType(descriptor string) (javaType, rest string) {
	rest = strings.TrimLeft(descriptor, "[")
	brackets := strings.Repeat("[]", len(descriptor)-len(rest))
	if class, isClass := strings.CutPrefix(rest, "L"); isClass {
		class, rest, _ = strings.Cut(class, ";")
		return strings.ReplaceAll(class, "/", ".") + brackets, rest
	}
	if rest == "" {
		return "", ""
	}
	names := [...]string{"?", "boolean", "byte", "char", "short", "int", "long", "float", "double", "void"}
	return names[1+strings.IndexByte("ZBCSIJFDV", rest[0])] + brackets, rest[1:]
}
