package oracle

import (
	"github.com/coldcall/coldcall/internal/target"
)

// Result is one check.
type Result struct {
	// Verdict is a suspicion until Confirm has upheld it.
	Verdict  Verdict
	Expected Outcome
	Actual   Outcome
	Trace    Trace
}

// SameFailure reports whether r fails in the way that the finding does.
func (r Result) SameFailure(f *Finding) bool {
	switch f.Kind {
	case Crash:
		return r.Verdict == Crash && sameCrash(r.Actual.Crash, f.Actual.Crash)
	case Hang, SlowCompile:
		if f.Actual.End == target.TimedOut {
			return r.Verdict == Hang
		}
		// Under short limits, a stuck compilation looks slow, and a JVM does not say where it is.
		return r.Verdict == SlowCompile && (r.Actual.Crash == nil || sameCrash(r.Actual.Crash, f.Actual.Crash))
	}
	// Standard error is often noisy, so it stands only for a finding that rests on it.
	return r.Verdict == f.Kind && (sameResult(f.Expected, f.Actual) || !sameResult(r.Expected, r.Actual))
}

// Bad code dies wherever its damage is noticed, so only a compiler's own crash has a fixed place.
func sameCrash(a, b *target.Crash) bool {
	if !a.InCompiler() || !b.InCompiler() {
		return a.InCompiler() == b.InCompiler()
	}
	return crashSignature(a) == crashSignature(b)
}

// judge compares a compiled run with an interpreted one.
func judge(expected, actual Outcome, trace Trace) Result {
	result := Result{Verdict: OK, Expected: expected, Actual: actual, Trace: trace}
	switch {
	case expected.End != target.Finished:
		result.Verdict = Invalid
	case actual.End == target.Crashed:
		result.Verdict = Crash
	case actual.End == target.TimedOut:
		result.Verdict = Hang
	case actual.End == target.CompileTimedOut:
		result.Verdict = SlowCompile
	case actual.End == target.Exhausted:
		// Compiled frames and objects may take more room than interpreted ones.
		result.Verdict = Invalid
	case !sameOutcome(expected, actual):
		result.Verdict = WrongResult
	}
	return result
}

func sameOutcome(a, b Outcome) bool { return sameResult(a, b) && a.Stderr == b.Stderr }

// sameResult leaves standard error out.
func sameResult(a, b Outcome) bool {
	return a.End == b.End && a.Exit == b.Exit && a.Exception == b.Exception && a.Stdout == b.Stdout
}
