package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanNames gives one-letter names.
func offerSpanNames(e *editor) {
	rename := func(taken namer, letters string, declarations ...*node) {
		if name := taken.letter(declarations[0].Name, letters); name != "" {
			e.offerOn(declarations[0], func() {
				for _, d := range declarations {
					e.cuts = append(e.cuts, renaming(d, name)...)
				}
			})
		}
	}
	taken, members := namer{}, namer{}
	for _, n := range e.nodes() {
		if taken[n.Name] = true; !n.IsLocal() {
			members[n.Name] = true
		}
	}
	for _, n := range e.nodes() {
		switch {
		case e.isPinned(n):
		case n.IsClass():
			rename(taken, classNames, n)
		case n.Is("VARIABLE") && !n.IsLocal():
			rename(taken, fieldNames, n)
		}
	}
	e.eachSpanFamily(func(family []*node) {
		byScope := len(e.plan.Roots) == 0 && e.plan.Scope != plan.AllMethods && strings.HasPrefix(family[0].Name, plan.TestPrefix)
		if family[0].Symbol == "METHOD" && !byScope {
			rename(members, methodNames, family...)
		}
	})
	var scope *node
	var local namer
	for _, n := range e.nodes() {
		if n.Role == target.RoleMember && !n.IsClass() && !scope.Holds(n) {
			scope, local = n, namer{}
			for _, inner := range n.Subtree {
				local[inner.Name] = true
			}
		}
		if n.Is("VARIABLE") && n.IsLocal() {
			rename(local, variableNames, n)
		}
	}
}

// renaming returns the cuts that give a declaration and its uses another name.
func renaming(d *node, name string) (cuts []cut) {
	places := append([]*node{d}, d.Uses...)
	if d.IsClass() {
		places = append(places, slices.DeleteFunc(d.All("Members"), func(m *node) bool { return m.Symbol != "CONSTRUCTOR" })...)
	}
	for _, n := range places {
		if start := n.NameStart(); start >= 0 {
			cuts = append(cuts, cut{start, start + len(d.Name), say(name)})
		}
	}
	return cuts
}
