// Package check tries a user's own program under many plans.
package check

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// DefaultPlans goes through each corner of the plan space about twice.
const DefaultPlans = 64

// firstPlans are the target's own behaviour, and each of two compilers alone in two ways. A program that stops early gets no more.
const firstPlans = 5

// maxUndecided bounds the differences that are looked into in vain, since each costs many runs.
const maxUndecided = 5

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
type Known func(context.Context, *oracle.Finding) (*store.Bug, error)

// Report is the result of a check.
type Report struct {
	Verdict oracle.Verdict
	Finding *oracle.Finding
	// Known are the marked bugs that the program met. They leave the verdict alone.
	Known          []store.Bug
	Checks         int
	CompiledChecks int
	// SkippedRuns says why this build does not take some of a jtreg test's runs.
	SkippedRuns []string
	// OwnCheck means that the interpreter was too slow, so that only the test's own check counted.
	OwnCheck bool
}

type checking struct {
	Request
	target *oracle.Target
	ways   []way
	// jobs has a subject for each job and way.
	jobs [][]*oracle.Subject

	mu        sync.Mutex
	next, end int
	report    Report
	// failedAt is the number of the plan of report.Finding.
	failedAt int
	// hot means that the target's own behaviour has compiled some of the program.
	hot bool
	// undecided holds the differences that no compiler could be blamed for.
	undecided []error
	// judging keeps two jobs from minimizing one failure. It guards report.Known, and quiet: the findings that are marked bugs.
	judging sync.Mutex
	quiet   []*oracle.Finding
}

// Run returns the finding of the first plan that shows an unmarked bug, whatever the
// number of jobs. It returns an InputError if the program cannot be checked.
func Run(ctx context.Context, target *oracle.Target, request Request) (_ Report, err error) {
	ways, skipped, err := waysToRun(ctx, target, request)
	if err != nil {
		return Report{}, err
	}
	c := &checking{Request: request, target: target, ways: ways, report: Report{Verdict: oracle.OK, SkippedRuns: skipped}}
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	for i := range ways {
		if ways[i], err = ways[i].vetted(ctx, checker); err != nil {
			return Report{}, err
		}
		c.report.OwnCheck = c.report.OwnCheck || ways[i].program.ChecksItself
	}
	// Each job keeps its subjects to the end, since they remember the references and what the program observes.
	c.jobs = make([][]*oracle.Subject, max(1, min(request.Jobs, request.Plans)))
	for i := range c.jobs {
		checker := target.NewChecker()
		defer func() { err = errors.Join(err, checker.Close()) }()
		for _, w := range ways {
			subject, err := checker.Load(ctx, w.program, oracle.Options{})
			if err != nil {
				return Report{}, err
			}
			defer subject.Close()
			c.jobs[i] = append(c.jobs[i], subject)
		}
	}
	first := min(firstPlans*len(ways), request.Plans)
	if err := c.tryPlans(ctx, 0, first); err != nil {
		return c.report, err
	}
	if !c.hot && !c.failed() && len(c.undecided) == 0 {
		if err := ways[0].stopsEarly(ctx, checker); err != nil {
			return c.report, err
		}
	}
	switch err := c.tryPlans(ctx, first, request.Plans); {
	case err != nil || c.failed():
		return c.report, err
	case len(c.undecided) > 0:
		return c.report, c.undecided[0]
	case c.report.CompiledChecks == 0:
		return c.report, badinput.Errorf("nothing was tested: under %s, none of %s was compiled and run to its end. Try more --plans, or fewer JVM flags",
			format.Count(request.Plans, "plan"), request.Program.FileName())
	}
	return c.report, nil
}

func (c *checking) failed() bool { return c.report.Finding != nil || len(c.report.Known) > 0 }

// tryPlans tries the plans from one number up to another, until one shows a bug.
func (c *checking) tryPlans(ctx context.Context, from, to int) error {
	c.next, c.end = from, to
	group, ctx := errgroup.WithContext(ctx)
	for _, subjects := range c.jobs {
		group.Go(func() error { return c.work(ctx, subjects) })
	}
	return group.Wait()
}

func (c *checking) plan(n int, w way) oracle.Plan {
	p := mutate.FilePlan(n, c.Seed, c.Policy, w.space)
	if p.Flags = w.flags; w.program.ChecksItself {
		// Only the JVM's own thresholds are sure to compile all that is hot.
		p.Trigger, p.Profile, p.Warmup, p.Scope, p.OSR = plan.Threshold, "", 0, plan.AllMethods, false
	}
	return p
}

// work gives the plans to the ways in turn, so that each way starts with the JVM's own behaviour.
func (c *checking) work(ctx context.Context, subjects []*oracle.Subject) error {
	for n, ok := c.reserve(); ok; n, ok = c.reserve() {
		w, subject := c.ways[n%len(c.ways)], subjects[n%len(c.ways)]
		p := c.plan(n/len(c.ways), w)
		result, err := subject.Check(ctx, p)
		if err != nil {
			return err
		}
		var f *oracle.Finding
		if result.Verdict.Failed() {
			f, err = c.pursue(ctx, subject, oracle.Case{Program: w.program, Plan: p}, result)
			if errors.Is(err, oracle.ErrUndecided) {
				c.doubt(err) // Another plan may still show a bug.
				continue
			}
			// main alone has been vetted, so it is the plan's earlier calls that this program cannot take.
			if badinput.Is(err) && p.History() != (plan.History{}) {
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
		if repeats, err := investigate.Repeats(ctx, c.target, subject, earlier, failed.Plan, result); repeats || err != nil {
			return nil, err
		}
	}
	f, _, err := investigate.Pursue(ctx, investigate.Suspicion{Target: c.target, Subject: subject, Case: failed, Result: result, AsWritten: true})
	if f == nil || err != nil || c.Known == nil {
		return f, err
	}
	c.judging.Lock()
	defer c.judging.Unlock()
	bug, err := c.Known(ctx, f)
	if bug == nil {
		return f, err
	}
	c.quiet = append(c.quiet, f)
	if !slices.ContainsFunc(c.report.Known, func(b store.Bug) bool { return b.Signature == bug.Signature }) {
		c.report.Known = append(c.report.Known, *bug)
	}
	return nil, nil
}

func (c *checking) doubt(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.undecided = append(c.undecided, err)
}

func (c *checking) reserve() (n int, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.next++
	return c.next - 1, c.next <= c.end && len(c.undecided) < maxUndecided && !c.report.Verdict.IsBug()
}

func (c *checking) record(n int, trace oracle.Trace, f *oracle.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.report.Checks++
	if trace.Compiled > 0 {
		c.report.CompiledChecks++
		c.hot = c.hot || n < len(c.ways)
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
