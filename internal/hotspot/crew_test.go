package hotspot

import (
	"strconv"
	"testing"
)

func TestRunnersShareABoundedCrewThatEndsWithTheLast(t *testing.T) {
	b := openBench(t, "21.0.0")
	second := b.NewRunner()
	hire := func(n int) *resident {
		w, err := b.hire(b.launch([]string{"-Dworker=" + strconv.Itoa(n)}, b.worker, "Absent"), false)
		if err != nil {
			t.Fatal(err)
		}
		return w
	}
	const room = spareWorkers + 2*workersPerRunner
	var workers []*resident
	for n := range room + 1 {
		workers = append(workers, hire(n))
		b.crew.keep(workers[n])
	}
	if len(b.crew.idle) != room || b.crew.take(workers[0].key) != nil {
		t.Errorf("%d workers are idle, want the %d that were last used", len(b.crew.idle), room)
	}
	again := hire(room)
	if b.crew.keep(again); again != workers[room] {
		t.Error("an idle worker was not hired again")
	}
	second.Close()
	second.Close()
	if len(b.crew.idle) != room-workersPerRunner {
		t.Errorf("one runner keeps %d workers, want %d", len(b.crew.idle), room-workersPerRunner)
	}
	if b.runner.Close(); len(b.crew.idle) != 0 {
		t.Errorf("%d workers outlive the last runner", len(b.crew.idle))
	}
}
