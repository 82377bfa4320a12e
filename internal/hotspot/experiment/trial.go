package experiment

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// mostCallees bounds the methods that are compiled after the root.
const mostCallees = 200

// trial is an experiment under way.
type trial struct {
	target.Experiment
	*experiments
	root, driver steer.Method
	planner      *steer.Planner

	// lookup knows the classes that are not the program's own.
	lookup jvmlog.Lookup

	jvm Worker
	// trees holds the root's compilation, and then those of the methods that it still calls.
	trees   []jvmlog.Tree
	bailout string
	graal   jvmlog.GraalProfiles
	// hot are the methods that the warm-up got C1 to compile.
	hot []steer.Method
}

func (x *experiments) newTrial(e target.Experiment) (t *trial, err error) {
	if e.Untiered && e.Plan.Compiler == plan.C1 {
		return nil, badinput.Errorf("C1 needs tiered compilation")
	}
	t = &trial{Experiment: e, experiments: x, lookup: x.library.NewCodeLookup()}
	if t.root, err = x.program.find(e.Root); err != nil {
		return nil, err
	}
	if t.driver, err = x.program.find(e.Driver); err != nil {
		return nil, err
	}
	// Replay data would need a second compilation, and would hide the compiler's own reasons.
	t.Plan.Control, t.Plan.Roots = plan.Setter, []string{e.Root.Name}
	if slices.Contains(steer.Controls(x.JDK, e.Plan.Compiler), plan.Directive) {
		t.Plan.Control = plan.Directive
	}
	t.planner = steer.New(x.JDK, t.Plan, steer.NewCode(x.program.classes))
	return t, nil
}

func (t *trial) measure(ctx context.Context) (m target.Measurement, err error) {
	if t.jvm, err = t.StartCompiler(t.Experiment, t.flags(), t.program.classPath); err != nil {
		return m, err
	}
	defer t.jvm.Close()
	if err := t.prepare(ctx); err != nil {
		return m, err
	}
	if m.Bytes, m.Digest, err = measure(ctx, t.jvm); err != nil {
		return m, err
	}
	if t.Timed {
		if m.Times, err = t.time(ctx); err != nil {
			return m, err
		}
	}
	log := t.profiles()
	m.Calls, m.Bailout, m.Limits, m.Deopts = t.observe(log), t.bailout, t.limits(), log.Deopts()
	if t.Deopt {
		m.Deopts = append(m.Deopts, target.Event{Name: "forced", Count: 1})
	}
	return m, nil
}

// prepare takes a new JVM through the first steps, and on to where the root is compiled.
func (t *trial) prepare(ctx context.Context, first ...worker.Step) error {
	load, err := t.program.loadStep(t.Experiment)
	if err != nil {
		return err
	}
	profile, warmUp := worker.StartProfiling(t.task(t.root), !t.Untiered), worker.CallDriver(t.Plan.Warmup)
	if err := perform(ctx, t.jvm, slices.Concat([]worker.Step{openStep()}, first, []worker.Step{load, profile, warmUp, worker.Setters(t.orders())})...); err != nil {
		return err
	}
	if err := t.compile(ctx); err != nil || !t.Deopt {
		return err
	}
	if err := perform(ctx, t.jvm, worker.Deoptimize(), warmUp); err != nil {
		return err
	}
	return t.compile(ctx)
}

// orders force and refuse callees as the annotations would.
func (t *trial) orders() steer.Orders {
	var orders steer.Orders
	planned := t.planner.Setters()
	for _, m := range t.program.bodies() {
		force, refuse := steer.Order{Callee: m.ID(), Force: true}, steer.Order{Callee: m.ID()}
		if slices.Contains(t.Force, m.ID().String()) || slices.Contains(planned, force) {
			orders = append(orders, force)
		} else if slices.Contains(planned, refuse) {
			orders = append(orders, refuse)
		}
	}
	return orders
}

// task steers only the root.
func (t *trial) task(m steer.Method) steer.Task {
	if m == t.root {
		return t.planner.Task(m)
	}
	return steer.Task{Root: m, Level: t.planner.Level(), EntryBCI: steer.MethodEntry}
}

