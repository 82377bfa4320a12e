package hotspot

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/proc"
)

const (
	// maxWorkers is enough for the interpreter, one worker for each collector, and a few for lasting knobs.
	maxWorkers = 10
	// A worker is replaced after this much, so that what programs leave behind stays bounded.
	retirementRuns   = 4000
	retirementMemory = 1 << 30
	retirementAge    = lifetime / 2
)

// runner keeps the long-lived workers of one goroutine. It implements model.Runner.
type runner struct {
	target *Target
	// idle has the most recently used last.
	idle []*resident
}

// resident is a worker's JVM with its record.
type resident struct {
	*jvm
	// key is its command line.
	key  string
	born time.Time
	runs int
}

func (r *runner) Load(ctx context.Context, source model.Program) (model.Loaded, error) {
	if source.Library != nil {
		return r.target.loadLibraryMethod(source)
	}
	compiled, err := r.target.compile(ctx, source, "")
	if err != nil {
		return nil, err
	}
	return &loaded{runner: r, program: compiled}, nil
}

// hire returns an idle worker that was started this way, unless a new one is asked for.
func (r *runner) hire(l launch, fresh bool) (*resident, error) {
	key := strings.Join(l.args, "\x00")
	if i := slices.IndexFunc(r.idle, func(w *resident) bool { return w.key == key }); i >= 0 && !fresh {
		w := r.idle[i]
		r.idle = slices.Delete(r.idle, i, i+1)
		return w, nil
	}
	l.serves = true
	j, err := r.target.start(l)
	if err != nil {
		return nil, err
	}
	return &resident{jvm: j, key: key, born: time.Now()}, nil
}

// keep takes back a worker whose run ended well.
func (r *runner) keep(w *resident) {
	const runsPerWeighing = 16
	w.runs++
	if w.runs >= retirementRuns || time.Since(w.born) > retirementAge ||
		w.runs%runsPerWeighing == 0 && proc.Resident(w.process.Pid()) > retirementMemory {
		w.close()
		return
	}
	if r.idle = append(r.idle, w); len(r.idle) > maxWorkers {
		r.idle[0].close()
		r.idle = slices.Delete(r.idle, 0, 1)
	}
}

func (r *runner) Close() error {
	for _, w := range r.idle {
		w.close()
	}
	r.idle = nil
	return nil
}
