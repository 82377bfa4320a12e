package oracle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// maxChance bounds how often a program that varies by chance, at whatever rate, passes for a bug.
	maxChance = 1e-4
	// The failures that keep the number of controls small. Each run of a hang costs a time limit.
	enoughFailures = 6
	enoughHangs    = 3
	// A failure that these runs do not tell from chance stays undecided.
	maxRuns     = 40
	maxControls = 120
	// blindRuns gives a flaky failure some room to show in a blinded program.
	blindRuns = 3
)

// ErrUndecided is within the InputError for a difference that cannot be put down to a compiler,
// in a program that has one result in the interpreter. Another plan may still show a bug in it.
var ErrUndecided = errors.New("no compiler can be blamed")

// errNoise means that a line of standard error has turned out to vary, so that a comparison is to be made anew.
var errNoise = errors.New("standard error is noisy")

func (s *Subject) undecided(f *Finding, format string, args ...any) error {
	return badinput.Errorf("%w: %s differs when it is compiled (%s), but %s", ErrUndecided, s.program.FileName(),
		Difference(f.Expected, f.Actual), fmt.Sprintf(format, args...))
}

// control runs the plan in a fresh VM that compiles nothing.
func control(ctx context.Context, loaded target.Loaded, p Plan, perturb int) (Outcome, error) {
	// A plan that names no compiler asks for the interpreter alone.
	return loaded.Interpret(ctx, p, target.RunOptions{Fresh: true, Control: p.Compiler != "", Perturb: perturb, Patience: target.Normal})
}

// Vet returns what the plan's VM does in fresh processes when it compiles nothing. It returns an
// InputError if that is no usable reference, or if it changes from run to run or with what Java leaves open.
func (s *Subject) Vet(ctx context.Context, p Plan) (Outcome, error) {
	first, err := control(ctx, s.loaded, p, 0)
	if err != nil {
		return Outcome{}, err
	}
	if err := first.Unusable(s.program); err != nil {
		return Outcome{}, err
	}
	if err := s.repeats(ctx, p, first, 1); err != nil && !errors.Is(err, errNoise) {
		return Outcome{}, err
	}
	return s.noise.filter(first), nil
}

// repeats makes one more control, and returns an InputError or errNoise if it departs from expected.
func (s *Subject) repeats(ctx context.Context, p Plan, expected Outcome, perturb int) error {
	again, err := control(ctx, s.loaded, p, perturb)
	switch expected, again = s.noise.filter(expected), s.noise.filter(again); {
	case err != nil || sameOutcome(expected, again):
		return err
	case perturb > 0 && again.End != target.Finished:
		return nil // A small stack or colliding hashes may be too much for a sound program.
	case sameResult(expected, again):
		s.noise.learn(expected.Stderr, again.Stderr)
		return errNoise
	}
	causes := "clocks, unseeded random numbers, threads and the order of hash tables"
	if perturb > 0 {
		causes += ", and for identity hashes, == on boxes and a caught StackOverflowError or OutOfMemoryError"
	}
	return badinput.Errorf("%s is not deterministic: two runs in the interpreter differ (%s). Look for %s", s.program.FileName(), Difference(expected, again), causes)
}

// ruleOutChance adds compiled runs and controls until a program that fails at random would hardly have given these counts.
func (s *Subject) ruleOutChance(ctx context.Context, f *Finding) error {
	enough := enoughFailures
	if f.Kind == Hang {
		enough = enoughHangs
	}
	for controls := 1; chance(f.Failures, f.Runs, controls) > maxChance || controls <= target.Perturbations; {
		switch {
		case f.Failures < enough && f.Runs < maxRuns && f.Runs <= 2*controls:
			result, err := s.run(ctx, f.Case.Plan, f.Expected, target.RunOptions{Fresh: true, Patience: target.Normal})
			if err != nil {
				return err
			}
			if f.Runs++; result.SameFailure(f) {
				f.Failures++
			}
		case f.Runs == maxRuns && chance(f.Failures, f.Runs, maxControls) > maxChance || controls == maxControls:
			return s.undecided(f, "only in %d of %d runs, which may be chance", max(f.Failures, 1), f.Runs)
		default:
			// Vet has made the first perturbation.
			perturb := 0
			if controls++; controls <= target.Perturbations {
				perturb = controls
			}
			if err := s.repeats(ctx, f.Case.Plan, f.Expected, perturb); err != nil {
				return err
			}
		}
	}
	return nil
}

// chance returns the most likely that these failures in these runs, with none in the controls,
// can be if every run fails at one rate.
func chance(failures, runs, controls int) float64 {
	rate := float64(failures) / float64(runs+controls)
	likelihood := math.Pow(1-rate, float64(runs+controls-failures))
	for i := range failures {
		likelihood *= rate * float64(runs-i) / float64(i+1)
	}
	return likelihood
}

