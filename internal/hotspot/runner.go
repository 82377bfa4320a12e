package hotspot

import (
	"context"
	"sync"

	"github.com/coldcall/coldcall/internal/target"
)

// runner runs one goroutine's programs in the target's workers. It implements target.Runner.
type runner struct {
	target *Target
	closed sync.Once
}

func (t *Target) NewRunner() target.Runner {
	t.pool.AddRunner()
	return &runner{target: t}
}

func (r *runner) Load(ctx context.Context, source target.Program) (target.Loaded, error) {
	if source.Command != nil {
		return r.target.LoadCommand(*source.Command)
	}
	if source.Library != nil {
		return r.target.LoadLibraryMethod(source)
	}
	compiled, err := r.target.compile(ctx, source, "")
	if err != nil {
		return nil, err
	}
	return &loaded{target: r.target, program: compiled}, nil
}

func (r *runner) Close() error {
	r.closed.Do(r.target.pool.RemoveRunner)
	return nil
}
