package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// Change is a call site that two compilations of one method treat differently.
type Change struct {
	// Path lists the inlined callees from the root down to the site's caller.
	Path []string `json:"path"`
	// Before and After hold the site's callees. A side is empty if its log lacks the site.
	Before []target.ObservedCall `json:"before"`
	After  []target.ObservedCall `json:"after"`
}

// Call returns a call at the site, from After if it can.
func (c Change) Call() target.ObservedCall { return slices.Concat(c.After, c.Before)[0] }

// ChangesCode reports whether more differs than the reason for a refusal.
func (c Change) ChangesCode() bool {
	return !slices.EqualFunc(inCode(c.Before), inCode(c.After), func(a, b target.ObservedCall) bool {
		return a.Inlined == b.Inlined && (!a.Inlined || a.Callee == b.Callee)
	})
}

// Cut returns the call that Before inlined and After refuses, if there is one.
func (c Change) Cut() (target.ObservedCall, bool) {
	for _, call := range inCode(c.After) {
		if !call.Inlined && countInlined(c.After) < countInlined(c.Before) {
			return call, true
		}
	}
	return target.ObservedCall{}, false
}

func inCode(calls []target.ObservedCall) []target.ObservedCall {
	return slices.DeleteFunc(slices.Clone(calls), func(call target.ObservedCall) bool { return call.Pruned })
}

func countInlined(calls []target.ObservedCall) int {
	return len(slices.DeleteFunc(slices.Clone(calls), func(call target.ObservedCall) bool { return !call.Inlined }))
}

// Lines describes the change: the site, and then each side under its label.
func (c Change) Lines(before, after string) []string {
	call := c.Call()
	head := call.Callee
	if len(c.Path) > 0 {
		head += " in " + c.Path[len(c.Path)-1]
	}
	if call.Line > 0 {
		head += fmt.Sprintf(", line %d", call.Line)
	}
	width := max(len(before), len(after)) + len(":")
	return []string{
		head,
		fmt.Sprintf("  %-*s %s", width, before+":", describeSite(c.Before, call.Callee)),
		fmt.Sprintf("  %-*s %s", width, after+":", describeSite(c.After, call.Callee)),
	}
}

func describeSite(calls []target.ObservedCall, named string) string {
	if len(calls) == 0 {
		return "not in the compiler's log"
	}
	parts := make([]string, len(calls))
	for i, call := range calls {
		if parts[i] = Decision(call); call.Callee != named || len(calls) > 1 {
			parts[i] = call.Callee + " " + parts[i]
		}
	}
	return strings.Join(parts, "; ")
}

// Diff compares two inline trees. It does not look below a call that only one
// of them inlined. Two successes are equal whatever their reasons.
func Diff(before, after []target.ObservedCall) []Change {
	return diffBelow([]string{}, before, after)
}

func diffBelow(path []string, before, after []target.ObservedCall) []Change {
	oldSites, newSites := sitesOf(before), sitesOf(after)
	var changes []Change
	for i, s := range slices.Concat(newSites, oldSites) {
		if i >= len(newSites) && findSite(newSites, s.key).callees != nil {
			continue
		}
		old, now := findSite(oldSites, s.key), findSite(newSites, s.key)
		change := Change{path, old.calls(), now.calls()}
		if change.ChangesCode() || !slices.Equal(refusals(change.Before), refusals(change.After)) {
			changes = append(changes, change)
		}
		for _, a := range old.callees {
			for _, b := range now.callees {
				if a[0].Inlined && b[0].Inlined && a[0].Callee == b[0].Callee {
					changes = append(changes, diffBelow(append(slices.Clip(path), a[0].Callee), a[1:], b[1:])...)
				}
			}
		}
	}
	return changes
}

func refusals(calls []target.ObservedCall) []target.Reason {
	var reasons []target.Reason
	for _, call := range inCode(calls) {
		if !call.Inlined {
			reasons = append(reasons, call.Reason)
		}
	}
	return reasons
}

// site holds a subtree for each callee of one call site, in order of name.
type site struct {
	key     string
	callees [][]target.ObservedCall
}

func (s site) calls() []target.ObservedCall {
	calls := make([]target.ObservedCall, len(s.callees))
	for i, tree := range s.callees {
		calls[i] = tree[0]
	}
	return calls
}

func findSite(sites []site, key string) site {
	if i := slices.IndexFunc(sites, func(s site) bool { return s.key == key }); i >= 0 {
		return sites[i]
	}
	return site{}
}

// sitesOf groups a method's calls by site. A call in library code has no
// plan.Site, and goes by its name and its rank among its namesakes.
func sitesOf(calls []target.ObservedCall) []site {
	var sites []site
	ranks := map[string]int{}
	for _, tree := range Subtrees(calls) {
		key := tree[0].Site.String()
		if tree[0].Site.Caller == "" {
			_, name, _ := strings.Cut(tree[0].Callee, "::")
			key = fmt.Sprint(name, "#", ranks[name])
			ranks[name]++
		}
		i := slices.IndexFunc(sites, func(s site) bool { return s.key == key })
		if i < 0 {
			i, sites = len(sites), append(sites, site{key: key})
		}
		at, isCopy := slices.BinarySearchFunc(sites[i].callees, tree, func(a, b []target.ObservedCall) int {
			return strings.Compare(a[0].Callee, b[0].Callee)
		})
		if !isCopy { // A peeled loop holds its calls twice.
			sites[i].callees = slices.Insert(sites[i].callees, at, tree)
		}
	}
	return sites
}

// Subtrees splits calls in preorder into the topmost ones, each followed by all below it.
func Subtrees(calls []target.ObservedCall) [][]target.ObservedCall {
	var trees [][]target.ObservedCall
	for len(calls) > 0 {
		size := 1
		for size < len(calls) && calls[size].Depth > calls[0].Depth {
			size++
		}
		trees, calls = append(trees, calls[:size]), calls[size:]
	}
	return trees
}
