package classfile

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

const volatile Access = 0x0040

const (
	maxConstants = 0xffff
	// The constant pool's count follows the magic and the version.
	poolCountAt = len(magic) + 4
)

// Rewrite returns a class file in which each call that standIn answers for goes to that
// static method, which takes any receiver first. All code keeps its place, so the
// stack maps hold. It can also make each field that is not final volatile.
func Rewrite(data []byte, standIn func(Call) (Ref, bool), volatileFields bool) ([]byte, error) {
	class, err := Parse(data)
	if err != nil {
		return nil, err
	}
	data = slices.Clone(data)
	r := &reader{data[poolCountAt:], new(error)}
	p := &parser{pool: readPool(r)}
	poolEnd, added := len(data)-len(r.data), constants{next: len(p.pool.constants)}
	r.bytes(6) // The access flags, the class and its superclass.
	r.bytes(2 * r.u2())
	r.each(func() {
		member := r.bytes(6)
		if access := Access(binary.BigEndian.Uint16(member)); volatileFields && !access.Has(Final) {
			binary.BigEndian.PutUint16(member, uint16(access|volatile))
		}
		r.each(func() { p.attribute(r) })
	})
	r.u2()
	for _, m := range class.Methods {
		r.bytes(6)
		r.each(func() {
			if name, body := p.attribute(r); name == "Code" {
				body.bytes(4)
				redirect(body.part().data, m.Calls, standIn, &added)
			}
		})
	}
	if added.next > maxConstants {
		return nil, errors.New("the constant pool of " + class.Name + " is full")
	}
	binary.BigEndian.PutUint16(data[poolCountAt:], uint16(added.next))
	return slices.Concat(data[:poolEnd], added.data, data[poolEnd:]), nil
}

func redirect(code []byte, calls []Call, standIn func(Call) (Ref, bool), added *constants) {
	for _, call := range calls {
		if call.Op == InvokeDynamic || call.Op == InvokeSpecial {
			continue
		}
		if to, ok := standIn(call); ok {
			clear(code[call.BCI : call.BCI+1+int(operandSizes[call.Op]-'0')]) // A zero byte is a nop.
			code[call.BCI] = byte(InvokeStatic)
			binary.BigEndian.PutUint16(code[call.BCI+1:], uint16(added.method(to)))
		}
	}
}

// constants are entries for the end of a constant pool. Their text is ASCII.
type constants struct {
	data []byte
	next int
}

func (c *constants) method(m Ref) int {
	class := c.add(tagClass, c.text(strings.ReplaceAll(m.Class, ".", "/")))
	return c.add(tagMethod, class, c.add(tagNameAndType, c.text(m.Name), c.text(m.Descriptor)))
}

func (c *constants) text(text string) int {
	index := c.add(tagUTF8, len(text))
	c.data = append(c.data, text...)
	return index
}

func (c *constants) add(tag byte, fields ...int) (index int) {
	c.data = append(c.data, tag)
	for _, field := range fields {
		c.data = binary.BigEndian.AppendUint16(c.data, uint16(field))
	}
	c.next++
	return c.next - 1
}
