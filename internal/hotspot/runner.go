package hotspot

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

// runner runs one goroutine's programs in the target's workers. It implements target.Runner.
type runner struct {
	target *Target
	closed sync.Once
}

func (t *Target) NewRunner() target.Runner {
	t.crew.addRunner()
	return &runner{target: t}
}

func (r *runner) Load(ctx context.Context, source target.Program) (target.Loaded, error) {
	if source.Library != nil {
		return r.target.loadLibraryMethod(source)
	}
	compiled, err := r.target.compile(ctx, source, "")
	if err != nil {
		return nil, err
	}
	return &loaded{target: r.target, program: compiled}, nil
}

func (r *runner) Close() error {
	r.closed.Do(r.target.crew.removeRunner)
	return nil
}

// hire returns an idle worker that was started this way, unless a new one is asked for.
func (t *Target) hire(l launch, fresh bool) (*resident, error) {
	key := strings.Join(l.args, "\x00")
	if !fresh {
		if w := t.crew.take(key); w != nil {
			return w, nil
		}
	}
	l.serves = true
	j, err := t.start(l)
	if err != nil {
		return nil, err
	}
	return &resident{jvm: j, key: key, born: time.Now()}, nil
}
