package jvm

import (
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

func TestWatchdog(t *testing.T) {
	const s = time.Second
	tests := []struct {
		name     string
		slowness float64
		// each is added at every look.
		each  reading
		looks int
		want  target.End
	}{
		{"a busy program", 1, reading{usage: usage{total: s}}, 3, target.TimedOut},
		{"a sleeping program", 1, reading{asleep: s}, 3, target.TimedOut},
		{"a JVM that waits for a CPU", 1, reading{}, 1000, ""},
		{"a debug build", 4, reading{usage: usage{total: s}}, 7, ""},
		{"one long compilation", 1, reading{usage: usage{s, s}}, 6, target.CompileTimedOut},
		{"one long compilation on unnamed threads", 1, reading{usage: usage{total: s}, compiling: true}, 6, target.CompileTimedOut},
		{"a deadlocked compiler", 1, reading{asleep: s, compiling: true}, 6, target.CompileTimedOut},
		{"many short compilations", 1, reading{usage: usage{s, s}, logSize: 80}, 30, ""},
		{"compilations without end", 1, reading{usage: usage{s, s}, logSize: 80}, 31, target.CompileTimedOut},
	}
	for _, test := range tests {
		watchdog := watchdog{limits: Limits{Program: 2 * s, Compilation: 5 * s}, slowness: func() float64 { return test.slowness }}
		now := reading{asleep: test.each.asleep, compiling: test.each.compiling}
		for range test.looks {
			now.total += test.each.total
			now.compilers += test.each.compilers
			now.logSize += test.each.logSize
			watchdog.charge(now)
		}
		if got := watchdog.overrun(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSlowness(t *testing.T) {
	if fast, debug, slow := slownessOf(usualStart/2, false), slownessOf(usualStart, true), slownessOf(10*usualStart, true); fast != 1 || debug != debugSlowness || slow != 10 {
		t.Errorf("got %v, %v and %v", fast, debug, slow)
	}
}
