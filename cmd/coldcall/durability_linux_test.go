package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// smallDisk mounts a file system of 16 MiB.
func smallDisk(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=16m"); err != nil {
		if os.Getenv("COLDCALL_REQUIRE_JDKS") != "" {
			t.Fatalf("cannot mount a tmpfs: %v", err)
		}
		t.Skipf("cannot mount a tmpfs (%v): run the test as root, or under unshare -rm", err)
	}
	t.Cleanup(func() { must(0, syscall.Unmount(dir, syscall.MNT_DETACH))(t) })
	return dir
}

// fillDisk writes a file that leaves just so many bytes free.
func fillDisk(t *testing.T, path string, free int64) {
	t.Helper()
	if err := os.WriteFile(path, make([]byte, 17<<20), 0o644); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
	must(0, os.Truncate(path, must(os.Stat(path))(t).Size()-free))(t)
}

func TestAFullDiskStopsACampaignAndDamagesNothing(t *testing.T) {
	t.Parallel()
	disk := smallDisk(t)
	ballast := filepath.Join(disk, "ballast")
	// The room runs out in making the database, in its log, or in some finding's folder.
	for _, freeKiB := range []int64{0, 8, 40, 90, 150, 250, 400} {
		dir := filepath.Join(disk, fmt.Sprint(freeKiB))
		command := append([]string{"fuzz", "--workdir", dir, "--verbose", "--no-minimize", "--jobs", "2"}, faulty("4")...)
		fillDisk(t, ballast, freeKiB<<10)
		var reported []string
		for range 2 {
			campaign := startColdcall(t, command...).ends(exitFailed).says("the disk is full")
			reported = append(reported, campaign.logged("found", "id")...)
		}
		must(0, os.Remove(ballast))(t)
		wantWhole(t, dir, reported)
		before := harvestOf(t, dir).Totals.Programs
		startColdcall(t, append(command, "--programs", "3")...).ends(exitOK, exitBug)
		if after := harvestOf(t, dir).Totals.Programs; after != before+3 {
			t.Errorf("with %d KiB free: went on from %d programs to %d", freeKiB, before, after)
		}
		bugs := listBugs(t, dir)
		fillDisk(t, ballast, 0)
		if listed := listBugs(t, dir); !slices.Equal(listed, bugs) {
			t.Errorf("on a full disk triage lists %v, and not %v", listed, bugs)
		}
	}
}

// childrenOf returns the ids of a process's children.
func childrenOf(pid int) []int {
	var children []int
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if fields := statusOf(id); len(fields) > 1 && fields[1] == strconv.Itoa(pid) {
			children = append(children, id)
		}
	}
	return children
}

// statusOf returns the fields of /proc/PID/stat from the state on, or none if the process has gone.
func statusOf(pid int) []string {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
}

func TestNoJVMOutlivesItsCampaign(t *testing.T) {
	t.Parallel()
	command := []string{"fuzz", "--target", testjdk.Home(t, "25.0.2"), "--workdir", t.TempDir(), "--seed", "1", "--jobs", "1"}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		campaign := startColdcall(t, command...).says("the campaign")
		var jvms []int
		eventually(t, "two JVMs", func() bool {
			jvms = childrenOf(campaign.Pid())
			return len(jvms) >= 2
		})
		if signal == syscall.SIGKILL {
			must(0, campaign.Signal(signal))(t)
		} else {
			stopsWithSummary(t, campaign, signal)
		}
		eventually(t, "the end of the JVMs", func() bool {
			return campaign.hasEnded() && !slices.ContainsFunc(jvms, func(pid int) bool { return proc.Resident(pid) > 0 })
		})
	}
}
