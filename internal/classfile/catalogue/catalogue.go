// Package catalogue reads from a JDK's own classes what a generated program may call: the
// public members of the classes that only compute, with their generic types filled in.
package catalogue

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/plan"
)

// Type is a type as source writes it, with simple names and no spaces: Map<Integer,Integer>.
type Type string

// Kind says how a member is used.
type Kind int

// The kinds of member.
const (
	Constant Kind = iota
	Constructor
	Static
	Instance
)

// Member is a static final field, a constructor or a method, for one choice of its type variables.
type Member struct {
	Topic Topic
	Kind  Kind
	// Owner is the receiver's type, or the class that a static member is named by.
	Owner Type
	Name  string
	// TypeArguments is empty or, for a generic method, such as "<Integer>".
	TypeArguments string
	Params        []Type
	Result        Type
	// Intrinsics are those that it is, or soon calls.
	Intrinsics []string
}

// String is the text that the tables of hazards match.
func (m Member) String() string {
	return fmt.Sprintf("%s.%s(%s)%s", m.Owner, m.Name, join(m.Params), m.Result)
}

// Catalogue is what one JDK offers.
type Catalogue struct {
	Members []Member
	// Supers has the supertypes of each type of the catalogue.
	Supers map[Type][]Type
	// Functions has the one abstract method of each functional interface.
	Functions map[Type]Member
	// Imports maps the simple name of a top-level class to its full name.
	Imports map[string]string
}

// Digest tells catalogues apart, and is never 0.
func (c *Catalogue) Digest() uint32 {
	var sum uint64
	for _, m := range c.Members {
		sum = plan.Hash(sum, append([]string{m.String()}, m.Intrinsics...)...)
	}
	return uint32(sum%(1<<25-1)) + 1
}

// reader builds a catalogue.
type reader struct {
	Catalogue
	lookup func(string) *classfile.Class
	// known has the classes whose instances may be passed and returned.
	known   map[string]bool
	reached map[reach][]string
}

// Read takes the names of a JDK's classes, a lookup of them, and the JDK's feature release.
func Read(names []string, lookup func(string) *classfile.Class, feature int) *Catalogue {
	r := &reader{
		Catalogue: Catalogue{Supers: map[Type][]Type{}, Functions: map[Type]Member{}, Imports: map[string]string{}},
		lookup:    lookup, known: map[string]bool{}, reached: map[reach][]string{},
	}
	chosen := map[string]topic{}
	for _, t := range topics() {
		for _, name := range names {
			if t.since <= feature && t.classes.MatchString(name) && r.isPublic(name) {
				chosen[name], r.known[name] = t, true
				r.addImport(name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		r.addClass(lookup(name), chosen[name])
	}
	r.Members = slices.DeleteFunc(r.Members, isHazard())
	// A class file's order of members is no part of its meaning.
	slices.SortStableFunc(r.Members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Name, b.Name), slices.Compare(a.Params, b.Params))
	})
	return &r.Catalogue
}

func (r *reader) isPublic(name string) bool {
	outer, _, nested := strings.Cut(name, "$")
	class := r.lookup(name)
	return class != nil && class.Access.Has(classfile.Public) && (!nested || r.isPublic(outer))
}

func (r *reader) addImport(name string) {
	outer, _, _ := strings.Cut(name, "$")
	if simple := simpleName(outer); outer != "java.lang."+simple {
		r.Imports[simple] = outer
	}
}

func simpleName(binary string) string {
	return strings.ReplaceAll(binary[strings.LastIndex(binary, ".")+1:], "$", ".")
}

func (r *reader) addClass(class *classfile.Class, t topic) {
	header := parseHeader(class)
	for i, element := range t.elements {
		if i > 0 && len(header.variables) == 0 || !header.takesBoxes {
			break
		}
		bound := bind(nil, header.variables, element)
		self := Type(simpleName(class.Name) + arguments(header.variables, element))
		r.Supers[self] = nil
		r.addInstances(class, self, bound, t)
		if abstract, ok := r.functionOf(class, bound); ok && t.Topic == functions {
			r.Functions[self] = abstract
		}
	}
	for _, f := range class.Fields {
		result, ok := r.resultType(parseType(cmp.Or(f.Signature, f.Descriptor)), nil)
		if ok && f.Access.Has(classfile.Public) && f.Access.Has(classfile.Static) && f.Access.Has(classfile.Final) && result[0] < 'a' {
			r.Members = append(r.Members, Member{Topic: t.Topic, Owner: Type(simpleName(class.Name)), Name: f.Name, Result: result})
		}
	}
	for i := range class.Methods {
		if m := &class.Methods[i]; m.Access.Has(classfile.Static) {
			r.addMethod(class, m, Member{Kind: Static, Owner: Type(simpleName(class.Name))}, nil, t)
		}
	}
}

