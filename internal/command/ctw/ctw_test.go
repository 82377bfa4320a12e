package ctw

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/repro"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

func configure(t *testing.T, target oracle.Config, inputs ...string) Config {
	t.Helper()
	opened, err := oracle.Open(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { opened.Close() })
	store, err := store.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	settings := Settings{Inputs: inputs, Seed: 1, Policy: plan.Stress, Rounds: 1, Budget: DefaultBudget, TimeLimit: DefaultTimeLimit}
	return Config{Target: opened, Store: store, Settings: settings, Stop: Position{100, true}, Shard: campaign.Shard{Count: 1}, Jobs: 1, Log: zerolog.Nop()}
}

func on(t *testing.T, release string, compiler plan.Compiler) oracle.Config {
	return oracle.Config{Target: testjdk.Home(t, release), Compiler: string(compiler)}
}

func compile(t *testing.T, config Config) Status { return compileUntil(t.Context(), t, config) }

func compileUntil(ctx context.Context, t *testing.T, config Config) Status {
	t.Helper()
	run, err := New(ctx, config)
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	if err := run.Compile(ctx); err != nil {
		t.Fatal(err)
	}
	status, err := run.Status()
	if err != nil {
		t.Fatal(err)
	}
	return status
}

// jarOf compiles a Java file, lets edit change the jar's entries, and returns the jar's path.
func jarOf(t *testing.T, config Config, path string, edit func(entries map[string][]byte)) string {
	t.Helper()
	program, err := source.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(config.Target.Backend().(repro.Target).JDK())
	defer compiler.Close()
	output, err := compiler.CompileClasses(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	entries := map[string][]byte{}
	for _, class := range output.Classes {
		entries[strings.ReplaceAll(class.Name, ".", "/")+".class"] = class.Data
	}
	edit(entries)
	jar := filepath.Join(t.TempDir(), "50% of a+b.jar")
	if err := os.WriteFile(jar, zipped(t, entries), 0o644); err != nil {
		t.Fatal(err)
	}
	return jar
}

func zipped(t *testing.T, entries map[string][]byte) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range entries {
		entry, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		entry.Write(content)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestRealCrashIsFoundSurvivedAndReplayed(t *testing.T) {
	config := configure(t, on(t, "17.0.3", plan.C1), testjdk.Sample("ctw"), "testdata/Calls.java")
	config.Policy = plan.Cold
	status := compile(t, config)
	if len(status.Findings) != 1 || !status.Complete || status.Classes != 3 || status.Compiled+status.Findings[0].Hits != status.Methods {
		t.Fatalf("got %+v", status)
	}
	f, err := config.Store.Finding(status.Findings[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	if f.Rate() != 1 || !strings.Contains(f.Signature, "try_method_handle_inline") || len(f.Actual.Crash.Files) != 2 || f.Minimized == nil {
		t.Fatalf("got %+v", f)
	}
	if c := f.Minimized.Case; c.Program.Library.Class != "Main" || len(c.Program.Library.Prepared) > 0 || len(c.Plan.Settings) > 0 {
		t.Errorf("the minimized case is %+v of %+v", c.Plan, c.Program.Library)
	}
	if tokens := status.Findings[0].Tokens; tokens != 0 {
		t.Errorf("a case with no source has %d tokens", tokens)
	}
	// From here on the finding has only its own copy of the classes.
	if err := os.RemoveAll(filepath.Join(config.Store.Dir(), "classes")); err != nil {
		t.Fatal(err)
	}
	if replay, err := triage.Replay(t.Context(), config.Target, f.Case, 1); err != nil || replay.Verdict != oracle.Crash {
		t.Errorf("the replay gave %+v, %v", replay, err)
	}
	for release, want := range map[string]int{"17.0.3": 1, "21.0.0": 0} {
		script := exec.CommandContext(t.Context(), filepath.Join(config.Store.MinimizedPath(f.ID), "repro.sh"))
		script.Env, script.Dir = append(os.Environ(), "JAVA_HOME="+testjdk.Home(t, release)), t.TempDir()
		if output, _ := script.CombinedOutput(); script.ProcessState.ExitCode() != want {
			t.Errorf("repro.sh on %s: %v, want %d\n%s", release, script.ProcessState, want, output)
		}
	}

	config.NoInit = true
	if status := compile(t, config); len(status.Findings) > 0 || status.Compiled != status.Methods {
		t.Errorf("the crash needs its class's initializer, but without that got %+v", status)
	}
}

func TestACompilationThatIsCutOffStopsNothing(t *testing.T) {
	config := configure(t, on(t, "21.0.0", plan.C2), "testdata/Calls.java")
	config.Policy, config.TimeLimit = plan.Default, 100*time.Millisecond
	config.Flags = []string{"-XX:CompileCommand=RepeatCompilation,Calls::twice,9000"}
	status := compile(t, config)
	if !status.Complete || status.CutOff != 1 || status.Compiled != status.Methods-1 {
		t.Errorf("got %+v", status)
	}
	for _, bug := range status.Findings {
		if bug.Kind.IsBug() {
			t.Errorf("a compilation that ends in time was reported as %s", bug.Signature)
		}
	}
}

func TestMessyJar(t *testing.T) {
	config := configure(t, on(t, "21.0.0", plan.C1))
	config.Inputs = []string{jarOf(t, config, "testdata/Messy.java", func(entries map[string][]byte) {
		delete(entries, "messy/Gone.class")
		entries["messy/Newer.class"][7] = 99
		entries["messy/Cut.class"] = entries["messy/Cut.class"][:40]
		entries["module-info.class"] = nil
		entries["META-INF/MANIFEST.MF"] = []byte("Manifest-Version: 1.0\nMulti-Release: true\n\nName: messy/Writes.class\nSHA-256-Digest: AAAA\n")
		entries["META-INF/versions/11/messy/Spawns.class"], entries["messy/Spawns.class"] = entries["messy/Spawns.class"], []byte("replaced")
		entries["META-INF/OWNER.SF"], entries["META-INF/OWNER.RSA"] = []byte("Signature-Version: 1.0\n"), []byte("forged")
		entries["BOOT-INF/classes/messy/Constants.class"] = entries["messy/Constants.class"]
		entries["BOOT-INF/lib/in.jar"] = zipped(t, map[string][]byte{"messy/Prints.class": entries["messy/Prints.class"]})
		delete(entries, "messy/Constants.class")
		delete(entries, "messy/Prints.class")
	})}
	want := map[target.SkipReason]int{target.SkipModuleInfo: 1, target.SkipCorrupt: 1, target.SkipNewerJava: 1, target.SkipDependency: 2}
	for _, noInit := range []bool{true, false} {
		config.NoInit = noInit
		status := compile(t, config)
		got := map[target.SkipReason]int{}
		for reason, skips := range status.Skips {
			got[reason] = skips.Count
		}
		if !cmp.Equal(got, want) || status.Classes+status.Skipped != 13 || status.Compiled != status.Methods || len(status.Findings) > 0 {
			t.Errorf("with NoInit %v got %+v", noInit, status)
		}
		want[target.SkipInitThrows], want[target.SkipInitExits], want[target.SkipInitBlocks] = 1, 1, 1
	}
	if _, err := os.Stat("left-behind"); err == nil {
		t.Error("an initializer wrote to the current folder")
	}
}

func TestPoliciesAndSizesTakeEffect(t *testing.T) {
	for name, target := range map[string]func() oracle.Config{
		"builtin": func() oracle.Config { return oracle.Config{} },
		"8":       func() oracle.Config { return on(t, "8.0.472", plan.C2) },
		"25":      func() oracle.Config { return on(t, "25.0.2", plan.C2) },
		"graal":   func() oracle.Config { return on(t, "graal", plan.Graal) },
	} {
		config := configure(t, target(), "testdata/Calls.java")
		var sites []int
		for _, config.Policy = range []plan.Policy{plan.Default, plan.Cold, plan.Cold} {
			if len(sites) == 2 {
				config.InlineSize = 70
			}
			status := compile(t, config)
			if sites = append(sites, status.InlinedSites); status.Classes != 2 || status.Compiled != 7 {
				t.Errorf("%s: got %+v", name, status)
			}
		}
		// Graal inlines cold callees by itself.
		if !slices.IsSorted(sites) || name != "graal" && len(slices.Compact(sites)) < 3 {
			t.Errorf("%s inlined %v sites under default, cold and size 70", name, sites)
		}
	}
}

func TestPlantedCrashOnTheBuiltinTarget(t *testing.T) {
	config := configure(t, oracle.Config{Faults: []string{"fold-divides-by-zero"}}, "testdata/Divides.java")
	config.Policy = plan.Cold
	status := compile(t, config)
	if len(status.Findings) != 1 || status.Findings[0].Kind != oracle.Crash || status.Findings[0].Reproduces != 1 || status.Compiled != status.Methods-1 {
		t.Errorf("got %+v", status)
	}
}

// hook calls a function at each line of a log.
type hook func()

func (h hook) Run(*zerolog.Event, zerolog.Level, string) { h() }

func TestPartsAddUpToTheWhole(t *testing.T) {
	list := filepath.Join(t.TempDir(), "some.lst")
	if err := os.WriteFile(list, []byte("java.util.Stack\njava.util.Optional\nno.Such\njava.util.StringJoiner\njava.util.BitSet"), 0o644); err != nil {
		t.Fatal(err)
	}
	config := configure(t, on(t, "21.0.0", plan.C1), list)
	config.Rounds, config.Jobs = 2, 2
	whole := compile(t, config)
	if whole.Classes != 4 || whole.Skips[target.SkipNotFound].Count != 1 || whole.Compilations != 2*whole.Methods || whole.Refusals[target.ReasonRefused] == 0 {
		t.Fatalf("got %+v", whole)
	}

	config.Jobs = 1
	if again := compile(t, config); !cmp.Equal(whole.Tally, again.Tally, cmpopts.IgnoreFields(Tally{}, "CompilerCPUSeconds", "Slowest")) {
		t.Errorf("the same seed gave %+v and then %+v", whole, again)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := config
	interrupted.AnySeed, interrupted.Log = true, zerolog.New(&bytes.Buffer{}).Hook(hook(cancel))
	if first := compileUntil(ctx, t, interrupted); first.Complete || first.Done != 3 {
		t.Fatalf("the run went on after the skipped class: %+v", first)
	}
	interrupted.Seed, interrupted.Log = 99, zerolog.New(&bytes.Buffer{}).Hook(hook(func() { t.Error("a class was done twice") }))
	if rest := compile(t, interrupted); !rest.Complete || rest.Seed != 1 || rest.Methods != whole.Methods || rest.Compilations != whole.Compilations {
		t.Errorf("the resumed run gave %+v", rest)
	}
}

func TestChoose(t *testing.T) {
	all := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	for _, test := range []struct {
		start, stop string
		shard       campaign.Shard
		want        []int
	}{
		{"0", "25%", campaign.Shard{Count: 1}, []int{0, 1}},
		{"25%", "99", campaign.Shard{Index: 1, Count: 3}, []int{4, 7}},
		{"7", "3", campaign.Shard{Count: 1}, nil},
		{"11", "20", campaign.Shard{Count: 1}, nil},
	} {
		start, startErr := ParsePosition(test.start)
		stop, stopErr := ParsePosition(test.stop)
		got, err := choose(all, &Config{Start: start, Stop: stop, Shard: test.shard})
		if err = errors.Join(startErr, stopErr, err); !slices.Equal(got, test.want) || badinput.Is(err) != (test.want == nil) {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "101%", "NaN%", "1e30", "ten"} {
		if _, err := ParsePosition(text); !badinput.Is(err) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
