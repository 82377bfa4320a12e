// Package investigate is the one path from a suspicion to a finding. Whatever the source of a failed
// check, it is signed, confirmed, stored, compared with the marked bugs, blamed and minimized here.
package investigate

import (
	"context"
	"time"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/oracle"
)

// maxQuickRun is the most that a run may cost for blame to be part of confirming it.
// Under -Xcomp, say, a dozen more runs would keep the user waiting for minutes.
const maxQuickRun = time.Second

// Suspicion is a failed check.
type Suspicion struct {
	Target *oracle.Target
	// Subject is the case's program, loaded.
	Subject *oracle.Subject
	Case    oracle.Case
	Result  oracle.Result
	// AsWritten means that the program is a user's own, unchanged. Origin is the source of the
	// user's program that a mutant comes from. A generated program has neither.
	AsWritten bool
	Origin    string
	// Absorb may be nil. It is given the failure each time that has been signed, and
	// reports whether it has counted it as one more hit of a bug that is in hand.
	Absorb func(*oracle.Finding) (bool, error)
}

// Pursue takes a suspicion as far as it deserves. It returns a finding that is ready to store,
// or nil for one that was absorbed or was no failure.
func Pursue(ctx context.Context, s Suspicion) (f *oracle.Finding, absorbed bool, err error) {
	if s.Case.Token != "" {
		if s.Case.Plan, s.Result, err = s.Subject.Narrow(ctx, s.Case.Plan, s.Result); err != nil {
			return nil, false, err
		}
	}
	suspect := &oracle.Finding{Kind: s.Result.Verdict, Case: s.Case, Expected: s.Result.Expected, Actual: s.Result.Actual}
	// A cheap signature spares the fresh processes of confirming what is well known.
	if (suspect.Kind == oracle.WrongResult || suspect.Kind == oracle.Crash) && !s.AsWritten {
		if err := sign(ctx, s.Target, s.Subject, suspect); err != nil {
			return nil, false, err
		}
		if absorbed, err := s.offer(ctx, suspect); absorbed || err != nil {
			return nil, absorbed, err
		}
	}
	if f, err = s.confirm(ctx, suspect); f == nil || err != nil {
		return nil, false, err
	}
	if absorbed, err := s.offer(ctx, f); absorbed || err != nil {
		return nil, absorbed, err
	}
	return f, false, attachReproducer(ctx, s.Target, f)
}

// offer keeps the mutants of one user's program from standing for those of another, and the base's bugs for the target's.
func (s Suspicion) offer(ctx context.Context, f *oracle.Finding) (absorbed bool, err error) {
	if s.Origin != "" && !s.AsWritten && !f.Placed() {
		f.Signature += ", from program " + java.Shape(s.Origin)
	}
	if err := compareWithBase(ctx, s.Target, f); err != nil || s.Absorb == nil {
		return false, err
	}
	return s.Absorb(f)
}

func (s Suspicion) confirm(ctx context.Context, suspect *oracle.Finding) (*oracle.Finding, error) {
	f, err := s.Subject.Confirm(ctx, s.Case.Plan, s.Result)
	if f == nil {
		return nil, err
	}
	f.Case.Token, f.Found = s.Case.Token, time.Now().UTC()
	f.Narrowed = len(s.Target.Space().Compilers) == 1 && len(s.Target.Backend().Space().Compilers) > 1
	if suspect.Blame != nil && suspect.Kind == f.Kind && f.Case.Plan.Compiler == s.Case.Plan.Compiler && isBlamable(s.Target, f) {
		f.Blame = suspect.Blame
		f.Signature = oracle.Sign(f)
	} else if s.Result.Trace.CompilerCPU < maxQuickRun && s.Case.Program.Command == nil {
		err = sign(ctx, s.Target, s.Subject, f)
	}
	if err == nil && s.AsWritten {
		err = signProgram(ctx, s.Target, s.Subject, f)
	}
	return f, err
}
