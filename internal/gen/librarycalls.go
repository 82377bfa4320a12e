package gen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
)

const (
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
	// Unsafe is all intrinsics, which have no trees.
	if g.libraryCalls++; topic != catalogue.Unsafe {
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
		r.leaveUnobserved(call)
	case t.isPrimitive():
		r.gatherAs(t, call)
	default:
		r.keep(t, call)
	}
}

// leaveUnobserved has a number that Java leaves open computed, and never compared.
func (g *generator) leaveUnobserved(value string) {
	g.assign(g.provideField("unobserved", "static double %s;"), value)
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
	if box, ok := strings.CutPrefix(string(v.typ), "VectorShuffle"); ok {
		v = variable{name: v.name + ".toVector()", typ: typ("Vector" + box)}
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
