package hotspot

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// clockTick is the unit of /proc/PID/stat on every architecture that has a JVM.
const clockTick = 10 * time.Millisecond

// meter reads the CPU time of a JVM and of its compiler threads.
type meter struct {
	dir string
	// compilers holds the schedstat files of the compiler threads.
	compilers []string
	// settled means that two looks in a row found as many of them.
	settled bool
	last    usage
}

func newMeter(pid int) *meter { return &meter{dir: "/proc/" + strconv.Itoa(pid)} }

// read returns the last figures that it could get, once the JVM is gone.
func (m *meter) read() usage {
	const userTime, systemTime = 11, 12
	if fields := statFields(m.dir); len(fields) > systemTime {
		m.last.total = max(m.last.total, (number(fields[userTime])+number(fields[systemTime]))*clockTick)
	}
	if !m.settled {
		m.findCompilers()
	}
	var compilers time.Duration
	for _, path := range m.compilers {
		data, _ := os.ReadFile(path)
		nanoseconds, _, _ := strings.Cut(string(data), " ")
		compilers += number(nanoseconds)
	}
	m.last.compilers = max(m.last.compilers, compilers)
	return m.last
}

func (m *meter) findCompilers() {
	var found []string
	for _, thread := range m.threads() {
		data, _ := os.ReadFile(filepath.Join(thread, "comm"))
		if name := string(data); strings.Contains(name, " CompilerT") || strings.HasPrefix(name, "JVMCI-native") {
			found = append(found, filepath.Join(thread, "schedstat"))
		}
	}
	m.settled = len(found) > 0 && len(found) == len(m.compilers)
	m.compilers = found
}

// isAsleep tells a JVM that waits for something from one that waits for a CPU.
func (m *meter) isAsleep() bool {
	for _, thread := range m.threads() {
		if fields := statFields(thread); len(fields) > 0 && fields[0] != "S" {
			return false
		}
	}
	return true
}

func (m *meter) threads() []string {
	threads, _ := filepath.Glob(m.dir + "/task/*") // Only a bad pattern is an error.
	return threads
}

// statFields returns the fields after the name, the state first.
func statFields(dir string) []string {
	data, _ := os.ReadFile(dir + "/stat")
	text := string(data)
	return strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
}

func number(text string) time.Duration {
	n, _ := strconv.ParseInt(text, 10, 64)
	return time.Duration(n)
}
