package jvmlog

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var record = flag.Bool("record", false, "record testdata/*.log from real JVMs")

// recording is one run of testdata/Main.java.
type recording struct {
	name, release string
	flags         []string
}

func recordings() []recording {
	return []recording{
		{"8", "8.0.472", nil},
		{"11", "11.0.1", nil},
		{"17", "17.0.3", nil},
		{"21", "21.0.0", nil},
		{"21-untiered", "21.0.0", []string{"-XX:-TieredCompilation"}},
		{"21-first-call", "21.0.0", []string{"-Xcomp", "-XX:CompileCommand=compileonly,Main::test*"}},
		{"23", "23.0.1", nil},
		{"25", "25.0.2", nil},
		{"25-late", "25.0.2", []string{"-XX:-TieredCompilation", "-XX:+StressIncrementalInlining", "-XX:StressSeed=3"}},
		{"graal", "graal", []string{"-Dgraal.TraceInlining=true"}},
	}
}

func runTool(t *testing.T, release, tool string, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	cmd := exec.Command(filepath.Join(testjdk.Home(t, release), "bin", tool), args...)
	cmd.Stdout, cmd.Stderr = &out, &out
	exit, err := proc.Run(t.Context(), cmd, proc.Limits{Time: 2 * time.Minute, Memory: 1 << 30})
	if err != nil || exit.Code != 0 {
		t.Fatalf("%s: %v, %+v\n%s", tool, err, exit, &out)
	}
	return out.String()
}

// compileSample returns a folder with the classes of testdata/Main.java.
func compileSample(t *testing.T) string {
	dir := t.TempDir()
	runTool(t, "8.0.472", "javac", "-d", dir, filepath.Join("testdata", "Main.java"))
	return dir
}

func TestRecord(t *testing.T) {
	if !*record {
		t.Skip("runs with -record")
	}
	common := []string{
		"-cp", compileSample(t), "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintCompilation", "-XX:+PrintInlining",
		"-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,Main::kept",
		"-XX:CompileCommand=option,Main::testBailout,intx,MaxNodeLimit,20",
	}
	for _, r := range recordings() {
		text := runTool(t, r.release, "java", slices.Concat(common, r.flags, []string{"Main"})...)
		if err := os.WriteFile(filepath.Join("testdata", r.name+".log"), []byte(onlyTests(text)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// onlyTests cuts the other methods' compilations out, to keep the files small.
func onlyTests(text string) string {
	var out strings.Builder
	keeping := false
	for line := range strings.Lines(text) {
		isTest := strings.Contains(line, " Main::test")
		alone := Parse(line)
		if len(alone.Compilations) > 0 && !strings.HasPrefix(line, "compilation of") {
			keeping = isTest
		}
		if keeping || isTest && len(alone.Invalidations) > 0 {
			out.WriteString(line)
		}
	}
	return out.String()
}
