package hotspot

import (
	"slices"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
)

const (
	// A crew keeps spareWorkers idle workers, and workersPerRunner more for each runner. That is enough
	// for the interpreter and the common collectors in each job, and for the rarer launches between them.
	spareWorkers     = 8
	workersPerRunner = 3
	// A worker is replaced after this much, so that what programs leave behind stays bounded.
	retirementRuns   = 4000
	retirementMemory = 1 << 30
	retirementAge    = lifetime / 2
)

// resident is a worker's JVM with its record.
type resident struct {
	*jvm
	// key is its command line.
	key  string
	born time.Time
	runs int
}

func (w *resident) isWornOut() bool {
	const runsPerWeighing = 16
	return w.runs >= retirementRuns || time.Since(w.born) > retirementAge ||
		w.runs%runsPerWeighing == 0 && proc.Resident(w.process.Pid()) > retirementMemory
}

// crew is the idle workers that a target's runners share. It is safe for concurrent use.
type crew struct {
	mutex   sync.Mutex
	runners int
	// idle has the most recently used last.
	idle []*resident
}

// take returns the idle worker with that key that was last used, or nil. The others can then age out.
func (c *crew) take(key string) *resident {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i, w := range slices.Backward(c.idle) {
		if w.key == key {
			c.idle = slices.Delete(c.idle, i, i+1)
			return w
		}
	}
	return nil
}

// keep takes back a worker whose run ended well.
func (c *crew) keep(w *resident) {
	if w.runs++; w.isWornOut() {
		w.close()
		return
	}
	c.change(func() { c.idle = append(c.idle, w) })
}

func (c *crew) addRunner()    { c.change(func() { c.runners++ }) }
func (c *crew) removeRunner() { c.change(func() { c.runners-- }) }

// change closes the workers for which the edit leaves no room. With no runner, that is all of them.
func (c *crew) change(edit func()) {
	c.mutex.Lock()
	edit()
	excess := len(c.idle)
	if c.runners > 0 {
		excess = max(0, excess-spareWorkers-workersPerRunner*c.runners)
	}
	dismissed := slices.Clone(c.idle[:excess])
	c.idle = slices.Delete(c.idle, 0, excess)
	c.mutex.Unlock()
	for _, w := range dismissed {
		w.close()
	}
}
