package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
)

const (
	lastRelease  = "75d4ff74239e7eaafdfccacf303c1392caabcf21"
	lookInterval = 250 * time.Millisecond
	// These bound a build, and with its duration a campaign.
	spareTime, memoryLimit = 10 * time.Minute, 16 << 30
)

// comparison is one campaign, for any version of coldcall.
type comparison struct {
	kit      *jdk.JDK
	compiler plan.Compiler
	duration time.Duration
	seed     uint64
	jobs     int
}

// yield is what a version has made of a comparison.
type yield struct {
	campaign.Status
	CPUSeconds float64 `json:"cpu_seconds"`
	gauge      gauge
	blocks     int
}

// run builds a revision and the checkout, and prints how they compare.
func (c comparison) run(ctx context.Context, revision string) error {
	dir, err := os.MkdirTemp("", "coldcall-benchmark-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for _, argv := range [][]string{
		{"git", "archive", "--prefix=source/", "--output", filepath.Join(dir, "source.tar"), revision},
		{"tar", "-C", dir, "-xf", filepath.Join(dir, "source.tar")},
		{"go", "-C", filepath.Join(dir, "source"), "build", "-o", filepath.Join(dir, "old", "coldcall"), "./cmd/coldcall"},
		{"go", "build", "-o", filepath.Join(dir, "new", "coldcall"), "./cmd/coldcall"},
	} {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Stderr = os.Stderr
		if exit, err := proc.Run(ctx, cmd, proc.Limits{Time: spareTime, Memory: memoryLimit}); err != nil || exit.Code != 0 {
			return errors.Join(err, fmt.Errorf("%q fails: run this from the top of a checkout that has its history", argv))
		}
	}
	old, err := c.measure(ctx, filepath.Join(dir, "old"))
	if err != nil {
		return err
	}
	now, err := c.measure(ctx, filepath.Join(dir, "new"))
	if err == nil {
		c.print(old, now)
	}
	return err
}

// measure runs the coldcall in a folder.
func (c comparison) measure(ctx context.Context, dir string) (y yield, err error) {
	probes, err := coverage.Open(ctx, c.kit, dir)
	if err != nil {
		return y, err
	}
	defer probes.Close()
	for _, f := range probes.Code() {
		if err := probes.Watch(slices.Collect(f.Numbers()), f.Compiler == c.compiler); err != nil {
			return y, err
		}
	}
	cmd := exec.Command(filepath.Join(dir, "coldcall"), "fuzz", "--target", c.kit.Info.Home, "--compiler", string(c.compiler), "--seed", fmt.Sprint(c.seed),
		"--jobs", fmt.Sprint(c.jobs), "--duration", c.duration.String(), "--workdir", filepath.Join(dir, "work"), "--no-minimize", "--json",
		"--jvm-flag="+probes.Option(), "--jvm-flag=-XX:+UsePerfData")
	// A JVM has room for one set of probes.
	if help, _ := exec.CommandContext(ctx, cmd.Path, "help", "fuzz").Output(); bytes.Contains(help, []byte("--no-coverage")) {
		cmd.Args = append(cmd.Args, "--no-coverage")
	}
	summary, complaint := &bytes.Buffer{}, jdk.NewTail(2000)
	cmd.Stdout, cmd.Stderr = summary, complaint
	process, err := proc.Start(ctx, cmd, proc.Limits{Time: c.duration + spareTime, Memory: memoryLimit})
	if err != nil {
		return y, err
	}
	y.gauge.compiled = map[int]uint64{}
	for ticks, running := time.Tick(lookInterval), true; running && err == nil; {
		select {
		case <-ticks:
			y.gauge.look(process.Pid())
		case <-process.Done():
			running = false
		}
		err = y.collect(probes)
	}
	if process.Kill().Code > 1 || err != nil {
		return y, errors.Join(err, errors.New(complaint.String()))
	}
	return y, json.Unmarshal(summary.Bytes(), &y)
}

// collect takes the probes off the blocks that have been reached, which spares each new JVM their signals.
func (y *yield) collect(probes *coverage.Probes) error {
	log, err := os.ReadFile(probes.SharedLog())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	blocks := coverage.Blocks(string(log))
	y.blocks = len(blocks)
	return errors.Join(err, probes.Watch(blocks, false))
}

func (c comparison) print(old, now yield) {
	fmt.Printf("| in %.0f and %.0f CPU s | the release | now | ratio |\n| --- | --- | --- | --- |\n", old.CPUSeconds, now.CPUSeconds)
	for _, row := range []struct {
		name string
		of   func(yield) float64
	}{
		{"compiled checks per CPU s", func(y yield) float64 { return float64(y.CompiledChecks) / y.CPUSeconds }},
		{"KB of bytecode compiled per CPU s", func(y yield) float64 { return float64(y.gauge.bytecodes()) / 1000 / y.CPUSeconds }},
		{"blocks reached per CPU s", func(y yield) float64 { return float64(y.blocks) / y.CPUSeconds }},
		{"signatures per CPU hour", func(y yield) float64 { return float64(len(y.Findings)) / y.CPUSeconds * 3600 }},
		{"peak MiB for each job", func(y yield) float64 { return float64(y.gauge.peakResident>>20) / float64(c.jobs) }},
	} {
		ratio := "-"
		if row.of(old) > 0 {
			ratio = fmt.Sprintf("%.2f", row.of(now)/row.of(old))
		}
		fmt.Printf("| %s | %.1f | %.1f | %s |\n", row.name, row.of(old), row.of(now), ratio)
	}
}
