package investigate

import (
	"context"
	"errors"
	"slices"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// maxBlamedCalls bounds the runs that go to trying inlined calls one by one.
const maxBlamedCalls = 64

// Blame returns the finding with its program unchanged and its plan cut down,
// and with all that its failure needs in its Blame.
func Blame(ctx context.Context, target *oracle.Target, f *oracle.Finding, jobs int) (_ *oracle.Finding, err error) {
	b := newBench(target, f, jobs)
	defer func() { err = errors.Join(err, b.close()) }()
	if err := b.settle(ctx); err != nil {
		return nil, err
	}
	c, err := b.reducePlan(ctx, f.Case)
	if err != nil {
		return nil, err
	}
	blamed, err := b.verify(ctx, c)
	if err != nil {
		return nil, err
	}
	if blamed == nil {
		unchanged := *f
		blamed = &unchanged
	}
	return blamed, b.blame(ctx, blamed, true)
}

// blame finds what the failure needs, and signs it. Unless asked to, it tries
// no switch on a failure whose every run costs a JVM or a time limit.
func (b *bench) blame(ctx context.Context, f *oracle.Finding, always bool) error {
	blame := &finding.Blame{Switches: []string{}}
	if always || b.target.Space().InProcess || isBlamable(b.target, f) {
		err := b.with(ctx, f.Case.Program, b.options, func(subject *oracle.Subject) (err error) {
			// Each run of a command is dear, so it gets only the narrowest switch.
			all := f.Case.Program.Command == nil
			blame, err = subject.Blame(ctx, f, all)
			if err == nil && all && slices.Contains(blame.Switches, plan.InliningSwitch) && f.Case.Plan.Explicit {
				blame.Calls, err = neededCalls(ctx, subject, f)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	blame.Decisions = f.Case.Plan.Decisions
	f.Blame = blame
	f.Signature = oracle.Sign(f)
	return nil
}

// neededCalls refuses each inlined call in turn, and returns those without which the failure is gone.
func neededCalls(ctx context.Context, subject *oracle.Subject, f *oracle.Finding) ([]plan.Site, error) {
	var needed []plan.Site
	for _, site := range inlinedSites(f.Tree) {
		p := f.Case.Plan.Clone()
		p.Decisions = slices.DeleteFunc(p.Decisions, func(d plan.Decision) bool { return d.Site == site && d.Action != plan.Deopt })
		p.Decisions = append(p.Decisions, plan.Decision{Site: site, Action: plan.Refuse})
		fails, err := subject.Fails(ctx, p, f)
		if err != nil {
			return nil, err
		}
		if !fails {
			needed = append(needed, site)
		}
	}
	return needed, nil
}

func inlinedSites(tree []target.Compilation) []plan.Site {
	var sites []plan.Site
	for _, compilation := range tree {
		for _, call := range compilation.Calls {
			if call.Inlined && call.Site != (plan.Site{}) && !slices.Contains(sites, call.Site) && len(sites) < maxBlamedCalls {
				sites = append(sites, call.Site)
			}
		}
	}
	return sites
}
