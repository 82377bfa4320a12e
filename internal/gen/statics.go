package gen

import (
	"slices"
	"strings"
)

const (
	// staticLength is the length of an ordinary static array.
	staticLength = 8
	// roomyLength is more than compilers copy element by element.
	roomyLength = 20
	// dataSlack is the number of different windows on the data of an element type.
	dataSlack = 16
)

// static is a static field that run resets before the tests and digests after them.
type static struct {
	variable
	// long marks an array for long loops, which other code leaves alone.
	long bool
}

// staticOf returns a static field of type t, often one that is in use already.
func (g *generator) staticOf(t typ) variable {
	same := Keep(g.statics, func(s static) bool { return s.typ == t && !s.long })
	if len(same) > 0 && (len(same) >= 3 || g.Chance(75)) {
		return Pick(g.Random, same...).variable
	}
	v := variable{typ: t}
	if t.isNumericArray() && g.Chance(40) {
		v.fixed, v.length = true, staticLength
	}
	return g.addStatic(static{variable: v})
}

// roomyArray returns a static array of roomyLength.
func (g *generator) roomyArray(t typ) variable {
	if same := Keep(g.statics, func(s static) bool { return s.typ == t && s.length == roomyLength }); len(same) > 0 {
		return same[0].variable
	}
	return g.addStatic(static{variable: variable{typ: t, fixed: true, length: roomyLength}})
}

// longArray returns one of the two long arrays of an element type.
func (g *generator) longArray(element typ) variable {
	same := Keep(g.statics, func(s static) bool { return s.typ == element.array() && s.long })
	if len(same) > 0 && (len(same) == 2 || g.Chance(35)) {
		return Pick(g.Random, same...).variable
	}
	return g.addStatic(static{variable{typ: element.array(), fixed: true, length: g.longLength()}, true})
}

// longLength is enough for the main loop of a vectorizer to run, given the
// narrowest elements that this program favours.
func (g *generator) longLength() int {
	switch {
	case !g.onJVM():
		return 32
	case slices.Contains(g.elements, tByte):
		return 400
	case slices.ContainsFunc(g.elements, typ.isSubword):
		return 280
	}
	return 160
}

func (g *generator) addStatic(s static) variable {
	s.name = g.unique("g" + capitalize(s.typ.stem()))
	switch {
	case s.fixed:
		g.fields = append(g.fields, code("static %s%s %s = new %s[%d];", Pick(g.Random, "final ", ""), s.typ, s.name, s.typ.element(), s.length))
	case g.uses(volatiles, 50):
		g.fields = append(g.fields, code("static volatile %s %s;", s.typ, s.name))
	default:
		g.fields = append(g.fields, code("static %s %s;", s.typ, s.name))
	}
	g.statics = append(g.statics, s)
	return s.variable
}

// resetStatics writes the start of run. Arrays come first, since other values may hold them.
func (g *generator) resetStatics(run *body) {
	if slices.Contains(g.provided, coldField) {
		run.line("%s = n < 0 ? -n : 0;", coldField)
	}
	if slices.Contains(g.provided, turnField) {
		run.line("%s = n;", turnField)
	}
	others := run.capture(func() {
		for _, s := range Keep(g.statics, func(s static) bool { return !s.typ.isNumericArray() }) {
			run.assign(s.name, g.input(s.typ, "n"))
		}
	})
	for i, s := range Keep(g.statics, func(s static) bool { return s.typ.isNumericArray() }) {
		if !s.fixed {
			run.line("%s = new %s[%d];", s.name, s.typ.element(), staticLength)
		}
		run.line("System.arraycopy(%s, (n + %d) & %d, %[4]s, 0, %[4]s.length);", g.data(s.typ.element()), 5*i, dataSlack-1, s.name)
	}
	run.text = append(run.text, others...)
}

// data returns a constant array from which run refills the arrays of an element type.
func (g *generator) data(element typ) string {
	name := strings.ToUpper(string(element)) + "_DATA"
	if !g.first(name) {
		return name
	}
	length := staticLength
	for _, s := range g.statics {
		if s.typ == element.array() {
			length = max(length, s.length)
		}
	}
	value := g.input(element, "i")
	fill := g.provide(string(element)+"Data", code(`static %[1]s[] %[1]sData() {
    %[1]s[] data = new %[1]s[%[2]d];
    for (int i = 0; i < data.length; i++) {
        data[i] = %[3]s;
    }
    return data;
}`, element, length+dataSlack, bare(value)))
	g.fields = append(g.fields, code("static final %s[] %s = %s();", element, name, fill))
	return name
}

func (g *generator) digestStatics(run *body) {
	for _, s := range g.statics {
		value := invocation("Arrays.hashCode", s.name)
		if !s.typ.isNumericArray() {
			s.nullable = true
			value = g.summary(s.variable)
		}
		run.line("hash = hash * 31 + %s;", value)
	}
}
