package refine

import (
	"context"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/sabotage"
	"github.com/coldcall/coldcall/oracle"
)

// fading is a broken target on which a program without "keep" fails only under the search's short limits.
type fading struct{ model.Target }

func (f fading) NewRunner() model.Runner { return fadingRunner{f.Target.NewRunner()} }

type fadingRunner struct{ model.Runner }

func (r fadingRunner) Load(ctx context.Context, program model.Program) (model.Loaded, error) {
	loaded, err := r.Runner.Load(ctx, program)
	if err != nil || strings.Contains(program.Source, "keep") {
		return loaded, err
	}
	return faded{loaded}, nil
}

type faded struct{ model.Loaded }

func (f faded) Run(ctx context.Context, p plan.Plan, how model.RunOptions) (model.Outcome, model.Trace, error) {
	if how.Patience == model.Brief {
		return f.Loaded.Run(ctx, p, how)
	}
	outcome, err := f.Interpret(ctx, p, how)
	return outcome, model.Trace{}, err
}

func TestASearchThatOvershootsKeepsWhatStillFails(t *testing.T) {
	sound, err := oracle.Open(t.Context(), oracle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer sound.Close()
	const source = `public class Main {
		static int unused(int a) { return a * a + a * 3 + (a >> 2); }
		public static void main(String[] args) { int keep = args.length; System.out.println(keep + 1); }
	}`
	target := oracle.New(fading{sabotage.New(sound.Backend(), "System.out.println(", "System.out.print(")})
	p := plan.Plan{Policy: plan.Default, Compiler: plan.Builtin, Trigger: plan.OnDemand, Profile: plan.NoProfile}
	f := &oracle.Finding{ID: "aa", Kind: oracle.WrongResult, Runs: 3, Failures: 3, Case: oracle.Case{Program: oracle.Program{Source: source}, Plan: p}}
	small, err := Minimize(t.Context(), target, f, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if text := small.Case.Program.Source; small.Rate() != 1 || strings.Contains(text, "unused") || !strings.Contains(text, "keep") {
		t.Errorf("got rate %v for\n%s", small.Rate(), text)
	}
}
