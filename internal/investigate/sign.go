package investigate

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// These start the part of a signature that names what failed.
const inProgram, inTest, inCommand = ", in program ", ", in test ", ", in command "

// sign gives a failure its cheap signature, from the narrowest switch that it needs.
func sign(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding) (err error) {
	if f.Blame = nil; isBlamable(target, f) {
		if f.Blame, err = subject.Blame(ctx, f, false); err != nil {
			return err
		}
	}
	f.Signature = oracle.Sign(f)
	return nil
}

// signProgram signs the failure of a user's own program by all the optimizations that it needs, and by
// the program's shape. Two failures with that signature are one bug, with no need to minimize either.
func signProgram(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding) (err error) {
	if f.Placed() {
		return nil
	}
	if c := f.Case.Program.Command; c != nil && c.Test != "" {
		f.Signature = oracle.Sign(f) + inTest + c.TestTitle()
		return nil
	} else if c != nil {
		f.Signature = oracle.Sign(f) + inCommand + filepath.Base(c.Argv[0]) + " " + plan.Digest(c.Argv...)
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
	return f.Placed() || f.Case.Program.Command != nil || strings.Contains(f.Signature, inProgram)
}

// IsQuickToMinimize is false where each test costs a whole time limit.
func IsQuickToMinimize(target *oracle.Target, f *oracle.Finding) bool {
	return f.Kind != oracle.SlowCompile && (f.Kind != oracle.Hang || target.Space().InProcess)
}

// isBlamable leaves out what is signed by its place, and what costs a time limit for each try.
func isBlamable(target *oracle.Target, f *oracle.Finding) bool {
	switch f.Kind {
	case oracle.Crash:
		return !f.Actual.Crash.InCompiler()
	case oracle.Hang:
		return target.Space().InProcess && !f.Actual.Crash.InCompiler()
	}
	return f.Kind == oracle.WrongResult
}
