package oracle

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/coldcall/coldcall/internal/model"
)

const (
	// A failure that shows in each of the first steadyRuns counts as steady.
	steadyRuns = 3
	// One that shows in none of the first absentRuns counts as absent.
	absentRuns = 5
	flakyRuns  = 10
	idDigits   = 10
)

// Vet returns what the interpreter does with the plan's calls in fresh
// processes. It returns an InputError if that is no usable reference, or if it
// changes from run to run or with what Java leaves open.
func (s *Subject) Vet(ctx context.Context, p Plan) (Outcome, error) {
	how := model.RunOptions{Fresh: true, Patience: model.Normal}
	first, err := s.loaded.Interpret(ctx, p, how)
	if err != nil {
		return Outcome{}, err
	}
	if err := first.Unusable(s.program); err != nil {
		return Outcome{}, err
	}
	how.Perturb = true
	second, err := s.loaded.Interpret(ctx, p, how)
	if err != nil {
		return Outcome{}, err
	}
	if !sameOutcome(first, second) {
		return Outcome{}, model.BadInput("%s is not deterministic: two runs in the interpreter differ (%s). Look for clocks, unseeded random numbers, threads and identity hashes",
			s.program.FileName(), Difference(first, second))
	}
	return first, nil
}

// Confirm reruns both sides of a failed check in fresh processes, and measures
// how often it fails there. It returns nil if the failure was none, and an
// InputError if the program is at fault. The finding has an ID and a frozen
// plan, and is signed but for Blame. The caller adds the token and the time.
func (s *Subject) Confirm(ctx context.Context, p Plan, suspect Result) (*Finding, error) {
	expected, err := s.Vet(ctx, p)
	if err != nil {
		return nil, err
	}
	f := &Finding{Target: s.target.Info(), Case: Case{Program: s.program, Plan: p}, Expected: expected}
	if suspect.Verdict == Hang || suspect.Verdict == SlowCompile {
		err = s.confirmPatiently(ctx, f)
	} else {
		err = s.confirmRepeatedly(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	if f.Failures == 0 {
		if !s.standsAlone(suspect, expected) {
			return nil, nil
		}
		f.Kind, f.Actual = suspect.Verdict, suspect.Actual
	}
	f.ID, f.Signature = identify(f.Target, Case{Program: s.program, Plan: p}), Sign(f)
	return f, nil
}

// standsAlone reports whether a failure that no fresh run repeats is still one.
// A time limit may be the machine's fault. A user's program may notice the
// worker around it, or vary too seldom for Vet to see.
func (s *Subject) standsAlone(suspect Result, expected Outcome) bool {
	return suspect.Verdict == Crash ||
		suspect.Verdict == WrongResult && s.generated && sameOutcome(suspect.Expected, expected)
}

func (s *Subject) confirmRepeatedly(ctx context.Context, f *Finding) error {
	for f.Runs < flakyRuns {
		how := model.RunOptions{Fresh: true, Patience: model.Normal, Tree: f.Failures == 0}
		result, err := s.run(ctx, f.Case.Plan, f.Expected, how)
		if err != nil {
			return err
		}
		f.Runs++
		if result.Verdict.IsBug() {
			if f.Failures++; f.Failures == 1 {
				if err := s.adopt(ctx, f, result); err != nil {
					return err
				}
			}
		}
		// Each run of a hang costs a whole time limit.
		if result.Verdict == Hang || f.Runs == steadyRuns && f.Failures == f.Runs || f.Runs == absentRuns && f.Failures == 0 {
			break
		}
	}
	return nil
}

// adopt records the first fresh failure, and freezes the plan if it still fails so.
func (s *Subject) adopt(ctx context.Context, f *Finding, result Result) error {
	f.Kind, f.Actual, f.Tree = result.Verdict, result.Actual, storedTrees(result)
	if f.Case.Plan.Explicit || f.Kind == Hang {
		return nil
	}
	frozen := f.Case.Plan.Freeze(result.Trace.Roots, result.Trace.Decisions)
	again, err := s.run(ctx, frozen, f.Expected, model.RunOptions{Fresh: true, Patience: model.Normal})
	if err == nil && again.SameFailure(f) {
		f.Case.Plan = frozen
		f.Runs++
		f.Failures++
	}
	return err
}

// confirmPatiently gives a run that outran its limit far more time. One such run is all that it affords.
func (s *Subject) confirmPatiently(ctx context.Context, f *Finding) error {
	result, err := s.runPatiently(ctx, f.Case.Plan, f.Expected)
	switch {
	case err != nil || !result.Verdict.Failed():
		return err
	case result.Verdict == WrongResult || result.Verdict == Crash:
		return s.confirmRepeatedly(ctx, f)
	}
	f.Kind, f.Runs, f.Failures, f.Actual, f.Tree = result.Verdict, 1, 1, result.Actual, storedTrees(result)
	if len(result.Trace.Roots) > 0 && !f.Case.Plan.Explicit {
		f.Case.Plan = f.Case.Plan.Freeze(result.Trace.Roots, result.Trace.Decisions)
	}
	return nil
}

func storedTrees(result Result) []model.Compilation {
	return model.Prune(result.Trace.Compilations, model.MaxStoredCalls)
}

// identify gives the same id to the same case on the same compiler, on any machine.
func identify(target TargetInfo, c Case) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", target.Release, target.Faults, c.Program.Source)
	_ = json.NewEncoder(hash).Encode(c) // Plain data always encodes, and a hash never fails to write.
	return hex.EncodeToString(hash.Sum(nil))[:idDigits]
}
