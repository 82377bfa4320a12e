package gen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
)

// starters make the first values of a run: those that have some content, and those that the catalogue has no way to.
func starters() []*libraryMember {
	var all []*libraryMember
	add := func(result typ, start func(*libraryRun) string) {
		all = append(all, &libraryMember{result: result, start: start})
	}
	// Each %s stands for a value of the next type.
	row := func(result typ, format string, of ...typ) {
		add(result, func(r *libraryRun) string {
			text := format
			for _, t := range of {
				text = strings.Replace(text, "%s", bare(r.value(t, 0)), 1)
			}
			return text
		})
	}
	const list, bytes = typ("List<Integer>"), typ("byte[]")
	row("Integer[]", "(new Integer[] {%s, %s, %s, %s, 7, 1})", tInt, tInt, tInt, tInt)
	row(list, "((List<Integer>) new ArrayList<Integer>(Arrays.asList(%s)))", "Integer[]")
	for _, class := range strings.Fields("ArrayList LinkedList ArrayDeque PriorityQueue HashSet LinkedHashSet TreeSet CopyOnWriteArrayList") {
		row(typ(class+"<Integer>"), "new "+class+"<Integer>(Arrays.asList(%s))", "Integer[]")
	}
	for _, class := range strings.Fields("HashMap LinkedHashMap TreeMap ConcurrentHashMap") {
		add(typ(class+"<Integer,Integer>"), func(r *libraryRun) string {
			r.provide("filled", "static <M extends Map<Integer,Integer>> M filled(M map, int key, int value) {\n"+
				"    for (int i = 0; i < 4; i++) {\n        map.put(key * i, value + i);\n    }\n    return map;\n}")
			return invocation("filled", "new "+class+"<Integer,Integer>()", r.operand(tInt, 0), r.operand(tInt, 0))
		})
	}
	row("Stream<Integer>", "Arrays.asList(%s).stream()", "Integer[]")
	row("IntStream", "Arrays.stream(%s)", "int[]")
	row("LongStream", "Arrays.stream(%s)", "long[]")
	row("DoubleStream", "Arrays.stream(%s).asDoubleStream()", "int[]")
	row("StringBuilder", "new StringBuilder(%s)", tString)
	row("StringBuffer", "new StringBuffer(%s)", tString)
	row("CharSequence", "((CharSequence) (%s))", tString)
	row("BigInteger", "BigInteger.valueOf(%s)", tLong)
	row("BigInteger", "new BigInteger(%s)", bytes)
	row("BigDecimal", "BigDecimal.valueOf(%s, 2)", tLong)
	row("BitSet", "BitSet.valueOf(%s)", bytes)
	row("ByteBuffer", "ByteBuffer.wrap(%s)", bytes)
	add("ByteBuffer", func(r *libraryRun) string {
		r.provideField("DIRECT", "static final ByteBuffer %s = ByteBuffer.allocateDirect(128);")
		r.provide("direct", "static ByteBuffer direct(long bits) {\n    for (int i = 0; i < 128; i += 8) {\n"+
			"        DIRECT.putLong(i, bits * i);\n    }\n    return DIRECT.duplicate();\n}")
		return invocation("direct", r.operand(tLong, 0))
	})
	for _, view := range strings.Fields("Char Short Int Long Float Double") {
		row(typ(view+"Buffer"), "(%s).as"+view+"Buffer()", "ByteBuffer")
	}
	row("MemorySegment", "MemorySegment.ofArray(%s)", "long[]")
	row("MemorySegment", "MemorySegment.ofArray(%s)", "long[]")
	add("MemorySegment", func(r *libraryRun) string {
		name := r.provideField("NATIVE", "static final MemorySegment %s = java.lang.foreign.Arena.ofAuto().allocate(256, 8);")
		return invocation(name+".fill", r.operand(tByte, 0))
	})
	add("Unsafe", (*libraryRun).unsafeInstance)
	add("MessageDigest", (*libraryRun).messageDigest)
	add("Cipher", (*libraryRun).cipher)
	row("Float16", "Float16.valueOf(%s)", tFloat)
	for _, lanes := range []typ{tByte, tShort, tInt, tLong, tFloat, tDouble} {
		class := capitalize(string(lanes)) + "Vector"
		species := func(r *libraryRun) string { return class + ".SPECIES" + r.species }
		vector := func(r *libraryRun) string {
			return invocation(class+".fromArray", species(r), r.longArray(lanes).name, r.smallNumber(0))
		}
		mask, shuffle := typ(code("VectorMask<%s>", lanes.box())), typ(code("VectorShuffle<%s>", lanes.box()))
		add(typ(class), vector)
		add(mask, func(r *libraryRun) string { return invocation("VectorMask.fromLong", species(r), r.operand(tLong, 1)) })
		add(mask, func(r *libraryRun) string { return invocation(vector(r)+".lt", r.value(lanes, 0)) })
		add(shuffle, func(r *libraryRun) string {
			// Making one takes a tree of over a hundred calls, so most are made once.
			if r.Chance(25) {
				return invocation("VectorShuffle.iota", species(r), r.smallNumber(0), r.smallNumber(1), "true")
			}
			return r.constantOf(shuffle, code("VectorShuffle.iota(%s, %d, %d, %t)", species(r), r.Below(4), Pick(r.Random, 1, 2, 3, -1), r.Chance(70)))
		})
	}
	return all
}

