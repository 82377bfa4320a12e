package classfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	tagUTF8 = 1 + iota
	_
	tagInteger
	tagFloat
	tagLong
	tagDouble
	tagClass
	tagString
	tagField
	tagMethod
	tagInterfaceMethod
	tagNameAndType
	_
	_
	tagMethodHandle
	tagMethodType
	tagDynamic
	tagInvokeDynamic
	tagModule
	tagPackage
)

type constant struct {
	tag           int
	first, second int
	text          string
	// dotted caches text as a binary name, so that a long name costs memory once.
	dotted string
}

// pool is the constant pool. A bad index fails its reader.
type pool struct {
	constants []constant
	r         *reader
}

func readPool(r *reader) pool {
	count := r.u2()
	p := pool{constants: make([]constant, 1, min(count, len(r.data))+2), r: r}
	for len(p.constants) < count && r.ok() {
		c := constant{tag: r.u1()}
		switch c.tag {
		case tagUTF8:
			c.text = decodeText(r.bytes(r.u2()))
		case tagInteger, tagFloat:
			r.bytes(4)
		case tagLong, tagDouble:
			r.bytes(8)
			p.constants = append(p.constants, c) // It takes two slots.
		case tagClass, tagString, tagMethodType, tagModule, tagPackage:
			c.first = r.u2()
		case tagField, tagMethod, tagInterfaceMethod, tagNameAndType, tagDynamic, tagInvokeDynamic:
			c.first, c.second = r.u2(), r.u2()
		case tagMethodHandle:
			c.first, c.second = r.u1(), r.u2()
		default:
			r.fail(fmt.Errorf("constant %d has the unknown tag %d", len(p.constants), c.tag))
		}
		p.constants = append(p.constants, c)
	}
	return p
}

func (p pool) is(index int, tags ...int) bool {
	return index < len(p.constants) && slices.Contains(tags, p.constants[index].tag)
}

func (p pool) get(index int, tags ...int) *constant {
	if !p.is(index, tags...) {
		p.r.fail(fmt.Errorf("constant %d is missing or of the wrong kind", index))
		return &constant{}
	}
	return &p.constants[index]
}

func (p pool) text(index int) string { return p.get(index, tagUTF8).text }

func (p pool) class(index int) string {
	name := p.get(p.get(index, tagClass).first, tagUTF8)
	if name.dotted == "" {
		name.dotted = strings.ReplaceAll(name.text, "/", ".")
	}
	return name.dotted
}

func (p pool) classes() (names []string, indexes []int) {
	for index, c := range p.constants {
		if c.tag != tagClass {
			continue
		}
		indexes = append(indexes, index)
		if !strings.HasPrefix(p.class(index), "[") {
			names = append(names, p.class(index))
		}
	}
	return names, indexes
}

func (p pool) nameAndType(index int) (name, descriptor string) {
	c := p.get(index, tagNameAndType)
	return p.text(c.first), p.text(c.second)
}

func (p pool) method(index int) Ref {
	c := p.get(index, tagMethod, tagInterfaceMethod)
	name, descriptor := p.nameAndType(c.second)
	return Ref{p.class(c.first), name, descriptor}
}

// decodeText converts the JVM's modified UTF-8, which encodes UTF-16 units and has no zero byte.
func decodeText(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	units := make([]uint16, 0, len(data))
	for i := 0; i < len(data); i++ {
		switch b := uint16(data[i]); {
		case b < 0x80:
			units = append(units, b)
		case b&0xe0 == 0xc0 && i+1 < len(data):
			units = append(units, b&0x1f<<6|uint16(data[i+1])&0x3f)
			i++
		case b&0xf0 == 0xe0 && i+2 < len(data):
			units = append(units, b<<12|uint16(data[i+1])&0x3f<<6|uint16(data[i+2])&0x3f)
			i += 2
		default:
			units = append(units, utf8.RuneError)
		}
	}
	return string(utf16.Decode(units))
}
