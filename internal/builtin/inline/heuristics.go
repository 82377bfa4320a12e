package inline

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// The runs of a site for each call of its method that make it hot, and rare.
const (
	hotFrequency  = 0.25
	rareFrequency = 0.0085
)

// immature is the count of a site in a method whose profile is not trusted.
const immature = -1

// Decide weighs a bound call, and notes in its node whether to inline it, and why.
func (t *Tree) Decide(id int32) *Node {
	n := &t.Nodes[id]
	n.Why, n.Inlined = t.weigh(n)
	if n.Inlined {
		if why, exceeded := t.exceedsLimit(n); exceeded {
			n.Why, n.Inlined = why, false
			return n
		}
		t.size += n.Method.Size
		n.Late = n.Action == plan.Late && t.g.On(option.LateInlining)
	}
	return n
}

// Reconsider refuses a call that was left for later if the graph has grown too big since.
func (t *Tree) Reconsider(id int32) *Node {
	n := &t.Nodes[id]
	if why, exceeded := t.exceedsNodeCount(n); exceeded && n.Inlined {
		n.Why, n.Inlined = why, false
	}
	return n
}

func (t *Tree) isForced(callee *bc.Method) bool {
	return callee.Adapter || slices.Contains(t.Forced, callee.Name)
}

// weigh applies the rules that a plan can overrule: those on the callee's size and the site's profile.
func (t *Tree) weigh(n *Node) (Why, bool) {
	callee := n.Method
	switch {
	case callee.Native != nil:
		return Why{target.ReasonNoBytecode, "library method"}, false
	case !t.g.On(option.Inlining):
		return Why{target.ReasonRefused, "inlining is switched off"}, false
	case n.Action == plan.Refuse:
		return Why{target.ReasonRefused, "refused by the plan"}, false
	case t.isForced(callee):
		return Why{target.ReasonForced, "forced method"}, true
	case n.Action != plan.Baseline:
		return Why{target.ReasonForced, "forced by the plan"}, true
	}
	count, frequency := t.count(n.Site)
	isHot, isTrivial := frequency >= hotFrequency, callee.Size <= t.g.Limit(option.MaxTrivialSize)
	switch {
	case isTrivial:
	case isHot && callee.Size > t.g.Limit(option.FreqInlineSize):
		return Why{target.ReasonHotTooBig, "hot, but above FreqInlineSize"}, false
	case !isHot && callee.Size > t.g.Limit(option.MaxInlineSize):
		return Why{target.ReasonTooBig, "not hot, and above MaxInlineSize"}, false
	}
	if !t.plan.Policy.AcceptsCold() {
		switch {
		case !isTrivial && !t.hasRun(callee):
			return Why{target.ReasonNeverExecuted, "callee never executed"}, false
		case !isTrivial && count > 0 && frequency < rareFrequency:
			return Why{target.ReasonLowFrequency, "site runs too rarely"}, false
		case !isTrivial || callee.Constructor:
			if words := t.whyNotReached(n, count); words != "" {
				return Why{target.ReasonNotReached, words}, false
			}
		}
	}
	switch {
	case isTrivial:
		return Why{target.ReasonTrivial, "within MaxTrivialSize"}, true
	case isHot:
		return Why{target.ReasonHot, "hot, and within FreqInlineSize"}, true
	}
	return Why{target.ReasonSmall, "within MaxInlineSize"}, true
}

func (t *Tree) hasRun(method *bc.Method) bool { return t.g.World.Profile.Of(method).Invocations() > 0 }

// count returns how often a site has run, in all and for each call of its method.
func (t *Tree) count(site *bc.Site) (count int64, frequency float64) {
	counters := t.g.World.Profile.Of(site.Caller)
	if !t.IsMature(counters) {
		return immature, 0
	}
	count = counters.Reached(site.PC)
	return count, float64(count) / float64(max(counters.Invocations(), 1))
}

// whyNotReached is HotSpot's rule for "call site not reached". It returns nothing for a site that counts as reached.
func (t *Tree) whyNotReached(n *Node, count int64) string {
	switch {
	case count > 0:
		return ""
	case !t.hasRun(n.Method):
		return "not reached: callee never executed"
	case !t.g.World.Profile.Resolved(n.Site):
		return "not reached: site not resolved"
	case count == immature || isInStartBlock(n.Site):
		return ""
	}
	return "not reached: count is 0"
}

func isInStartBlock(site *bc.Site) bool {
	method := site.Caller
	return !slices.ContainsFunc(method.Code[:site.PC], func(in bc.Instr) bool { return in.Op >= bc.If }) &&
		!slices.ContainsFunc(method.Loops, func(loop bc.LoopInfo) bool { return loop.Head <= site.PC })
}

// exceedsLimit applies the rules that hold whatever the plan says.
func (t *Tree) exceedsLimit(n *Node) (Why, bool) {
	forced := t.isForced(n.Method)
	switch {
	case n.Depth > t.g.Limit(option.MaxForceInlineLevel) && forced:
		return Why{target.ReasonTooDeep, "above MaxForceInlineLevel"}, true
	case n.Depth > t.g.Limit(option.MaxInlineLevel) && !forced:
		return Why{target.ReasonTooDeep, "above MaxInlineLevel"}, true
	case t.recursions(n) > t.g.Limit(option.MaxRecursiveInlineLevel):
		return Why{target.ReasonRecursive, "above MaxRecursiveInlineLevel"}, true
	case t.size+n.Method.Size > t.g.Limit(option.DesiredMethodLimit) && !forced && n.Method.Size > t.g.Limit(option.MaxTrivialSize):
		return Why{target.ReasonTotalSize, "above DesiredMethodLimit"}, true
	}
	return t.exceedsNodeCount(n)
}

func (t *Tree) exceedsNodeCount(n *Node) (Why, bool) {
	limit := t.g.Limit(option.NodeCountInliningCutoff)
	if t.isForced(n.Method) || n.Method.Size <= t.g.Limit(option.MaxTrivialSize) {
		limit *= 2
	}
	return Why{target.ReasonTotalSize, "above NodeCountInliningCutoff"}, int(t.g.NumValues) > limit
}

// recursions counts the callers in the tree that are the callee itself.
func (t *Tree) recursions(n *Node) int {
	count := 0
	for caller := n; caller.Site != nil; {
		if caller = &t.Nodes[caller.Parent]; caller.Method == n.Method {
			count++
		}
	}
	return count
}
