package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/inlinelog"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
)

// mostCallees bounds the methods that are compiled after the root.
const mostCallees = 48

// trial is an experiment under way.
type trial struct {
	model.Experiment
	lab          *Lab
	root, driver steer.Method
	pilot        *steer.Pilot

	jvm *jvm
	// trees holds the root's compilation, and then those of the methods that it still calls.
	trees   []inlinelog.Tree
	bailout string
	graal   graalProfiles
}

func (l *Lab) newTrial(e model.Experiment) (t *trial, err error) {
	if e.Untiered && e.Plan.Compiler == plan.C1 {
		return nil, model.BadInput("C1 needs tiered compilation")
	}
	t = &trial{Experiment: e, lab: l}
	if t.root, err = l.program.find(e.Root); err != nil {
		return nil, err
	}
	if t.driver, err = l.program.find(e.Driver); err != nil {
		return nil, err
	}
	// Replay data would need a second compilation, and would hide the compiler's own reasons.
	t.Plan.Control, t.Plan.Roots = plan.Setter, []string{e.Root.Name}
	if slices.Contains(steer.Controls(l.jdk, e.Plan.Compiler), plan.Directive) {
		t.Plan.Control = plan.Directive
	}
	t.pilot = steer.New(l.jdk, t.Plan, steer.NewCode(l.program.classes))
	return t, nil
}

func (t *trial) measure(ctx context.Context) (m model.Measurement, err error) {
	if t.jvm, err = t.lab.startJVM(ctx, "", t.flags()); err != nil {
		return m, err
	}
	defer t.jvm.close()
	if err := t.prepare(ctx); err != nil {
		return m, err
	}
	if m.Bytes, m.Digest, err = t.jvm.measure(ctx); err != nil {
		return m, err
	}
	if t.Timed {
		if m.Times, err = t.time(ctx); err != nil {
			return m, err
		}
	}
	log, err := t.finish()
	if err != nil {
		return m, err
	}
	m.Calls, m.Bailout, m.Limits, m.Deopts = t.observe(log), t.bailout, t.limits(), log.deopts()
	if t.Deopt {
		m.Deopts = append(m.Deopts, model.Event{Name: "forced", Count: 1})
	}
	return m, nil
}

// prepare takes a new JVM to where the root is compiled.
func (t *trial) prepare(ctx context.Context) error {
	load, err := t.lab.program.loadStep(t.Experiment)
	if err != nil {
		return err
	}
	profile := jdk.Message{"profile", key(t.root), strconv.Itoa(t.pilot.Level()), strconv.FormatBool(!t.Untiered)}
	if err := t.jvm.perform(ctx, load, profile, warmStep(t.Experiment), t.markStep()); err != nil {
		return err
	}
	if err := t.compile(ctx); err != nil || !t.Deopt {
		return err
	}
	if err := t.jvm.perform(ctx, jdk.Message{"deoptimize"}, warmStep(t.Experiment)); err != nil {
		return err
	}
	return t.compile(ctx)
}

// markStep forces and refuses callees as the annotations would.
func (t *trial) markStep() jdk.Message {
	var forced, refused []string
	orders := t.pilot.Setters()
	for _, m := range t.lab.program.bodies() {
		if slices.Contains(t.Force, m.ID().String()) || slices.Contains(orders, steer.Order{Callee: m.ID(), Force: true}) {
			forced = append(forced, key(m))
		} else if slices.Contains(orders, steer.Order{Callee: m.ID()}) {
			refused = append(refused, key(m))
		}
	}
	return slices.Concat(jdk.Message{"mark"}, counted(forced), counted(refused))
}

// compile compiles the root. Then, as a JVM would in time, it compiles what the
// root still calls and the driver, so that no profiling code is measured.
func (t *trial) compile(ctx context.Context) error {
	if err := t.jvm.perform(ctx, jdk.Message{"stop-profiling"}); err != nil {
		return err
	}
	t.trees = nil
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
		tree := compilation.Resolve(func(name string) *classfile.Class { return t.class(ctx, name) })
		t.trees = append(t.trees, tree)
		for _, callee := range t.stillCalled(ctx, tree) {
			if !slices.Contains(queue, callee) {
				queue = append(queue, callee)
			}
		}
	}
	return t.jvm.perform(ctx, jdk.Message{"settle"})
}

func (t *trial) compileOne(ctx context.Context, m steer.Method) (inlinelog.Compilation, error) {
	directive := ""
	if m == t.root {
		directive = t.pilot.Task(m).Directive
	}
	t.jvm.newOutput()
	reply, err := t.jvm.call(ctx, jdk.Message{"compile", key(m), directive})
	if err != nil {
		return inlinelog.Compilation{}, err
	}
	compilation := inlinelog.Compilation{Task: inlinelog.Task{Root: m.ID(), Size: m.CodeSize}}
	output := t.jvm.newOutput()
	if m == t.root {
		t.graal = parseGraalProfiles(output)
	}
	for _, logged := range inlinelog.Parse(output).Compilations {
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

func (t *trial) class(ctx context.Context, name string) *classfile.Class {
	if class := t.lab.program.class(name); class != nil {
		return class
	}
	return t.jvm.libraryClass(ctx, name)
}

// stillCalled returns the methods that a tree's refused calls may reach.
func (t *trial) stillCalled(ctx context.Context, tree inlinelog.Tree) []steer.Method {
	var callees []steer.Method
	for _, n := range tree.Nodes {
		switch {
		case n.Inlined, n.Reason == model.ReasonNeverExecuted, n.Reason == model.ReasonNotReached:
		case n.Reason.Unbound():
			for _, m := range t.lab.program.bodies() {
				if m.Name == n.Callee.Name {
					callees = append(callees, m)
				}
			}
		case n.Body != nil && n.Body.CodeSize > 0:
			callees = append(callees, steer.Method{Class: t.class(ctx, n.Callee.Class), Method: n.Body})
		}
	}
	return callees
}

func (t *trial) time(ctx context.Context) ([]time.Duration, error) {
	reply, err := t.jvm.call(ctx, jdk.Message{"time"})
	times := make([]time.Duration, len(reply))
	for i := 0; i < len(reply) && err == nil; i++ {
		times[i], err = time.ParseDuration(reply[i] + "ns")
	}
	return times, err
}

// finish ends the JVM, which only then completes its compile log.
func (t *trial) finish() (compileLog, error) {
	t.jvm.pipe.Close()
	text, err := os.ReadFile(filepath.Join(t.jvm.folder, compileLogFile))
	if err != nil {
		return compileLog{}, fmt.Errorf("read the JVM's compile log: %w", err)
	}
	var ids []int
	for _, tree := range t.trees {
		ids = append(ids, tree.ID)
	}
	return parseCompileLog(string(text), ids), nil
}