// addInstances adds self's constructors, methods and supertypes. It also gets the methods
// of the supertypes that no program can name.
func (r *reader) addInstances(class *classfile.Class, self Type, bound bindings, t topic) {
	isOwn := r.known[class.Name]
	for i := range class.Methods {
		switch m := &class.Methods[i]; {
		case m.Name == "<init>":
			if isOwn && !class.Access.Has(classfile.Abstract) {
				r.addMethod(class, m, Member{Kind: Constructor, Owner: self}, bound, t)
			}
		case !m.Access.Has(classfile.Static):
			r.addMethod(class, m, Member{Kind: Instance, Owner: self}, bound, t)
		}
	}
	r.eachSuper(class, bound, func(super *classfile.Class, ref reference, inner, outer bindings) {
		if name, ok := r.resultType(ref, outer); ok && !slices.Contains(r.Supers[self], name) {
			r.Supers[self] = append(r.Supers[self], name)
		} else if isOwn && super.Name == class.Super && !super.Access.Has(classfile.Public) {
			r.addInstances(super, self, inner, t)
		}
	})
}

// eachSuper visits all supertypes, each with the bindings of its own variables and of those that ref has.
func (r *reader) eachSuper(class *classfile.Class, outer bindings, visit func(super *classfile.Class, ref reference, inner, outer bindings)) {
	for _, ref := range parseHeader(class).supers {
		super := r.lookup(ref.name)
		if super == nil || super.Super == "" {
			continue
		}
		inner := bindings{}
		for i, variable := range parseHeader(super).variables {
			if i < len(ref.arguments) {
				inner[variable], _ = r.resultType(ref.arguments[i], outer)
			}
		}
		visit(super, ref, inner, outer)
		r.eachSuper(super, inner, visit)
	}
}

// functionOf returns an interface's abstract method, which it may inherit.
func (r *reader) functionOf(class *classfile.Class, bound bindings) (found Member, ok bool) {
	search := func(c *classfile.Class, bound bindings) {
		for _, m := range c.Methods {
			if !ok && m.Access.Has(classfile.Abstract) && m.Name != "equals" {
				ok = r.fill(&found, parseMethod(&m), bound, "")
			}
		}
	}
	search(class, bound)
	r.eachSuper(class, bound, func(super *classfile.Class, _ reference, inner, _ bindings) { search(super, inner) })
	return found, ok
}

func (r *reader) addMethod(class *classfile.Class, m *classfile.Method, member Member, bound bindings, t topic) {
	if !m.Access.Has(classfile.Public) || m.Access.Has(classfile.Synthetic) {
		return
	}
	signature := parseMethod(m)
	member.Topic, member.Name = t.Topic, m.Name
	for i, element := range t.elements {
		if !signature.takesBoxes || len(signature.variables) == 0 && i > 0 || len(signature.variables) > 0 && member.Kind == Constructor {
			return
		}
		if member.TypeArguments = arguments(signature.variables, element); r.fill(&member, signature, bind(bound, signature.variables, element), element) {
			if member.Kind == Constructor {
				member.Result = member.Owner
			}
			member.Intrinsics = r.intrinsics(class, m, intrinsicDepth)
			r.Members = append(r.Members, member)
		}
	}
}

// fill sets a member's types, and reports whether the catalogue has them all. A parameter's lone wildcard becomes element.
func (r *reader) fill(m *Member, s signature, bound bindings, element Type) (ok bool) {
	m.Params = make([]Type, len(s.params))
	for i, p := range s.params {
		if m.Params[i], ok = r.typeOf(p, bound, element); !ok {
			return false
		}
	}
	m.Result, ok = r.resultType(s.result, bound)
	return ok
}

func (r *reader) resultType(ref reference, bound bindings) (Type, bool) {
	if ref.hasWildcard() {
		return "", false
	}
	return r.typeOf(ref, bound, "")
}

// isValue has what a container may hold. Anything else might be hashed by its identity.
var isValue = regexp.MustCompile(`^(Byte|Short|Integer|Long|Float|Double|String|Map\.Entry<Integer,Integer>)$`)

func (r *reader) typeOf(ref reference, bound bindings, wild Type) (Type, bool) {
	dimensions := Type(strings.Repeat("[]", ref.dimensions))
	switch ref.sort {
	case primitive:
		return Type(ref.name) + dimensions, ref.dimensions < 2
	case variable:
		return bound[ref.name] + dimensions, bound[ref.name] != ""
	case anything:
		return wild, wild != ""
	}
	if ref.name != "java.lang.Object" && (!r.known[ref.name] || len(parseHeader(r.lookup(ref.name)).variables) != len(ref.arguments)) {
		return "", false
	}
	filled := make([]Type, len(ref.arguments))
	for i, argument := range ref.arguments {
		var ok bool
		if filled[i], ok = r.typeOf(argument, bound, wild); !ok || !strings.HasPrefix(ref.name, "java.util.function.") && !isValue.MatchString(string(filled[i])) {
			return "", false
		}
	}
	name := Type(simpleName(ref.name))
	if len(filled) > 0 {
		name += Type("<" + join(filled) + ">")
	}
	return name + dimensions, true
}

// bindings gives type variables their types.
type bindings map[string]Type

func bind(outer bindings, variables []string, element Type) bindings {
	bound := bindings{}
	maps.Copy(bound, outer)
	for _, name := range variables {
		bound[name] = element
	}
	return bound
}

func arguments(variables []string, element Type) string {
	if len(variables) == 0 {
		return ""
	}
	return "<" + join(slices.Repeat([]Type{element}, len(variables))) + ">"
}

func join(types []Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = string(t)
	}
	return strings.Join(texts, ",")
}
