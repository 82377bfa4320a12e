package hotspot

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// bench is a target with one runner, closed when the test ends.
type bench struct {
	*Target
	runner target.Runner
}

func openBench(t testing.TB, release string) bench {
	t.Helper()
	return openConfig(t, Config{Spec: testjdk.Home(t, release)})
}

func openConfig(t testing.TB, config Config) bench {
	t.Helper()
	target, err := Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	b := bench{target, target.NewRunner()}
	t.Cleanup(func() {
		b.runner.Close()
		if err := target.Close(); err != nil {
			t.Error(err)
		}
	})
	return b
}

func (b bench) load(t testing.TB, program target.Program) target.Loaded {
	t.Helper()
	l, err := b.runner.Load(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l
}

func readProgram(t testing.TB, elements ...string) target.Program {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(elements...))
	if err != nil {
		t.Fatal(err)
	}
	return target.Program{Source: string(source)}
}

func calls(t testing.TB) target.Program { return readProgram(t, "testdata", "Calls.java") }

// withMain returns a user's program that has these members and this body of main.
func withMain(members, body string) target.Program {
	return target.Program{Name: "Main.java", Source: "public class Main {\n" + members +
		"\npublic static void main(String[] args) throws Throwable {\n" + body + "\n}\n}\n"}
}

func interpret(t testing.TB, l target.Loaded, p plan.Plan, how target.RunOptions) target.Outcome {
	t.Helper()
	outcome, err := l.Interpret(t.Context(), p, how)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func run(t testing.TB, l target.Loaded, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace) {
	t.Helper()
	outcome, trace, err := l.Run(t.Context(), p, how)
	if err != nil {
		t.Fatalf("%+v: %v", p, err)
	}
	return outcome, trace
}

// mature returns a plan that compiles the test methods after a trusted warm-up.
func mature(compiler plan.Compiler, policy plan.Policy) plan.Plan {
	return plan.Plan{Policy: policy, Compiler: compiler, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 100, Scope: plan.Tests}
}

// callsOf returns the logged calls of a callee in the last compilation of a root.
func callsOf(trace target.Trace, root, callee string) []target.Call {
	var found []target.Call
	for _, c := range trace.Compilations {
		if c.Root != root {
			continue
		}
		found = nil
		for _, call := range c.Calls {
			if call.Callee == callee {
				found = append(found, call)
			}
		}
	}
	return found
}

func countOf(trace target.Trace, event string) int {
	for _, e := range trace.Events {
		if e.Name == event {
			return e.Count
		}
	}
	return 0
}
