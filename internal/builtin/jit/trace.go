package jit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// deepestCounted is the depth from which inline trees count as equally deep.
const deepestCounted = 16

// recorder gathers the trace of one run.
type recorder struct {
	trace    target.Trace
	tally    ir.Tally
	outcomes map[outcome]int
	depths   [deepestCounted + 1]int
}

// outcome says whether a call was inlined, and why.
type outcome struct {
	inlined bool
	reason  target.Reason
}

// record adds the newest compilation to the trace, also if it has failed.
func (e *Engine) record(t task, started clock) {
	e.trace.CompilerCPU += started.stop()
	depth := 0
	for i := 1; i < len(e.tree.Nodes); i++ {
		n := &e.tree.Nodes[i]
		if n.Method.Native != nil {
			continue
		}
		if n.Inlined {
			e.trace.InlinedSites++
			depth = max(depth, n.Depth)
		}
		if n.Action != plan.Baseline && !n.Site.Virtual {
			e.trace.Planned++
			if n.Inlined == (n.Action != plan.Refuse) {
				e.trace.Obeyed++
			}
		}
		e.outcomes[outcome{n.Inlined, n.Why.Reason}]++
	}
	e.depths[min(depth, deepestCounted)]++
	if !e.Tree {
		return
	}
	if !slices.Contains(e.trace.Roots, t.method.Name) {
		e.trace.Roots = append(e.trace.Roots, t.method.Name)
	}
	compilation := target.Compilation{Root: t.method.Name, OSR: t.loop != nil}
	for _, call := range e.tree.Calls() {
		if !call.Pruned {
			compilation.Calls = append(compilation.Calls, call.Call)
		}
	}
	e.trace.Compilations = append(e.trace.Compilations, compilation)
}

// Trace returns what the compiler has done since Start.
func (e *Engine) Trace() target.Trace {
	trace := e.trace
	if e.Tree {
		trace.Decisions = e.policy.Decisions(e.machine.Program)
	}
	if e.Events {
		trace.Events = e.events()
	}
	return trace
}

func (e *Engine) events() []target.Event {
	events := make([]target.Event, 0, option.NumSwitches)
	add := func(group, what string, count int) {
		if count > 0 {
			events = append(events, target.Event{Name: group + what, Count: count})
		}
	}
	for s, count := range e.tally {
		add("pass:", option.Switch(s).String(), count)
	}
	add("eliminated:", "allocation", e.tally[option.ScalarReplacement])
	add("eliminated:", "lock", e.tally[option.LockElision]+e.tally[option.NestedLockElision])
	for reason, count := range e.Executor.Traps {
		add("trap:", ir.TrapReason(reason).String(), count)
	}
	for depth, count := range e.depths {
		add("depth:", strconv.Itoa(depth), count)
	}
	for o, count := range e.outcomes {
		group := "refused:"
		if o.inlined {
			group = "inlined:"
		}
		add(group, strings.ReplaceAll(string(o.reason), " ", "-"), count)
	}
	slices.SortFunc(events, func(a, b target.Event) int { return cmp.Compare(a.Name, b.Name) })
	return events
}