// ruleOutOpenness returns ErrUndecided or errNoise if the failure may rest on something that Java leaves open.
func (s *Subject) ruleOutOpenness(ctx context.Context, f *Finding) error {
	observant, ok := s.loaded.(target.Observant)
	if !ok || len(observant.Observations()) == 0 {
		return nil
	}
	seen := strings.Join(observant.Observations(), " and ")
	switch gone, err := s.goneWhenBlinded(ctx, observant, f); {
	case err != nil:
		return err
	case gone && sameResult(f.Expected, f.Actual) && f.Actual.Stderr != "" && f.Expected.Stderr != "":
		s.noise.learn(f.Expected.Stderr, f.Actual.Stderr)
		return errNoise
	case gone:
		s.sighted = true
		return s.undecided(f, "not once it is kept from observing %s, which Java leaves open", seen)
	}
	shared, err := s.sharedByCompilers(ctx, f)
	if err != nil || !shared {
		return err
	}
	return s.undecided(f, "under two compilers alike, and it can observe %s, which Java leaves open", seen)
}

// goneWhenBlinded goes by the blindest version of the program that ends.
func (s *Subject) goneWhenBlinded(ctx context.Context, observant target.Observant, f *Finding) (bool, error) {
	if s.blinded == nil {
		versions, err := observant.Blinded()
		if err != nil {
			return false, err
		}
		for _, version := range versions {
			s.blinded = append(s.blinded, &Subject{program: s.program, loaded: version, how: s.how, references: map[plan.History]Outcome{}, controls: map[string]Outcome{}})
		}
	}
	for ; len(s.blinded) > 0; s.blinded, s.sighted = s.blinded[1:], false {
		version := s.blinded[0]
		expected, err := control(ctx, version.loaded, f.Case.Plan, 0)
		if err != nil && !badinput.Is(err) {
			return false, err
		} else if expected.End != target.Finished {
			version.Close()
			continue
		}
		version.noise = s.noise
		for range blindRuns {
			result, err := version.run(ctx, f.Case.Plan, expected, target.RunOptions{Fresh: true, Patience: target.Normal})
			if err != nil || result.SameFailure(f) {
				return false, err
			}
		}
		return true, nil
	}
	return false, nil
}

// sharedByCompilers catches the observations that no blinding reaches. Two compilers seldom make
// one mistake, but any compiler makes a program faster and its frames smaller.
func (s *Subject) sharedByCompilers(ctx context.Context, f *Finding) (bool, error) {
	p := f.Case.Plan
	others := slices.DeleteFunc(s.target.backend.Space().Compilers, func(c plan.Compiler) bool { return (c == plan.C1) == (p.Compiler == plan.C1) })
	if len(others) == 0 {
		return false, nil
	}
	p = alone(p, others[0])
	p.Flags = slices.DeleteFunc(p.Flags, func(flag string) bool { return strings.Contains(flag, "Tiered") })
	result, err := s.run(ctx, p, f.Expected, target.RunOptions{Fresh: true, Patience: target.Normal})
	if badinput.Is(err) {
		return false, nil // The user's flags rule the other compiler out.
	}
	return result.Trace.MadeCode() && result.SameFailure(f), err
}

// alone returns the plan for another compiler, with no tier below it.
func alone(p Plan, compiler plan.Compiler) Plan {
	p = p.Clone()
	p.Compiler, p.Settings, p.Untiered = compiler, nil, compiler != plan.C1
	return p
}

// lowestTier returns the plan for C1 alone if that gives the same wrong result. C1 compiles
// on the way to the top tier, and its mistakes would be put down to the wrong compiler.
func (s *Subject) lowestTier(ctx context.Context, p Plan, expected Outcome, suspect Result) (Plan, Result, error) {
	if suspect.Verdict != WrongResult || p.Compiler == plan.C1 || p.Untiered || p.Trigger == plan.FirstCall {
		return p, suspect, nil
	}
	compilers, err := s.target.compilersUnder(ctx, p.Flags)
	if err != nil || !slices.Contains(compilers, plan.C1) {
		return p, suspect, err
	}
	lower := alone(p, plan.C1)
	again, err := s.run(ctx, lower, expected, s.how)
	alike := !suspect.Trace.MadeCode() || sameOutcome(again.Actual, s.noise.filter(suspect.Actual))
	if err != nil || again.Verdict != WrongResult || !again.Trace.MadeCode() || !alike {
		return p, suspect, err
	}
	return lower, again, nil
}
