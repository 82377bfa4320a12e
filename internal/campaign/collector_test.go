package campaign

import (
	"runtime"
	"testing"
)

func TestARelaxedCollectorWaitsForMoreGarbage(t *testing.T) {
	goal := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.NextGC - stats.HeapAlloc
	}
	restore := RelaxCollector()
	relaxed := goal()
	restore()
	if usual := goal(); relaxed < usual+collectorSlack/2 {
		t.Errorf("the collector waits for %d bytes when relaxed, and for %d otherwise", relaxed, usual)
	}
}
