package rewrite

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// signature is that of new methods beside a host method.
type signature struct {
	host       *syntax.Node
	result     string
	parameters []parameter
	throws     []string
}

type parameter struct{ typeName, name string }

func joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func (s signature) arguments() string {
	return joined(s.parameters, func(p parameter) string { return p.name })
}

func (s signature) header(name string) string {
	text := fmt.Sprintf("%s %s(%s)", s.result, name, joined(s.parameters, func(p parameter) string { return p.typeName + " " + p.name }))
	if len(s.throws) > 0 {
		text += " throws " + strings.Join(s.throws, ", ")
	}
	return text
}

// forward returns the statement that ends a method with the result of a call.
func (s signature) forward(call string) string {
	if s.result == "void" {
		return call + ";"
	}
	return "return " + call + ";"
}

func (s signature) isStatic() bool { return s.host.Traits.Has(target.Static) }

// isGeneric reports whether the types may have variables, which a class further out cannot name.
func (s signature) isGeneric() bool {
	for at := s.host; at != nil; at = at.Parent {
		if at.Child("TypeParameters") != nil {
			return true
		}
	}
	return false
}

func (m *mutation) addMethod(s signature, name, body string) {
	modifiers := "private "
	if s.isStatic() {
		modifiers = "static "
	} else if s.host.Parent.Is("INTERFACE") {
		modifiers = "default "
	}
	if variables := s.host.All("TypeParameters"); variables != nil {
		modifiers += "<" + joined(variables, (*syntax.Node).Text) + "> "
	}
	m.addAfter(s.host, modifiers+s.header(name)+" { "+body+" }")
}

// route adds a method with this body and a way to reach it, and returns the name of the method to call.
func (m *mutation) route(s signature, body string) string {
	m.addMethod(s, m.method, body)
	routes := []func(signature) string{m.directly, m.directly, m.directly, m.byForwarders}
	if !s.isGeneric() {
		routes = append(routes, m.byLambda, m.byInterface)
		if s.isStatic() && s.host.Parent != nil && s.host.Parent.Type != "" {
			routes = append(routes, m.byHandle)
		}
	}
	return gen.Pick(m.Random, routes...)(s)
}

func (m *mutation) directly(signature) string { return m.method }

// byForwarders has some chains end around the compilers' limits on depth.
func (m *mutation) byForwarders(s signature) string {
	callee := m.method
	for i := range gen.Pick(m.Random, 1, 1, 2, 3, 8, 14) {
		name := fmt.Sprint(m.method, "via", i)
		m.addMethod(s, name, s.forward(callee+"("+s.arguments()+")"))
		callee = name
	}
	return callee
}

// byLambda passes the arguments in the fields of a capturing lambda.
func (m *mutation) byLambda(s signature) string {
	bare := s
	bare.parameters = nil
	m.addClass(s.host, "interface Call { "+bare.header("call")+"; }")
	m.addMethod(s, m.method+"via", s.forward(fmt.Sprintf("((%s.Call) () -> %s(%s)).call()", m.class, m.method, s.arguments())))
	return m.method + "via"
}

// byInterface calls two or three receivers in turn, which all lead to the method.
func (m *mutation) byInterface(s signature) string {
	m.addClass(s.host, "interface Call { "+s.header(m.method+"call")+"; }", "static int turn;")
	receiver := fmt.Sprintf("new %s.Call() { public %s { %s } }", m.class, s.header(m.method+"call"), s.forward(m.method+"("+s.arguments()+")"))
	choice := receiver
	for range m.Between(1, 2) {
		choice = fmt.Sprintf("(++%s.turn & %d) == 0 ? %s\n        : %s", m.class, gen.Pick(m.Random, 1, 3, 63), receiver, choice)
	}
	m.addMethod(s, m.method+"via", s.forward(fmt.Sprintf("(%s).%scall(%s)", choice, m.method, s.arguments())))
	return m.method + "via"
}

// byHandle calls through a constant method handle.
func (m *mutation) byHandle(s signature) string {
	const invoke = "java.lang.invoke."
	types := joined(append([]parameter{{typeName: s.result}}, s.parameters...), func(p parameter) string { return erased(p.typeName) + ".class" })
	m.addClass(s.host,
		"static final "+invoke+"MethodHandle HANDLE;",
		fmt.Sprintf(`static { try { HANDLE = %sMethodHandles.lookup().findStatic(%s.class, "call", %[1]sMethodType.methodType(%[3]s)); }`, invoke, m.class, types),
		"    catch (java.lang.ReflectiveOperationException e) { throw new java.lang.LinkageError(e.toString()); } }",
		fmt.Sprintf("static %s { %s }", s.header("call"), s.forward(fmt.Sprintf("%s.%s(%s)", s.host.Parent.Type, m.method, s.arguments()))),
		"static <T extends java.lang.Throwable> T rethrow(java.lang.Throwable t) throws T { throw (T) t; }")
	call := fmt.Sprintf("%s.HANDLE.invokeExact(%s)", m.class, s.arguments())
	if s.result != "void" {
		call = "(" + s.result + ") " + call
	}
	m.addMethod(s, m.method+"via", fmt.Sprintf("try { %s } catch (java.lang.Throwable %s) { throw %s.<java.lang.Error>rethrow(%[2]s); }", s.forward(call), m.method+"thrown", m.class))
	return m.method + "via"
}

func erased(typeName string) string {
	if start := strings.IndexByte(typeName, '<'); start >= 0 {
		return typeName[:start] + typeName[strings.LastIndexByte(typeName, '>')+1:]
	}
	return typeName
}
