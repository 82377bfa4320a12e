// Package minimize shrinks a failing case: its program, its plan and its flags.
//
// It knows no target. A Predicate says whether a candidate still fails, and the
// result depends only on the case and on those answers, not on Options.Jobs.
// docs/internals/minimizer.md describes the steps.
package minimize

import (
	"context"
	"errors"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
)

type (
	// Candidate is a program and a plan.
	Candidate = target.Case
	// Program is one Java source file.
	Program = target.Program
	// Span is the place of one node of javac's syntax tree.
	Span = target.Span
)

// Predicate reports whether a candidate fails in the same way as the original.
// It returns false for one that does not compile, is not deterministic or does
// not end. An error stops the reduction. It is called from Options.Jobs goroutines.
type Predicate func(ctx context.Context, c Candidate) (bool, error)

// Spans parses any Java source. It need not be safe for concurrent use.
type Spans interface {
	Spans(ctx context.Context, source string) ([]Span, error)
}

// Observer runs a program's main in an interpreter, and returns what it printed.
type Observer interface {
	Output(ctx context.Context, program Program) (string, error)
}

// Options tunes a reduction. The zero value works.
type Options struct {
	// Jobs is the most calls of the predicate at once. The least is 1.
	Jobs int
	// Progress is called with each better result, on the goroutine that called Case or Plan.
	Progress func(Progress)
	// Spans serves programs outside the built-in subset, which are otherwise reduced by lines.
	// The Backend of a JDK is one, and also knows types, which the strongest steps need.
	Spans Spans
	// Observer lets an expression be replaced by the value that it had.
	Observer Observer
	// Steps, if it is not nil, names the only steps that may change the program.
	Steps []string
}

// Result is the smallest failing case so far.
type Result struct {
	// Case has no Token unless it is the original.
	Case                      Candidate
	TokensBefore, TokensAfter int
	// Tests counts the calls of the predicate.
	Tests int
}

// Progress describes a better result.
type Progress struct {
	Case          Candidate
	Tokens, Tests int
	// Step names the reducer that found it.
	Step string
}

// ErrDoesNotFail says that the predicate rejects the original case.
var ErrDoesNotFail = errors.New("the case does not fail, so there is nothing to minimize")

// Case shrinks the program and the plan until no step makes them smaller. If
// ctx ends first, it returns the best so far and no error. Beside any other
// error, the Result is the best so far too.
func Case(ctx context.Context, c Candidate, fails Predicate, options Options) (Result, error) {
	s := newSearch(c, fails, options)
	return s.finish(ctx, s.reduceCase(ctx))
}

// Plan is like Case, but leaves the program as it is. The program needs no source.
func Plan(ctx context.Context, c Candidate, fails Predicate, options Options) (Result, error) {
	s := newSearch(c, fails, options)
	return s.finish(ctx, s.reducePlan(ctx))
}

func (s *search) finish(ctx context.Context, err error) (Result, error) {
	if ctx.Err() != nil {
		err = nil
	}
	return s.result(), err
}

func (s *search) result() Result {
	before := java.CountTokens(s.original.Program.Source)
	r := Result{Case: s.best.Case, TokensBefore: before, TokensAfter: s.best.size.tokens, Tests: s.gate.tests()}
	// Printing a tree can add tokens, which the first steps win back.
	if s.generation == 0 || r.TokensAfter > before {
		r.Case, r.TokensAfter = s.original, before
	}
	return r
}
