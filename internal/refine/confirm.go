// Package refine takes a failed check to a bug report: it confirms, blames,
// minimizes and signs it, and attaches the standalone reproducer.
package refine

import (
	"context"
	"time"

	"github.com/coldcall/coldcall/oracle"
)

// maxQuickRun is the most that a run may cost for blame to be part of confirming it.
// Under -Xcomp, say, a dozen more runs would keep the user waiting for minutes.
const maxQuickRun = time.Second

// Sign gives a failure its cheap signature, from the narrowest switch that it needs.
func Sign(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding) (err error) {
	if f.Blame = nil; isBlamable(target, f) {
		if f.Blame, err = subject.Blame(ctx, f, false); err != nil {
			return err
		}
	}
	f.Signature = oracle.Sign(f)
	return nil
}

// isBlamable leaves out what is signed by its place, and what costs a time limit for each try.
func isBlamable(target *oracle.Target, f *oracle.Finding) bool {
	switch f.Kind {
	case oracle.Crash:
		return !f.Actual.Crash.InCompiler()
	case oracle.Hang:
		return target.IsBuiltin() && !f.Actual.Crash.InCompiler()
	}
	return f.Kind == oracle.WrongResult
}

// Confirm turns a failed check into a finding that is ready to store, or into
// nil if it was no failure. The suspect holds the case, and may have been signed.
func Confirm(ctx context.Context, target *oracle.Target, subject *oracle.Subject, suspect *oracle.Finding, result oracle.Result) (*oracle.Finding, error) {
	f, err := subject.Confirm(ctx, suspect.Case.Plan, result)
	if f == nil {
		return nil, err
	}
	f.Case.Token, f.Found = suspect.Case.Token, time.Now().UTC()
	f.Narrowed = !target.IsBuiltin() && len(target.Space().Compilers) == 1
	if suspect.Blame != nil && suspect.Kind == f.Kind && isBlamable(target, f) {
		f.Blame = suspect.Blame
		f.Signature = oracle.Sign(f)
	} else if result.Trace.CompilerCPU < maxQuickRun {
		if err := Sign(ctx, target, subject, f); err != nil {
			return nil, err
		}
	}
	return f, attachReproducer(ctx, target, f)
}
