package investigate

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// bench tests the candidates for one finding, on several checkers at once.
type bench struct {
	target  *oracle.Target
	finding *oracle.Finding
	// reproducer is nil if the target is none.
	reproducer finding.Reproducer
	checkers   chan *oracle.Checker
	options    oracle.Options
	// pinned holds the optimizations that the finding does not need. They are off in every test, so that no
	// bug of theirs can take its place, and no code has to stay just to keep them from working.
	pinned []plan.Switch
	// bothWays has a case fail without them too.
	bothWays bool
	tests    atomic.Int64
}

func newBench(target *oracle.Target, f *oracle.Finding, jobs int) *bench {
	b := &bench{target: target, finding: f, checkers: make(chan *oracle.Checker, max(jobs, 1))}
	b.reproducer, _ = b.target.Backend().(finding.Reproducer)
	for range cap(b.checkers) {
		b.checkers <- target.NewChecker()
	}
	return b
}

func (b *bench) close() (err error) {
	for range cap(b.checkers) {
		err = errors.Join(err, (<-b.checkers).Close())
	}
	return err
}

// with loads the program on a free checker for the time of use.
func (b *bench) with(ctx context.Context, program oracle.Program, options oracle.Options, use func(*oracle.Subject) error) error {
	checker := <-b.checkers
	defer func() { b.checkers <- checker }()
	subject, err := checker.Load(ctx, program, options)
	if err != nil {
		return err
	}
	defer subject.Close()
	return use(subject)
}

// fails reports whether the case fails as the finding does. An invalid one does not.
func (b *bench) fails(ctx context.Context, c oracle.Case) (bool, error) {
	return b.failsUnder(ctx, c, b.options)
}

func (b *bench) failsFresh(ctx context.Context, c oracle.Case) (bool, error) {
	options := b.options
	options.Fresh = true
	return b.failsUnder(ctx, c, options)
}

func (b *bench) failsUnpinned(ctx context.Context, c oracle.Case) (bool, error) {
	return b.failsWith(ctx, c, b.options)
}

func (b *bench) failsUnder(ctx context.Context, c oracle.Case, options oracle.Options) (bool, error) {
	pinned := c
	pinned.Plan = c.Plan.Without(b.pinned...)
	fails, err := b.failsWith(ctx, pinned, options)
	if fails && b.bothWays && len(b.pinned) > 0 {
		return b.failsWith(ctx, c, options)
	}
	return fails, err
}

// unseeded matches a generator of random numbers that has no seed.
var unseeded = regexp.MustCompile(`new\s+[\w.]*Random\s*\(\s*\)`)

func (b *bench) failsWith(ctx context.Context, c oracle.Case, options oracle.Options) (fails bool, err error) {
	f := b.finding
	if len(unseeded.FindAllString(c.Program.Source, -1)) > len(unseeded.FindAllString(f.Case.Program.Source, -1)) {
		return false, nil
	}
	b.tests.Add(1)
	err = b.with(ctx, c.Program, options, func(subject *oracle.Subject) error {
		fails, err = subject.Fails(ctx, c.Plan, f)
		// A user's program may owe its one result to anything, and one that has lost that differs from the interpreter by chance.
		if fails && err == nil && f.Kind == oracle.WrongResult && !c.Program.IsGenerated() && c.Program.HasSource() {
			fails, err = subject.Repeatable(ctx, c.Plan)
		}
		return err
	})
	if badinput.Is(err) {
		return false, nil
	}
	// A regression must not turn into one of the base's bugs on its way down.
	if base := b.target.Base(); fails && err == nil && base != nil && !IsOnBase(f.Signature) {
		fails, err = failsOnBase(ctx, base, c, f.Kind, 1, 0)
		return !fails && err == nil, err
	}
	return fails && err == nil, err
}

// settle chooses the cheapest way to run that shows the finding's failure.
func (b *bench) settle(ctx context.Context) error {
	for _, b.options = range []oracle.Options{{Brief: true}, {Brief: true, Fresh: true}, {}, {Fresh: true}} {
		if fails, err := b.fails(ctx, b.finding.Case); fails || err != nil {
			return err
		}
	}
	return badinput.Errorf("finding %s does not reproduce on %s: try coldcall repro %[1]s", b.finding.ID, b.target.Info().Home)
}

// pin finds optimizations that can all be off at once with the failure still there.
func (b *bench) pin(ctx context.Context) error {
	if !isBlamable(b.target, b.finding) || !b.finding.Case.Program.HasSource() {
		return nil
	}
	c := b.finding.Case
	switches := slices.DeleteFunc(b.target.Space().SwitchesOf(c.Plan.Compiler), func(sw plan.Switch) bool { return sw.Name == plan.InliningSwitch })
	return b.with(ctx, c.Program, b.options, func(subject *oracle.Subject) error { return b.pinAmong(ctx, subject, switches) })
}

// pinAmong goes by halves, since a failure needs few of the switches.
func (b *bench) pinAmong(ctx context.Context, subject *oracle.Subject, switches []plan.Switch) error {
	b.tests.Add(1)
	fails, err := subject.Fails(ctx, b.finding.Case.Plan.Without(b.pinned...).Without(switches...), b.finding)
	if fails {
		b.pinned = append(b.pinned, switches...)
	}
	if fails || err != nil || len(switches) <= 1 {
		return err
	}
	half := len(switches) / 2
	if err := b.pinAmong(ctx, subject, switches[:half]); err != nil {
		return err
	}
	return b.pinAmong(ctx, subject, switches[half:])
}

// Output runs the program in the interpreter, for the minimizer to observe values.
func (b *bench) Output(ctx context.Context, program oracle.Program) (stdout string, err error) {
	err = b.with(ctx, program, oracle.Options{Brief: b.options.Brief}, func(subject *oracle.Subject) error {
		reference, err := subject.Reference(ctx, b.finding.Case.Plan.Flags)
		stdout = reference.Stdout
		return err
	})
	return stdout, err
}
