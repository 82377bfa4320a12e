package minimize

import (
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

// host is code that a plan can name: a method, a lambda, or the constructors or the static initializer of a class.
type host struct {
	node java.Node
	// special is <init> or <clinit>, if node is a class.
	special string
}

func eachHost(f *java.File, visit func(h host, name string)) {
	for _, class := range f.AllClasses {
		for _, special := range []string{java.ConstructorName, java.StaticInitializerName} {
			visit(host{class, special}, plan.MethodName(class.BinaryName, special))
		}
	}
	eachMethod(f, func(m *java.Method) {
		if !m.IsConstructor() {
			visit(host{node: m}, m.PlanName())
		}
	})
	for _, lambda := range java.Find[*java.Lambda](f) {
		visit(host{node: lambda}, plan.MethodName(lambda.Owner.BinaryName, lambda.Name))
	}
}

func hostsOf(f *java.File) map[string][]host {
	hosts := map[string][]host{}
	eachHost(f, func(h host, name string) { hosts[name] = append(hosts[name], h) })
	return hosts
}

// remappedPlan returns the plan with the names and ordinals that its roots and
// sites have after the edits, and without those that are gone.
func (e *editor) remappedPlan(sites []plan.Site) plan.Plan {
	p := e.plan
	if len(p.Roots)+len(p.Decisions) == 0 {
		return p
	}
	names := map[host]string{}
	eachHost(e.tree, func(h host, name string) { names[h] = name })
	p.Roots, p.Decisions = nil, nil
	for _, root := range e.plan.Roots {
		for _, name := range e.renamed(root, names) {
			p.Roots = appendNew(p.Roots, name)
		}
	}
	ids := map[plan.Site][]int{}
	for id, site := range e.base.sites {
		ids[site] = append(ids[site], id)
	}
	seen := map[plan.Decision]bool{}
	for _, decision := range e.plan.Decisions {
		for _, decision.Site = range e.moved(decision.Site, ids[decision.Site], sites, names) {
			if decision.Caller != "" && !seen[decision] {
				seen[decision] = true
				p.Decisions = append(p.Decisions, decision)
			}
		}
	}
	return p
}

// moved returns the sites that a site has become. One without ids is in the
// library or was added by javac, and follows only the name of its caller.
func (e *editor) moved(site plan.Site, ids []int, sites []plan.Site, names map[host]string) []plan.Site {
	var moved []plan.Site
	for _, id := range ids {
		moved = append(moved, sites[id])
	}
	if len(ids) == 0 {
		for _, site.Caller = range e.renamed(site.Caller, names) {
			moved = append(moved, site)
		}
	}
	return moved
}

func (e *editor) renamed(method string, names map[host]string) []string {
	hosts, known := e.hosts[method]
	if !known {
		// A lambda that another javac numbers differently lives as long as its class.
		class, name, _ := strings.Cut(method, "::")
		owners := e.hosts[plan.MethodName(class, java.ConstructorName)]
		if len(owners) == 0 {
			return []string{method}
		}
		if owner, alive := names[owners[0]]; alive {
			return []string{strings.TrimSuffix(owner, java.ConstructorName) + name}
		}
	}
	var renamed []string
	for _, h := range hosts {
		if name, alive := names[h]; alive {
			renamed = append(renamed, name)
		}
	}
	return renamed
}
