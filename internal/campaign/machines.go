package campaign

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// machineRun programs in a row share a machine, since a new JVM costs as much as several of them.
	machineRun = 24
	// After settlingPrograms the common machines have had their turns. From then on the runs double whenever the campaign has.
	settlingPrograms, maxDoublings = 16 * machineRun, 4
	// With feedback, a run gets the most promising of this many machines.
	machineCandidates = 6
	// parentTries is enough to find a case on one of the common machines.
	parentTries = 16
)

// machines chooses how the JVMs of a campaign are set up: their collector, and the flags that they keep for life.
type machines struct {
	mu sync.Mutex
	// next is the first run that has no machine yet, and last the machine of the one before.
	next, last uint64
}

// of returns the seed of the machine for a program. Without a judge it depends on the campaign's seed and the program's number alone.
// With one, each of the jobs gets a whole run.
func (m *machines) of(seed, number uint64, jobs int, judge func(machine uint64) float64) uint64 {
	if judge != nil {
		number /= uint64(jobs)
	}
	doublings := min(bits.Len64(number/settlingPrograms), maxDoublings)
	run := number / machineRun >> doublings << doublings
	random := rand.New(rand.NewPCG(plan.Hash(seed, "machine"), run))
	draw := func() uint64 { return random.Uint64N(plan.Machines) }
	if judge == nil {
		return draw()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if run >= m.next {
		m.next, m.last = run+1, likeliest(machineCandidates, draw, judge)
	}
	return m.last
}

// machineOf names a plan's JVM by the flag that it keeps for life, or else by its collector.
func machineOf(p plan.Plan, space oracle.Space) string {
	for _, s := range p.Settings {
		if slices.ContainsFunc(space.Knobs, func(k plan.Knob) bool { return k.Name == s.Name && k.Lasting }) {
			return s.Name + "=" + s.Value
		}
	}
	return p.Collector
}

// jvmOf is the same for the plans that one worker can run.
func jvmOf(p plan.Plan, space oracle.Space) string { return p.Collector + " " + machineOf(p, space) }

// barePlan is a plan on a machine, for no program.
func barePlan(machine uint64, policy plan.Policy, space oracle.Space) plan.Plan {
	return mutate.Plan(mutate.Token{Seed: machine, Policy: policy}, space)
}

// place gives a fresh program the machine of its run.
func (j *job) place(d *draft, number uint64, space oracle.Space) {
	if len(space.Collectors) == 0 {
		return
	}
	var judge func(uint64) float64
	if !j.config.NoFeedback {
		judge = func(machine uint64) float64 {
			return j.feedback.promiseOfMachine(machineOf(barePlan(machine, d.token.Policy, space), space))
		}
	}
	machine := j.machines.of(j.record.Seed, number, j.config.Jobs*j.config.Shard.Count, judge)
	d.token = mutate.NewToken(onMachine(d.token.Seed, machine), d.token.Dialect, d.token.Policy)
}

// onMachine returns a program's seed, changed so that it picks the same machine as other does.
func onMachine(seed, other uint64) uint64 { return seed - seed%plan.Machines + other%plan.Machines }

// parents returns what picks the case for a mutant. That keeps its parent's machine, so only a focus is worth a parent from another run's.
func (j *job) parents(d draft, space oracle.Space) func(*rand.Rand) (mutate.Token, bool) {
	jvm := jvmOf(barePlan(d.token.Seed%plan.Machines, d.token.Policy, space), space)
	if d.coverage != nil {
		return func(random *rand.Rand) (mutate.Token, bool) { return d.coverage.pick(jvm, random) }
	}
	return func(random *rand.Rand) (mutate.Token, bool) {
		for range parentTries {
			parent, ok := j.feedback.pickParent(random)
			if !ok || len(space.Collectors) == 0 || jvmOf(mutate.Plan(parent, space), space) == jvm {
				return parent, ok
			}
		}
		return mutate.Token{}, false
	}
}
