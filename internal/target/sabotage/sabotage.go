// Package sabotage stages failures on a sound target, to prove that they would be noticed.
package sabotage

import (
	"context"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// New returns a target that replaces old by new in the source that it runs
// compiled, and interprets the source as it is. Closing it leaves sound open.
func New(sound target.Backend, old, new string) target.Backend { return backend{sound, old, new} }

type backend struct {
	target.Backend
	old, new string
}

func (t backend) NewRunner() target.Runner { return runner{t.Backend.NewRunner(), t} }
func (t backend) Close() error             { return nil }

type runner struct {
	target.Runner
	backend backend
}

func (r runner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	sound, err := r.Runner.Load(ctx, program)
	if err != nil {
		return nil, err
	}
	program.Source = strings.ReplaceAll(program.Source, r.backend.old, r.backend.new)
	broken, err := r.Runner.Load(ctx, program)
	if err != nil {
		sound.Close()
		return nil, err
	}
	return loaded{sound, broken}, nil
}

type loaded struct {
	target.Loaded
	broken target.Loaded
}

func (l loaded) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	return l.broken.Run(ctx, p, how)
}

func (l loaded) Close() {
	l.Loaded.Close()
	l.broken.Close()
}