// digestOf returns a format that gives an int for the content of a t, or "" if only the catalogue's calls tell that.
func (l *Library) digestOf(t typ) string {
	is := func(prefixes ...string) bool {
		return slices.ContainsFunc(l.withSupers(t), func(super typ) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool {
				return string(super) == prefix || strings.HasPrefix(string(super), prefix+"<")
			})
		})
	}
	element := t.element()
	switch {
	case t.isArray() && (element.isPrimitive() || element.isBox() || element == tString || element == tObject || element == "BigInteger"):
		return "Arrays.hashCode(%s)"
	case t.isBox() || t == tString:
		return "Objects.hashCode(%s)"
	case is("VectorMask"):
		return "Long.hashCode(%s.toLong())"
	case is("Float16"):
		return "Float.floatToIntBits(%s.floatValue())"
	case is("MemorySegment"):
		return "Arrays.hashCode(%s.toArray(ValueLayout.JAVA_BYTE))"
	case is("Collection", "Stream", "IntStream", "LongStream", "DoubleStream") && !strings.Contains(string(t), "[]"):
		return "Arrays.hashCode(%s.toArray())"
	case is("Map", "Map.Entry", "Optional", "OptionalInt", "OptionalLong", "OptionalDouble", "BigInteger", "BigDecimal", "BitSet") || strings.HasSuffix(string(t), "Buffer") && t != "StringBuffer":
		return "Objects.hashCode(%s)"
	case is("CharSequence", "StringJoiner"):
		return "%s.toString().hashCode()"
	case is("Checksum"):
		return "Long.hashCode(%s.getValue())"
	case is("MessageDigest"):
		return "Arrays.hashCode(%s.digest())"
	}
	return ""
}

// libraryArray is long where the library's loops are worth it, and where a vector must fit.
func (r *libraryRun) libraryArray(t typ) string {
	switch {
	case r.topic == catalogue.Streams:
		return r.exactly(t, 1)
	case r.topic == catalogue.VectorAPI || r.topic == catalogue.Digests || r.topic == catalogue.Buffers || r.Chance(20):
		return r.longArray(t.element()).name
	case r.topic == catalogue.Segments || r.Chance(50):
		return r.roomyArray(t).name
	}
	return r.exactly(t, 1)
}

// longText is long enough for the vector loops of the string intrinsics, in either coding.
func (r *libraryRun) longText() string {
	literal := func() string {
		text := strings.Repeat(Pick(r.Random, "ab", "abcdefg", "a", "12", "aB c"), Pick(r.Random, 2, 3, 5, 9, 17))
		at := r.Below(len(text) + 1)
		return `"` + text[:at] + Pick(r.Random, "", "", "", "b", `\u00e9`, `\u0100`, `\u4e16`, `\ud83d\ude00`) + text[at:] + `"`
	}
	if r.Chance(50) {
		return code("(%s ? %s : %s)", r.atom(tBoolean), literal(), literal())
	}
	return literal()
}

