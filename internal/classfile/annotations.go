package classfile

import "strings"

// maxAnnotationDepth bounds the recursion on a crafted file.
const maxAnnotationDepth = 32

// annotations returns the simple names in an attribute. A JVM runs a class whose annotations are damaged, so that is no failure.
func (p *parser) annotations(attribute []byte) (names []string) {
	var failure error
	r := &reader{attribute, &failure}
	r.each(func() {
		if index := r.u2(); p.pool.is(index, tagUTF8) {
			descriptor := p.pool.text(index)
			names = append(names, strings.TrimSuffix(descriptor[strings.LastIndexAny(descriptor, "/$")+1:], ";"))
		}
		skipElements(r, 0)
	})
	return names
}

func skipElements(r *reader, depth int) {
	r.each(func() {
		r.u2() // The element's name.
		skipValue(r, depth+1)
	})
}

func skipValue(r *reader, depth int) {
	switch tag := r.u1(); {
	case depth > maxAnnotationDepth:
		r.fail(errTruncated)
	case tag == '[':
		r.each(func() { skipValue(r, depth+1) })
	case tag == '@':
		r.u2()
		skipElements(r, depth)
	case tag == 'e':
		r.bytes(4)
	default:
		r.u2()
	}
}
