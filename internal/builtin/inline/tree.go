package inline

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Tree makes and records the decisions of one compilation.
type Tree struct {
	*Policy
	g *ir.Graph
	// Nodes starts with the root. A node comes after its parent.
	Nodes []Node
	// Unloaded lists the classes whose loading would make the code wrong.
	Unloaded []*bc.Class
	// size is the bytecode size of the root and all that is inlined into it.
	size int
}

// Node is one call of one callee.
type Node struct {
	Parent int32
	Depth  int
	Site   *bc.Site
	// Method is the declared method if the call is not bound.
	Method *bc.Method
	// Receiver is the class that a guard has checked, or nil.
	Receiver *bc.Class
	// Action is what the plan asked for.
	Action        plan.Action
	Inlined, Late bool
	Why           Why
}

// Why is a reason, with the compiler's own words for it.
type Why struct {
	Reason target.Reason
	Words  string
}

// Reset starts the tree of a new compilation.
func (t *Tree) Reset(policy *Policy, g *ir.Graph) {
	*t = Tree{Policy: policy, g: g, Nodes: append(t.Nodes[:0], Node{Method: g.Root}), size: g.Root.Size}
}

// Add records a call in the method of the parent node, as not inlined, and returns its node.
func (t *Tree) Add(parent int32, site *bc.Site, callee *bc.Method, why Why) int32 {
	action := t.choice(site).action
	if site.Caller.Adapter {
		action = t.Nodes[parent].Action
	}
	t.Nodes = append(t.Nodes, Node{Parent: parent, Depth: t.Nodes[parent].Depth + 1, Site: site, Method: callee, Action: action, Why: why})
	return int32(len(t.Nodes) - 1)
}
