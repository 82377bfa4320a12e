//go:build !linux

package jvm

import "time"

// meter takes elapsed time for CPU time, which it cannot read here.
type meter struct{ start time.Time }

func newMeter(int) *meter { return &meter{time.Now()} }

func (m *meter) read() usage { return usage{total: time.Since(m.start)} }

func (m *meter) isAsleep() bool { return false }

func (m *meter) markStarted() {}

func (m *meter) close() {}

func (m *meter) crashCompiler() bool { return false }
