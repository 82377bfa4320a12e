package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
)

type sort int

const (
	named sort = iota
	primitive
	variable
	// anything is a wildcard with no bound. One with a bound is read as that bound.
	anything
)

// reference is a type in a signature. A malformed one is named, and has no name.
type reference struct {
	sort       sort
	name       string
	arguments  []reference
	dimensions int
	wildcard   bool
}

func (r reference) hasWildcard() bool {
	return r.wildcard || slices.ContainsFunc(r.arguments, reference.hasWildcard)
}

// signature is that of a class, with supers, or that of a method.
type signature struct {
	variables []string
	// takesBoxes means that the bounds let Integer or any other box stand for each variable.
	takesBoxes     bool
	supers, params []reference
	result         reference
}

// scanner reads the grammar of JVMS 4.7.9.1. Each step takes at least one byte.
type scanner struct{ rest string }

func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) until(ends string) string {
	end := strings.IndexAny(s.rest+ends, ends)
	word := s.rest[:end]
	s.rest = s.rest[end:]
	return word
}

func (s *scanner) references(end string) (all []reference) {
	for s.rest != "" && (end == "" || !s.take(end)) {
		all = append(all, s.reference())
	}
	return all
}

func (s *scanner) reference() (r reference) {
	r.wildcard = s.take("+") || s.take("-")
	for s.take("[") {
		r.dimensions++
	}
	switch {
	case s.take("*"):
		r.sort, r.wildcard = anything, true
	case s.take("T"):
		r.sort, r.name = variable, s.until(";")
		s.take(";")
	case s.take("L"):
		if r.name = strings.ReplaceAll(s.until("<;"), "/", "."); s.take("<") {
			r.arguments = s.references(">")
		}
		for !s.take(";") && s.rest != "" { // An inner class of a generic one.
			r.name = ""
			if s.until("<;"); s.take("<") {
				s.references(">")
			}
		}
	case s.rest != "":
		if i := strings.IndexByte("ZBSCIJFDV", s.rest[0]); i >= 0 {
			r.sort, r.name = primitive, strings.Fields("boolean byte short char int long float double void")[i]
		}
		s.rest = s.rest[1:]
	}
	return r
}

func (s *scanner) variables() signature {
	parsed := signature{takesBoxes: true}
	if !s.take("<") {
		return parsed
	}
	for s.rest != "" && !s.take(">") {
		parsed.variables = append(parsed.variables, s.until(":"))
		for s.take("::") || s.take(":") {
			bound := s.reference().name
			parsed.takesBoxes = parsed.takesBoxes && (bound == "java.lang.Object" || bound == "java.lang.Comparable")
		}
	}
	return parsed
}

func parseType(text string) reference { return (&scanner{text}).reference() }

func parseMethod(m *classfile.Method) signature {
	s := &scanner{cmp.Or(m.Signature, m.Descriptor)}
	parsed := s.variables()
	s.take("(")
	parsed.params = s.references(")")
	parsed.result = s.reference()
	return parsed
}

func parseHeader(class *classfile.Class) signature {
	s := &scanner{class.Signature}
	parsed := s.variables()
	if parsed.supers = s.references(""); class.Signature == "" {
		for _, name := range append([]string{class.Super}, class.Interfaces...) {
			parsed.supers = append(parsed.supers, reference{name: name})
		}
	}
	return parsed
}
