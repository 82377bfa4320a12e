package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

const turns = 4

// trial is one campaign, with no minimizing.
type trial struct {
	name   string
	target oracle.Config
	// portable gives the target the built-in target's programs, without feedback.
	portable bool
	jobs     int
	duration time.Duration
}

// measure is a trial's counts, with the CPU time of coldcall and all its children.
type measure struct {
	name string
	campaign.Status
	cpuSeconds float64
}

func (m measure) perCPUSecond() float64 { return float64(m.CompiledChecks) / m.cpuSeconds }
func (m measure) perSecond() float64    { return float64(m.Checks) / m.Seconds }

func compareModes(home, compiler string, duration time.Duration, seed uint64) {
	defer campaign.RelaxCollector()()

	worker := oracle.Config{Target: home, Compiler: compiler}
	isolated := worker
	isolated.Isolate = true
	trials := []trial{
		{"worker", worker, false, 2, duration},
		{"isolate", isolated, false, 2, duration / 4},
		{"worker, portable programs", worker, true, 2, duration / 6},
	}
	// Short turns keep a drift in the machine's speed out of their ratio.
	for range turns {
		trials = append(trials,
			trial{"built-in, 1 job", oracle.Config{}, true, 1, duration / 8 / turns},
			trial{"built-in, 2 jobs", oracle.Config{}, true, 2, duration / 8 / turns})
	}
	var all []measure
	for _, t := range trials {
		m, err := t.measure(context.Background(), seed)
		if err != nil {
			log.Fatal(err)
		}
		if at := slices.IndexFunc(all, func(other measure) bool { return other.name == t.name }); at >= 0 {
			all[at].Add(m.Stats)
			all[at].Seconds += m.Seconds
			all[at].cpuSeconds += m.cpuSeconds
		} else {
			all = append(all, m)
		}
	}
	printTable(all)
}

func printTable(all []measure) {
	fmt.Println("| campaign | CPU s | programs | checks | ran compiled | decisions obeyed | CPU in the compiler | compiled checks per CPU s |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- |")
	for _, m := range all {
		fmt.Printf("| %s | %.0f | %d | %d | %s | %s | %s | %.1f |\n", m.name, m.cpuSeconds, m.Programs, m.Checks, format.Percent(m.CompiledChecks, m.Checks),
			format.Percent(m.ObeyedDecisions, m.PlannedDecisions), format.Percent(m.CompilerCPUSeconds, m.cpuSeconds), m.perCPUSecond())
	}
	fmt.Printf("\nThe worker makes %.1f times the compiled checks per CPU second of --isolate.\n", all[0].perCPUSecond()/all[1].perCPUSecond())
	fmt.Printf("On the same programs, the built-in target makes %.0f times those of the worker.\n", all[4].perCPUSecond()/all[2].perCPUSecond())
	fmt.Printf("Two jobs make %.2f times the checks of one.\n", all[4].perSecond()/all[3].perSecond())
}

func (t trial) measure(ctx context.Context, seed uint64) (measure, error) {
	dir, err := os.MkdirTemp("", "coldcall-benchmark-")
	if err != nil {
		return measure{}, err
	}
	defer os.RemoveAll(dir)
	store, err := store.Create(dir)
	if err != nil {
		return measure{}, err
	}
	defer store.Close()
	before := proc.TotalCPU()
	t.target.Portable = t.portable
	target, err := oracle.Open(ctx, t.target)
	if err != nil {
		return measure{}, err
	}
	m := measure{name: t.name}
	campaign, err := campaign.New(ctx, campaign.Config{
		Targets: []*oracle.Target{target}, Store: store, Seed: seed, Jobs: t.jobs, Duration: t.duration, NoMinimize: true, NoFeedback: t.portable,
	})
	if err == nil {
		m.Status, err = campaign.Run(ctx)
	}
	err = errors.Join(err, target.Close())
	m.cpuSeconds = (proc.TotalCPU() - before).Seconds()
	return m, err
}
