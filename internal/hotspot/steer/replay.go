package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
)

// ReplaySite is one entry of C2's replay inline data. Two paths with the same
// depth, bci and callee share it.
type ReplaySite struct {
	Depth, BCI int
	Late       bool
	Callee     Name
	// Descriptor is empty inside the JDK, where the log does not tell overloads apart.
	Descriptor string
}

// Surveys reports whether a root may be compiled a first time only to see its tree.
func (p *Planner) Surveys() bool { return p.control == plan.PerSite }

// Refine returns the compilation that decides site by site, given the tree of
// the survey. It reports false if the survey is already what the plan asks for.
//
// Replay data refuses every call that it does not list, so it has to list what
// C2 would inline by itself, JDK callees above all. The survey shows that.
func (p *Planner) Refine(survey Task, tree jvmlog.Tree) (Task, bool) {
	if !p.Surveys() {
		return Task{}, false
	}
	e := p.newEditor(survey.Root, tree)
	if !slices.ContainsFunc(tree.Nodes, e.departs) {
		return Task{}, false
	}
	e.add(ReplaySite{BCI: MethodEntry, Callee: survey.Root.ID(), Descriptor: survey.Root.Descriptor})
	e.expand(survey.Root, 1)
	refined := survey
	refined.Replay, refined.Directive = e.sites, p.directive(survey.Root, e.unlisted, true)
	return refined, true
}

// editor makes replay data from a survey's tree and the plan's decisions.
type editor struct {
	planner *Planner
	tree    jvmlog.Tree
	// orders are those of the survey.
	orders   Orders
	deepest  int
	children map[int][]int
	// seen holds the nodes that the survey inlined at each call instruction, on any path.
	seen     map[*classfile.Call][]int
	expanded map[expansion]bool
	listed   map[ReplaySite]bool

	sites []ReplaySite
	// unlisted forces the callees that replay data cannot name, or that no survey should be needed for.
	unlisted Orders
}

type expansion struct {
	caller Method
	depth  int
}

func (p *Planner) newEditor(root Method, tree jvmlog.Tree) *editor {
	e := &editor{
		planner: p, tree: tree, orders: p.ordersFor(root), deepest: p.number("MaxInlineLevel") + 1,
		children: map[int][]int{}, seen: map[*classfile.Call][]int{}, expanded: map[expansion]bool{}, listed: map[ReplaySite]bool{},
		unlisted: Orders{{Name{Class: "java.lang.Object", Name: "<init>"}, true}},
	}
	for i, n := range tree.Nodes {
		e.deepest = max(e.deepest, n.Depth)
		if n.Inlined && !n.Intrinsic {
			e.children[n.Parent] = append(e.children[n.Parent], i)
			e.seen[n.Instruction] = append(e.seen[n.Instruction], i)
		}
	}
	return e
}

// departs reports whether the survey inlined a call in a way that the plan does not want.
func (e *editor) departs(n jvmlog.Node) bool {
	site, callee, ok := e.planner.code.match(n)
	if !ok || !n.Inlined {
		return n.Inlined && e.delays(n)
	}
	inline, late := e.verdict(site, callee, true)
	return !inline || late
}

// delays reports whether a callee outside the program is to be inlined late. The
// target of a method handle never is: C2 may resolve it late, and then cannot delay it again.
func (e *editor) delays(n jvmlog.Node) bool {
	byHandle := n.Parent >= 0 && strings.HasPrefix(e.tree.Nodes[n.Parent].Callee.Class, "java.lang.invoke.")
	return !n.Intrinsic && !byHandle && e.planner.libraryAction(n.Callee) == plan.Late && e.planner.inlinesLate()
}

// verdict says what becomes of one of the program's callees at a site.
func (e *editor) verdict(site Site, callee Method, surveyInlined bool) (inline, late bool) {
	p := e.planner
	switch p.decide(site) {
	case plan.Refuse:
		return false, false
	case plan.Inline:
		return true, false
	case plan.Late:
		return true, p.inlinesLate()
	}
	if _, ordered := e.orders.find(callee.ID()); surveyInlined && !ordered {
		return true, false
	}
	// Another site's decision hid the heuristics' answer, or the survey never came here.
	small := callee.CodeSize <= p.smallSize() || p.coldForces(callee.Method)
	return small && (surveyInlined || p.plan.Policy.AcceptsCold()), false
}

// expand lists what caller inlines at a depth. It also covers the calls that the
// survey folded away, which come to life once a constant is refused or late.
func (e *editor) expand(caller Method, depth int) {
	if depth > e.deepest || e.expanded[expansion{caller, depth}] {
		return
	}
	e.expanded[expansion{caller, depth}] = true
	for _, site := range e.planner.code.Sites(caller) {
		if site.Op != classfile.InvokeDynamic {
			e.expandSite(site, depth)
		}
	}
	for i := range caller.Calls {
		for _, node := range e.seen[&caller.Calls[i]] {
			if _, _, own := e.planner.code.match(e.tree.Nodes[node]); !own {
				e.copyNode(node, depth)
			}
		}
	}
}

func (e *editor) expandSite(site Site, depth int) {
	for _, callee := range site.Callees {
		inlined := slices.ContainsFunc(e.seen[site.Call], func(node int) bool { return e.tree.Nodes[node].Body == callee.Method })
		if inline, late := e.verdict(site, callee, inlined); inline {
			e.add(ReplaySite{depth, site.BCI, late, callee.ID(), callee.Descriptor})
			e.expand(callee, depth+1)
		}
	}
}

// copyNode keeps a call that is no site of the program as the survey had it.
func (e *editor) copyNode(index, depth int) {
	n := e.tree.Nodes[index]
	switch {
	case n.Body != nil:
		e.add(ReplaySite{Depth: depth, BCI: n.BCI, Callee: n.Callee, Descriptor: n.Body.Descriptor})
		e.expand(Method{e.planner.code.Lookup(n.Callee.Class), n.Body}, depth+1)
		return
	case n.Callee.Hidden():
		e.force(Name{Class: n.Callee.Stable().Class + "*", Name: n.Callee.Name})
	case strings.HasPrefix(n.Callee.Class, "java.lang.invoke."), strings.Contains(n.Callee.Class, "$$"):
		e.force(n.Callee)
	case n.Instruction != nil && n.Instruction.Name == n.Callee.Name:
		e.add(ReplaySite{Depth: depth, BCI: n.BCI, Late: e.delays(n), Callee: n.Callee, Descriptor: n.Instruction.Descriptor})
	default:
		e.add(ReplaySite{Depth: depth, BCI: n.BCI, Late: e.delays(n), Callee: n.Callee})
	}
	for _, child := range e.children[index] {
		e.copyNode(child, depth+1)
	}
}

func (e *editor) add(site ReplaySite) {
	if !e.listed[site] {
		e.listed[site] = true
		e.sites = append(e.sites, site)
	}
}

func (e *editor) force(callee Name) {
	if _, known := e.unlisted.find(callee); !known {
		e.unlisted = append(e.unlisted, Order{callee, true})
	}
}
