// Package refine takes a failed check to a bug report: it confirms, blames,
// minimizes and signs it, and attaches the standalone reproducer.
package refine

import (
	"context"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/oracle"
)

// maxQuickRun is the most that a run may cost for blame to be part of confirming it.
// Under -Xcomp, say, a dozen more runs would keep the user waiting for minutes.
const maxQuickRun = time.Second

const inProgram = ", in program "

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

// SignProgram signs the failure of a user's own program by all the optimizations that it needs, and by
// the program's shape. Two failures with that signature are one bug, with no need to minimize either.
func SignProgram(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding) (err error) {
	if f.Placed() {
		return nil
	}
	if f.Blame != nil && isBlamable(target, f) {
		if f.Blame, err = subject.Blame(ctx, f, true); err != nil {
			return err
		}
	}
	f.Signature = oracle.Sign(f) + inProgram + java.Shape(f.Case.Program.Source)
	return nil
}

// IsSignedExactly reports whether a finding's cheap signature covers just one
// bug, because it names a place in the compiler or the program itself.
func IsSignedExactly(f *oracle.Finding) bool {
	return f.Placed() || strings.Contains(f.Signature, inProgram)
}

// IsQuickToMinimize is false where each test costs a whole time limit.
func IsQuickToMinimize(f *oracle.Finding) bool {
	return f.Kind != oracle.SlowCompile && (f.Kind != oracle.Hang || f.Target.Home == oracle.Builtin)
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
