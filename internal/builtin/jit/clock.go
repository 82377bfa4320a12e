package jit

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// clock measures the CPU time of the calling goroutine, which it ties to its thread until stop.
type clock struct{ start time.Duration }

func startClock() clock {
	runtime.LockOSThread()
	return clock{threadTime()}
}

func (c clock) stop() time.Duration {
	defer runtime.UnlockOSThread()
	return threadTime() - c.start
}

func threadTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		return 0
	}
	return time.Duration(now.Nano())
}
