package hserr

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// reports returns the files of testdata by path. Those named written-* are made up in the format of
// debug builds and of rare crashes. The others are the scrubbed first parts of real reports.
func reports(t testing.TB) map[string][]byte {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.log")
	if len(paths) == 0 {
		t.Fatal("no reports in testdata")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = data
	}
	return files
}

func TestGoldenReports(t *testing.T) {
	for path, data := range reports(t) {
		report, err := Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		got, _ := json.MarshalIndent(report, "", "  ")
		golden := strings.TrimSuffix(path, ".log") + ".json"
		if *update {
			if err := os.WriteFile(golden, append(got, '\n'), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(golden)
		if diff := cmp.Diff(string(want), string(got)+"\n"); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestAHangIsPlacedByItsPhase(t *testing.T) {
	all := reports(t)
	for name, want := range map[string][]string{
		"c2-21": {"PhaseMacroExpand::expand_macro_nodes", "Compile::Optimize"},
		"c1-17": {"IR::IR", "Compilation::build_hir"},
		// Without symbols, no frame is the same in two looks.
		"c1-8": nil,
	} {
		report, err := Parse(all["testdata/"+name+".log"])
		if err != nil {
			t.Fatal(err)
		}
		frames := report.AsHang().Frames
		if diff := cmp.Diff(want, frames[:min(len(frames), 2)]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestRealCrashIsTheSameUnderEachCollector(t *testing.T) {
	j, err := jdk.Find(t.Context(), testjdk.Home(t, "17.0.3"))
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(testjdk.Sample("cases", "null-method-handle", "Main.java"))
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(j)
	defer compiler.Close()
	output, err := compiler.Compile(t.Context(), target.Program{Source: string(source)})
	if err != nil {
		t.Fatal(err)
	}
	var crashes []target.Crash
	for _, collector := range []string{"G1", "Serial"} {
		dir := filepath.Join(t.TempDir(), "private 100%p", "out")
		if err := output.WriteTo(dir); err != nil {
			t.Fatal(err)
		}
		if _, err := Collect(dir); !errors.Is(err, ErrNoReport) {
			t.Fatalf("got %v before the crash", err)
		}
		cmd := j.Command(append(Options(dir), jdk.CollectorOption(collector), "-Xbatch", "-cp", dir, output.Main)...)
		if _, err := proc.Run(t.Context(), cmd, proc.Limits{Time: 5 * time.Minute, Memory: 2 << 30}); err != nil {
			t.Fatal(err)
		}
		report, err := Collect(dir)
		if err != nil || len(report.Files) != 2 || report.Thread != "c1" {
			t.Fatalf("got thread %q, %d files, %v", report.Thread, len(report.Files), err)
		}
		scrubbed := string(Scrub(report.Files[0].Data))
		for _, secret := range []string{"private 100", j.Info.Home, os.Getenv("PATH"), t.Name()} {
			if strings.Contains(scrubbed, secret) {
				t.Errorf("the scrubbed report holds %q", secret)
			}
		}
		report.Files = nil
		if again, _ := Parse([]byte(scrubbed)); !cmp.Equal(again, report) {
			t.Errorf("scrubbing changed the crash:\n%s", cmp.Diff(report, again))
		}
		crashes = append(crashes, report.Crash)
	}
	if diff := cmp.Diff(crashes[0], crashes[1]); diff != "" {
		t.Error(diff)
	}
}

func TestScrub(t *testing.T) {
	for text, want := range map[string]string{
		"Host: box, AMD EPYC, 2 cores, 23G":                            "Host: (removed), AMD EPYC, 2 cores, 23G",
		"Host: AMD EPYC, 2 cores, 23G":                                 "Host: AMD EPYC, 2 cores, 23G",
		"uname: Linux box 6.1.0 #1 SMP":                                "uname: Linux (removed) 6.1.0 #1 SMP",
		"uname:Linux 6.1.0 #1 SMP":                                     "uname:Linux 6.1.0 #1 SMP",
		"Environment Variables:\nPATH=/bin\nUSER=tester\n\nSignals":    "Environment Variables:\n(removed)\n\nSignals",
		"-cp /home/tester/a.jar:/home/other -Duser.name=tester":        "-cp .../a.jar:.../(removed) -Duser.name=(removed)",
		"jvm_args: -Da=b c -Xbatch -javaagent:a.jar=k -XX:OnError=x y": "jvm_args: -Da=(removed) -Xbatch -javaagent:(removed) -XX:OnError=(removed)",
		"7f-8f r--p 0 /opt/my own jdk/lib/libjvm.so":                   "7f-8f r--p 0 .../libjvm.so",
		"file:///srv/secret/x.jar /tmp/hsperfdata_tester":              "file://.../x.jar .../(removed)",
		"on ci-7.example, not ci-70":                                   "on (removed).example, not ci-70",
		"0x00007f10:   656d6f682f000000 0000000000000000   .../hom":    "0x00007f10:   656d6f682f000000 0000000000000000",
		"java/lang/String https://example.com/a /proc/meminfo:":        "java/lang/String https://example.com/a /proc/meminfo:",
	} {
		if got := scrub(text, "ci-7", "tester"); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, data := range reports(f) {
		f.Add(data)
		f.Add(data[:len(data)/4])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		Scrub(data)
		report, err := Parse(data)
		if err == nil && (report.Problem == "" || report.Thread == "" || len(report.Frames) > maxFrames) {
			t.Errorf("got %+v", report)
		}
	})
}
