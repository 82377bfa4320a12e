package gen

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
)

const (
	// intrinsicWeight is what the members that reach one intrinsic share among them. Any member has a weight of 1 besides.
	intrinsicWeight = 24
	// This many of the Vector API's operators together are drawn as often as a method that takes none.
	operatorsPerShare = 3
)

var (
	// mostlyThrows has the members that random arguments seldom suit.
	mostlyThrows = regexp.MustCompile(`\.(parse\w*|decode|reset|array(Offset)?|check\w*|cast|reshape|unmodifiable\w*|empty\w*|singleton\w*|asReadOnly\w*|getMime\w*|` +
		`[gs]etString|asByteBuffer|updateAAD|read)\(|getBytes\(String|^MemorySegment\.copy\(.*Layout|` +
		`^(Integer|Long|Short|Byte|Float|Double|Float16|Big\w+)\.(valueOf|<init>)\(String`)
	// plainJava has the members of the Vector API that only ask about a species, or are another's short form.
	plainJava       = regexp.MustCompile(`^VectorSpecies|\.(length|elementSize|bitSize|byteSize|species|vectorSpecies|equals|to\w+Array|wrapIndex|add|sub|mul|div|min|max|neg|abs)\(`)
	accessesElement = regexp.MustCompile(`^(MemorySegment\.[gs]et(AtIndex)?\(|(Byte|Short|Char|Int|Long)Buffer\.(get\w*\(int\)|put\w*\(int,[a-z]+\))|Unsafe\.(get|put)(Byte|Short|Char|Int|Long)(Unaligned)?\()`)
	// describes has the classes whose instances only tell another class's methods what to do.
	describes = regexp.MustCompile(`^VectorOperators|Layout|^Charset|^ByteOrder`)
)

// Library is a JDK's catalogue, indexed for drawing. It is safe for concurrent use.
type Library struct {
	// Digest is the catalogue's.
	Digest  uint32
	imports map[string]string
	supers  map[typ][]typ
	lambdas map[typ]*libraryMember
	// byTopic, byReceiver and byResult hold the members whose inputs can all be made. A type has
	// the methods of its supertypes, and the producers of its subtypes.
	byTopic              map[catalogue.Topic]*weighted[*libraryMember]
	byReceiver, byResult map[typ]*weighted[*libraryMember]
	// indexed has the methods that read or write one element of some memory.
	indexed map[catalogue.Topic]*weighted[*libraryMember]
	// simplest has the producers of each type that take the fewest steps.
	simplest map[typ][]*libraryMember
}

// libraryMember is a member of the catalogue, or a starter.
type libraryMember struct {
	catalogue.Member
	// inputs are the receiver, if any, and the parameters.
	inputs []typ
	result typ
	// isOperation means that it is of the Vector API, and not plainJava.
	isOperation bool
	// start writes a starter's expression.
	start func(*libraryRun) string
}

func newMember(m catalogue.Member) *libraryMember {
	member := &libraryMember{Member: m, result: typ(m.Result)}
	member.isOperation = m.Topic == catalogue.VectorAPI && !plainJava.MatchString(m.String())
	if m.Kind == catalogue.Instance {
		member.inputs = []typ{typ(m.Owner)}
	}
	for _, p := range m.Params {
		member.inputs = append(member.inputs, typ(p))
	}
	return member
}

// operator returns the type of the Vector API's operators that a member takes, or "".
func (m *libraryMember) operator() typ {
	for _, t := range m.inputs {
		if strings.HasPrefix(string(t), "VectorOperators") {
			return t
		}
	}
	return ""
}

// family is what a member has in common with its overloads.
func (m *libraryMember) family() string { return string(m.Topic) + m.Name + string(m.operator()) }

// NewLibrary indexes a catalogue.
func NewLibrary(c *catalogue.Catalogue) *Library {
	l := &Library{
		Digest: c.Digest(), imports: c.Imports, supers: map[typ][]typ{"Integer[]": {"Object[]"}}, lambdas: map[typ]*libraryMember{},
		byTopic: map[catalogue.Topic]*weighted[*libraryMember]{}, simplest: map[typ][]*libraryMember{},
		indexed:    map[catalogue.Topic]*weighted[*libraryMember]{},
		byReceiver: map[typ]*weighted[*libraryMember]{}, byResult: map[typ]*weighted[*libraryMember]{},
	}
	for t, supers := range c.Supers {
		l.supers[typ(t)] = nil
		for _, super := range supers {
			l.supers[typ(t)] = append(l.supers[typ(t)], typ(super))
		}
	}
	for t, m := range c.Functions {
		l.lambdas[typ(t)] = newMember(m)
	}
	members := Keep(starters(), func(m *libraryMember) bool { _, known := l.supers[m.result]; return known })
	for _, m := range c.Members {
		members = append(members, newMember(m))
	}
	l.index(l.rank(members))
	return l
}

