package oracle

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// A failure that shows in each of the first steadyRuns counts as steady.
	steadyRuns = 3
	// One that shows in none of the first absentRuns counts as absent.
	absentRuns = 5
	// flakyRuns gives a rate that is good enough to choose how often to retry.
	flakyRuns = 10
	idDigits  = 10
)

// Confirm reruns both sides of a failed check in fresh processes, and measures
// how often it fails there. It returns nil if the failure was none, and an
// InputError if the program is at fault or may be. The finding has an ID and a frozen
// plan, and is signed but for Blame. The caller adds the token and the time.
func (s *Subject) Confirm(ctx context.Context, p Plan, suspect Result) (*Finding, error) {
	defer s.carefully()()
	f, err := s.confirm(ctx, p, suspect)
	for errors.Is(err, errNoise) {
		f, err = s.confirm(ctx, p, suspect)
	}
	if f == nil || err != nil {
		return nil, err
	}
	if !sameResult(f.Expected, f.Actual) {
		f.Expected.Stderr, f.Actual.Stderr = "", ""
	}
	f.Signature = Sign(f)
	return f, nil
}

func (s *Subject) confirm(ctx context.Context, p Plan, suspect Result) (*Finding, error) {
	expected, err := s.expectedOf(ctx, p, suspect)
	if err != nil {
		return nil, err
	}
	if p, suspect, err = s.lowestTier(ctx, p, expected, suspect); err != nil {
		return nil, err
	}
	f := &Finding{Kind: suspect.Verdict, Target: s.target.Info(), Case: Case{Program: s.program, Plan: p}, Expected: expected, Actual: s.noise.filter(suspect.Actual)}
	f.ID = identify(f.Target, f.Case)
	// A plain run is a fresh one, so its wrong result needs an explanation even if it does not come again.
	unexplained := f.Kind == WrongResult && p.Trigger != plan.OnDemand && suspect.Trace.MadeCode() && !sameOutcome(expected, f.Actual)
	// A crash needs no more evidence, and a generated program has one right result by design.
	doubted := func() bool {
		return !s.program.IsGenerated() && (f.Kind == WrongResult || f.Actual.End == target.TimedOut)
	}
	if doubted() && suspect.Verdict == Hang {
		if err := s.ruleOutOpenness(ctx, f); err != nil { // It spares the long wait.
			return nil, err
		}
	}
	if suspect.Verdict == Hang || suspect.Verdict == SlowCompile {
		err = s.confirmPatiently(ctx, f)
	} else {
		err = s.confirmRepeatedly(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	switch late, err := s.needsLateSettings(ctx, f); {
	case late || err != nil:
		return nil, err
	case f.Failures == 0 && s.standsAlone(suspect, expected):
		if reseeded, err := s.underAnotherSeed(ctx, f); reseeded != nil || err != nil {
			return reseeded, err
		}
		return s.unwatchedToo(ctx, f)
	case f.Failures == 0 && !(unexplained && doubted()):
		return nil, nil
	case !doubted():
		return f, nil
	}
	if f.Kind == WrongResult {
		if err := s.ruleOutOpenness(ctx, f); err != nil {
			return nil, err
		}
	}
	return f, s.ruleOutChance(ctx, f)
}

// needsLateSettings reports whether a steady failure is gone when the VM starts with the plan's settings. It
// is then the worker's doing, which has changed a flag that the VM's start had already acted on.
func (s *Subject) needsLateSettings(ctx context.Context, f *Finding) (bool, error) {
	p := f.Case.Plan
	if p.Trigger != plan.OnDemand || len(p.Settings) == 0 || s.target.space.InProcess || f.Runs < steadyRuns || f.Failures < f.Runs {
		return false, nil
	}
	for range absentRuns {
		result, err := s.run(ctx, p, f.Expected, target.RunOptions{Fresh: true, SetAtStart: true, Patience: target.Normal})
		if err != nil || result.Verdict.Failed() {
			return false, err
		}
	}
	return true, nil
}

// expectedOf spares the controls for a compiler's crash on a generated program, which is a bug whatever that prints.
func (s *Subject) expectedOf(ctx context.Context, p Plan, suspect Result) (Outcome, error) {
	if s.generated && s.repeatable && suspect.Verdict == Crash && suspect.Actual.Crash.InCompiler() && suspect.Expected.End == target.Finished {
		return suspect.Expected, nil
	}
	return s.Vet(ctx, p)
}

// underAnotherSeed returns a form of a worker's failure that fresh runs show, or nil.
func (s *Subject) underAnotherSeed(ctx context.Context, f *Finding) (*Finding, error) {
	for n := 1; s.generated && n <= plan.OtherSeeds; n++ {
		other := *f
		other.Case.Plan.Seed, other.Runs = f.Case.Plan.OtherSeed(n), 0
		result, err := s.run(ctx, other.Case.Plan, f.Expected, target.RunOptions{Fresh: true, Patience: target.Brief})
		if err == nil && result.SameFailure(f) {
			err = s.confirmRepeatedly(ctx, &other)
		}
		if err != nil || other.Failures > 0 {
			return &other, err
		}
	}
	return nil, nil
}

// unwatchedToo keeps a failure that only a worker shows, unless that may be the doing of the probes or of the detailed log.
func (s *Subject) unwatchedToo(ctx context.Context, f *Finding) (*Finding, error) {
	if !s.watched {
		return f, nil
	}
	result, err := s.run(ctx, f.Case.Plan, f.Expected, target.RunOptions{Fresh: s.how.Fresh, Patience: s.how.Patience})
	if err != nil || !result.SameFailure(f) {
		return nil, err
	}
	return f, nil
}

// standsAlone reports whether a failure that no fresh run repeats is still one.
// A time limit may be the machine's fault, and a user's program may notice the worker around it.
func (s *Subject) standsAlone(suspect Result, expected Outcome) bool {
	return suspect.Verdict == Crash ||
		suspect.Verdict == WrongResult && s.generated && suspect.Trace.MadeCode() && sameOutcome(suspect.Expected, expected)
}

func (s *Subject) confirmRepeatedly(ctx context.Context, f *Finding) error {
	for f.Runs < flakyRuns {
		how := target.RunOptions{Fresh: true, Patience: target.Normal, Tree: f.Failures == 0}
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
	if f.Kind != Crash && !result.Trace.MadeCode() {
		return s.undecided(f, "%s made no code in that run", f.Case.Plan.Compiler)
	}
	if f.Case.Plan.Explicit || f.Kind == Hang {
		return nil
	}
	frozen := f.Case.Plan.Freeze(result.Trace.Roots, result.Trace.Decisions)
	again, err := s.run(ctx, frozen, f.Expected, target.RunOptions{Fresh: true, Patience: target.Normal})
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
	if f.Actual.End == target.TimedOut && !result.Trace.MadeCode() {
		return s.undecided(f, "%s made no code in that run", f.Case.Plan.Compiler)
	}
	if len(result.Trace.Roots) > 0 && !f.Case.Plan.Explicit {
		f.Case.Plan = f.Case.Plan.Freeze(result.Trace.Roots, result.Trace.Decisions)
	}
	return nil
}

func storedTrees(result Result) []target.Compilation {
	return finding.Prune(result.Trace.Compilations, finding.MaxStoredCalls)
}

// identify gives the same id to the same case on the same build, on any machine and in any folder.
func identify(target TargetInfo, c Case) string {
	hash := sha256.New()
	c.Program.Dir = ""
	fmt.Fprintf(hash, "%q %q %q", cmp.Or(target.Build, target.Release), target.Faults, c.Program.Source)
	_ = json.NewEncoder(hash).Encode(c) // Plain data always encodes, and a hash never fails to write.
	return hex.EncodeToString(hash.Sum(nil))[:idDigits]
}
