package campaign

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// standIn is a JVM that takes as long as a real one, and no CPU. So what limits many jobs on it is coldcall's own.
type standIn struct {
	space oracle.Space
	// loading, interpreting and checking are the times that it sleeps.
	loading, interpreting, checking time.Duration
	// source is the loaded program's.
	source string
}

const standInBlocks = 200_000

func (standIn) Info() target.Info          { return target.Info{Home: "stand-in", Release: "1", Build: "1"} }
func (s standIn) Space() oracle.Space      { return s.space }
func (s standIn) NewRunner() target.Runner { return s }
func (standIn) Close() error               { return nil }

func (s standIn) Probes(context.Context) (target.Probes, error) { return s, nil }
func (standIn) Watch([]target.Block, bool) error                { return nil }
func (standIn) Lines(string) (map[int][]target.Block, error)    { return nil, nil }
func (standIn) Code() target.CodeMap {
	return target.CodeMap{{Name: "all", Compiler: plan.C2, Blocks: standInBlocks}}
}

type standInProgram struct{ standIn }

func (s standIn) Load(_ context.Context, program target.Program) (target.Loaded, error) {
	time.Sleep(s.loading)
	s.source = program.Source
	return standInProgram{s}, nil
}

func (standInProgram) Close() {}

func (s standInProgram) Interpret(context.Context, plan.Plan, target.RunOptions) (target.Outcome, error) {
	time.Sleep(s.interpreting)
	return target.Outcome{End: target.Finished}, nil
}

// Run crashes for one program in 100, in one of 20 places, and reaches a few blocks of which some are rare.
func (s standInProgram) Run(_ context.Context, p plan.Plan, _ target.RunOptions) (target.Outcome, target.Trace, error) {
	time.Sleep(s.checking)
	hash, trace := plan.Hash(0, s.source), target.Trace{Compiled: 1, InlinedSites: 50}
	random := rand.New(rand.NewPCG(hash, p.Seed))
	for range 100 {
		trace.Blocks = append(trace.Blocks, target.Block(min(random.ExpFloat64()*standInBlocks/20, standInBlocks-1)))
	}
	if hash%100 == 0 {
		return target.Outcome{End: target.Crashed, Crash: &target.Crash{Problem: "SIGSEGV", Thread: string(plan.C2), Frames: []string{fmt.Sprint("f", hash/100%20)}}}, trace, nil
	}
	return target.Outcome{End: target.Finished}, trace, nil
}

// BenchmarkJobs reports the checks that each job makes in a second. They stay level for as long as nothing shared is a limit.
func BenchmarkJobs(b *testing.B) {
	space := oracle.Space{Compilers: []plan.Compiler{plan.C2}, Dialect: plan.Java21, Collectors: []string{"G1", "Serial", "Parallel", "Z"}}
	tested := oracle.New(standIn{space: space, loading: 40 * time.Millisecond, interpreting: 60 * time.Millisecond, checking: 180 * time.Millisecond})
	for _, jobs := range []int{4, 16, 64} {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			before := proc.TotalCPU()
			s := runCampaign(b.Context(), b, Config{Targets: []*oracle.Target{tested}, Store: newStore(b), Seed: 1, Jobs: jobs, Plans: 2, Duration: 20 * time.Second, NoMinimize: true})
			b.ReportMetric(float64(s.Checks)/s.Seconds/float64(jobs), "checks/s/job")
			b.ReportMetric((proc.TotalCPU()-before).Seconds()/s.Seconds, "own-cores")
			b.ReportMetric(float64(s.Failures), "failures")
		})
	}
}
