package gen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
)

const (
	// unobservedField takes the results that may differ in their last bits, so that they are computed and never compared.
	unobservedField = "unobserved"
	// drawAttempts bounds the search for a member that suits a run.
	drawAttempts = 30
)

// topicOf maps the features that draw on a JDK's catalogue to their topics.
func topicOf() map[feature]catalogue.Topic {
	return map[feature]catalogue.Topic{
		text: catalogue.Text, collections: catalogue.Collections, streams: catalogue.Streams, numbers: catalogue.Numbers,
		buffers: catalogue.Buffers, digests: catalogue.Digests, segments: catalogue.Segments, unsafe: catalogue.Unsafe,
		vectorAPI: catalogue.VectorAPI,
	}
}

func (g *generator) libraryShapes() (shapes []shape) {
	topics := topicOf()
	for f := range featureCount {
		if topic, ok := topics[f]; ok && g.library != nil && g.library.byTopic[topic] != nil {
			shapes = append(shapes, shape{f, 40, func(g *generator) { g.callCatalogue(topic) }})
		}
	}
	return shapes
}

// libraryRun is a few calls of the library that feed each other.
type libraryRun struct {
	*generator
	topic catalogue.Topic
	// values are the library's objects in scope. They are kept from the other shapes, which know nothing of their types.
	values []variable
	// lanes and species are those of the run's vectors. Vectors of two species do not mix.
	lanes   typ
	species string
	// index, within a sweep, is the next call's first integer argument.
	index string
}

func (g *generator) callCatalogue(topic catalogue.Topic) {
	if g.libraryCalls >= maxLibraryCalls || g.trips > 8 {
		g.simpleStatement()
		return
	}
	r := &libraryRun{generator: g, topic: topic, species: Pick(g.Random, "_64", "_128", "_128", "_256", "_256", "_256", "_512")}
	r.lanes = Pick(g.Random, tByte, tShort, tInt, tLong, tFloat, tDouble)
	// Most of these two topics is intrinsics, which have small trees.
	if g.libraryCalls++; topic != catalogue.VectorAPI && topic != catalogue.Unsafe {
		g.libraryCalls += 2
	}
	// The other statements throw no more than they would outside, so that the run mostly gets to its end.
	count := Pick(g.Random, 1, 1, 1, 2, 2, 3, 5)
	if topic == catalogue.VectorAPI {
		count += 2 // Loads and stores are most of a short run's tree.
	}
	g.block("try", func() { r.steps(count) })
	g.catchAs("Exception | AssertionError")
}

// steps writes calls, and then observes the objects that they have made.
func (r *libraryRun) steps(count int) {
	outer := slices.Clone(r.values)
	for range count {
		switch roll := r.Below(20); {
		case roll == 0 && !r.cramped() && r.trips == 1:
			r.budget += 60
			r.countedLoop(r.inner)
		case roll < 7 && roll > 1 && r.trips == 1 && r.callDepth == 1 && r.library.indexed[r.topic] != nil:
			r.sweep()
		case roll == 1 && !r.cramped():
			r.when(Pick(r.Random, r.condition, r.sometimes)(), r.inner)
		default:
			r.step()
		}
		if r.Chance(15) {
			Pick(r.Random, r.deoptPoint, r.deoptPoint, r.simpleStatement)()
		}
	}
	for i, v := range slices.Backward(slices.Clone(r.values)) {
		if !slices.Contains(outer, v) && (i == len(r.values)-1 || r.Chance(50)) {
			r.observeValue(v, 2)
		}
	}
	r.values = Keep(r.values, func(v variable) bool { return slices.Contains(outer, v) })
}

// inner writes steps in a block, and may carry a value out of it.
func (r *libraryRun) inner() {
	if reusable := Keep(r.values, func(v variable) bool { return !isUsedUp(v.typ) }); len(reusable) > 0 && r.Chance(60) {
		if v := pickRecent(r.Random, reusable); r.library.simplest[v.typ] != nil {
			r.assign(v.name, r.produce(v.typ, 1))
			return
		}
	}
	r.steps(1)
}

// sweep reads and writes memory at a counter, in a loop whose checks can be hoisted and whose body can be vectorized.
func (r *libraryRun) sweep() {
	const trips = 16
	var accesses []*libraryMember
	var receivers []string
	for range r.Between(1, 3) {
		m := r.library.indexed[r.topic].draw(r.Random)
		receiver := r.value(m.inputs[0], 0)
		if m.Topic != catalogue.Unsafe && !slices.ContainsFunc(r.values, func(v variable) bool { return v.name == receiver }) {
			receiver = r.keep(m.inputs[0], receiver).name
		}
		accesses, receivers = append(accesses, m), append(receivers, receiver)
	}
	i := variable{name: r.name("i"), typ: Pick(r.Random, tInt, tInt, tLong)}
	limit := Pick(r.Random, code("%d", trips), code("%d + (%s & 3)", trips-3, r.atom(tInt)))
	r.budget += 60 * trips
	r.repeat(forHeader(i, "0", "<", limit, 1), trips, []variable{i}, func() {
		outer := r.values
		for n, m := range accesses {
			r.index = code("(%s)", offsetBy(i.name, r.Below(2)))
			if m.Topic != catalogue.Segments {
				r.index = convert(r.index, i.typ, tInt)
			}
			if m.Topic == catalogue.Segments && !strings.HasSuffix(m.Name, "AtIndex") {
				r.index = code("(8 * %s)", r.index)
			}
			r.use(m, receivers[n])
		}
		r.index, r.values = "", outer
	})
}

