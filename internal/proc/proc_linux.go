package proc

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
)

func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// Resident returns a process's resident bytes, or 0 if it has ended.
func Resident(pid int) int64 {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return 0
	}
	var size, pages int64
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil {
		return 0
	}
	return pages * int64(os.Getpagesize())
}

// groupResident returns the resident bytes of a process group.
func groupResident(group int) (total int64) {
	entries, _ := os.ReadDir("/proc") // With none, nothing is over a limit.
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if its, err := syscall.Getpgid(pid); err == nil && its == group {
				total += Resident(pid)
			}
		}
	}
	return total
}
