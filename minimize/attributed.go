package minimize

import (
	"context"
	"math/bits"
	"strconv"
	"strings"
	"sync"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

type node = syntax.Node

// attributed is a program outside the subset as javac understands it.
type attributed struct {
	*syntax.File
	// births holds for each byte its offset in the first draft, by which a node is known after it has moved or changed.
	births  []int
	hazards map[hazard]bool
	// frozen holds the nodes that a hazard forbids to change, which spares javac a try.
	frozen map[*node]bool
	// weigh estimates how many nodes go with one.
	weigh func(*node) int
}

func attributedDraft(c Candidate, file *syntax.File, births []int) *draft {
	d := textDraft(c)
	d.attributed = &attributed{File: file, births: births, weigh: newNodeScale(file)}
	d.attributed.findHazards()
	for _, n := range file.Nodes {
		switch {
		case n.Is("IDENTIFIER") && n.Traits.Has(target.Value):
			d.size.names++
		case strings.HasSuffix(n.Kind, "_LITERAL"):
			d.size.digits += literalMagnitude(n)
		}
	}
	return d
}

func integerOf(n *node) (value int64, ok bool) {
	if !n.Is("INT_LITERAL", "LONG_LITERAL") {
		return 0, false
	}
	// A hexadecimal long past the range counts as the largest.
	value, _ = strconv.ParseInt(strings.TrimRight(n.Text(), "lL"), 0, 64)
	return value, true
}

func literalMagnitude(n *node) int {
	if value, ok := integerOf(n); ok {
		return bits.Len64(uint64(max(value, -value)))
	}
	if n.Is("BOOLEAN_LITERAL", "NULL_LITERAL") {
		return 0
	}
	return len(strings.Trim(n.Text(), `"'01.fFdD`))
}

// newNodeScale is scale for an attributed program: a node weighs as much as its subtree and a share of each member that it names.
func newNodeScale(file *syntax.File) func(*node) int {
	weights := make(map[*node]int, len(file.Nodes))
	var weigh func(*node) int
	weigh = func(n *node) int {
		if weight, known := weights[n]; known {
			return weight
		}
		weights[n] = 0 // A recursive call adds nothing.
		weight := 1
		if d := n.Declaration; d != nil && d.Role == target.RoleMember && !d.Holds(n) {
			weight += weigh(d) / len(d.Uses)
		}
		for _, child := range n.Children {
			weight += weigh(child)
		}
		weights[n] = weight
		return weight
	}
	for _, n := range file.Nodes {
		weigh(n)
	}
	return func(n *node) int { return weights[n] }
}

// maxRemembered is how many bytes of source a reader keeps the trees of.
const maxRemembered = 1 << 18

// reader has javac attribute candidates. It is safe for concurrent use.
type reader struct {
	javac target.Attributor

	mu sync.Mutex
	// files holds nil for a source that does not compile.
	files map[string]*syntax.File
	bytes int
	// err is the first trouble that was no fault of a candidate.
	err error
}

// read returns nil for a program that does not compile, and after an error.
func (r *reader) read(ctx context.Context, program Program) *syntax.File {
	r.mu.Lock()
	defer r.mu.Unlock()
	file, known := r.files[program.Source]
	if known || r.err != nil {
		return file
	}
	file, err := syntax.Read(ctx, r.javac, program)
	if err != nil && !badinput.Is(err) {
		r.err = err
	}
	if r.bytes += len(program.Source); r.files == nil || r.bytes > maxRemembered {
		r.files, r.bytes = map[string]*syntax.File{}, len(program.Source)
	}
	r.files[program.Source] = file
	return file
}

// finishAttributed returns nil if the edited program is invalid, or less safe than the base.
func (e *editor) finishAttributed(sweep bool) *draft {
	e.cutDroppedItems()
	base, c := e.base.attributed, e.base.Case
	text := render(base.Source, e.cuts)
	if e.movesLines {
		text.indent()
	}
	c.Program.Source = string(text.text)
	if !e.sweeps && textDraft(c).size.tokens > e.base.size.tokens {
		return nil
	}
	file := e.attribute(c.Program)
	if file == nil {
		return nil
	}
	births := make([]int, len(text.from))
	for i, from := range text.from {
		births[i] = base.births[from]
	}
	next := attributedDraft(c, file, births)
	next.Plan = followedPlan(e.plan, base, next.attributed)
	next.size.plan = planSize(next.Plan)
	if sweep {
		next = e.sweptDraft(next)
	}
	if len(next.Plan.Roots) == 0 && len(e.plan.Roots) > 0 || !next.attributed.isAsSafeAs(base) {
		return nil
	}
	return next
}

// sweptDraft returns next without what the edits have left unused, or as it is if that is invalid.
func (e *editor) sweptDraft(next *draft) *draft {
	before := map[int]bool{}
	for _, n := range e.unusedNodes() {
		before[e.base.attributed.births[n.End-1]] = true
	}
	sweeper := next.newEditor(e.facts)
	for _, n := range sweeper.unusedNodes() {
		if !before[next.attributed.births[n.End-1]] {
			sweeper.delete(n)
		}
	}
	if len(sweeper.cuts)+len(sweeper.dropped) > 0 {
		if swept := sweeper.finishAttributed(false); swept != nil {
			return swept
		}
	}
	return next
}
