// Package check tries a user's own program under many plans.
package check

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/refine"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// DefaultPlans goes through each corner of the plan space about twice.
const DefaultPlans = 64

// Request is one program to check.
type Request struct {
	Program oracle.Program
	// Flags go into every plan, after those of a jtreg test's @run line.
	Flags  []string
	Policy plan.Policy
	Seed   uint64
	Plans  int
	Jobs   int
	// Known is nil to report marked bugs too.
	Known Known
	// Progress, if set, is told the number of checks so far.
	Progress func(checks int)
}

// Known returns the marked bug that a finding is, or nil.
type Known func(context.Context, *oracle.Finding) (*corpus.Bug, error)

// Report is the result of a check.
type Report struct {
	Verdict oracle.Verdict
	Finding *oracle.Finding
	// Known are the marked bugs that the program met. They leave the verdict alone.
	Known          []corpus.Bug
	Checks         int
	CompiledChecks int
}

// way is one way to start the program: a jtreg test may have several.
type way struct {
	program oracle.Program
	flags   []string
}

type checking struct {
	Request
	target *oracle.Target
	ways   []way

	mu     sync.Mutex
	next   int
	report Report
	// failedAt is the number of the plan of report.Finding.
	failedAt int
	// judging keeps two jobs from minimizing one failure. It guards report.Known, and quiet: the findings that are marked bugs.
	judging sync.Mutex
	quiet   []*oracle.Finding
}

