// Package gen writes call-heavy Java programs from a seed. By construction they
// compile, end soon and are deterministic. docs/internals/generator.md describes them.
//
// A family of shapes has a file of its own, and offers statements (shape) and
// expressions (form). Each asks the generator for its parts, so that families
// nest in each other, and any part may turn out to be a call.
package gen

import (
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
)

// shape writes one statement, or a few that belong together.
type shape struct {
	feature feature
	weight  int
	write   func(*generator)
}

// form builds expressions of the primitive types that it gives. It returns "" if it has none to offer.
type form struct {
	feature feature
	weight  int
	gives   func(typ) bool
	// plain says that the form may stand where body.plain is set.
	plain bool
	build func(g *generator, t typ, depth int) string
}

// The values of form.plain.
const anywhere, notPlain = true, false

func (g *generator) allShapes() []shape {
	shapes := slices.Concat(basicShapes(), callShapes(), rangeShapes(), loopShapes(), rangeCheckShapes(),
		vectorShapes(), storeShapes(), copyShapes(), objectShapes(), castShapes(), lockShapes(),
		exceptionShapes(), lateShapes(), builderShapes(), handleShapes(), switchShapes())
	if g.onJVM() {
		shapes = append(shapes, nestShapes()...)
	}
	return shapes
}

func allForms() []form {
	return slices.Concat(arithmeticForms(), callForms(), patternForms(), rangeForms(), memoryForms(),
		castForms(), dispatchForms(), lateForms(), builderForms())
}

// generator is the state of one program while it is written.
type generator struct {
	Random
	mix     plan.Mix
	dialect plan.Dialect
	style   style

	// featured holds those of the shapes that belong to a feature.
	shapes, featured weighted[shape]
	forms            weighted[form]
	patterns         []pattern
	// numbers, elements and references are the types that this program favours.
	numbers, elements, references []typ
	constants                     []int64

	unit
	// body is the method that is being written.
	*body
	// room counts the statements and methods that the current test may still get.
	room int
}

// Program returns the source of class Main.
func Program(seed uint64, mix plan.Mix, dialect plan.Dialect) string {
	g := newGenerator(seed, mix, dialect)
	g.writeTests()
	return g.source()
}

func newGenerator(seed uint64, mix plan.Mix, dialect plan.Dialect) *generator {
	g := &generator{Random: NewRandom(plan.Hash(seed, "program")), mix: mix, dialect: dialect, style: drawStyle(seed)}
	g.drawClasses()
	g.drawTypes()
	g.drawPatterns()
	for _, s := range g.allShapes() {
		share := g.share(s.feature, s.weight)
		g.shapes.add(s, share)
		if s.feature != always {
			g.featured.add(s, share)
		}
	}
	for _, f := range allForms() {
		g.forms.add(f, g.share(f.feature, f.weight))
	}
	return g
}

// onJVM reports whether the program is for a real JVM, whose interpreter is
// fast and whose vector units need long loops.
func (g *generator) onJVM() bool { return g.dialect != plan.Portable }
