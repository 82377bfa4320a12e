package mutate

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var javacPrograms = flag.Int("programs", 40, "how many programs and mutants to try with javac and -Xint")

// runAll runs the main of p0.Main, p1.Main and so on in one JVM.
const runAll = `public class RunAll {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            System.out.println("program " + i);
            Class.forName("p" + i + ".Main").getMethod("main", String[].class).invoke(null, (Object) args);
        }
    }
}`

func runTool(t *testing.T, home, dir, tool string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(home, "bin", tool), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	exit, err := proc.Run(t.Context(), cmd, proc.Limits{Time: 5 * time.Minute, Memory: 2 << 30})
	if err != nil || exit.Code != 0 {
		t.Fatalf("%s: %v, %+v\n%s", tool, err, exit, &stderr)
	}
	return stdout.String()
}

// compile puts each program in a package of its own.
func compile(t *testing.T, home string, sources []string, options ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	args := append([]string{"-J-XX:TieredStopAtLevel=1", "-nowarn", "-d", "."}, options...)
	write := func(name, source string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		args = append(args, name)
	}
	write("RunAll.java", runAll)
	for i, source := range sources {
		write(fmt.Sprintf("p%d/Main.java", i), fmt.Sprintf("package p%d; %s", i, source))
	}
	runTool(t, home, dir, "javac", args...)
	return dir
}

// interpret returns what each program prints.
func interpret(t *testing.T, home, dir string, options ...string) []string {
	t.Helper()
	args := append(slices.Clone(options), "-Xint", "-Xmx256m", "-cp", ".", "RunAll", fmt.Sprint(*javacPrograms))
	return strings.Split(runTool(t, home, dir, "java", args...), "program ")[1:]
}

func comparePrinted(t *testing.T, first, second []string) {
	t.Helper()
	if len(first) != *javacPrograms || len(second) != len(first) {
		t.Fatalf("%d and %d programs ran, want %d", len(first), len(second), *javacPrograms)
	}
	for i := range first {
		if first[i] != second[i] {
			t.Errorf("program %s\nbut then program %s", first[i], second[i])
		}
	}
}

func TestProgramsPrintTheSameOnOldAndNewInterpreters(t *testing.T) {
	for _, c := range []struct {
		release string
		dialect Dialect
	}{{"8.0.472", plan.Java8}, {"21.0.0", plan.Java21}} {
		t.Run(c.release, func(t *testing.T) {
			var sources []string
			for i := range *javacPrograms { // Every second one is a mutant.
				sources = append(sources, source(t, mutant(NewToken(uint64(i), c.dialect, plan.Stress), i%2*plan.MaxMutations)))
			}
			home := testjdk.Home(t, c.release)
			dir := compile(t, home, sources)
			comparePrinted(t, interpret(t, home, dir), interpret(t, testjdk.Home(t, "25.0.2"), dir))
		})
	}
}
