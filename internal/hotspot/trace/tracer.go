// Package trace reads from a JVM's log what its compiler did in a run.
package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/calltree"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// maxTrees bounds Trace.Compilations, as a JVM that is left to itself may compile without end.
const maxTrees = 500

// Tracer makes a run's trace from the JVM's log.
type Tracer struct {
	planner *steer.Planner
	code    *steer.Code
	how     target.RunOptions

	trace  target.Trace
	events events
	// compiled holds the roots that got code.
	compiled map[steer.Name]bool
	forcing  forcing
	// Failure is an exception in Graal, which the JVM outlives.
	Failure *target.Crash
}

func New(planner *steer.Planner, code *steer.Code, how target.RunOptions) *Tracer {
	t := &Tracer{planner: planner, code: code, how: how, compiled: map[steer.Name]bool{}}
	if how.Events {
		t.events = events{}
	}
	return t
}

// Parse reads a stretch of the log, and notes what went wrong in it.
func (t *Tracer) Parse(text string) jvmlog.Log {
	t.trace.Ignored = t.trace.Ignored || strings.Contains(text, "ciReplay:")
	if t.Failure == nil && t.planner.Compiler() == plan.Graal {
		t.Failure = GraalFailure(text)
	}
	return jvmlog.Parse(text)
}

// TreeOf finds a task's compilation in a log. Overloads are told apart by their size.
func (t *Tracer) TreeOf(task steer.Task, log jvmlog.Log) (tree jvmlog.Tree, logged bool) {
	for _, c := range slices.Backward(log.Compilations) {
		if c.Root != task.Root.ID() || c.Size != task.Root.CodeSize || !t.planner.IsPlanned(c.Task) {
			continue
		}
		if tree = c.Resolve(t.code.Lookup); tree.Body == task.Root.Method {
			t.events.addBailout(c.Bailout)
			return tree, true
		}
	}
	return jvmlog.Tree{}, false
}

// EndTask records a root's last compilation on demand. There is no reply after a crash.
func (t *Tracer) EndTask(root steer.Name, reply worker.Reply, tree jvmlog.Tree, logged bool) {
	t.trace.Ignored = t.trace.Ignored || reply == worker.Ignored
	switch {
	case reply == worker.Done || reply == worker.Ignored:
		tree.Root = root // The user's flags can turn the log off.
		t.addCode(tree)
	case logged:
		t.addTree(tree)
	}
}

// AddSurvey takes the cost of a compilation whose code is replaced before it runs.
func (t *Tracer) AddSurvey(cpu time.Duration) { t.trace.SurveyCPU += cpu }

// ReadRun reads the log of a stretch in which the program ran.
func (t *Tracer) ReadRun(text string) {
	log := t.Parse(text)
	for _, c := range log.Compilations {
		switch {
		case !t.planner.IsPlanned(c.Task):
		case !t.planner.MayCompile(c.Root):
			t.trace.CompiledLibrary++
		case c.Bailout != "":
			t.events.addBailout(c.Bailout)
		default:
			t.addCode(c.Resolve(t.code.Lookup))
		}
	}
	for _, invalidation := range log.Invalidations {
		if t.compiled[invalidation.Root] && t.planner.IsPlanned(invalidation.Task) {
			t.events.add("code:invalidated")
		}
	}
}

// ReadsDetails reports whether ReadDetails is of any use.
func (t *Tracer) ReadsDetails() bool { return t.how.Events || t.countsForced() }

// ReadDetails reads what LogCompilation has written.
func (t *Tracer) ReadDetails(log string) {
	if t.countsForced() {
		t.forcing.counts = jvmlog.ParseCallCounts(log)
	}
	for name := range jvmlog.Events(log) {
		t.events.add(name)
	}
}

func (t *Tracer) addCode(tree jvmlog.Tree) {
	if t.compiled[tree.Root] {
		t.events.add("code:recompiled")
	}
	t.compiled[tree.Root] = true
	planned, obeyed := t.planner.Audit(tree)
	t.trace.Planned += planned
	t.trace.Obeyed += obeyed
	for _, n := range tree.Nodes {
		if n.Inlined && !n.Intrinsic {
			t.trace.InlinedSites++
		}
	}
	if t.countsForced() {
		t.forcing.codes = append(t.forcing.codes, &calltree.Code{Tree: tree})
	}
	t.events.addTree(tree)
	t.addTree(tree)
}

func (t *Tracer) addTree(tree jvmlog.Tree) {
	if t.how.Tree && len(t.trace.Compilations) < maxTrees {
		t.trace.Compilations = append(t.trace.Compilations, tree.Model())
	}
}

// Finish takes the calls that main makes, or nil if they are not known.
func (t *Tracer) Finish(spent jvm.Spent, calls calltree.Tree) target.Trace {
	t.countForced(calls)
	t.trace.Compiled = len(t.compiled)
	t.trace.CompilerCPU, t.trace.Slow = spent.Compilers, spent.Slow
	t.trace.Events = t.events.sorted()
	if t.trace.Roots = t.planner.FrozenRoots(); t.how.Tree {
		t.trace.Decisions = t.planner.FrozenDecisions()
	}
	return t.trace
}
