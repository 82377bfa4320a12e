package hotspot

import (
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
)

// script is the order of a run's steps in a worker. The interpreter's has no pilot and no tracer.
type script struct {
	program *program
	history plan.History
	pilot   *steer.Pilot
	live    []plan.Setting
	tracer  *tracer

	// sent is the steps of the last run.
	sent []worker.Step
}

// preamble returns the steps that run none of the program.
func (c *script) preamble() []worker.Step {
	folder := c.program.dir
	if c.program.ownsProcess {
		folder = ""
	}
	open := worker.Open(folder, c.program.mainClass, c.program.source.Args)
	if c.pilot == nil {
		return []worker.Step{open}
	}
	return []worker.Step{worker.Flags(c.live), open}
}

// run returns the reply to main.
func (c *script) run(s *session) (worker.Reply, error) {
	for _, step := range c.beforeCompiling() {
		if _, err := s.take(step); err != nil {
			return "", err
		}
	}
	if c.pilot == nil {
		return s.take(worker.Main(0))
	}
	// What the JVM compiled by itself is not the plan's doing.
	s.stderr.take(maxLog)
	s.takeDetails()
	for _, root := range c.pilot.Roots() {
		if err := c.compile(s, root); err != nil {
			return "", err
		}
	}
	return s.take(worker.Main(c.pilot.Recompilations()))
}

func (c *script) beforeCompiling() []worker.Step {
	classes := []string{c.program.mainClass}
	if c.history.InitAll {
		classes = c.program.classNames
	}
	steps := []worker.Step{worker.Initialize(classes)}
	if c.pilot != nil {
		if pauses := c.pilot.Pauses(); len(pauses) > 0 {
			steps = append(steps, worker.Pauses(pauses))
		}
	}
	if c.history.Warmup > 0 {
		steps = append(steps, worker.WarmUp(c.history.Warmup))
	}
	// A main that exits would end the run before anything is compiled.
	if c.history.SilentMain && !c.program.exits {
		steps = append(steps, worker.Rehearse())
	}
	if c.pilot != nil {
		if orders := c.pilot.Setters(); len(orders) > 0 {
			steps = append(steps, worker.Setters(orders))
		}
	}
	return steps
}

// compile compiles a root, and again site by site if its first tree is not the planned one.
func (c *script) compile(s *session, root steer.Method) error {
	task := c.pilot.Task(root)
	for {
		reply, err := s.send(worker.Compile(task), true)
		tree, logged := c.tracer.readTask(task, s.stderr.take(maxLog))
		if err == nil && reply == worker.Done && logged && task.Replay == nil {
			if refined, differs := c.pilot.Refine(task, tree); differs {
				task = refined
				s.takeDetails()
				continue
			}
		}
		c.tracer.endTask(root.ID(), reply, tree, logged)
		c.tracer.events.addDetails(s.takeDetails())
		return err
	}
}

// whole returns the steps of the last run, and those that its early end left out.
func (c *script) whole() []worker.Step {
	steps := slices.Clone(c.sent)
	add := func(step worker.Step) {
		if !slices.ContainsFunc(c.sent, func(sent worker.Step) bool { return slices.Equal(sent, step) }) {
			steps = append(steps, step)
		}
	}
	for _, step := range slices.Concat(c.preamble(), c.beforeCompiling()) {
		add(step)
	}
	for _, root := range c.pilot.Roots() {
		add(worker.Compile(c.pilot.Task(root)))
	}
	add(worker.Main(c.pilot.Recompilations()))
	return steps
}
