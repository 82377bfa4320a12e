package minimize

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// draft is a case under reduction. It never changes: an edit makes a new one.
type draft struct {
	target.Case
	size size
	// tree is checked, and prints as the source. It is nil for a program outside the subset.
	tree    *java.File
	sites   []plan.Site
	hazards int
	// attributed is set only if tree is not, and javac is at hand.
	attributed *attributed
}

// size orders drafts by its fields in turn. Each accepted edit lowers it, which ends the search.
type size struct {
	tokens, plan int
	// names counts the uses of variables, so that a constant is better than a variable.
	names int
	// digits sums the magnitudes of the literals.
	digits int
	bytes  int
}

func (a size) less(b size) bool {
	return cmp.Or(a.tokens-b.tokens, a.plan-b.plan, a.names-b.names, a.digits-b.digits, a.bytes-b.bytes) < 0
}

func textDraft(c Candidate) *draft {
	c.Token = ""
	source := c.Program.Source
	return &draft{Case: c, size: size{tokens: java.CountTokens(source), plan: planSize(c.Plan), bytes: len(source)}}
}

// treeDraft returns nil if the program is outside the subset.
func treeDraft(c Candidate) *draft {
	tree, err := java.Read(c.Program.FileName(), c.Program.Source)
	if err != nil || tree.Main == nil {
		return nil
	}
	d := &draft{Case: c, tree: tree, sites: java.Sites(tree), hazards: countHazards(tree)}
	return d.newEditor(nil).finishTree(false)
}

func printedDraft(c Candidate, tree *java.File, sites []plan.Site, hazards int) *draft {
	c.Program.Source = java.Print(tree)
	d := textDraft(c)
	d.tree, d.sites, d.hazards = tree, sites, hazards
	java.EachExpr(tree, func(slot *java.Expr) {
		switch e := (*slot).(type) {
		case *java.Name, *java.This:
			d.size.names++
		case *java.Literal:
			d.size.digits += magnitude(e.Value)
		}
	})
	return d
}

func magnitude(c java.Constant) int {
	m := bits.Len64(uint64(max(c.Int, -c.Int))) + len(c.Chars)
	if c.Float != 0 && c.Float != 1 || math.Signbit(c.Float) {
		m += len(c.Text())
	}
	return m
}

// edited returns the draft after some of a reducer's edits, or nil if that is invalid or no smaller.
func (d *draft) edited(r *reducer, f *facts, chosen []choice, sweep bool) *draft {
	e := d.newEditor(f)
	if r.needs == typedProgram {
		e.copyTree()
	}
	r.offer(e)
	// The last is the smallest, and a node must be edited before one around it moves it.
	for _, c := range slices.Backward(chosen) {
		e.edits[c.index].apply()
	}
	var next *draft
	switch r.needs {
	case anyProgram:
		next = e.finishPlan()
	case typedProgram:
		if next = e.finishTree(sweep || r.sweeps); next == nil && e.swept && !r.sweeps {
			return d.edited(r, f, chosen, false)
		}
	default:
		if e.sweeps = r.sweeps; d.attributed != nil {
			next = e.finishAttributed(sweep || r.sweeps)
		} else {
			next = e.finishText()
		}
	}
	if next == nil || !next.size.less(d.size) {
		return nil
	}
	return next
}
