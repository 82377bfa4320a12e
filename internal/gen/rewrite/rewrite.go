// Package rewrite mutates any Java as text, over the spans that javac has attributed.
//
// The mutators cut hot code across calls, so that inlining decides what the optimizer
// sees. They keep what the program computes, prints and throws.
package rewrite

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// The reasons why a program that compiles has no mutant.
var (
	ErrNoPlace  = errors.New("no place to mutate")
	ErrRejected = errors.New("javac rejects its mutants")
)

// spareAttempts is how many mutations may find no place, or be rejected, before a mutant goes without them.
const spareAttempts = 12

type mutator struct {
	name string
	// apply reports whether it found a place.
	apply func(*mutation) bool
}

// mutators lists each mutator as often as it is to be drawn.
func mutators() []mutator {
	expression, statement := mutator{"outline-expression", outlineExpression}, mutator{"outline-statement", outlineStatement}
	return []mutator{expression, expression, expression, statement, statement, statement,
		{"carry", carry}, {"rare-branch", rareBranch}, {"rare-escape", rareEscape}, {"splice", splice}}
}

// Mutant is a program after some mutations. It compiles.
type Mutant struct {
	Source string
	// Applied names the mutators that made it.
	Applied []string
	// Rejected holds javac's complaint about each mutation that was left out.
	Rejected []error
}

// Mutate makes up to count mutations, which depend only on its arguments. Spliced code comes
// from the donor. It returns ErrNoPlace or ErrRejected if it can make none, and bad input
// if the program does not compile.
func Mutate(ctx context.Context, javac target.Attributor, program, donor target.Program, count int, seed uint64) (Mutant, error) {
	mutant, random := Mutant{Source: program.Source}, gen.NewRandom(seed)
	file, err := syntax.Read(ctx, javac, program)
	if err != nil {
		return mutant, err
	}
	// A donor that does not compile here gives nothing, and any other trouble shows at the next request.
	donated := sync.OnceValue(func() *syntax.File {
		f, _ := syntax.Read(ctx, javac, donor)
		return f
	})
	for attempt := 0; len(mutant.Applied) < count && attempt < count+spareAttempts; attempt++ {
		chosen, m := gen.Pick(random, mutators()...), newMutation(file, donated, random)
		if !chosen.apply(m) {
			continue
		}
		program.Source = outline.Apply(file.Source, m.edits...)
		switch next, err := syntax.Read(ctx, javac, program); {
		case badinput.Is(err):
			mutant.Rejected = append(mutant.Rejected, fmt.Errorf("%s: %w", chosen.name, err))
		case err != nil:
			return mutant, err
		default:
			file, mutant.Source, mutant.Applied = next, next.Source, append(mutant.Applied, chosen.name)
		}
	}
	switch {
	case len(mutant.Applied) > 0:
		return mutant, ctx.Err()
	case len(mutant.Rejected) > 0:
		return mutant, ErrRejected
	}
	return mutant, ErrNoPlace
}

// mutation is one change in the making.
type mutation struct {
	gen.Random
	file  *syntax.File
	donor func() *syntax.File
	// method starts the names of new methods and variables, and class is the name for a new class.
	method, class string
	edits         []outline.Edit
}

var addedClass = regexp.MustCompile(`^Cut\d+$`)

func newMutation(file *syntax.File, donor func() *syntax.File, random gen.Random) *mutation {
	n := 0
	for strings.Contains(file.Source, fmt.Sprint("cut", n)) || strings.Contains(file.Source, fmt.Sprint("Cut", n)) {
		n++
	}
	return &mutation{Random: random, file: file, donor: donor, method: fmt.Sprint("cut", n), class: fmt.Sprint("Cut", n)}
}

func (m *mutation) replace(n *syntax.Node, format string, args ...any) {
	m.edits = append(m.edits, outline.Edit{Span: outline.Span{Start: n.Start, End: n.End}, Text: fmt.Sprintf(format, args...)})
}

func (m *mutation) addAfter(member *syntax.Node, text string) {
	m.edits = append(m.edits, outline.Insert(member.End, "\n\n    "+text))
}

// addClass adds m.class to the top-level class around a node, where it can see private classes and have static members.
func (m *mutation) addClass(near *syntax.Node, members ...string) {
	for near.Parent != nil && near.Parent.Parent != nil {
		near = near.Parent
	}
	m.addAfter(near, "static final class "+m.class+" {\n        "+strings.Join(members, "\n        ")+"\n    }")
}
