package gen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
)

// takesAnyNumber has the methods that return no primitive, and yet allocate nothing by an argument.
var takesAnyNumber = regexp.MustCompile(`^(valueOf|of|append|update|put\w*|set|fill|add\w*|offer\w*|push|sub\w*|slice|asSlice|to\w+String|` +
	`lanewise|blend|broadcast|mul|min|max|and|or|eq|lt|compare|fromLong|withLane|indexInRange|wrap|position|limit|orElse)$`)

// callOf returns a member's expression. An empty receiver is made here.
func (r *libraryRun) callOf(m *libraryMember, receiver string, depth int) string {
	r.noteOperations(m)
	switch {
	case isStarter(m):
		return m.start(r)
	case m.Kind == catalogue.Constant:
		return string(m.Owner) + "." + m.Name
	case m.Kind == catalogue.Constructor:
		return invocation("new "+string(m.Owner), r.argumentsOf(m, depth)...)
	case m.Kind == catalogue.Static:
		receiver = string(m.Owner)
	case receiver == "":
		receiver = r.value(m.inputs[0], depth)
	}
	return invocation(receiver+"."+m.TypeArguments+m.Name, r.argumentsOf(m, depth)...)
}

// lanesOf returns the element type of a vector class.
func lanesOf(t typ) (typ, bool) {
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSuffix(string(t), ">"), "Vector<"), "Vector")
	if name == "Int" {
		return tInt, true
	}
	return typ(name).unboxed()
}

func (r *libraryRun) argumentsOf(m *libraryMember, depth int) (args []string) {
	if m.Topic == catalogue.Unsafe && len(m.Params) > 0 {
		args = r.unsafePlace(m.Name)
	}
	anyNumber := m.result.isPrimitive() || takesAnyNumber.MatchString(m.Name) && m.Owner != "BitSet" && m.Owner != "BigDecimal"
	// Indexes ascend, since a range often comes as a start and an end.
	least, arrays := 0, 0
	lanes, hasLanes := lanesOf(typ(m.Owner))
	for i, p := range m.Params[len(args):] {
		if hasLanes && m.Topic == catalogue.VectorAPI {
			r.lanes = lanes // The last argument may have set others.
		}
		switch t := typ(p); {
		case t.isWord() && r.index != "":
			args = append(args, cast(t, r.smallNumber(0)))
		case t == tInt && (i > 0 && strings.HasPrefix(m.Name, "convert") || strings.HasSuffix(m.Name, "Shape")):
			args = append(args, Pick(r.Random, "0", "0", "0", "1", "-1"))
		case t.isWord() && !(anyNumber && r.Chance(r.farPercent(m, i))):
			args = append(args, convert(r.smallNumber(least), tInt, t))
			least += 2
		case t == tInt.array() && m.Topic == catalogue.VectorAPI && (arrays > 0 || m.Owner != "IntVector"):
			args = append(args, r.laneIndexes())
		case t == tObject && m.Name == "equals" && len(m.Params) == 1 && r.library.canMake(m.inputs[0]):
			args = append(args, cast(tObject, r.value(m.inputs[0], depth-1)))
		default:
			if t.isArray() {
				arrays++
			}
			args = append(args, r.value(t, depth-1))
		}
	}
	return args
}

// farPercent is how often an integer is any number at all. That is seldom where it may be an index, which then is out of range.
func (r *libraryRun) farPercent(m *libraryMember, position int) int {
	isIndex := func(t typ) bool { return t.isArray() || t == tString || t == "MemorySegment" || t == "CharSequence" }
	switch last := position == len(m.Params)-1; {
	case m.Topic == catalogue.Unsafe, m.Kind == catalogue.Static && !slices.ContainsFunc(m.inputs, isIndex):
		return 90
	case m.Topic == catalogue.VectorAPI && !slices.ContainsFunc(m.inputs, isIndex) && !strings.Contains(m.Name, "ane") && !strings.Contains(m.Name, "lice"):
		return 70
	case last && !slices.ContainsFunc(m.inputs, typ.isArray) && (position > 0 && m.result == tVoid || m.Name == "lanewise" || m.Name == "append"):
		return 50
	}
	return 5
}