// compile compiles the root. Then, as a JVM would in time, it compiles what the
// root still calls and the driver, so that no profiling code is measured.
func (t *trial) compile(ctx context.Context) error {
	if err := perform(ctx, t.jvm, worker.StopProfiling()); err != nil {
		return err
	}
	t.trees = nil
	t.jvm.Details() // The details of the warm-up's compilations are of no interest.
	t.noteHot()
	queue := []steer.Method{t.root}
	if t.driver != t.root {
		queue = append(queue, t.driver)
	}
	for i := 0; i < len(queue) && i <= mostCallees; i++ {
		compilation, err := t.compileOne(ctx, queue[i])
		if err != nil {
			return err
		}
		if i == 0 {
			t.bailout = compilation.Bailout
		}
		tree := compilation.Resolve(t.class)
		t.trees = append(t.trees, tree)
		for _, callee := range t.stillCalled(tree) {
			if !slices.Contains(queue, callee) {
				queue = append(queue, callee)
			}
		}
	}
	return perform(ctx, t.jvm, worker.Settle())
}

func (t *trial) noteHot() {
	for _, c := range jvmlog.Parse(t.jvm.Log()).Compilations {
		if class := t.lookup(c.Root.Class); class != nil {
			if m := (steer.Method{Class: class, Method: c.Resolve(t.lookup).Body}); m.Method != nil && !slices.Contains(t.hot, m) {
				t.hot = append(t.hot, m)
			}
		}
	}
}

func (t *trial) compileOne(ctx context.Context, m steer.Method) (jvmlog.Compilation, error) {
	t.jvm.Log()
	reply, err := t.jvm.Ask(ctx, worker.Optimize(t.task(m)))
	if err != nil {
		return jvmlog.Compilation{}, err
	}
	compilation := jvmlog.Compilation{Task: jvmlog.Task{Root: m.ID(), Size: m.CodeSize}}
	output := t.jvm.Log()
	if m == t.root {
		t.graal = jvmlog.ParseGraalProfiles(output)
	}
	for _, logged := range jvmlog.Parse(output).Compilations {
		if logged.Root == m.ID() && !logged.OSR {
			compilation = logged
		}
	}
	switch hasCode := reply[0] == "true"; {
	case !hasCode && compilation.Bailout == "":
		compilation.Bailout = "the JVM declined to compile it"
	case hasCode && compilation.ID == 0 && m == t.root:
		return compilation, fmt.Errorf("the JVM compiled %s but did not log it: does a flag turn its output off?", m.ID())
	}
	return compilation, nil
}

func (t *trial) class(name string) *classfile.Class {
	if class := t.program.class(name); class != nil {
		return class
	}
	return t.lookup(name)
}

// stillCalled returns the methods that a tree's refused calls may reach.
func (t *trial) stillCalled(tree jvmlog.Tree) []steer.Method {
	var callees []steer.Method
	for _, n := range tree.Nodes {
		switch {
		case n.Inlined, n.Reason == target.ReasonNeverExecuted, n.Reason == target.ReasonNotReached:
		case n.Reason.Unbound():
			// Left to C1, a callee would keep the allocations that the top tier removes.
			for _, m := range slices.Concat(t.program.bodies(), t.hot) {
				if m.Name == n.Callee.Name || n.Callee.Hidden() && strings.HasPrefix(m.Name, "lambda$") {
					callees = append(callees, m)
				}
			}
		case n.Body != nil && n.Body.CodeSize > 0:
			callees = append(callees, steer.Method{Class: t.class(n.Callee.Class), Method: n.Body})
		}
	}
	return callees
}

func (t *trial) time(ctx context.Context) ([]time.Duration, error) {
	reply, err := t.jvm.Ask(ctx, worker.Time())
	times := make([]time.Duration, len(reply))
	for i := 0; i < len(reply) && err == nil; i++ {
		times[i], err = time.ParseDuration(reply[i] + "ns")
	}
	return times, err
}

func (t *trial) profiles() jvmlog.Profiles {
	var ids []int
	for _, tree := range t.trees {
		ids = append(ids, tree.ID)
	}
	return jvmlog.ParseProfiles(t.jvm.Details(), ids)
}
