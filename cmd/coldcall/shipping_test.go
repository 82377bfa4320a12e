package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/testjdk"
)

var buildRelease = flag.Bool("release", false, "run TestARelease, which compiles everything again")

// jobScript returns the shell script of an example Job, made to run a few built-in programs in dir.
func jobScript(t *testing.T, name, dir string) string {
	manifest := string(must(os.ReadFile(filepath.Join("..", "..", "examples", "kubernetes", name)))(t))
	script := regexp.MustCompile(`- \|\n((?: {14}.*\n)+)`).FindStringSubmatch(manifest)[1]
	return strings.NewReplacer("/data", dir, "--target jdk", strings.Join(faulty("1"), " "), "--duration 8h", "--programs 4 --no-minimize").Replace(script)
}

func TestTheExampleJobsScriptsWork(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, index := range []string{"0", "7"} {
		startChild(t, "env", "JOB_COMPLETION_INDEX="+index, "sh", "-c", jobScript(t, "shards.yaml", dir)).ends(0)
	}
	startChild(t, "env", "JOB_COMPLETION_INDEX=8", "sh", "-c", jobScript(t, "shards.yaml", dir)).ends(exitBadInput)
	startChild(t, "sh", "-ec", jobScript(t, "merge.yaml", dir)).ends(0)
	if all := harvestOf(t, filepath.Join(dir, "all")); all.Totals.Programs != 8 || len(all.Signatures) == 0 {
		t.Errorf("merged %+v", all)
	}
}

func TestARelease(t *testing.T) {
	if !*buildRelease {
		t.Skip("runs only with -release")
	}
	dir, jdk := t.TempDir(), testjdk.Home(t, "25.0.2")
	if output, err := exec.Command(filepath.Join("..", "..", "scripts", "release"), dir, runtime.GOOS+"/"+runtime.GOARCH).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	// The binary has nothing but its archive, a JDK and an empty home.
	const script = `cd "$1" && tar -xzf *.tar.gz && cd coldcall-*/ && export HOME="$1" XDG_CACHE_HOME= &&
		./coldcall version && ./coldcall fuzz --target builtin --target "$2" --seed 1 --programs 1 --plans 2 && ./coldcall report`
	if output := startChild(t, "sh", "-c", script, "sh", dir, jdk).ends(exitOK).stdout.String(); strings.Contains(output, "(devel)") || !strings.Contains(output, "4 checks") {
		t.Error(output)
	}
}
