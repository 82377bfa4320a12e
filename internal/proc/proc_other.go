//go:build !linux

package proc

import "syscall"

// With no parent-death signal here, the Java helpers end when their input closes.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Resident is not measured here, so a JVM's own limits are its only bound on memory.
func Resident(int) int64 { return 0 }

func groupResident(int) int64 { return 0 }
