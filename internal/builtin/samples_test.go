package builtin_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func readProgram(t *testing.T, path string) target.Program {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return target.Program{Name: filepath.Base(path), Source: string(source)}
}

// plansWithoutHistory run main alone, each with another way of compiling it.
func plansWithoutHistory() []plan.Plan {
	return []plan.Plan{
		{Policy: plan.Default, Trigger: plan.Threshold, Warmup: 2, OSR: true},
		{Policy: plan.Cold, Trigger: plan.OnDemand, Profile: plan.NoProfile, LazyInit: true},
		{Policy: plan.Stress, Trigger: plan.FirstCall, Rates: plan.Rates{Inline: 60, Late: 30, Deopt: 20}},
	}
}

// checkPrints runs the program in the interpreter and under several plans.
func checkPrints(t *testing.T, loaded target.Loaded, stdout string) {
	t.Helper()
	want, how := describe(target.Outcome{End: target.Finished, Stdout: stdout}), target.RunOptions{Patience: target.Normal}
	got, err := loaded.Interpret(t.Context(), plan.Plan{}, how)
	if err != nil || describe(got) != want {
		t.Fatalf("interpreted: %v %s", err, firstDifference(describe(got), want))
	}
	for _, p := range plansWithoutHistory() {
		got, trace, err := loaded.Run(t.Context(), p, how)
		if err != nil || describe(got) != want || trace.Compiled == 0 && p.Trigger != plan.Threshold {
			t.Errorf("%+v made %d compilations: %v %s", p, trace.Compiled, err, firstDifference(describe(got), want))
		}
	}
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return "\n got: " + gotLines[i] + "\nwant: " + wantLines[i]
		}
	}
	return ""
}

func TestSampleCasesPrintTheirRightOutput(t *testing.T) {
	folders, _ := filepath.Glob(testjdk.Sample("cases", "*"))
	if len(folders) == 0 {
		t.Fatal("no sample cases")
	}
	_, runner := start(t)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			program := readProgram(t, filepath.Join(folder, "Main.java"))
			if strings.Contains(program.Source, "MethodHandle") {
				_, err := runner.Load(t.Context(), program)
				if !badinput.Is(err) || !strings.Contains(err.Error(), "Main.java:4:") || !strings.Contains(err.Error(), "invokeExact") ||
					!strings.Contains(err.Error(), "--target jdk") {
					t.Errorf("got %v, want an error that names the call and its place", err)
				}
				return
			}
			var sample struct {
				Stdout string `json:"interpreter_stdout"`
			}
			if err := json.Unmarshal([]byte(readProgram(t, filepath.Join(folder, "case.json")).Source), &sample); err != nil {
				t.Fatal(err)
			}
			checkPrints(t, load(t, runner, program), sample.Stdout)
		})
	}
}
