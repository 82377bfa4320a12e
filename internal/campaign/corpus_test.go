package campaign

import (
	"context"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

// slowOn is a JDK on which a program with a given text outruns the short limits, with no wait for them.
type slowOn struct {
	target.Backend
	target.Attributor
	text string
}

func (s slowOn) NewRunner() target.Runner { return slowRunner{s.Backend.NewRunner(), s.text} }

type slowRunner struct {
	target.Runner
	text string
}

func (r slowRunner) Load(ctx context.Context, program target.Program) (target.Loaded, error) {
	loaded, err := r.Runner.Load(ctx, program)
	if err == nil && strings.Contains(program.Source, r.text) {
		loaded = slowProgram{loaded}
	}
	return loaded, err
}

type slowProgram struct{ target.Loaded }

func (s slowProgram) Interpret(ctx context.Context, p plan.Plan, how target.RunOptions) (target.Outcome, error) {
	if how.Patience == target.Brief {
		return target.Outcome{End: target.TimedOut}, nil
	}
	return s.Loaded.Interpret(ctx, p, how)
}

func TestASlowFileIsMutatedAndThenGivesUpMostTurns(t *testing.T) {
	const source = `public class Main {
		static final String MARK = "a slow program";
		static int scale(int n) { return n * 42 + 1; }
		public static void main(String[] args) { for (int i = 0; i < 3; i++) System.out.println(scale(i)); }
	}`
	tested, err := oracle.Open(t.Context(), oracle.Config{Target: testjdk.Home(t, "25.0.2")})
	if err != nil {
		t.Fatal(err)
	}
	defer tested.Close()
	jdk := tested.Backend()
	config := small(t, oracle.New(slowOn{jdk, jdk.(target.Attributor), "a slow program"}), 4*userShare)
	config.Jobs, config.Plans, config.Corpus = 1, 1, []oracle.Program{{Name: "Mine.java", Source: source}}
	campaign, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	status, err := campaign.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if uses := campaign.FileUses(); !uses[0].Mutated || status.Mutants != 2 || status.InvalidPrograms != 1 {
		t.Errorf("got %+v, with %d mutants and %d invalid programs", uses, status.Mutants, status.InvalidPrograms)
	}
	turns := 0
	for round := range uint64(2 * slowRounds) {
		if round > 0 && campaign.isUsersTurn(round*userShare) {
			turns++
		}
	}
	if turns != 2 {
		t.Errorf("%d turns in %d rounds", turns, 2*slowRounds)
	}
}
