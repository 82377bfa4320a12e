package minimize

import (
	"cmp"
	"slices"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

// editor is a working copy of a draft. A reducer offers its edits on it, always
// in the same order, and then the chosen ones are applied. Any of them may be
// applied together, so an edit must expect nodes that have no annotations yet.
type editor struct {
	base *draft
	*facts
	tree  *java.File
	plan  plan.Plan
	edits []edit

	// What the copy of the tree held before the edits.
	hosts  map[string][]host
	unused map[java.Node]bool
	// swept says that finishTree removed what the edits left unused.
	swept bool

	cuts []cut
	// dropped holds the items of lists that are to go, and claimed what only one edit of a batch may change.
	dropped, claimed []*node
	// movesLines says that the cuts leave margins wrong, and sweeps that they may gain nothing by themselves.
	movesLines, sweeps bool
}

// edit is one change. Edits of one node, or of one subject, are alternatives.
type edit struct {
	// node is what an edit of the tree is about. The others have a subject and a gain.
	node    java.Node
	subject string
	gain    int
	apply   func()
}

// editKey recognizes an edit again after changes elsewhere.
type editKey struct {
	reducer string
	place
	subject string
	variant int
}

// place recognizes a node for as long as it does not change.
type place struct {
	java.Pos
	nodes int
}

func placeOf(node java.Node) place { return place{node.Position(), countNodes(node)} }

// choice is an edit that may be applied to any copy of the draft.
type choice struct {
	key         editKey
	index, gain int
}

func (c choice) isAlternativeTo(earlier choice) bool {
	return c.index-c.key.variant <= earlier.index && earlier.index < c.index
}

func (d *draft) newEditor(f *facts) *editor {
	return &editor{base: d, facts: f, tree: d.tree, plan: d.Plan.Clone()}
}

func (e *editor) copyTree() {
	e.tree = java.Clone(e.tree)
	if err := java.Check(e.tree); err != nil {
		panic("the copy of a checked tree does not check: " + err.Error())
	}
	e.hosts, e.unused = hostsOf(e.tree), setOf(e.findUnused())
}

func (e *editor) offer(node java.Node, apply func()) {
	e.edits = append(e.edits, edit{node: node, apply: apply})
}

func (e *editor) offerAbout(subject string, gain int, apply func()) {
	e.edits = append(e.edits, edit{subject: subject, gain: gain, apply: apply})
}

// choices lists a reducer's edits, those with the largest likely gain first.
func (d *draft) choices(r *reducer, f *facts) []choice {
	e := d.newEditor(f)
	r.offer(e)
	var scale *scale
	if r.needs == typedProgram {
		scale = newScale(d.tree)
	}
	list := make([]choice, len(e.edits))
	for i, edit := range e.edits {
		c := choice{editKey{reducer: r.name, subject: edit.subject}, i, edit.gain}
		switch {
		case i > 0 && edit.node == e.edits[i-1].node && edit.subject == e.edits[i-1].subject:
			c.key, c.gain = list[i-1].key, list[i-1].gain
			c.key.variant++
		case edit.node != nil:
			c.key.place, c.gain = placeOf(edit.node), scale.weigh(edit.node)
		}
		list[i] = c
	}
	list = slices.DeleteFunc(list, func(c choice) bool { return c.gain < r.least })
	slices.SortStableFunc(list, func(a, b choice) int { return cmp.Compare(b.gain, a.gain) })
	return list
}

func (e *editor) finishPlan() *draft {
	if len(e.plan.Roots) == 0 && len(e.base.Plan.Roots) > 0 {
		return nil // An empty list would mean every method.
	}
	next := *e.base
	next.Plan, next.size.plan = e.plan, planSize(e.plan)
	return &next
}

// finishTree returns nil if the edited tree is invalid, or less safe than the base.
func (e *editor) finishTree(sweep bool) *draft {
	if e.hosts == nil {
		e.hosts = hostsOf(e.tree)
	}
	if !e.tidyAndCheck() {
		return nil
	}
	for sweep {
		unused := slices.DeleteFunc(e.findUnused(), func(node java.Node) bool { return e.unused[node] })
		if sweep = len(unused) > 0; sweep {
			e.swept = true
			if e.remove(unused...); !e.tidyAndCheck() {
				return nil
			}
		}
	}
	hazards, sites := countHazards(e.tree), java.Sites(e.tree)
	c := e.base.Case
	c.Plan = e.remappedPlan(sites)
	if hazards > e.base.hazards || len(c.Plan.Roots) == 0 && len(e.plan.Roots) > 0 {
		return nil
	}
	return printedDraft(c, e.tree, sites, hazards)
}

func (e *editor) tidyAndCheck() bool {
	tidy(e.tree)
	return java.Check(e.tree) == nil && e.tree.Main != nil
}
