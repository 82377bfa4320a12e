package builtin_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

var (
	programCount = flag.Int("programs", 150, "how many generated programs to try")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first generated program")
)

const plansPerProgram = 12

// generated returns a program, which is a mutant for every third seed, with some of its plans.
// Campaigns draw only plans that compile on demand, so some of these get the other triggers.
func generated(t testing.TB, seed uint64, policy plan.Policy, space plan.Space) (target.Program, []plan.Plan) {
	t.Helper()
	token := mutate.NewToken(seed, plan.Portable, policy)
	for step := uint64(0); seed%3 == 0 && step < 3; step++ {
		if mutant, ok := mutate.Mutate(token, int(plan.Hash(seed+step)%uint64(len(mutate.Mutators()))), seed); ok {
			token = mutant
		}
	}
	program, err := mutate.Program(token)
	if err != nil {
		t.Fatal(err)
	}
	plans := make([]plan.Plan, plansPerProgram)
	for i := range plans {
		token.PlanSeed = uint64(i)
		plans[i] = mutate.Plan(token, space)
	}
	plans[0].Trigger, plans[1].Trigger, plans[1].Warmup = plan.FirstCall, plan.Threshold, 1+int(seed%7)
	return program, plans
}

func describe(o target.Outcome) string {
	if o.Crash != nil {
		return fmt.Sprintf("%s: %+v", o.End, *o.Crash)
	}
	return fmt.Sprintf("%s, exit %d %s\n%s", o.End, o.Exit, o.Exception, o.Stdout)
}

func TestCompiledCodeAgreesWithInterpreter(t *testing.T) {
	tested, runner := start(t)
	// The run goes on past its count, within reason, until the rarest optimization has fired too.
	const mostPrograms = 3000
	idle, unfinished, tried := tested.Space().Switches, 0, 0
	for ; tried < *programCount || len(idle) > 0 && tried < mostPrograms; tried++ {
		seed := *firstSeed + uint64(tried)
		program, plans := generated(t, seed, plan.Stress, tested.Space())
		// No optimization may rely on another for being right.
		plans[2].Settings = append(plans[2].Settings, option.Switch(seed%uint64(option.NumSwitches)).Off(), option.VerifyEachPass.Set(1))
		loaded := load(t, runner, program)
		for i, p := range plans {
			want, got, trace := both(t, loaded, p, target.RunOptions{Events: true})
			if want.End != target.Finished {
				unfinished++
				break
			}
			if describe(got) != describe(want) {
				t.Errorf("seed %d, plan %d: got %.300s\nwant %.300s", seed, i, describe(got), describe(want))
				break
			}
			idle = slices.DeleteFunc(idle, func(s plan.Switch) bool { return count(trace, "pass:"+s.Name) > 0 })
		}
	}
	if len(idle) > 0 || unfinished > tried/100 {
		t.Errorf("of %d programs %d did not finish, and these never fired: %v", tried, unfinished, idle)
	}
}

func BenchmarkCheck(b *testing.B) {
	const plansPerLoad = 30
	tested, runner := start(b)
	var loaded target.Loaded
	var token plan.Token
	for i := uint64(0); b.Loop(); i++ {
		if i%plansPerLoad == 0 {
			token = mutate.NewToken(i, plan.Portable, plan.Stress)
			program, err := mutate.Program(token)
			if err != nil {
				b.Fatal(err)
			}
			loaded = load(b, runner, program)
		}
		token.PlanSeed = i
		if _, _, err := loaded.Run(b.Context(), mutate.Plan(token, tested.Space()), target.RunOptions{Events: true}); err != nil {
			b.Fatal(err)
		}
	}
}
