package jvm

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// clockTick is the unit of /proc/PID/stat on every architecture that has a JVM.
const clockTick = 10 * time.Millisecond

// meter reads the CPU time of a JVM and of its compiler threads. It keeps their
// files open, since it reads them after each step of each check.
type meter struct {
	pid int
	dir string
	// stat is the process's file, and compilers has the schedstat files of the compiler threads.
	stat      *os.File
	compilers []*os.File
	// started means that the JVM is past its start, so it may have no compiler thread at all.
	started bool
	// settled means that two looks in a row found as many of them.
	settled bool
	last    usage
}

func newMeter(pid int) *meter {
	m := &meter{pid: pid, dir: "/proc/" + strconv.Itoa(pid)}
	m.stat, _ = os.Open(m.dir + "/stat") // A nil file reads as that of a JVM that is gone.
	return m
}

func (m *meter) markStarted() { m.started = true }

func (m *meter) close() {
	m.stat.Close()
	m.closeCompilers()
}

func (m *meter) closeCompilers() {
	for _, file := range m.compilers {
		file.Close()
	}
	m.compilers = nil
}

// read returns the last figures that it could get, once the JVM is gone.
func (m *meter) read() usage {
	const userTime, systemTime = 11, 12
	if fields := statFields(reread(m.stat)); len(fields) > systemTime {
		m.last.total = max(m.last.total, (number(fields[userTime])+number(fields[systemTime]))*clockTick)
	}
	if !m.settled {
		m.findCompilers()
	}
	var compilers time.Duration
	for _, file := range m.compilers {
		nanoseconds, _, _ := strings.Cut(reread(file), " ")
		compilers += number(nanoseconds)
	}
	m.last.compilers = max(m.last.compilers, compilers)
	return m.last
}

func (m *meter) findCompilers() {
	before := len(m.compilers)
	m.closeCompilers()
	for _, thread := range m.threads() {
		data, _ := os.ReadFile(filepath.Join(thread, "comm"))
		if name := string(data); strings.Contains(name, " CompilerT") || strings.HasPrefix(name, "JVMCI-native") {
			if file, err := os.Open(filepath.Join(thread, "schedstat")); err == nil {
				m.compilers = append(m.compilers, file)
			}
		}
	}
	m.settled = (before > 0 || m.started) && len(m.compilers) == before
}

// crashCompiler sends a fatal signal to the compiler thread that is at work, so that the JVM
// writes that thread's stack and replay data. It reports whether there was one.
func (m *meter) crashCompiler() bool {
	// A thread may be waiting for a lock just now.
	const looks, pause = 10, 10 * time.Millisecond
	for range looks {
		for _, file := range m.compilers {
			if thread := filepath.Dir(file.Name()); stateOf(thread) == "R" {
				id, err := strconv.Atoi(filepath.Base(thread))
				return err == nil && syscall.Tgkill(m.pid, id, syscall.SIGILL) == nil
			}
		}
		time.Sleep(pause)
	}
	return false
}

// isAsleep tells a JVM that waits for something from one that waits for a CPU.
func (m *meter) isAsleep() bool {
	for _, thread := range m.threads() {
		if state := stateOf(thread); state != "" && state != "S" {
			return false
		}
	}
	return true
}

// stateOf returns "" for a thread that has ended.
func stateOf(thread string) string {
	stat, _ := os.ReadFile(thread + "/stat")
	if fields := statFields(string(stat)); len(fields) > 0 {
		return fields[0]
	}
	return ""
}

func (m *meter) threads() []string {
	threads, _ := filepath.Glob(m.dir + "/task/*") // Only a bad pattern is an error.
	return threads
}

// reread returns the start of a file in /proc as it is now, or "" once its task has ended.
func reread(file *os.File) string {
	var start [512]byte
	n, _ := file.ReadAt(start[:], 0)
	return string(start[:n])
}

// statFields returns the fields after the name, the state first.
func statFields(stat string) []string {
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

func number(text string) time.Duration {
	n, _ := strconv.ParseInt(text, 10, 64)
	return time.Duration(n)
}
