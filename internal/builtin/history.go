package builtin

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// A warm-up stops early once it has made leastWarmupCalls and taken warmupSteps.
	// The compiler goes by frequencies and by the plan's Profile, not by counts, so
	// further calls would cost much and tell it little.
	leastWarmupCalls = 8
	warmupSteps      = 400_000

	// The snapshots of one program are dropped, oldest first, beyond this count or this many words of heap.
	mostSnapshots     = 16
	mostSnapshotWords = 16 << 20
)

// snapshot is the machine after a history.
type snapshot struct {
	// history has the count of the warm-up calls that were made, and isCut says that more were asked for.
	history  plan.History
	isCut    bool
	patience target.Patience
	// state is nil if the history itself came to an end.
	state *machine.State
	ended target.Outcome
	// mainSteps is what the interpreter takes to run main from here, or 0 if that is not known yet.
	mainSteps int64
}

func (s *snapshot) serves(h plan.History, patience target.Patience) bool {
	if s.isCut {
		h.Warmup = min(h.Warmup, s.history.Warmup)
	}
	return s.history == h && s.patience == patience
}

// after returns the snapshot of a history, and makes its calls if no saved one serves. Beside an error, it has no state.
func (l *loaded) after(ctx context.Context, h plan.History, patience target.Patience) (*snapshot, error) {
	if l.image.Driver == nil {
		h.Warmup = 0
	}
	if i := slices.IndexFunc(l.snapshots, func(s *snapshot) bool { return s.serves(h, patience) }); i >= 0 {
		return l.snapshots[i], nil
	}
	s := &snapshot{history: h, patience: patience, state: l.boot}
	var err error
	switch {
	case h.SilentMain:
		err = l.addSilentMain(ctx, s)
	case h != plan.History{}:
		err = l.advance(ctx, s, func() { l.warmUp(s) })
	}
	if err != nil {
		return new(snapshot), err
	}
	l.save(s)
	return s, nil
}

func (l *loaded) addSilentMain(ctx context.Context, s *snapshot) error {
	warm, err := l.after(ctx, plan.History{InitAll: s.history.InitAll, Warmup: s.history.Warmup}, s.patience)
	s.history.Warmup, s.isCut, s.state, s.ended = warm.history.Warmup, warm.isCut, warm.state, warm.ended
	if s.state == nil {
		return err
	}
	return l.advance(ctx, s, l.callMain)
}

// advance moves a snapshot on by some calls. What they print and throw is dropped.
func (l *loaded) advance(ctx context.Context, s *snapshot, calls func()) (err error) {
	l.startInterpreter(ctx, s.state, s.patience)
	s.state = nil
	s.ended, err = l.supervise(func() {
		calls()
		l.machine.Thrown = 0
		s.state = l.machine.Snapshot()
	})
	return err
}

func (l *loaded) warmUp(s *snapshot) {
	m := l.machine
	if s.history.InitAll {
		l.initializeAll()
	}
	for n := range s.history.Warmup {
		if n >= leastWarmupCalls && m.Steps() > warmupSteps {
			s.history.Warmup, s.isCut = n, true
			return
		}
		if m.Initialize(l.image.Driver.Owner); m.Thrown == 0 {
			m.CallWith(l.image.Driver, machine.Word(n))
		}
		m.Thrown = 0
	}
}

func (l *loaded) initializeAll() {
	for _, class := range l.image.Declared {
		l.machine.Initialize(class)
		l.machine.Thrown = 0
	}
}

func (l *loaded) save(s *snapshot) {
	l.snapshots = append(l.snapshots, s)
	words := 0
	for i, saved := range slices.Backward(l.snapshots) {
		if saved.state != nil {
			words += saved.state.Heap.Size()
		}
		if saved != s && (words > mostSnapshotWords || len(l.snapshots)-i > mostSnapshots) {
			l.snapshots = slices.Delete(l.snapshots, 0, i+1)
			return
		}
	}
}
