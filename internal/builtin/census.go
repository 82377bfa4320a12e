package builtin

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/opt"
	"github.com/coldcall/coldcall/internal/target"
)

// census counts what a trial allocates, and says why the compiler left each allocation in.
type census struct {
	*trial
	graph *ir.Graph
	tree  *inline.Tree
	bytes int64
	sites []allocationSite
	sizes []int64
}

type allocationSite struct {
	bc.Place
	class *bc.Class
	// underRoot says that the root's compiled code was running, or waiting for a call.
	compiled, underRoot bool
}

func (c *census) add(class *bc.Class, bytes int) {
	site := allocationSite{c.machine.Here, class, c.machine.HereIsCompiled, c.engine.Executor.Running > 0}
	position := slices.Index(c.sites, site)
	if position < 0 {
		position, c.sites, c.sizes = len(c.sites), append(c.sites, site), append(c.sizes, 0)
	}
	c.sizes[position] += int64(bytes)
	c.bytes += int64(bytes)
}

func (c *census) explain() []target.Allocation {
	var allocations []target.Allocation
	for i, site := range c.sites {
		method, line := c.locate(site.Place)
		allocations = append(allocations, target.Allocation{
			Class: bc.Type{Kind: bc.Ref, Class: site.class}.String(), Method: method, Line: line,
			BytesPerCall: float64(c.sizes[i]) / float64(len(c.Inputs())), Escapes: c.causes(site),
		})
	}
	return allocations
}

func (c *census) locate(place bc.Place) (method string, line int) {
	m := c.image.Methods[place.Method]
	return m.Name, int(m.Lines[place.PC])
}

func (c *census) escapeAt(kind target.EscapeKind, place bc.Place, subject string) target.Escape {
	method, line := c.locate(place)
	return target.Escape{Kind: kind, Method: method, Line: line, Subject: subject}
}

func (c *census) causes(site allocationSite) []target.Escape {
	method := c.image.Methods[site.Method]
	switch in := method.Code[site.PC]; {
	case !site.underRoot && method != c.root:
		return []target.Escape{{Kind: target.EscapeOutside}}
	case !site.compiled:
		return []target.Escape{c.whyInterpreted(method)}
	case in.Op == bc.Invoke && len(opt.Obstacles(c.graph, site.Place)) == 0:
		return []target.Escape{c.escapeAt(target.EscapeNotInlined, site.Place, c.image.Sites[in.C].Callee.Name)}
	}
	var causes []target.Escape
	for _, obstacle := range opt.Obstacles(c.graph, site.Place) {
		if cause := c.escapeAt(obstacle.Kind, obstacle.User.Origin, c.subject(obstacle.User)); !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	return causes
}

func (c *census) subject(user *ir.Value) string {
	switch user.Op {
	case ir.StoreField, ir.StoreStatic:
		return c.graph.Field(user).Owner.Name + "." + c.graph.Field(user).Name
	case ir.Call:
		return c.image.Methods[user.Aux].Name
	case ir.CallVirtual:
		return c.image.Sites[c.image.Methods[user.Origin.Method].Code[user.Origin.PC].C].Callee.Name
	}
	return ""
}

// whyInterpreted tells a callee that was not inlined from a frame that was deoptimized.
func (c *census) whyInterpreted(method *bc.Method) target.Escape {
	wasCompiled := method == c.root
	for _, n := range c.tree.Nodes[1:] {
		if n.Method == method && !n.Inlined {
			return c.escapeAt(target.EscapeNotInlined, bc.Place{Method: n.Site.Caller.ID, PC: n.Site.PC}, method.Name)
		}
		wasCompiled = wasCompiled || n.Method == method
	}
	if wasCompiled {
		return target.Escape{Kind: target.EscapeUnanalyzed}
	}
	return target.Escape{Kind: target.EscapeNotInlined, Subject: method.Name}
}
