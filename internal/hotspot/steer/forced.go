package steer

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
)

// Forced reports, for each call of a tree, whether it was inlined though the compiler's own heuristics
// refuse it. It applies their limits, at this JVM's defaults, to the counts that the compiler logged.
// What it cannot tell is not forced: all of Graal's calls, and without counts those that rest on the profile.
func (p *Planner) Forced(tree jvmlog.Tree, counts jvmlog.CallCounts) []bool {
	forced := make([]bool, len(tree.Nodes))
	if p.plan.Compiler == plan.Graal || p.Library == nil {
		return forced
	}
	h := p.ownHeuristics()
	// The adapters of method handles do not count toward the limit on depth.
	depths := make([]int, len(tree.Nodes))
	for i, n := range tree.Nodes {
		caller := jvmlog.CallPlace{Caller: tree.Root.Name, Size: tree.Size, BCI: n.BCI}
		if n.Parent >= 0 {
			depths[i], caller.Caller, caller.Size = depths[n.Parent], tree.Nodes[n.Parent].Callee.Name, tree.Nodes[n.Parent].Size
		}
		if !strings.HasPrefix(n.Callee.Class, "java.lang.invoke.") {
			depths[i]++
		}
		count, counted := counts[caller]
		forced[i] = n.Inlined && !n.Intrinsic && h.refuse(n, depths[i], count, counted) && !p.Library.HasInlineRule(n.Callee, n.Size)
	}
	return forced
}

// heuristics are a compiler's limits on inlining.
type heuristics struct {
	trivialSize, coldSize, hotSize, depth float64
	// A site is hot from hotRatio calls for each of its caller, or from hotCount calls. One under leastRatio is refused.
	hotRatio, hotCount, leastRatio float64
}

func (p *Planner) ownHeuristics() heuristics {
	own := func(name string) float64 {
		value, _ := p.user.Value(name)
		number, _ := strconv.ParseFloat(cmp.Or(value, p.jvm.Flags[name].Default), 64) // 0 for a flag that is missing.
		return number
	}
	if p.plan.Compiler == plan.C1 {
		size := cmp.Or(own("C1MaxInlineSize"), own("MaxInlineSize"))
		return heuristics{trivialSize: size, coldSize: size, hotSize: size, depth: cmp.Or(own("C1MaxInlineLevel"), own("MaxInlineLevel"))}
	}
	return heuristics{
		trivialSize: own("MaxTrivialSize"), coldSize: own("MaxInlineSize"), hotSize: own("FreqInlineSize"), depth: own("MaxInlineLevel"),
		hotRatio: own("InlineFrequencyRatio"), hotCount: own("InlineFrequencyCount"), leastRatio: own("MinInlineFrequencyRatio"),
	}
}

func (h heuristics) refuse(n jvmlog.Node, depth int, count jvmlog.CallCount, counted bool) bool {
	size, calls, ratio := float64(n.Size), float64(count.Calls), float64(count.Calls)/float64(max(count.Invocations, 1))
	switch {
	case size > h.hotSize || float64(depth) > h.depth+1:
		return true
	case size <= h.trivialSize || !counted || helpsEscapeAnalysis(n.Callee.Name):
		return false
	case ratio < h.leastRatio:
		return true
	}
	return size > h.coldSize && ratio < h.hotRatio && (h.hotCount == 0 || calls < h.hotCount) && !count.Throws
}

// helpsEscapeAnalysis takes in the constructors, the iterators and the methods of boxes, which C2 treats as hot.
func helpsEscapeAnalysis(name string) bool {
	return name == "<init>" || name == "valueOf" || strings.HasSuffix(name, "Value") || strings.HasSuffix(name, "terator")
}
