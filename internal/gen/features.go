package gen

import (
	"math/rand"

	fuzz "github.com/google/gofuzz"

	"github.com/coldcall/coldcall/internal/plan"
)

// feature is a bit of a plan.Mix. Arithmetic, branches and calls need none.
type feature int

const (
	idioms feature = iota
	intrinsics
	ranges
	comparisons
	floats
	divisions
	loops
	extremeLoops
	rangeChecks
	vectors
	adjacentStores
	arrays
	copies
	allocations
	merges
	nulls
	casts
	hierarchy
	locks
	exceptions
	coldPaths
	deadCode
	lateConstants
	lateClasses
	statics
	volatiles
	boxing
	builders
	lambdas
	handles
	switches
	recursion
	callChains
	// The rest need a JDK: first its javac, and from text on its catalogue.
	combinators
	records
	enums
	generics
	resources
	concatenation
	reflection
	references
	text
	collections
	streams
	numbers
	buffers
	digests
	segments
	unsafe
	vectorAPI
	featureCount

	always feature = -1
)

// Features names the bits of a plan.Mix, from the lowest.
func Features() []string {
	return []string{
		"idioms", "intrinsics", "ranges", "comparisons", "floats", "divisions", "loops", "extreme-loops", "range-checks",
		"vectors", "adjacent-stores", "arrays", "copies", "allocations", "merges", "nulls", "casts",
		"hierarchy", "locks", "exceptions", "cold-paths", "dead-code", "late-constants", "late-classes", "statics",
		"volatiles", "boxing", "builders", "lambdas", "handles", "switches", "recursion", "call-chains",
		"combinators", "records", "enums", "generics", "resources", "concatenation", "reflection", "references",
		"text", "collections", "streams", "numbers", "buffers", "digests", "segments", "unsafe", "vector-api",
	}
}

// theme is a part of an optimizer, with the features that feed it.
type theme struct {
	share int
	// core is always on, and each of friends is on half of the time.
	core    feature
	friends []feature
}

func themes() []theme {
	return []theme{
		{8, idioms, []feature{intrinsics, ranges, floats, divisions, lateConstants}},
		{6, ranges, []feature{idioms, intrinsics, switches, lateConstants, divisions}},
		{6, comparisons, []feature{ranges, lateConstants, floats, arrays, switches}},
		{8, loops, []feature{divisions, statics, arrays, extremeLoops, exceptions, coldPaths, switches, deadCode}},
		{4, extremeLoops, []feature{loops, rangeChecks, ranges, lateConstants}},
		{4, rangeChecks, []feature{loops, arrays, lateConstants, coldPaths, deadCode}},
		{9, vectors, []feature{intrinsics, floats, idioms}},
		{3, adjacentStores, []feature{arrays, coldPaths, copies, handles, lateConstants}},
		{7, copies, []feature{arrays, allocations, coldPaths, merges, lateConstants, casts}},
		{9, allocations, []feature{merges, coldPaths, loops, nulls, hierarchy, locks, exceptions, arrays}},
		{6, merges, []feature{allocations, coldPaths, casts, nulls, hierarchy, lateConstants}},
		{5, casts, []feature{hierarchy, merges, nulls, arrays, lateConstants, boxing}},
		{5, hierarchy, []feature{allocations, merges, nulls, lambdas, exceptions, callChains, recursion}},
		{4, locks, []feature{allocations, merges, loops, exceptions, coldPaths, hierarchy}},
		{5, exceptions, []feature{nulls, divisions, allocations, loops, arrays, recursion, deadCode}},
		{5, builders, []feature{nulls, merges, coldPaths, exceptions, statics}},
		{2, boxing, []feature{merges, loops, coldPaths, nulls, floats}},
		{3, handles, []feature{nulls, lambdas, allocations, lateConstants, merges, arrays}},
		{2, statics, []feature{lateClasses, volatiles, loops, allocations}},
		{2, lateClasses, []feature{statics, coldPaths, loops, callChains}},
		{2, combinators, []feature{exceptions, allocations, lateConstants, divisions}},
		{2, records, []feature{allocations, merges, nulls, boxing, enums, coldPaths}},
		{1, enums, []feature{switches, lateConstants, loops, ranges}},
		{2, generics, []feature{casts, boxing, allocations, merges, arrays}},
		{1, resources, []feature{exceptions, nulls, allocations, locks, loops}},
		{1, concatenation, []feature{builders, nulls, merges, coldPaths}},
		{4, reflection, []feature{casts, arrays, copies, merges, nulls, lateConstants, allocations, loops}},
		{3, references, []feature{allocations, merges, nulls, loops, locks, volatiles, lateConstants}},
		// A program on the library costs as much as two others, and one on the Vector API as eight.
		{3, text, []feature{builders, lateConstants, arrays, merges}},
		{2, collections, []feature{boxing, allocations, arrays, streams, loops}},
		{1, streams, []feature{collections, arrays, statics, divisions}},
		{2, numbers, []feature{ranges, floats, lateConstants, idioms}},
		{1, buffers, []feature{adjacentStores, arrays, loops, floats}},
		{1, digests, []feature{buffers, arrays}},
		{1, segments, []feature{loops, rangeChecks, buffers, floats}},
		{2, unsafe, []feature{arrays, allocations, copies, merges, lateConstants}},
		{3, vectorAPI, []feature{lateConstants, floats}},
	}
}