// laneIndexes returns an array of indexes that are in range for a gather or a shuffle.
func (r *libraryRun) laneIndexes() string {
	r.provide("laneIndexes", "static int[] laneIndexes() {\n    int[] indexes = new int[96];\n"+
		"    for (int i = 0; i < indexes.length; i++) {\n        indexes[i] = i * 5 >> 1 & 7;\n    }\n    return indexes;\n}")
	return r.provideField("LANE_INDEXES", "static final int[] %s = laneIndexes();")
}

func (g *generator) unsafeInstance() string {
	return g.provideField("UNSAFE", "static final Unsafe %s = Unsafe.getUnsafe();")
}

var accessedType = regexp.MustCompile(`Byte|Short|Char|Int|Long|Float|Double`)

// unsafePlace returns an array and an offset within it. The program itself checks
// the offset, so that no mutant and no smaller version can write outside.
func (r *libraryRun) unsafePlace(method string) []string {
	width := typ(strings.ToLower(accessedType.FindString(method))).bits() / 8
	element, step := Pick(r.Random, Keep([]typ{tByte, tShort, tChar, tInt, tLong}, func(t typ) bool { return t.bits()/8 >= width })...), width
	if strings.Contains(method, "Unaligned") {
		element, step = Pick(r.Random, tByte, tByte, element), 1
	}
	array := r.roomyArray(element.array())
	if local, ok := r.find(func(v variable) bool {
		return v.typ == array.typ && v.fixed && !v.nullable && !strings.ContainsAny(v.name, ".[")
	}); ok && r.index == "" { // A sweep needs the roomy one.
		array = local
	} else if r.index == "" && r.Chance(50) {
		array = r.declare(variable{typ: array.typ, fixed: true, length: 16}, code("new %s[16]", element))
		r.values = append(r.values, array)
	}
	// The minimizer leaves an address as it is, so it has no needless term.
	places := times(array.name+".length", element.bits()/8/step)
	if width > step {
		places += code(" - %d", width-1)
	}
	index := code("Objects.checkIndex(%s, %s)", bare(r.smallNumber(0)), places)
	return []string{array.name, code("(long) Unsafe.ARRAY_%s_BASE_OFFSET + %s", strings.ToUpper(string(element)), times(index, step))}
}

func times(operand string, factor int) string {
	if factor == 1 {
		return operand
	}
	return code("%s * %d", operand, factor)
}

// messageDigest resets one instance, since looking a provider up costs more than all else.
func (r *libraryRun) messageDigest() string {
	instance := r.constantOf("MessageDigest", code("MessageDigest.getInstance(%q)", Pick(r.Random, "MD5", "SHA-1", "SHA-256", "SHA-512")))
	r.provide("reset", "static MessageDigest reset(MessageDigest digest) {\n    digest.reset();\n    return digest;\n}")
	return invocation("reset", instance)
}

// cipher starts one instance again. It keeps to the modes that allow the same key and vector twice.
func (r *libraryRun) cipher() string {
	mode := Pick(r.Random, "ECB/PKCS5Padding", "CBC/PKCS5Padding", "CTR/NoPadding")
	vector := "new javax.crypto.spec.IvParameterSpec(new byte[16])"
	if strings.HasPrefix(mode, "ECB") {
		vector = "null"
	}
	r.provide("started", `static Cipher started(Cipher cipher, int mode, int keyBytes, javax.crypto.spec.IvParameterSpec vector) {
    try {
        cipher.init(mode, new javax.crypto.spec.SecretKeySpec(new byte[keyBytes], "AES"), vector, null);
        return cipher;
    } catch (java.security.GeneralSecurityException e) {
        throw new IllegalStateException(e);
    }
}`)
	instance := r.constantOf("Cipher", code(`Cipher.getInstance("AES/%s")`, mode))
	return invocation("started", instance, Pick(r.Random, "Cipher.ENCRYPT_MODE", "Cipher.DECRYPT_MODE"), Pick(r.Random, "16", "24", "32"), vector)
}
