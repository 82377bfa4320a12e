package main

import (
	"cmp"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
)

var (
	soak        = flag.Duration("soak", 0, "how long TestSoak's campaign runs")
	soakFlags   = flag.String("soak.flags", "--target jdk", "more flags for that campaign, split at spaces")
	soakWorkdir = flag.String("soak.workdir", "", "keep that campaign in this folder")
)

const (
	// The last tenth of a soak may be slower than the second by maxSlowdown, and larger by maxGrowth.
	maxSlowdown = 0.15
	maxGrowth   = 0.25
	// ticksPerSecond is the unit of the times in /proc.
	ticksPerSecond = 100
)

// tenth is a campaign's rates and mean resident MiB over a tenth of a soak.
type tenth struct {
	perSecond, perCPUSecond, ownMiB, childrenMiB float64
}

// TestSoak samples a long campaign each second. Give it a quiet machine, and -timeout 0.
func TestSoak(t *testing.T) {
	if *soak == 0 {
		t.Skip("runs only with -soak DURATION")
	}
	args := []string{"fuzz", "--http", ":0", "--workdir", cmp.Or(*soakWorkdir, t.TempDir())}
	campaign := startColdcall(t, append(args, strings.Fields(*soakFlags)...)...).says("the campaign")
	url := campaign.logged("serving the live report", "url")[0]
	var tenths []tenth
	fmt.Println("tenth  checks/s  checks/CPU-s  coldcall MiB  children MiB")
	for i := range 10 {
		m := measureTenth(t, campaign, url)
		fmt.Printf("%5d  %8.1f  %12.1f  %12.0f  %12.0f\n", i+1, m.perSecond, m.perCPUSecond, m.ownMiB, m.childrenMiB)
		tenths = append(tenths, m)
	}
	stopsWithSummary(t, campaign, syscall.SIGINT)
	fmt.Print(&campaign.stdout)

	second, last := tenths[1], tenths[9]
	if last.perSecond < (1-maxSlowdown)*second.perSecond {
		t.Errorf("throughput fell from %.1f to %.1f checks a second", second.perSecond, last.perSecond)
	}
	if last.ownMiB > (1+maxGrowth)*second.ownMiB || last.childrenMiB > (1+maxGrowth)*second.childrenMiB {
		t.Errorf("memory grew from %.0f + %.0f to %.0f + %.0f MiB", second.ownMiB, second.childrenMiB, last.ownMiB, last.childrenMiB)
	}
}

func measureTenth(t *testing.T, campaign *child, url string) (m tenth) {
	began, checks, cpu, samples := time.Now(), metric(t, url, "coldcall_checks_total"), cpuSeconds(campaign.Pid()), 0.0
	for ; time.Since(began) < *soak/10; samples++ {
		time.Sleep(time.Second)
		if campaign.hasEnded() {
			t.Fatalf("the campaign has ended:\n%s", &campaign.stderr)
		}
		m.ownMiB += float64(proc.Resident(campaign.Pid())) / (1 << 20)
		for _, pid := range childrenOf(campaign.Pid()) {
			m.childrenMiB += float64(proc.Resident(pid)) / (1 << 20)
		}
	}
	checks, cpu = metric(t, url, "coldcall_checks_total")-checks, cpuSeconds(campaign.Pid())-cpu
	return tenth{checks / time.Since(began).Seconds(), checks / cpu, m.ownMiB / samples, m.childrenMiB / samples}
}

// cpuSeconds counts a process with its children, both those that run and those that have ended.
func cpuSeconds(pid int) (seconds float64) {
	const firstTime, times = 11, 4
	for _, id := range append(childrenOf(pid), pid) {
		if fields := statusOf(id); len(fields) >= firstTime+times {
			for _, field := range fields[firstTime : firstTime+times] {
				ticks, _ := strconv.ParseFloat(field, 64)
				seconds += ticks / ticksPerSecond
			}
		}
	}
	return seconds
}