// NeedsLibrary reports whether a mix has a feature that draws on a JDK's catalogue.
func NeedsLibrary(mix plan.Mix) bool { return mix&(1<<featureCount-1<<text) != 0 }

// HasVectors reports whether a mix has a feature that is about vector instructions.
func HasVectors(mix plan.Mix) bool { return mix&(1<<vectors|1<<vectorAPI) != 0 }

// DrawMix returns a seed's own mix: one or two themes, and a few other features.
// Leaving most features out lets the rest meet often.
func DrawMix(seed uint64, dialect plan.Dialect) plan.Mix {
	r, offered := NewRandom(plan.Hash(seed, "mix")), featureCount
	if dialect == plan.Portable {
		offered = combinators
	}
	var all weighted[theme]
	for _, t := range themes() {
		if t.core < offered {
			all.add(t, t.share)
		}
	}
	var mix plan.Mix
	for range Pick(r, 1, 1, 2) {
		t := all.draw(r)
		mix |= 1 << t.core
		for _, friend := range t.friends {
			if r.Chance(50) {
				mix |= 1 << friend
			}
		}
	}
	for range Pick(r, 0, 1, 1, 2, 3, 8) {
		mix |= 1 << r.Below(int(combinators)) // The later ones are dear, and come only with their themes.
	}
	return mix
}

// style holds the habits of one program. Each field is a random byte.
type style struct {
	// Emphasis scales the shares of each feature's shapes.
	Emphasis [featureCount]uint8
	// Outlining is how often code moves into a callee.
	Outlining uint8
	// Sharing is how often a call goes to a method that has other callers.
	Sharing uint8
	// Daring is how often an operation may throw.
	Daring uint8
	// Constancy is how often an operand is a constant.
	Constancy uint8
}

func drawStyle(seed uint64) style {
	var s style
	fuzz.New().RandSource(rand.NewSource(int64(plan.Hash(seed, "style")))).Fuzz(&s)
	return s
}

// scaled maps a style's byte onto the range from low to high.
func scaled(level uint8, low, high int) int { return low + int(level)*(high-low)/255 }

func (g *generator) has(f feature) bool { return f == always || g.mix&(1<<f) != 0 }

// uses is true with the given chance, if the feature is on.
func (g *generator) uses(f feature, percent int) bool { return g.has(f) && g.Chance(percent) }

// share returns the weight that this program gives to one shape of a feature.
func (g *generator) share(f feature, weight int) int {
	switch {
	case f == always:
		return weight * 4
	case !g.has(f):
		return 0
	}
	return weight * scaled(g.style.Emphasis[f], 2, 6) * Pick(g.Random, 1, 1, 1, 2, 4)
}
