package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/escape"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// recordedBytes bounds what is allocated while each allocation costs a stack trace.
const recordedBytes = 1 << 20

// stack is where some bytes were allocated.
type stack struct {
	class string
	bytes int64
	// frames is outermost first.
	frames []frame
}

type frame struct {
	method    jvmlog.Method
	bci, line int
	// kind is Flight Recorder's: "Interpreted", "JIT compiled", "Inlined" or "Native".
	kind string
}

// findAllocations repeats the experiment in a JVM that records each allocation.
func (t *trial) findAllocations(ctx context.Context, bytesPerPass int64) ([]target.Allocation, error) {
	calls := int64(len(t.Inputs()))
	calls = min(calls, calls*recordedBytes/bytesPerPass)
	if calls == 0 {
		return nil, nil
	}
	recorder, err := t.JDK.Helper(ctx, worker.RecorderSources())
	if err != nil {
		return nil, err
	}
	// Without retransform=false, the recorder would change the JDK's bytecode.
	flags := t.flags("-XX:-UseTLAB", "-XX:FlightRecorderOptions=retransform=false,stackdepth=256", "-Djava.io.tmpdir=.")
	if t.jvm, err = t.StartCompiler(t.Experiment, flags, append(slices.Clip(t.program.classPath), recorder)); err != nil {
		return nil, err
	}
	defer t.jvm.Close()
	if err := t.prepare(ctx, worker.StartRecorder()); err != nil {
		return nil, err
	}
	if _, _, err := measure(ctx, t.jvm); err != nil {
		return nil, err
	}
	stacks, err := t.jvm.Ask(ctx, worker.Record(calls))
	if err != nil {
		return nil, err
	}
	return t.explain(parseStacks(stacks), t.profiles(), calls), nil
}

func parseStacks(reply jdk.Message) []stack {
	var stacks []stack
	for ; len(reply) >= 2; reply = reply[2:] {
		lines := strings.Split(reply[1], "\n")
		s := stack{class: classfile.TypeName(lines[0])}
		s.bytes, _ = strconv.ParseInt(reply[0], 10, 64)
		for _, line := range slices.Backward(lines[1:]) {
			if fields := strings.Split(line, "\t"); len(fields) == 5 {
				f := frame{method: jvmlog.Method{Class: fields[0], Name: fields[1]}, kind: fields[4]}
				f.bci, _ = strconv.Atoi(fields[2])
				f.line, _ = strconv.Atoi(fields[3])
				s.frames = append(s.frames, f)
			}
		}
		if len(s.frames) > 0 {
			stacks = append(stacks, s)
		}
	}
	return stacks
}

// explain sums the stacks up by site, the largest first.
func (t *trial) explain(stacks []stack, log jvmlog.Profiles, calls int64) []target.Allocation {
	var allocations []target.Allocation
	for _, s := range stacks {
		a := t.explainOne(s, stacks, log)
		i := slices.IndexFunc(allocations, func(b target.Allocation) bool {
			return a.Class == b.Class && a.Method == b.Method && a.Line == b.Line && slices.Equal(a.Escapes, b.Escapes)
		})
		if i < 0 {
			i, allocations = len(allocations), append(allocations, a)
		}
		allocations[i].BytesPerCall += float64(s.bytes)
	}
	for i := range allocations {
		allocations[i].BytesPerCall = math.Ceil(allocations[i].BytesPerCall*1000/float64(calls)) / 1000
	}
	slices.SortStableFunc(allocations, func(a, b target.Allocation) int {
		return cmp.Or(cmp.Compare(b.BytesPerCall, a.BytesPerCall), cmp.Compare(a.Line, b.Line))
	})
	return allocations
}

func (t *trial) explainOne(s stack, all []stack, log jvmlog.Profiles) target.Allocation {
	top := s.frames[len(s.frames)-1]
	a := target.Allocation{Class: s.class, Method: top.method.Stable().String(), Line: max(0, top.line), Escapes: []target.Escape{}}
	root := slices.IndexFunc(s.frames, func(f frame) bool { return f.method == t.root.ID() })
	switch {
	case root < 0:
		a.Escapes = append(a.Escapes, target.Escape{Kind: target.EscapeOutside})
		return a
	case t.Plan.Compiler == plan.C1 || s.frames[root].kind == "Interpreted" || t.bailout != "":
		a.Escapes = append(a.Escapes, target.Escape{Kind: target.EscapeUnanalyzed})
		return a
	}
	maker := root
	for next := t.nextCompiled(s.frames, root); next < len(s.frames); next = t.nextCompiled(s.frames, next) {
		if caller := s.frames[next-1]; maker == root {
			a.Escapes = append(a.Escapes, target.Escape{
				Kind: target.EscapeNotInlined, Subject: s.frames[next].method.Stable().String(),
				Method: caller.method.Stable().String(), Line: max(0, caller.line),
			})
		}
		maker = next
	}
	if site, ok := t.findSite(s.class, s.frames[maker:], all, log); ok {
		a.Method, a.Line = site.Method.String(), site.Line
		for _, e := range site.Escapes {
			if e.Kind != target.EscapeReturned || maker == root {
				a.Escapes = append(a.Escapes, e)
			}
		}
	}
	return a
}

// treeOf returns a method's compilation, which is empty if it had none.
func (t *trial) treeOf(m jvmlog.Method) jvmlog.Tree {
	if i := slices.IndexFunc(t.trees, func(tree jvmlog.Tree) bool { return tree.Root == m }); i >= 0 {
		return t.trees[i]
	}
	return jvmlog.Tree{}
}

// nextCompiled returns the index of the first frame after root that is not
// inlined in it. Older recorders do not mark inlined frames, so the tree has to tell.
func (t *trial) nextCompiled(frames []frame, root int) int {
	nodes, parent := t.treeOf(frames[root].method).Nodes, -1
	for i := root + 1; i < len(frames); i++ {
		child := slices.IndexFunc(nodes, func(n jvmlog.Node) bool {
			return n.Parent == parent && n.Inlined && n.BCI == frames[i-1].bci && n.Callee.Name == frames[i].method.Name
		})
		if child < 0 && frames[i].kind != "Inlined" {
			return i
		}
		if parent = child; child < 0 {
			nodes = nil
		}
	}
	return len(frames)
}

// findSite returns the analysis of the site that the frames of one compilation end at.
func (t *trial) findSite(class string, frames []frame, all []stack, log jvmlog.Profiles) (escape.Site, bool) {
	sites := escape.Analyze(t.treeOf(frames[0].method), escape.Facts{
		LogsEveryCall: t.Plan.Compiler == plan.C2,
		Branch:        log.Branch,
		Stays: func(class string) bool {
			return slices.ContainsFunc(all, func(s stack) bool { return s.class == class })
		},
	})
	sites = slices.DeleteFunc(sites, func(site escape.Site) bool { return site.Class != class })
	var path []int
	for _, f := range frames {
		path = append(path, f.bci)
	}
	if i := slices.IndexFunc(sites, func(site escape.Site) bool { return slices.Equal(site.Path, path) }); i >= 0 {
		return sites[i], true
	}
	// Graal makes an object where it escapes, and not where the source does.
	if i := slices.IndexFunc(sites, func(site escape.Site) bool { return len(site.Escapes) > 0 }); i >= 0 && t.Plan.Compiler == plan.Graal {
		return sites[i], true
	}
	return escape.Site{}, false
}
