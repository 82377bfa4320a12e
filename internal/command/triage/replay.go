package triage

import (
	"context"
	"errors"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// DefaultRuns is how often a case is replayed, unless its rate calls for more.
const DefaultRuns = 3

// TokenCase regenerates the case of a token for a target.
func TokenCase(token mutate.Token, target *oracle.Target, flags []string) (oracle.Case, error) {
	program, err := mutate.NewGenerator(target.Backend()).Program(token)
	p := mutate.Plan(token, target.Space())
	p.Flags = flags
	return oracle.Case{Program: program, Plan: p, Token: token.String()}, err
}

// RunsFor returns how many runs give the finding's failure a fair chance to show.
func RunsFor(f *finding.Finding) int { return max(DefaultRuns, f.Attempts()) }

// Replay runs a case in fresh processes of the target.
func Replay(ctx context.Context, target *oracle.Target, c oracle.Case, runs int) (_ oracle.Replay, err error) {
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	subject, err := checker.Load(ctx, c.Program, oracle.Options{})
	if err != nil {
		return oracle.Replay{}, err
	}
	defer subject.Close()
	return subject.Replay(ctx, c.Plan, runs)
}
