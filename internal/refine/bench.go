package refine

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// bench tests the candidates for one finding, on several checkers at once.
type bench struct {
	target   *oracle.Target
	finding  *oracle.Finding
	checkers chan *oracle.Checker
	options  oracle.Options
	// pinned switches are off in every test, so that no bug of theirs can take the finding's place.
	pinned []plan.Switch
	tests  atomic.Int64
}

func newBench(target *oracle.Target, f *oracle.Finding, jobs int) *bench {
	b := &bench{target: target, finding: f, checkers: make(chan *oracle.Checker, max(jobs, 1))}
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

func (b *bench) failsUnder(ctx context.Context, c oracle.Case, options oracle.Options) (fails bool, err error) {
	b.tests.Add(1)
	err = b.with(ctx, c.Program, options, func(subject *oracle.Subject) error {
		fails, err = subject.Fails(ctx, without(c.Plan, b.pinned), b.finding)
		return err
	})
	if model.IsBadInput(err) {
		return false, nil
	}
	return fails, err
}

func without(p oracle.Plan, switches []plan.Switch) oracle.Plan {
	for _, sw := range switches {
		p = sw.Apply(p)
	}
	return p
}

// settle chooses the cheapest way to run that shows the finding's failure.
func (b *bench) settle(ctx context.Context) error {
	for _, b.options = range []oracle.Options{{Brief: true}, {Brief: true, Fresh: true}, {}, {Fresh: true}} {
		if fails, err := b.fails(ctx, b.finding.Case); fails || err != nil {
			return err
		}
	}
	return model.BadInput("finding %s does not reproduce on %s: try coldcall repro %[1]s", b.finding.ID, b.target.Info().Home)
}

// pin turns off every optimization that the failure does not need.
func (b *bench) pin(ctx context.Context) error {
	if !isBlamable(b.target, b.finding) {
		return nil
	}
	c := b.finding.Case
	return b.with(ctx, c.Program, b.options, func(subject *oracle.Subject) error {
		for _, sw := range b.target.Space().Switches {
			if sw.Compiler != c.Plan.Compiler || sw.Name == plan.InliningSwitch {
				continue
			}
			b.tests.Add(1)
			fails, err := subject.Fails(ctx, sw.Apply(without(c.Plan, b.pinned)), b.finding)
			if err != nil {
				return err
			}
			if fails {
				b.pinned = append(b.pinned, sw)
			}
		}
		return nil
	})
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
