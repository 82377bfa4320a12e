package trace

import (
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/calltree"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
)

// forcing is what it takes to count a run's forced sites.
type forcing struct {
	codes  []*calltree.Code
	counts map[int]jvmlog.CallCounts
	// lines has those of each root's compilations, in order.
	lines map[string][]calltree.Lines
}

func (t *Tracer) countsForced() bool { return t.how.Forced && t.planner.Library != nil }

// ReadLines takes what follows the reply to worker.Main.
func (t *Tracer) ReadLines(results []worker.Reply) {
	t.forcing.lines = map[string][]calltree.Lines{}
	for pair := range slices.Chunk(results, 2) {
		lines, _ := strconv.ParseUint(string(pair[1]), 10, 64) // The worker writes it.
		t.forcing.lines[string(pair[0])] = append(t.forcing.lines[string(pair[0])], lines)
	}
}

func (t *Tracer) countForced(calls calltree.Tree) {
	f, forced := &t.forcing, &t.trace.Forced
	for _, code := range f.codes {
		if lines := f.lines[code.Root.String()]; len(lines) > 0 {
			code.Lines, f.lines[code.Root.String()] = lines[0], lines[1:]
		}
	}
	calls.Mark(f.codes)
	for _, code := range f.codes {
		for i, isForced := range t.planner.Forced(code.Tree, f.counts[code.ID]) {
			if !isForced {
				continue
			}
			forced.Sites++
			kind := "own"
			if callee := code.Nodes[i].Callee; t.code.Lookup(callee.Class) == nil && !callee.Hidden() {
				forced.Library++
				kind = "library"
			}
			if code.Ran[i] {
				forced.Run++
				t.events.add("forced:" + kind + "-ran")
			}
		}
	}
}