func (r *libraryRun) smallNumber(least int) (number string) {
	if number, r.index = r.index, ""; number != "" {
		return number
	}
	if r.topic == catalogue.Segments && r.Chance(80) {
		return code("%d", 4*least) // Offsets are aligned.
	}
	if r.topic == catalogue.Digests && least > 0 {
		return Pick(r.Random, "3", "16", "33", "64", "128") // A length, of some blocks.
	}
	if r.Chance(35) {
		return "(" + offsetBy(code("(%s & 1)", r.atom(tInt)), least) + ")"
	}
	return code("%d", least+Pick(r.Random, 0, 0, 0, 1, 1, 2, r.Below(9)))
}

// value returns an expression of exactly type t, so that javac picks the overload that was drawn.
func (r *libraryRun) value(t typ, depth int) string {
	fits := func(v variable) bool { return slices.Contains(r.library.withSupers(v.typ), t) }
	if known := Keep(r.values, fits); len(known) > 0 && r.Chance(75) {
		v := pickRecent(r.Random, known)
		return convert(r.take(v), v.typ, t)
	}
	primitive, isBox := t.unboxed()
	switch lambda := r.library.lambdas[t]; {
	case t.isReal():
		// The library would show the bits of a NaN, which Java leaves open.
		return Pick(r.Random, cast(t, r.expr(tInt, 1)), code("(%s == %[1]s ? %[1]s : 1)", r.atom(t)), cast(t, Pick(r.Random, "0.5", "2", "1", "0", "(-1)", "(-0.0)")))
	case t.isPrimitive():
		return r.operand(t, 1)
	case t == tObject:
		return cast(t, r.value(tInt.box(), depth))
	case isBox:
		return invocation(string(t)+".valueOf", r.value(primitive, 0))
	case t == tString:
		return Pick(r.Random, r.longText, r.longText, func() string { return r.exactly(t, 1) })()
	case t.isNumericArray():
		return r.libraryArray(t)
	case lambda != nil && (depth <= 0 || r.library.simplest[t] == nil || r.Chance(80)):
		return r.lambdaAs(t, lambda)
	}
	return r.produce(t, depth)
}

// produce returns a call or a constant that gives a t.
func (r *libraryRun) produce(t typ, depth int) string {
	var m *libraryMember
	if depth > 0 && r.Chance(50) {
		m = r.draw(r.library.byResult[t], func(m *libraryMember) bool { return !inexactResult.MatchString(m.String()) })
	}
	if m == nil {
		simplest := r.library.simplest[t]
		if suited := Keep(simplest, r.suits); len(suited) > 0 {
			simplest = suited
		}
		m = Pick(r.Random, simplest...)
	}
	return convert(r.callOf(m, "", depth-1), m.result, t)
}

// lambdaAs returns a lambda whose body is any expression of the program.
func (r *libraryRun) lambdaAs(t typ, m *libraryMember) string {
	var params []variable
	var names []string
	for _, p := range m.Params {
		name := r.name("x")
		if names = append(names, name); isBasic(typ(p)) && typ(p) != tObject {
			params = append(params, variable{name: name, typ: typ(p), fixed: true})
		}
	}
	// A box is used through its value, which other forms have more use for.
	for i, p := range params {
		if primitive, ok := p.typ.unboxed(); ok {
			params[i].name, params[i].typ = cast(primitive, p.name), primitive
		}
	}
	body := r.lambdaBody(params, func() string {
		r.focus = params
		primitive, isBox := m.result.unboxed()
		switch {
		case m.result == tVoid:
			return code("%s = %[1]s * 3 + %s", r.sink().name, r.expr(tInt, 1))
		case isBox:
			return r.expr(primitive, 2)
		case m.result.isIntegral() || m.result == tBoolean:
			return r.expr(m.result, 2)
		}
		return (&libraryRun{generator: r.generator, topic: r.topic}).value(m.result, 0)
	})
	return code("((%s) (%s) -> %s)", t, strings.Join(names, ", "), body)
}
