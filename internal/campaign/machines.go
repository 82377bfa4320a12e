package campaign

import (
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
	// Once the common machines have had their turns, which is after settlingPrograms and twice that, the runs double.
	settlingPrograms, maxDoublings = 16 * machineRun, 2
	// With feedback, a run gets the most promising of this many machines.
	machineCandidates = 6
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
	doublings := min(number/settlingPrograms, maxDoublings)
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

// place gives a fresh program the machine of its run.
func (j *job) place(d *draft, number uint64, space oracle.Space) {
	if len(space.Collectors) == 0 {
		return
	}
	var judge func(uint64) float64
	if !j.config.NoFeedback {
		judge = func(machine uint64) float64 {
			bare := mutate.Token{Seed: machine, Policy: d.token.Policy}
			return j.feedback.promiseOfMachine(machineOf(mutate.Plan(bare, space), space))
		}
	}
	machine := j.machines.of(j.record.Seed, number, j.config.Jobs*j.config.Shard.Count, judge)
	d.token = mutate.NewToken(onMachine(d.token.Seed, machine), d.token.Dialect, d.token.Policy)
}

// onMachine returns a program's seed, changed so that it picks the same machine as other does.
func onMachine(seed, other uint64) uint64 { return seed - seed%plan.Machines + other%plan.Machines }
