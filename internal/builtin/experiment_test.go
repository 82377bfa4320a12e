package builtin_test

import (
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// measure makes an experiment on a static method of one int, and checks it against the interpreter.
func measure(t *testing.T, program target.Program, method string, e target.Experiment) target.Measurement {
	t.Helper()
	experiments, err := new(builtin.Target).OpenExperiments(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	e.Driver = target.Method{Name: "Main::" + method, Params: []string{"int"}, Static: true}
	e.Root, e.Sites = e.Driver, true
	if !slices.ContainsFunc(experiments.Methods(), func(m target.Method) bool { return m.String() == e.Root.String() }) {
		t.Fatalf("%s is not among %v", e.Root, experiments.Methods())
	}
	result, err := experiments.Run(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	if digest, err := experiments.Interpret(t.Context(), e); err != nil || digest != result.Digest {
		t.Errorf("the interpreter's digest is %s (%v), and the compiled code's %s", digest, err, result.Digest)
	}
	return result
}

func TestAnExperimentFindsAnAllocationThatDependsOnWarmup(t *testing.T) {
	program := readProgram(t, testjdk.Sample("sweep", "warmup", "Main.java"))
	early := measure(t, program, "area", target.Experiment{Plan: plan.Plan{Warmup: 1400}, Timed: true})
	if audit := early.Calls[len(early.Calls)-1]; early.Bytes != 0 || !audit.Pruned || audit.Callee != "Main::audit" || len(early.Times) == 0 {
		t.Errorf("before audit has run: %+v", early)
	}
	late := measure(t, program, "area", target.Experiment{Plan: plan.Plan{Warmup: 2000}, Deopt: true})
	cause := target.Escape{Kind: target.EscapeArgument, Method: "Main::area", Line: 11, Subject: "Main::audit"}
	if late.Bytes != 24*2000 || late.Calls[len(late.Calls)-1].Reason != target.ReasonLowFrequency ||
		len(late.Allocations) != 1 || !slices.Equal(late.Allocations[0].Escapes, []target.Escape{cause}) {
		t.Errorf("after audit has run: %+v", late)
	}
}

func TestForcedMethodsHaveADepthLimitOfTheirOwn(t *testing.T) {
	program := readProgram(t, testjdk.Sample("sweep", "depth", "Main.java"))
	e := target.Experiment{Plan: plan.Plan{Warmup: 500, Settings: []plan.Setting{option.MaxInlineLevel.Set(4)}}}
	if cut := measure(t, program, "measure", e); cut.Bytes != 24*500 || cut.Calls[len(cut.Calls)-1].Reason != target.ReasonTooDeep {
		t.Errorf("at the limit: %+v", cut)
	}
	e.Force = []string{"Main::sum"}
	if forced := measure(t, program, "measure", e); forced.Bytes != 0 {
		t.Errorf("forced: %+v", forced)
	}
	e.Plan.Settings = append(e.Plan.Settings, option.MaxForceInlineLevel.Set(4))
	if cut := measure(t, program, "measure", e); cut.Bytes == 0 {
		t.Errorf("at the limit for forced methods: %+v", cut)
	}
}

func TestAnExperimentSaysWhyAnAllocationStays(t *testing.T) {
	for body, want := range map[string]target.EscapeKind{
		"kept = new int[2]; return 0;":                                                          target.EscapeStored,
		"kept = n + 1000L; return 0;":                                                           target.EscapeStored,
		"int[] a = new int[4]; a[n & 3] = n; return a[1];":                                      target.EscapeArrayShape,
		"int[] a = n > 9 ? new int[1] : shared; return a[0];":                                   target.EscapeMerged,
		"if (n >= 0) throw new RuntimeException(); return 0;":                                   target.EscapeThrown,
		"return Integer.toString(n).length();":                                                  target.EscapeNotInlined,
		"int[] a = {n}; for (int i = 0; i < n % 9; i++) a = new int[] {a[0] + i}; return a[0];": target.EscapeMerged,
	} {
		source := "class Main { static Object kept; static int[] shared = {1}; static int f(int n) { " + body + " } }"
		result := measure(t, target.Program{Source: source}, "f", target.Experiment{Plan: plan.Plan{Warmup: 300}})
		if len(result.Allocations) == 0 || len(result.Allocations[0].Escapes) == 0 || result.Allocations[0].Escapes[0].Kind != want {
			t.Errorf("%s: got %+v, want %s", body, result.Allocations, want)
		}
	}
}
