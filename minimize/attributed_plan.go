package minimize

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// planNames holds what a plan calls the code of an attributed program, by births.
type planNames struct {
	hosts []namedHost
	sites []namedSite
}

type namedHost struct {
	hostID
	name string
}

// hostID has a variant for a class's constructors and its initializer, and for each way to number a lambda.
type hostID struct {
	birth   int
	variant string
}

type namedSite struct {
	hostID
	site plan.Site
}

// The ways in which releases of javac number lambdas: within a class as they end, or within a method's name as they start.
const byClass, byMethod = "by class", "by method"

// planNames takes the order in which calls end for their order in bytecode, with a loop's update after its body.
func (a *attributed) planNames() planNames {
	var names planNames
	lambdas := map[string]int{}
	number := func(key string) int {
		lambdas[key]++
		return lambdas[key] - 1
	}
	// A call goes to the list of its host, whose name a lambda gets only at its end.
	var walk func(n *node, class, method string, calls *[]*node)
	name := func(id hostID, host string, calls []*node) {
		names.hosts = append(names.hosts, namedHost{id, host})
		ordinals := map[string]int{}
		for _, call := range calls {
			callee := call.Callee().Name
			if call.Callee().Symbol == "CONSTRUCTOR" {
				callee = plan.CalleeName(call.Callee().Owner, java.ConstructorName)
			}
			names.sites = append(names.sites, namedSite{hostID{a.births[call.End-1], id.variant}, plan.Site{Caller: host, Callee: callee, Ordinal: ordinals[callee]}})
			ordinals[callee]++
		}
	}
	children := func(n *node, class, method string, calls *[]*node) {
		for _, child := range slices.Concat(slices.DeleteFunc(slices.Clone(n.Children), func(c *node) bool { return c.Slot == "Update" }), n.All("Update")) {
			walk(child, class, method, calls)
		}
	}
	walk = func(n *node, class, method string, calls *[]*node) {
		var own, static []*node
		switch {
		case n.IsClass():
			for _, member := range n.Children {
				if member.Traits.Has(target.Static) || member.Is("BLOCK") && strings.HasPrefix(member.Text(), "static") {
					walk(member, n.Owner, "static", &static)
				} else {
					walk(member, n.Owner, "new", &own)
				}
			}
			name(hostID{a.births[n.End-1], java.ConstructorName}, plan.MethodName(n.Owner, java.ConstructorName), own)
			name(hostID{a.births[n.End-1], java.StaticInitializerName}, plan.MethodName(n.Owner, java.StaticInitializerName), static)
		case n.Is("METHOD") && n.Symbol != "CONSTRUCTOR":
			children(n, n.Owner, n.Name, &own)
			name(hostID{birth: a.births[max(n.NameStart(), n.Start)]}, plan.MethodName(n.Owner, n.Name), own)
		case n.Is("LAMBDA_EXPRESSION"):
			stem := plan.MethodName(class, "lambda$"+method+"$")
			early := number(stem)
			children(n, class, method, &own)
			name(hostID{a.births[n.Start], byClass}, fmt.Sprint(stem, number(class)), own)
			name(hostID{a.births[n.Start], byMethod}, fmt.Sprint(stem, early), own)
		default:
			if children(n, class, method, calls); n.Is("METHOD_INVOCATION", "NEW_CLASS") {
				*calls = append(*calls, n)
			}
		}
	}
	for _, n := range a.Nodes {
		if n.Parent == nil {
			walk(n, "", "", new([]*node))
		}
	}
	return names
}

var lambdaName = regexp.MustCompile(`^lambda\$(.+)(\$\d+)$`)

// followed returns the names that a method of the plan has in next. One outside the program stays as it is.
func (n planNames) followed(method string, next planNames) (names []string) {
	known, variant := false, ""
	for _, before := range n.hosts {
		if before.name != method || known && before.variant != variant {
			continue
		}
		known, variant = true, before.variant
		for _, after := range next.hosts {
			if after.hostID == before.hostID {
				names = appendNew(names, after.name)
			}
		}
	}
	class, name, _ := strings.Cut(method, "::")
	constructor := plan.MethodName(class, java.ConstructorName)
	switch match := lambdaName.FindStringSubmatch(name); {
	case known:
	case !slices.ContainsFunc(n.hosts, func(h namedHost) bool { return h.name == constructor }):
		return []string{method}
	case match != nil && match[1] != "static" && match[1] != "new":
		// A lambda that javac numbers in yet another way lives as long as its method.
		for _, host := range n.followed(plan.MethodName(class, match[1]), next) {
			names = append(names, strings.Replace(host, "::", "::lambda$", 1)+match[2])
		}
	default:
		// Any other method that javac adds lives as long as its class.
		for _, host := range n.followed(constructor, next) {
			names = append(names, strings.TrimSuffix(host, java.ConstructorName)+name)
		}
	}
	return names
}

// moved returns the sites that a site has become. One that the source does not show follows only the name of its caller.
func (n planNames) moved(site plan.Site, next planNames) (sites []plan.Site) {
	i := slices.IndexFunc(n.sites, func(s namedSite) bool { return s.site == site })
	if i < 0 {
		for _, site.Caller = range n.followed(site.Caller, next) {
			sites = append(sites, site)
		}
		return sites
	}
	before := n.sites[i]
	for _, after := range next.sites {
		if after.birth == before.birth && (after.variant == byMethod) == (before.variant == byMethod) {
			sites = append(sites, after.site)
		}
	}
	return sites
}

// followedPlan is remappedPlan for an attributed program.
func followedPlan(p plan.Plan, base, next *attributed) plan.Plan {
	if len(p.Roots)+len(p.Decisions) == 0 {
		return p
	}
	before, after := base.planNames(), next.planNames()
	roots, decisions := p.Roots, p.Decisions
	p.Roots, p.Decisions = nil, nil
	for _, root := range roots {
		for _, name := range before.followed(root, after) {
			p.Roots = appendNew(p.Roots, name)
		}
	}
	for _, decision := range decisions {
		for _, decision.Site = range before.moved(decision.Site, after) {
			p.Decisions = appendNew(p.Decisions, decision)
		}
	}
	return p
}

// isEntryNode is isEntry for an attributed program.
func (e *editor) isEntryNode(n *node) bool {
	if n.Role != target.RoleMember || n.Name == "" {
		return false
	}
	isMain := func(m *node) bool { return m.Is("METHOD") && m.Name == "main" }
	if n.IsClass() {
		return n.Contains(isMain)
	}
	if isMain(n) {
		return true
	}
	needed := n.Is("METHOD") && n.Name == target.DriverMethod && e.plan.History().Warmup > 0 ||
		(n.Name == target.PauseMethod || n.Name == target.PauseField) && forcesDeopt(e.plan)
	return needed && (n.Parent == nil || slices.ContainsFunc(n.Parent.Children, isMain))
}

// isPinned reports whether a target, a flag or the program's reflection may know a member by its name and signature.
func (e *editor) isPinned(n *node) bool {
	return e.isEntryNode(n) || n.Role == target.RoleMember && n.Name != "" &&
		(e.flagsMention(n.Name) || n.Traits.Has(target.OverridesLibrary) || strings.Contains(e.base.Program.Source, `"`+n.Name+`"`))
}
