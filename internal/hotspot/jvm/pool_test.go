package jvm

import (
	"strconv"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func TestRunnersShareABoundedPoolThatEndsWithTheLast(t *testing.T) {
	kit, err := jdk.Find(t.Context(), testjdk.Home(t, "21.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	l, err := NewLauncher(t.Context(), kit)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	var pool Pool
	pool.AddRunner()
	pool.AddRunner()
	take := func(n int) *JVM {
		w, err := pool.Take(l, l.Launch([]string{"-Dworker=" + strconv.Itoa(n)}, l.WorkerClasses, "Absent"), false)
		if err != nil {
			t.Fatal(err)
		}
		return w
	}
	const room = spareWorkers + 2*workersPerRunner
	var workers []*JVM
	for n := range room + 1 {
		workers = append(workers, take(n))
		pool.Keep(workers[n])
	}
	if len(pool.idle) != room || pool.takeIdle(workers[0].key) != nil {
		t.Errorf("%d workers are idle, want the %d that were last used", len(pool.idle), room)
	}
	again := take(room)
	if pool.Keep(again); again != workers[room] {
		t.Error("an idle worker was not used again")
	}
	pool.RemoveRunner()
	if len(pool.idle) != room-workersPerRunner {
		t.Errorf("one runner keeps %d workers, want %d", len(pool.idle), room-workersPerRunner)
	}
	if pool.RemoveRunner(); len(pool.idle) != 0 {
		t.Errorf("%d workers outlive the last runner", len(pool.idle))
	}
}
