package catalogue

import (
	"regexp"
	"strings"
)

// Topic is a part of the library whose classes work together.
type Topic string

// The topics.
const (
	Text        Topic = "text"
	Collections Topic = "collections"
	Streams     Topic = "streams"
	Numbers     Topic = "numbers"
	Buffers     Topic = "buffers"
	Digests     Topic = "digests"
	Segments    Topic = "segments"
	Unsafe      Topic = "unsafe"
	VectorAPI   Topic = "vector-api"
	// functions are the interfaces that the other topics take lambdas as.
	functions Topic = "functions"
)

// Modules names the modules that have the topics' classes.
func Modules() []string { return []string{"java.base", "jdk.incubator.vector"} }

type topic struct {
	Topic
	// since is the first release in which the classes are no preview.
	since   int
	classes *regexp.Regexp
	// elements are what type variables stand for.
	elements []Type
}

// topics lists classes that do no I/O and start no thread. A member that names any other class is left out.
func topics() []topic {
	of := func(t Topic, since int, patterns ...string) topic {
		pattern := strings.NewReplacer(".", `\.`, "$", `\$`, "*", `\w*`).Replace(strings.Join(patterns, "|"))
		return topic{t, since, regexp.MustCompile("^(?:" + pattern + ")$"), []Type{"Integer"}}
	}
	vectors := of(VectorAPI, 17, "jdk.incubator.vector.(*Vector|Vector(Mask|Shuffle|Species|Math)|VectorOperators($*)?|Float16)")
	vectors.elements = []Type{"Byte", "Short", "Integer", "Long", "Float", "Double"}
	return []topic{
		of(Text, 8, "java.lang.(String|StringBuilder|StringBuffer|CharSequence|Character)", "java.nio.charset.(Charset|StandardCharsets)",
			"java.util.(StringJoiner|HexFormat|Base64($*)?)"),
		of(Collections, 8, "java.util.(Collections?|Arrays|Objects|Optional*|(|Array|Linked)List|(|List)Iterator|Map$Entry)",
			"java.util.((|Hash|LinkedHash|Tree|Sorted|Navigable|Sequenced)(Map|Set)|SequencedCollection|(|Array)Deque|(|Priority)Queue)",
			"java.util.concurrent.(ConcurrentHashMap|ConcurrentLinked*|CopyOnWriteArrayList)", "java.lang.Iterable"),
		of(Streams, 8, "java.util.stream.(|Int|Long|Double)Stream", "java.util.*SummaryStatistics"),
		of(Numbers, 8, "java.lang.(Math|StrictMath|Boolean|Byte|Short|Integer|Long|Float|Double)", "java.math.*", "java.util.BitSet",
			"java.util.concurrent.atomic.Atomic(Integer|Long)(|Array)"),
		of(Buffers, 8, "java.nio.((Byte|Char|Short|Int|Long|Float|Double)Buffer|ByteOrder)"),
		of(Digests, 8, "java.util.zip.(Checksum|CRC*|Adler*)", "java.security.MessageDigest", "javax.crypto.Cipher"),
		of(Segments, 22, "java.lang.foreign.(MemorySegment|MemoryLayout|SequenceLayout|ValueLayout($Of(Byte|Char|Short|Int|Long|Float|Double))?)"),
		of(Unsafe, 11, "jdk.internal.misc.Unsafe"),
		vectors,
		of(functions, 8, "java.util.function.*", "java.util.Comparator", "java.lang.Runnable"),
	}
}

// isHazard returns a test for the members whose results Java leaves open, or that no budget bounds.
func isHazard() func(Member) bool {
	hazard := regexp.MustCompile(strings.Join([]string{
		// Chance, threads, identities, addresses and the machine.
		`\.(\w*[rR]andom|shuffle|\w*[pP]arallel\w*|unordered|findAny|weak\w+|\w*Identity\w*|intern)\(`,
		`\.(toString|hashCode|clone)\(\)(String|int|Object)$`,
		`^(Integer|Long|Boolean)\.get`, `^(Set|Map)\.(of|copyOf)`, `^ConcurrentHashMap.*\(long,`, `^Charset\.\w+\((String)?\)(Charset|boolean|Sorted)`,
		`\.(address|\w*[aA]lign(ment|ed)\w*|maxByteAlignment|ofAddress|reinterpret\(|NULL|load|unload|force|isLoaded|allocateDirect|heapBase)`,
		`SPECIES_(MAX|PREFERRED)|\.(ofPreferred|ofLargestShape)`,
		// Endless or very slow, or reading the JDK's files.
		`\.(generate|iterate|format(ted)?|\w*[pP]robablePrime|mod(Pow|Inverse)|DECIMAL\d+|UNLIMITED)\(`, `^Big\w+\.(sqrt|nthRoot)`, `^Character\.(getName|codePointOf)`,
		`^(Cipher|MessageDigest)\.get(Instance|Max|IV|Algorithm)`, `^BigDecimal\.(<init>|valueOf)\((double|String|char)`,
		// The bits of a NaN.
		`Raw`, `^Float16\.copySign`, `Buffer\.(put|wrap)\(.*(float|double)\[\]`, `^MemorySegment.*(\((float|double)\[\]|Object)`,
		`^((Float|Double)Vector|Vector<(Float|Double)>)\.(reinterpret|viewAsIntegral|into(Memory|Byte))`,
		`^VectorOperators\.(REINTERPRET_[FD]|IS_NEGATIVE)`,
		// Lanes that may be off by an ulp.
		`^VectorOperators\.(A?(SIN|COS|TAN)[H2]?|EXP(M1)?|LOG\w*|CBRT|POW|HYPOT)\(`, `Vector\.pow\(`,
	}, "|"))
	// Unsafe is safe only for primitives in an array, at an offset that the generator checks.
	access := regexp.MustCompile(`^Unsafe\.(\w+Fence\(|((get|put|compareAnd|getAnd)[A-Za-z]*(Byte|Short|Char|Int|Long)\w*|(get|put)(Float|Double))\(Object,long[,)])`)
	return func(m Member) bool {
		return hazard.MatchString(m.String()) || m.Topic == Unsafe && !access.MatchString(m.String())
	}
}