// isBasic reports whether the rest of the generator can make a t.
func isBasic(t typ) bool {
	return t.isPrimitive() || t.isBox() || t == tString || t == tObject || t.isNumericArray()
}

func (l *Library) canMake(t typ) bool {
	if m, ok := l.lambdas[t]; ok {
		return m.result == tVoid || isBasic(m.result) || l.simplest[m.result] != nil
	}
	return isBasic(t) || l.simplest[t] != nil
}

// rank fills simplest, round by round, and returns the members whose inputs can be made.
func (l *Library) rank(members []*libraryMember) (usable []*libraryMember) {
	for {
		usable = Keep(members, func(m *libraryMember) bool {
			return !slices.ContainsFunc(m.inputs, func(t typ) bool { return !l.canMake(t) })
		})
		found := map[typ][]*libraryMember{}
		for _, m := range usable {
			for _, t := range l.withSupers(m.result) {
				if l.simplest[t] == nil && !isBasic(t) && (isStarter(m) || !slices.ContainsFunc(found[t], isStarter)) {
					found[t] = append(found[t], m)
				}
			}
		}
		if len(found) == 0 {
			return usable
		}
		maps.Copy(l.simplest, found)
	}
}

func isStarter(m *libraryMember) bool { return m.start != nil }

func (l *Library) withSupers(t typ) []typ { return append([]typ{t}, l.supers[t]...) }

func (l *Library) index(members []*libraryMember) {
	sharers, constants, subtypes := map[string]int{}, map[typ]int{}, map[typ][]typ{}
	namesakes := map[string]int{}
	for _, m := range members {
		namesakes[m.family()]++
		for _, intrinsic := range m.Intrinsics {
			sharers[intrinsic]++
		}
		if m.Kind == catalogue.Constant && describes.MatchString(string(m.result)) {
			for _, t := range l.withSupers(m.result) {
				constants[t]++
			}
		}
	}
	for t := range l.supers {
		for _, super := range l.withSupers(t) {
			subtypes[super] = append(subtypes[super], t)
		}
	}
	for _, m := range members {
		weight, described := 1, m.String()
		for _, intrinsic := range m.Intrinsics {
			weight += intrinsicWeight / sharers[intrinsic]
		}
		// A method that takes an operator or a layout stands for many.
		for _, t := range m.inputs {
			weight += min(2*constants[t], 4) + constants[t]/4
		}
		if weight = min(weight, intrinsicWeight); !mostlyThrows.MatchString(described) {
			weight *= 6
		}
		// Overloads mostly end in the same code, and would crowd out the operations that have few.
		weight = weight * 64 / (8 + namesakes[m.family()])
		// A compiler has other code for each operator.
		weight *= max(1, constants[m.operator()]/operatorsPerShare)
		if m.Topic == catalogue.VectorAPI && !m.isOperation {
			weight /= 8
		}
		for _, t := range l.withSupers(m.result) {
			// A compiler folds what describes an operation only if it is constant.
			if m.Kind == catalogue.Constant || !describes.MatchString(string(t)) || m.Name == "withOrder" {
				addTo(l.byResult, t, m, weight)
			}
		}
		if m.Kind == catalogue.Constant || describes.MatchString(string(m.Owner)) {
			continue
		}
		addTo(l.byTopic, m.Topic, m, weight)
		if accessesElement.MatchString(described) {
			addTo(l.indexed, m.Topic, m, 1)
		}
		if m.Kind == catalogue.Instance {
			for _, t := range subtypes[m.inputs[0]] {
				addTo(l.byReceiver, t, m, weight)
			}
		}
	}
}

func addTo[K comparable](index map[K]*weighted[*libraryMember], key K, m *libraryMember, weight int) {
	if index[key] == nil {
		index[key] = &weighted[*libraryMember]{}
	}
	index[key].add(m, weight)
}
