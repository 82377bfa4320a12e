package investigate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/sabotage"
	"github.com/coldcall/coldcall/oracle"
)

// fading is a broken target whose failure shows only in the runs that shows picks.
type fading struct {
	target.Backend
	shows showing
}

type showing func(source string, p plan.Plan, how target.RunOptions) bool

// Space is that of a target with workers, whose runs can differ from those of a fresh process.
func (f fading) Space() plan.Space {
	space := f.Backend.Space()
	space.InProcess = false
	return space
}

func (f fading) NewRunner() target.Runner { return fadingRunner{f.Backend.NewRunner(), f.shows} }

type fadingRunner struct {
	target.Runner
	shows showing
}

func (r fadingRunner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	loaded, err := r.Runner.Load(ctx, program)
	if err != nil {
		return nil, err
	}
	return faded{loaded, program.Source, r.shows}, nil
}

type faded struct {
	target.Loaded
	source string
	shows  showing
}

func (f faded) Run(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, target.Trace, error) {
	if f.shows(f.source, p, how) {
		return f.Loaded.Run(ctx, p, how)
	}
	outcome, err := f.Interpret(ctx, p, how)
	return outcome, target.Trace{}, err
}

// minimizeFading checks that the result still fails in fresh processes, which takes "keep", and has lost "junk".
func minimizeFading(t *testing.T, source string, shows func(plan.Space) showing) {
	t.Helper()
	sound, err := oracle.Open(t.Context(), oracle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer sound.Close()
	target := oracle.New(fading{sabotage.New(sound.Backend(), "System.out.println(", "System.out.print("), shows(sound.Space())})
	p := plan.Plan{Policy: plan.Default, Compiler: plan.Builtin, Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: 48}
	f := &oracle.Finding{ID: "aa", Kind: oracle.WrongResult, Runs: 3, Failures: 3, Case: oracle.Case{Program: oracle.Program{Source: source}, Plan: p}}
	small, err := Minimize(t.Context(), target, f, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if text := small.Case.Program.Source; small.Rate() != 1 || strings.Contains(text, "junk") || !strings.Contains(text, "keep") {
		t.Errorf("got rate %v for\n%s", small.Rate(), text)
	}
}

func TestASearchThatOvershootsKeepsWhatStillFails(t *testing.T) {
	const source = `public class Main {
		static int junk(int a) { return a * a + a * 3 + (a >> 2); }
		public static void main(String[] args) { int keep = args.length; System.out.println(keep + 1); }
	}`
	minimizeFading(t, source, func(plan.Space) showing {
		return func(source string, _ plan.Plan, how target.RunOptions) bool {
			return strings.Contains(source, "keep") || how.Patience == target.Brief
		}
	})
}

func TestASwitchThatOnlyTheWorkerCanSpareDoesNotStopTheSearch(t *testing.T) {
	const source = `public class Main {
		static int keep(int a) { return a * a + a * 3 + (a >> 2); }
		public static void main(String[] args) { System.out.println("junk".length()); }
	}`
	minimizeFading(t, source, func(space plan.Space) showing {
		needed := space.SwitchesOf(plan.Builtin)[0]
		return func(source string, p plan.Plan, how target.RunOptions) bool {
			return !how.Fresh || strings.Contains(source, "keep") && !slices.Contains(p.Settings, needed.Off)
		}
	})
}

func TestAFailureThatTheWorkerShowsByLuckIsMinimizedInFreshProcesses(t *testing.T) {
	const source = `public class Main {
		static int keep(int a) { return a * a + a * 3 + (a >> 2); }
		public static void main(String[] args) { System.out.println("junk".length()); }
	}`
	minimizeFading(t, source, func(plan.Space) showing {
		lucky := true
		return func(source string, _ plan.Plan, how target.RunOptions) bool {
			defer func() { lucky = false }()
			return lucky || how.Fresh && strings.Contains(source, "keep")
		}
	})
}

func TestAWarmUpThatOnlyTheWorkerCanSpareLeavesTheSearchInTheWorker(t *testing.T) {
	const source = `public class Main {
		static int junk(int a) { return a * a + a * 3 + (a >> 2); }
		public static void main(String[] args) { int keep = args.length; System.out.println(keep + 1); }
	}`
	freshSources := map[string]bool{}
	minimizeFading(t, source, func(plan.Space) showing {
		return func(source string, p plan.Plan, how target.RunOptions) bool {
			if how.Fresh {
				freshSources[source] = true
			}
			return strings.Contains(source, "keep") && (!how.Fresh || p.History().Warmup > 0)
		}
	})
	if len(freshSources) > 4 {
		t.Errorf("%d programs were tried in fresh processes", len(freshSources))
	}
}

func TestASearchSoonLeavesAWorkerThatHasStoppedFailing(t *testing.T) {
	source := "public class Main { static int junk; public static void main(String[] args) { int keep = args.length; System.out.println(keep + 1);"
	for n := range 100 {
		source += fmt.Sprintf("junk += junk * %d;", n+2)
	}
	inWorker := 0
	minimizeFading(t, source+"} }", func(plan.Space) showing {
		spoiled := false
		return func(source string, _ plan.Plan, how target.RunOptions) bool {
			if how.Fresh {
				return strings.Contains(source, "keep")
			}
			// The first edit of the program spoils the worker.
			inWorker, spoiled = inWorker+1, spoiled || strings.Count(source, "junk *") < 100
			return !spoiled && strings.Contains(source, "keep")
		}
	})
	if inWorker > 3*longStretch {
		t.Errorf("%d tests were made in the worker", inWorker)
	}
}