// Run returns the finding of the first plan that shows an unmarked bug, whatever the
// number of jobs. It returns an InputError if the program cannot be checked.
func Run(ctx context.Context, target *oracle.Target, request Request) (Report, error) {
	c := &checking{Request: request, target: target, ways: waysToRun(target, request), report: Report{Verdict: oracle.OK}}
	vetted := make(chan struct{})
	group, ctx := errgroup.WithContext(ctx)
	for job := range max(1, min(request.Jobs, request.Plans)) {
		group.Go(func() (err error) {
			checker := target.NewChecker()
			defer func() { err = errors.Join(err, checker.Close()) }()
			if job == 0 {
				for _, w := range c.ways {
					if err := w.vet(ctx, checker); err != nil {
						return err
					}
				}
				close(vetted)
			}
			select {
			case <-vetted:
				return c.work(ctx, checker)
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		})
	}
	err := group.Wait()
	return c.report, err
}

func waysToRun(target *oracle.Target, request Request) []way {
	var ways []way
	for _, run := range source.JtregRuns(request.Program.Source) {
		w := way{request.Program, request.Flags}
		if !target.IsBuiltin() {
			w.flags = slices.Concat(run.Flags, request.Flags)
		}
		if len(w.program.Args) == 0 {
			w.program.Args = run.Args
		}
		ways = append(ways, w)
	}
	if len(ways) == 0 {
		return []way{{request.Program, request.Flags}}
	}
	return ways
}

// vet returns an InputError unless main has one result in the interpreter.
func (w way) vet(ctx context.Context, checker *oracle.Checker) error {
	subject, err := checker.Load(ctx, w.program, oracle.Options{})
	if err != nil {
		return err
	}
	defer subject.Close()
	_, err = subject.Vet(ctx, oracle.Plan{Policy: plan.Default, Trigger: plan.Threshold, Flags: w.flags})
	return err
}

func (c *checking) plan(n int, w way) oracle.Plan {
	p := mutate.FilePlan(n, c.Seed, c.Policy, c.target.Space())
	p.Flags = w.flags
	return p
}

// work gives the plans to the ways in turn, so that each way starts with the JVM's own behaviour.
func (c *checking) work(ctx context.Context, checker *oracle.Checker) error {
	subjects := make([]*oracle.Subject, len(c.ways))
	for i, w := range c.ways {
		var err error
		if subjects[i], err = checker.Load(ctx, w.program, oracle.Options{}); err != nil {
			return err
		}
		defer subjects[i].Close()
	}
	for n, ok := c.reserve(); ok; n, ok = c.reserve() {
		w, subject := c.ways[n%len(c.ways)], subjects[n%len(c.ways)]
		p := c.plan(n/len(c.ways), w)
		result, err := subject.Check(ctx, p)
		if err != nil {
			return err
		}
		var f *oracle.Finding
		if result.Verdict.Failed() {
			if p, result, err = c.lowestTier(ctx, subject, p, result); err != nil {
				return err
			}
			f, err = c.pursue(ctx, subject, oracle.Case{Program: w.program, Plan: p}, result)
			// main alone has been vetted, so it is the plan's earlier calls that this program cannot take.
			if model.IsBadInput(err) && p.History() != (plan.History{}) {
				continue
			}
			if err != nil {
				return err
			}
		}
		if result.Verdict != oracle.Invalid {
			c.record(n, result.Trace, f)
		}
	}
	return nil
}

// pursue returns nil for a failure that is none, or that is a marked bug.
func (c *checking) pursue(ctx context.Context, subject *oracle.Subject, failed oracle.Case, result oracle.Result) (*oracle.Finding, error) {
	c.judging.Lock()
	quiet := c.quiet
	c.judging.Unlock()
	for _, earlier := range quiet {
		if repeats, err := known.Repeats(ctx, c.target, subject, earlier, failed.Plan, result); repeats || err != nil {
			return nil, err
		}
	}
	f, err := refine.Confirm(ctx, c.target, subject, &oracle.Finding{Case: failed}, result)
	if f == nil || err != nil {
		return nil, err
	}
	if err := refine.SignProgram(ctx, c.target, subject, f); err != nil || c.Known == nil {
		return f, err
	}
	c.judging.Lock()
	defer c.judging.Unlock()
	bug, err := c.Known(ctx, f)
	if bug == nil {
		return f, err
	}
	c.quiet = append(c.quiet, f)
	if !slices.ContainsFunc(c.report.Known, func(b corpus.Bug) bool { return b.Signature == bug.Signature }) {
		c.report.Known = append(c.report.Known, *bug)
	}
	return nil, nil
}

// lowestTier returns the plan for C1 alone if that fails too. In a plain JVM, C1 compiles
// on the way to the top tier, and its wrong results would be put down to the wrong compiler.
func (c *checking) lowestTier(ctx context.Context, subject *oracle.Subject, p oracle.Plan, result oracle.Result) (oracle.Plan, oracle.Result, error) {
	choosesTiers := slices.ContainsFunc(p.Flags, func(flag string) bool { return strings.Contains(flag, "Tiered") })
	if result.Verdict != oracle.WrongResult || p.Trigger != plan.Threshold || p.Compiler == plan.C1 || choosesTiers ||
		!slices.Contains(c.target.Space().Compilers, plan.C1) {
		return p, result, nil
	}
	lower := p.Clone()
	lower.Compiler, lower.Settings = plan.C1, nil
	again, err := subject.Check(ctx, lower)
	if err != nil || again.Verdict != oracle.WrongResult {
		return p, result, err
	}
	return lower, again, nil
}

func (c *checking) reserve() (n int, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.next++
	return c.next - 1, c.next <= c.Plans && !c.report.Verdict.IsBug()
}

func (c *checking) record(n int, trace oracle.Trace, f *oracle.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.report.Checks++
	if trace.Compiled > 0 {
		c.report.CompiledChecks++
	}
	if f != nil && c.outranks(n, f) {
		c.report.Finding, c.report.Verdict, c.failedAt = f, f.Kind, n
	}
	if c.Progress != nil {
		c.Progress(c.report.Checks)
	}
}

// outranks puts a bug before a slow compilation, and else the earlier plan first.
func (c *checking) outranks(n int, f *oracle.Finding) bool {
	held := c.report.Finding
	if held == nil || f.Kind.IsBug() != held.Kind.IsBug() {
		return held == nil || f.Kind.IsBug()
	}
	return n < c.failedAt
}
