package jdk

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func TestDescribeADebugBuild(t *testing.T) {
	output, err := os.ReadFile("testdata/debug-build.txt")
	if err != nil {
		t.Fatal(err)
	}
	j, err := describe(t.TempDir(), string(output))
	if err != nil {
		t.Fatal(err)
	}
	if !j.Debug || j.Feature != 26 || j.Info.Release != "26.0.0" || strings.Count(j.Info.Version, "\n") != 2 ||
		!slices.Equal(j.Compilers, []plan.Compiler{plan.C1, plan.C2}) {
		t.Errorf("got %+v", j)
	}
	for _, want := range []Flag{
		{"BackgroundCompilation", "bool", "true", Product, ""},
		{"DeoptimizeALot", "bool", "false", Develop, ""},
		{"CompileCommand", "ccstrlist", "", Product, ""},
		{"C1MaxInlineSize", "intx", "35", Product, plan.C1},
		{"InitialHeapSize", "uintx", "394264576", Product, ""},
		{"InlineColdMethods", "bool", "false", Diagnostic, plan.C2},
		{"PrintOptoInlining", "bool", "false", Develop, plan.C2},
		{"SharedArchiveFile", "ccstr", "/a b/c.jsa", Product, ""},
		{"UseJVMCICompiler", "bool", "false", Experimental, plan.Graal},
	} {
		if got := j.Flags[want.Name]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestProbeRealJDKs(t *testing.T) {
	for release, stressSeed := range map[string]bool{"8.0.472": false, "11.0.1": false, "21.0.0": true} {
		j := find(t, release)
		if j.Info.Release != release || j.Debug || j.Has("StressSeed") != stressSeed || slices.Contains(j.Compilers, plan.Graal) ||
			!slices.Contains(j.Collectors, "Serial") || slices.Contains(j.Collectors, "Z") != (release == "21.0.0") {
			t.Errorf("%s: got %+v with %v and %v", release, j.Info, j.Compilers, j.Collectors)
		}
	}
	graal := find(t, "graal")
	if !slices.Contains(graal.Compilers, plan.Graal) || graal.CompilerOptions(plan.Graal) != nil || graal.CompilerOptions(plan.C2) == nil {
		t.Errorf("GraalVM has %v", graal.Compilers)
	}
}

func script(t *testing.T, path, body string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryWayToNameAJDK(t *testing.T) {
	want := find(t, "8.0.472")
	home := want.Info.Home
	wrapper := script(t, filepath.Join(t.TempDir(), "shims", "java"), `exec "`+want.Java+`" "$@"`)
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchFlag")
	t.Setenv("PATH", filepath.Dir(wrapper))
	for _, way := range []struct{ spec, javaHome string }{
		{want.Java, ""}, {filepath.Join(home, "jre"), ""}, {wrapper, ""}, {"jdk", ""}, {"jdk", home},
	} {
		t.Setenv("JAVA_HOME", way.javaHome)
		if got, err := Find(t.Context(), way.spec); err != nil || !cmp.Equal(got.Info, want.Info) {
			t.Errorf("%+v: got %v, or another JDK", way, err)
		}
	}
	if !slices.Contains(OptionVariables(), "JAVA_TOOL_OPTIONS") {
		t.Error("JAVA_TOOL_OPTIONS is not reported")
	}
}

func TestFindNamesWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	fake := func(name, vm string) string {
		home := filepath.Join(dir, name)
		return script(t, filepath.Join(home, "bin", "java"), "echo '    java.home = "+home+"'; echo '    java.vm.name = "+vm+"'")
	}
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", dir)
	for spec, want := range map[string]string{
		"jdk":                           "no java on PATH",
		filepath.Join(dir, "absent"):    "no such file",
		dir:                             "bin/java",
		fake("j9", "Eclipse OpenJ9 VM"): "not a HotSpot JVM",
		fake("runtime", "OpenJDK 64-Bit Server VM"):       "JRE without javac",
		script(t, filepath.Join(dir, "echo"), "echo hi"):  "not a JVM",
		script(t, filepath.Join(dir, "broken"), "exit 9"): "status 9",
	} {
		if _, err := Find(t.Context(), spec); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want bad input with %q", spec, err, want)
		}
	}
}

func TestCacheFallsBackAndHeals(t *testing.T) {
	home := testjdk.Home(t, "11.0.1")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("XDG_CACHE_HOME", os.DevNull)
	t.Setenv("HOME", os.DevNull)
	first, err := Find(t.Context(), home)
	if err != nil || !strings.HasPrefix(first.cache, temp) {
		t.Fatalf("got %v, or a cache outside %s", err, temp)
	}
	if err := os.Truncate(filepath.Join(first.cache, probeFolder, probeFile), 100); err != nil {
		t.Fatal(err)
	}
	second, err := Find(t.Context(), home)
	if err != nil || !cmp.Equal(first, second, cmp.AllowUnexported(JDK{})) {
		t.Errorf("got %v, or another JDK", err)
	}
}

func TestCachedFillsOnceAndOnlyWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "entry")
	if _, err := cached(t.Context(), dir, func(string) error { return os.ErrInvalid }); err == nil {
		t.Fatal("a failed fill was cached")
	}
	var fills atomic.Int32
	var callers errgroup.Group
	for range 8 {
		callers.Go(func() error {
			_, err := cached(t.Context(), dir, func(draft string) error {
				fills.Add(1)
				return os.WriteFile(filepath.Join(draft, "file"), nil, 0o600)
			})
			if err == nil {
				_, err = os.Stat(filepath.Join(dir, "file"))
			}
			return err
		})
	}
	if err := callers.Wait(); err != nil || fills.Load() != 1 {
		t.Errorf("got %v after %d fills", err, fills.Load())
	}
}

func FuzzReadMessage(f *testing.F) {
	frame, _ := Message{"ok", "", "\x00"}.frame()
	f.Add(frame)
	f.Add([]byte{0, 0, 0, 5, 0, 0, 0, 9, 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		if message, err := readMessage(bytes.NewReader(data)); err == nil {
			if again, _ := message.frame(); !bytes.HasPrefix(data, again) {
				t.Errorf("%q was read from other bytes", message)
			}
		}
	})
}
