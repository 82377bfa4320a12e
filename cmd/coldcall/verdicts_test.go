package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/testjdk"
)

var (
	verdictReleases = flag.String("verdicts.releases", "21.0.0", "check testdata/verdicts on these releases, with commas between")
	verdictSeeds    = flag.Int("verdicts.seeds", 1, "under this many seeds")
	verdictPlans    = flag.Int("verdicts.plans", 1, "and with this many plans")
)

// checkIn runs check in a folder, and returns its exit status and all that it printed.
func checkIn(t *testing.T, dir string, args ...string) (int, string) {
	cmd := exec.CommandContext(t.Context(), "coldcall", append([]string{"check", "--jobs", "1", "--workdir", t.TempDir()}, args...)...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput() // The status tells.
	return cmd.ProcessState.ExitCode(), string(output)
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	// These differ from the interpreter only under a later plan.
	leastPlans := map[string]int{"NanBits.java": 2, "MaxMemory.java": 6}
	for kind, want := range map[string][]int{"bug": {1}, "cannot-tell": {2}, "no-bug": {0, 2}} {
		dir := testjdk.Sample("verdicts", kind)
		for _, path := range must(filepath.Glob(filepath.Join(dir, "*.java")))(t) {
			name := filepath.Base(path)
			t.Run(kind+"/"+name, func(t *testing.T) {
				t.Parallel()
				for release := range strings.SplitSeq(*verdictReleases, ",") {
					for seed := 1; seed <= *verdictSeeds; seed++ {
						status, output := checkIn(t, dir, name, "--target", testjdk.Home(t, release),
							"--seed", strconv.Itoa(seed), "--plans", strconv.Itoa(max(*verdictPlans, leastPlans[name])))
						if !slices.Contains(want, status) || strings.Contains(output, name+":") {
							t.Errorf("%s, seed %d: exit status %d, want %v\n%s", release, seed, status, want, output)
						}
					}
				}
			})
		}
	}
}

func TestABugInAHugeMethodIsFound(t *testing.T) {
	t.Parallel()
	var padding strings.Builder
	for i := range 700 {
		fmt.Fprintf(&padding, "if (v == %d) rollbacks--;\n", -1000-i)
	}
	source := string(must(os.ReadFile(testjdk.Sample("verdicts", "bug", "OnStderr.java")))(t))
	source = strings.Replace(source, "long[] snapshot =", padding.String()+"long[] snapshot =", 1)
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "Huge.java"), []byte(source), 0o644))(t)
	if status, output := checkIn(t, dir, "Huge.java", "--target", testjdk.Home(t, "21.0.0"), "--plans", "1"); status != 1 {
		t.Errorf("exit status %d\n%s", status, output)
	}
}
