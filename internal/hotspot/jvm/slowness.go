package jvm

import (
	"context"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
)

const (
	// usualStart is, with some room, what a product build spends on starting without its class archive.
	usualStart  = 400 * time.Millisecond
	maxSlowness = 50
	// debugSlowness is the least for a debug build, whose compilers verify much that its start does not.
	debugSlowness = 4
)

func (l *Launcher) measureSlowness() float64 {
	cmd := l.JDK.Command("-Xint", "-Xshare:off", "-version")
	cmd.Dir = l.scratch.path
	// A JVM that cannot be measured gets the usual limits.
	exit, _ := proc.Run(context.Background(), cmd, proc.Limits{Time: 5 * time.Minute, Memory: baseMemory})
	return slownessOf(exit.CPU, l.JDK.Debug)
}

func slownessOf(start time.Duration, debug bool) float64 {
	least := 1.0
	if debug {
		least = debugSlowness
	}
	return min(max(float64(start)/float64(usualStart), least), maxSlowness)
}
