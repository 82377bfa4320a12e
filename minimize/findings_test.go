package minimize_test

import (
	"context"
	"flag"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/minimize"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

var measured = flag.String("faults", "", "minimize a finding of each planted fault that matches this regular expression")

// finding is a failure of the built-in target, with the predicate and the observer for it.
type finding struct {
	*oracle.Finding
	target *oracle.Target
}

func (f finding) with(ctx context.Context, program target.Program, use func(*oracle.Subject) error) error {
	checker := f.target.NewChecker()
	defer checker.Close()
	subject, err := checker.Load(ctx, program, oracle.Options{Brief: true})
	if err != nil {
		return err
	}
	defer subject.Close()
	return use(subject)
}

func (f finding) fails(ctx context.Context, c minimize.Candidate) (fails bool, err error) {
	err = f.with(ctx, c.Program, func(subject *oracle.Subject) error {
		fails, err = subject.Fails(ctx, c.Plan, f.Finding)
		return err
	})
	if badinput.Is(err) {
		return false, nil
	}
	return fails, err
}

func (f finding) Output(ctx context.Context, program minimize.Program) (stdout string, err error) {
	err = f.with(ctx, program, func(subject *oracle.Subject) error {
		outcome, err := subject.Reference(ctx, nil)
		stdout = outcome.Stdout
		return err
	})
	return stdout, err
}

// hunt returns the first finding of a planted fault. Its Finding is nil if the first programs have none.
func hunt(t *testing.T, fault string) finding {
	t.Helper()
	const programs, plansEach = 150, 4
	target, err := oracle.Open(t.Context(), oracle.Config{Faults: []string{fault}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { target.Close() })
	f := finding{target: target}
	for seed := uint64(1); seed <= programs && f.Finding == nil; seed++ {
		token := mutate.NewToken(seed, plan.Portable, plan.Stress)
		program, err := mutate.Program(token)
		if err != nil {
			t.Fatal(err)
		}
		err = f.with(t.Context(), program, func(subject *oracle.Subject) error {
			for i := 0; i < plansEach && f.Finding == nil; i, token.PlanSeed = i+1, token.PlanSeed+1 {
				p := mutate.Plan(token, target.Space())
				result, err := subject.Check(t.Context(), p)
				if err == nil && result.Verdict.Failed() {
					f.Finding, err = subject.Confirm(t.Context(), p, result)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return f
}

func (f finding) minimize(t *testing.T, jobs int) minimize.Result {
	t.Helper()
	result, err := minimize.Case(t.Context(), f.Case, f.fails, minimize.Options{Jobs: jobs, Observer: f})
	if err != nil {
		t.Fatal(err)
	}
	if fails, err := f.fails(t.Context(), result.Case); !fails {
		t.Fatalf("the result does not fail: %v\n%s", err, result.Case.Program.Source)
	}
	return result
}

func TestFindingShrinksTheSameWithAnyJobs(t *testing.T) {
	f := hunt(t, "division-rounds-down")
	if f.Finding == nil {
		t.Fatal("the fault was not found")
	}
	alone, together := f.minimize(t, 1), f.minimize(t, 3)
	if diff := cmp.Diff(alone.Case, together.Case); diff != "" {
		t.Errorf("the result depends on Jobs:\n%s", diff)
	}
	if p := alone.Case.Plan; alone.TokensAfter > 100 || len(p.Roots) > 1 || len(p.Decisions) > 2 {
		t.Errorf("%d tokens are left, with %+v:\n%s", alone.TokensAfter, p, alone.Case.Program.Source)
	}
}

func TestMedianFinding(t *testing.T) {
	if *measured == "" {
		t.Skip("a measurement: run it with -faults=.")
	}
	var before, after, tests []int
	for _, fault := range builtin.Faults() {
		if !regexp.MustCompile(*measured).MatchString(fault.Name) {
			continue
		}
		t.Run(fault.Name, func(t *testing.T) {
			f := hunt(t, fault.Name)
			if f.Finding == nil {
				t.Skip("not found in the first programs")
			}
			r := f.minimize(t, 1)
			before, after, tests = append(before, r.TokensBefore), append(after, r.TokensAfter), append(tests, r.Tests)
			t.Logf("%d tokens from %d, in %d tests\n%+v\n%s", r.TokensAfter, r.TokensBefore, r.Tests, r.Case.Plan, r.Case.Program.Source)
		})
	}
	if len(after) == 0 {
		t.Fatal("no fault was found")
	}
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	t.Logf("%d findings: the median has %d tokens from %d, in %d tests; the largest has %d", len(after), median(after), median(before), median(tests), slices.Max(after))
	if median(after) > 100 {
		t.Error("the median is over 100 tokens")
	}
}
