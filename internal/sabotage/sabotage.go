// Package sabotage stages failures on a sound target, to prove that they would be noticed.
package sabotage

import (
	"context"
	"strings"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
)

// New returns a target that replaces old by new in the source that it runs
// compiled, and interprets the source as it is. Closing it leaves sound open.
func New(sound model.Target, old, new string) model.Target { return target{sound, old, new} }

type target struct {
	model.Target
	old, new string
}

func (t target) NewRunner() model.Runner { return runner{t.Target.NewRunner(), t} }
func (t target) Close() error            { return nil }

type runner struct {
	model.Runner
	target target
}

func (r runner) Load(ctx context.Context, program model.Program) (model.Loaded, error) {
	sound, err := r.Runner.Load(ctx, program)
	if err != nil {
		return nil, err
	}
	program.Source = strings.ReplaceAll(program.Source, r.target.old, r.target.new)
	broken, err := r.Runner.Load(ctx, program)
	if err != nil {
		sound.Close()
		return nil, err
	}
	return loaded{sound, broken}, nil
}

type loaded struct {
	model.Loaded
	broken model.Loaded
}

func (l loaded) Run(ctx context.Context, p plan.Plan, how model.RunOptions) (model.Outcome, model.Trace, error) {
	return l.broken.Run(ctx, p, how)
}

func (l loaded) Close() {
	l.Loaded.Close()
	l.broken.Close()
}