func (r *libraryRun) step() {
	if len(r.values) > 0 && r.Chance(80) {
		v := pickRecent(r.Random, r.values)
		if m := r.draw(r.library.byReceiver[v.typ], nil); m != nil {
			r.use(m, r.take(v))
			return
		}
	}
	m := r.draw(r.library.byTopic[r.topic], nil)
	switch {
	case m == nil:
		r.simpleStatement()
	case m.Kind == catalogue.Instance && !isBasic(m.inputs[0]) && m.Topic != catalogue.Unsafe:
		r.use(m, r.take(r.keep(m.inputs[0], r.value(m.inputs[0], 1))))
	default:
		r.use(m, "")
	}
}

// draw returns a member that suits the run and the test, which may be nil, or else nil.
func (r *libraryRun) draw(members *weighted[*libraryMember], test func(*libraryMember) bool) *libraryMember {
	for i := 0; members != nil && i < drawAttempts; i++ {
		if m := members.draw(r.Random); r.suits(m) && (test == nil || test(m)) {
			return m
		}
	}
	return nil
}

var (
	bitwiseOperator = regexp.MustCompile(`^(NOT|ZOMO|AND|OR|XOR|[AL]SH|RO[LR]|BIT|REVERSE|COMPRESS|EXPAND|\w+ING_ZEROS|U|S[AU]|SS)`)
	realOperator    = regexp.MustCompile(`^(SQRT|FMA|IS_(FINITE|NAN|INFINITE))`)
	inexactResult   = regexp.MustCompile(`^Math\.(a?(sin|cos|tan)[h2]?|exp(m1)?|log\w*|cbrt|pow|hypot)\(|^((Float|Double)Vector|Vector<(Float|Double)>)\.reduceLanes`)
	// takesAnyNumber has the methods that return no primitive, and yet allocate nothing by an argument.
	takesAnyNumber = regexp.MustCompile(`^(valueOf|of|append|update|put\w*|set|fill|add\w*|offer\w*|push|sub\w*|slice|asSlice|to\w+String|` +
		`lanewise|blend|broadcast|mul|min|max|and|or|eq|lt|compare|fromLong|withLane|indexInRange|wrap|position|limit|orElse)$`)
)

// suits keeps most of a run's vectors to one species, and its operators to those that the lanes have.
func (r *libraryRun) suits(m *libraryMember) bool {
	switch {
	case m.Topic != catalogue.VectorAPI:
		return true
	case r.topic != catalogue.VectorAPI:
		return false
	case strings.HasPrefix(m.Name, "SPECIES"):
		return strings.HasSuffix(m.Name, r.species)
	case m.Kind == catalogue.Constant:
		return r.lanes.isReal() && !bitwiseOperator.MatchString(m.Name) || !r.lanes.isReal() && !realOperator.MatchString(m.Name)
	}
	return true
}

// use writes a call as a statement.
func (r *libraryRun) use(m *libraryMember, receiver string) {
	r.spend(libraryCost)
	if r.Chance(25) {
		r.libraryCalls++
	}
	call := r.callOf(m, receiver, 1)
	switch t := m.result; {
	case t == tVoid || t == tObject:
		r.line("%s;", call)
	case inexactResult.MatchString(m.String()):
		r.assign(r.provideField(unobservedField, "static double %s;"), call)
	case t.isPrimitive():
		r.gatherAs(t, call)
	default:
		r.keep(t, call)
	}
}

func (r *libraryRun) keep(t typ, value string) variable {
	v := variable{name: r.name("r"), typ: t}
	r.line("%s %s = %s;", t, v.name, bare(value))
	r.values = append(r.values, v)
	return v
}

// isUsedUp reports whether a t serves for one call only.
func isUsedUp(t typ) bool { return strings.Contains(string(t), "Stream") }

func (r *libraryRun) take(v variable) string {
	if isUsedUp(v.typ) {
		r.values = Keep(r.values, func(other variable) bool { return other != v })
	}
	return v.name
}

// observeValue makes the result depend on an object, by its own digest or by calls that lead to one.
func (r *libraryRun) observeValue(v variable, depth int) {
	if !slices.Contains(r.values, v) {
		return
	}
	if lanes, ok := lanesOf(v.typ); ok && strings.Contains(string(v.typ), "Vector") {
		r.line("%s.intoArray(%s, %s);", convert(v.name, v.typ, typ(capitalize(string(lanes))+"Vector")), r.longArray(lanes).name, bare(r.smallNumber(8*r.Below(9))))
		return
	}
	if digest := r.library.digestOf(v.typ); digest != "" {
		r.gather(code(digest, r.take(v)))
		return
	}
	tells := func(m *libraryMember) bool { return m.result.isPrimitive() || r.library.digestOf(m.result) != "" }
	if m := r.draw(r.library.byReceiver[v.typ], tells); m != nil && depth > 0 {
		if r.use(m, r.take(v)); !m.result.isPrimitive() {
			r.observeValue(r.values[len(r.values)-1], depth-1)
		}
	}
}

// callOf returns a member's expression. An empty receiver is made here.
func (r *libraryRun) callOf(m *libraryMember, receiver string, depth int) string {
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
	for i, p := range m.Params[len(args):] {
		if lanes, ok := lanesOf(typ(m.Owner)); ok && m.Topic == catalogue.VectorAPI {
			r.lanes = lanes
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
		return Pick(r.Random, cast(t, r.expr(tInt, 1)), code("(%s == %[1]s ? %[1]s : 1)", r.atom(t)))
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
