package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/proc"
)

// gauge watches a campaign's processes from outside, so that it measures any version of coldcall alike.
type gauge struct {
	peakResident int64
	// compiled holds, by process, the bytecodes that it has compiled.
	compiled map[int]uint64
}

func (g *gauge) look(root int) {
	var resident int64
	for _, pid := range familyOf(root) {
		resident += proc.Resident(pid)
		g.compiled[pid] = max(g.compiled[pid], compiledBytes(pid))
	}
	g.peakResident = max(g.peakResident, resident)
}

func (g *gauge) bytecodes() (total uint64) {
	for _, bytes := range g.compiled {
		total += bytes
	}
	return total
}

func familyOf(pid int) []int {
	family := []int{pid}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // Only a bad pattern is an error.
	for _, list := range lists {
		text, _ := os.ReadFile(list) // A thread may have ended.
		for _, word := range strings.Fields(string(text)) {
			if child, err := strconv.Atoi(word); err == nil {
				family = append(family, familyOf(child)...)
			}
		}
	}
	return family
}

// compiledBytes reads the counters of a JVM that has UsePerfData. They include inlined callees. Each value follows its name, aligned to its size.
func compiledBytes(pid int) (total uint64) {
	const size = 8
	files, _ := filepath.Glob(fmt.Sprintf("/tmp/hsperfdata_*/%d", pid))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for _, name := range []string{"sun.ci.standardBytes\x00", "sun.ci.osrBytes\x00"} {
			if at := bytes.Index(data, []byte(name)); at >= 0 {
				total += binary.NativeEndian.Uint64(data[(at+len(name)+size-1)/size*size:])
			}
		}
	}
	return total
}
