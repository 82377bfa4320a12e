package classfile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/coldcall/coldcall/internal/plan"
)

const magic = "\xca\xfe\xba\xbe"

type parser struct {
	pool  pool
	class *Class
	// dynamic lists the InvokeDynamic calls, whose bootstrap methods come last in the file.
	dynamic   []dynamicCall
	keepsCode bool
}

type dynamicCall struct{ method, call, bootstrap int }

// Parse reads a class file of any version. It checks the structure that it
// reads, and is no verifier.
func Parse(data []byte) (*Class, error) { return parse(data, false) }

// ParseCode is Parse, and keeps each method's Instructions.
func ParseCode(data []byte) (*Class, error) { return parse(data, true) }

func parse(data []byte, keepsCode bool) (*Class, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a class file")
	}
	var failure error
	r := &reader{data[len(magic):], &failure}
	r.u2() // The minor version.
	c := &Class{Major: r.u2()}
	p := &parser{pool: readPool(r), class: c, keepsCode: keepsCode}
	c.Access, c.Name = Access(r.u2()), p.pool.class(r.u2())
	if super := r.u2(); super != 0 {
		c.Super = p.pool.class(super)
	}
	r.each(func() { c.Interfaces = append(c.Interfaces, p.pool.class(r.u2())) })
	r.each(func() {
		field := Field{Access: Access(r.u2()), Name: p.pool.text(r.u2()), Descriptor: p.pool.text(r.u2())}
		r.each(func() {
			if name, body := p.attribute(r); name == "Signature" {
				field.Signature = p.pool.text(body.u2())
			}
		})
		c.Fields = append(c.Fields, field)
	})
	r.each(func() { c.Methods = append(c.Methods, p.method(r)) })
	r.each(func() {
		switch name, body := p.attribute(r); name {
		case "BootstrapMethods":
			p.findTargets(body)
		case "Signature":
			c.Signature = p.pool.text(body.u2())
		}
	})
	c.Uses, c.ClassConstants = p.pool.classes()
	if failure != nil {
		return nil, fmt.Errorf("corrupt class file: %w", failure)
	}
	return c, nil
}

func (p *parser) attribute(r *reader) (name string, body *reader) {
	return p.pool.text(r.u2()), r.part()
}

func (p *parser) method(r *reader) Method {
	m := Method{Access: Access(r.u2()), Name: p.pool.text(r.u2()), Descriptor: p.pool.text(r.u2())}
	r.each(func() {
		switch name, body := p.attribute(r); {
		case name == "Code" && m.CodeSize == 0:
			p.code(&m, body)
		case name == "Signature":
			m.Signature = p.pool.text(body.u2())
		case name == "RuntimeVisibleAnnotations":
			m.Annotations = p.annotations(body.bytes(len(body.data)))
		}
	})
	nameSites(p.class.Name, &m)
	return m
}

func nameSites(class string, m *Method) {
	if len(m.Calls) == 0 {
		return
	}
	type callee struct{ class, name string }
	caller := plan.MethodName(class, m.Name)
	next := map[callee]plan.Site{}
	for i := range m.Calls {
		call := &m.Calls[i]
		if call.Op == InvokeDynamic || call.Class == "java.lang.StringBuilder" {
			continue
		}
		key := callee{name: call.Name}
		if call.Name == "<init>" {
			key.class = call.Class
		}
		site, seen := next[key]
		if !seen {
			site = plan.Site{Caller: caller, Callee: plan.CalleeName(call.Class, call.Name)}
		}
		call.Site = site
		site.Ordinal++
		next[key] = site
	}
}

// findTargets gives each InvokeDynamic the first method handle among its bootstrap's arguments.
func (p *parser) findTargets(r *reader) {
	var targets []*Ref
	r.each(func() {
		r.u2() // The bootstrap method itself.
		var target *Ref
		r.each(func() {
			argument := r.u2()
			if target != nil || !p.pool.is(argument, tagMethodHandle) {
				return
			}
			if member := p.pool.constants[argument].second; p.pool.is(member, tagMethod, tagInterfaceMethod) {
				target = new(p.pool.method(member))
			}
		})
		targets = append(targets, target)
	})
	for _, d := range p.dynamic {
		if d.bootstrap < len(targets) {
			p.class.Methods[d.method].Calls[d.call].Target = targets[d.bootstrap]
		}
	}
	p.dynamic = nil
}
