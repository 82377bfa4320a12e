package jvm

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
)

const (
	// A pool keeps spareWorkers idle workers, and workersPerRunner more for each runner. That is enough
	// for the interpreter and the common collectors in each job, and for the rarer launches between them.
	spareWorkers     = 6
	workersPerRunner = 3
	// A worker is replaced after this much, so that what programs leave behind stays bounded.
	maxRuns   = 4000
	maxMemory = 1 << 30
	maxAge    = lifetime / 2
)

func (w *JVM) needsReplacing() bool {
	const runsPerMemoryCheck = 16
	return w.Runs >= maxRuns || time.Since(w.born) > maxAge ||
		w.Runs%runsPerMemoryCheck == 0 && proc.Resident(w.Process.Pid()) > maxMemory
}

// Pool is the idle workers that a target's runners share. It is safe for concurrent use.
type Pool struct {
	mutex   sync.Mutex
	runners int
	// idle has the most recently used last.
	idle []*JVM
}

// Take returns an idle worker that was started this way, unless a fresh one is asked for.
func (p *Pool) Take(l *Launcher, how Launch, fresh bool) (*JVM, error) {
	key := strings.Join(how.Args, "\x00")
	if !fresh {
		if w := p.takeIdle(key); w != nil {
			return w, nil
		}
	}
	w, err := l.Start(how)
	if err == nil {
		w.key = key
	}
	return w, err
}

// Idle returns the workers that wait, the most recently used last.
func (p *Pool) Idle() []*JVM {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.idle)
}

// takeIdle returns the idle worker with that key that was last used, or nil. The others can then age out.
func (p *Pool) takeIdle(key string) *JVM {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for i, w := range slices.Backward(p.idle) {
		if w.key == key {
			p.idle = slices.Delete(p.idle, i, i+1)
			return w
		}
	}
	return nil
}

// Keep takes back a worker whose run ended well.
func (p *Pool) Keep(w *JVM) {
	if w.Runs++; w.needsReplacing() {
		w.Close()
		return
	}
	p.change(func() { p.idle = append(p.idle, w) })
}

func (p *Pool) AddRunner()    { p.change(func() { p.runners++ }) }
func (p *Pool) RemoveRunner() { p.change(func() { p.runners-- }) }

// change closes the workers for which the edit leaves no room. With no runner, that is all of them.
func (p *Pool) change(edit func()) {
	p.mutex.Lock()
	edit()
	excess := len(p.idle)
	if p.runners > 0 {
		excess = max(0, excess-spareWorkers-workersPerRunner*p.runners)
	}
	evicted := slices.Clone(p.idle[:excess])
	p.idle = slices.Delete(p.idle, 0, excess)
	p.mutex.Unlock()
	for _, w := range evicted {
		w.Close()
	}
}
