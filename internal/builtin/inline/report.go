package inline

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Calls returns the tree in preorder and in the vocabulary that all targets share.
// It leaves out the library calls that the source does not spell out.
func (t *Tree) Calls() []target.ObservedCall {
	type key struct{ parent, site int32 }
	nodesAt := map[key][]int32{}
	for id := 1; id < len(t.Nodes); id++ {
		at := key{t.Nodes[id].Parent, t.Nodes[id].Site.ID}
		nodesAt[at] = append(nodesAt[at], int32(id))
	}
	var calls []target.ObservedCall
	var visit func(parent int32)
	visit = func(parent int32) {
		for _, in := range t.Nodes[parent].Method.Code {
			if in.Op != bc.Invoke {
				continue
			}
			site := t.g.Program.Sites[in.C]
			if site.Callee.Native != nil && site.Name == (plan.Site{}) {
				continue
			}
			ids := nodesAt[key{parent, site.ID}]
			if len(ids) == 0 {
				why := Why{target.ReasonNotReached, "in code that the compiler left out"}
				calls = append(calls, t.describe(&Node{Depth: t.Nodes[parent].Depth + 1, Site: site, Method: site.Callee, Why: why}, true))
			}
			for _, id := range ids {
				if calls = append(calls, t.describe(&t.Nodes[id], false)); t.Nodes[id].Inlined {
					visit(id)
				}
			}
		}
	}
	visit(0)
	return calls
}

func (t *Tree) describe(n *Node, pruned bool) target.ObservedCall {
	call := target.ObservedCall{Virtual: n.Site.Virtual, Pruned: pruned, Call: target.Call{
		Site: n.Site.Name, Callee: n.Method.Name, Depth: n.Depth, Line: int(n.Site.Caller.Lines[n.Site.PC]), Size: n.Method.Size,
		Inlined: n.Inlined, Late: n.Inlined && n.Late, Reason: n.Why.Reason, Words: n.Why.Words,
	}}
	if n.Receiver == nil && n.Why.Reason != target.ReasonMegamorphic {
		return call
	}
	seen := t.g.World.Profile.Receivers(n.Site)
	for row, count := range seen.Count {
		if count > 0 {
			percent := 100 * count / (seen.Count[0] + seen.Count[1] + seen.Others)
			call.Receivers = append(call.Receivers, target.Receiver{Class: t.g.Program.Classes[seen.Class[row]].Name, Percent: int(percent)})
		}
	}
	return call
}

// Limits returns the settings that stand behind the reasons to refuse.
func (t *Tree) Limits() []target.Limit {
	limit := func(reason target.Reason, l option.Limit) target.Limit {
		return target.Limit{Reason: reason, Name: l.String(), Value: t.g.Limit(l)}
	}
	return []target.Limit{
		limit(target.ReasonTooBig, option.MaxInlineSize),
		limit(target.ReasonHotTooBig, option.FreqInlineSize),
		limit(target.ReasonTooDeep, option.MaxInlineLevel),
		limit(target.ReasonRecursive, option.MaxRecursiveInlineLevel),
		limit(target.ReasonTotalSize, option.DesiredMethodLimit),
	}
}
