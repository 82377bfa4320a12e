package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/java/jtreg"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// way is one way to start the program: a jtreg test may have several.
type way struct {
	program oracle.Program
	flags   []string
	// space lacks the compilers that the flags turn off.
	space oracle.Space
}

func testOf(program oracle.Program) jtreg.Test {
	class := strings.TrimPrefix(outline.Read(program.Source).Package+"."+strings.TrimSuffix(program.FileName(), ".java"), ".")
	return jtreg.Read(program.Source, class)
}

// waysToRun leaves out a jtreg test's runs that compile nothing, such as one under -Xint, and says which
// ones this build does not take, such as one with a flag of debug builds. If that leaves none, the test runs without its flags.
func waysToRun(ctx context.Context, tested *oracle.Target, request Request) (ways []way, skipped []string, err error) {
	runs := testOf(request.Program).Runs
	if len(runs) == 0 {
		runs = []jtreg.Run{{}}
	}
	if _, err := tested.SpaceUnder(ctx, request.Flags); err != nil {
		return nil, nil, err
	}
	for _, run := range runs {
		var w way
		switch w, err = wayOf(ctx, tested, request, run); {
		case err == nil:
			ways = append(ways, w)
		case errors.Is(err, target.ErrNoCompiler):
		case badinput.Is(err):
			skipped = append(skipped, err.Error())
		default:
			return nil, nil, err
		}
	}
	if len(ways) == 0 && len(skipped) > 0 {
		bare, err := wayOf(ctx, tested, request, jtreg.Run{Flags: oracle.Program{}.WithOptions(target.JoinModuleFlags(runs[0].Flags)).Options, Args: runs[0].Args})
		return []way{bare}, skipped, err
	}
	if len(ways) == 0 {
		return nil, nil, err
	}
	return ways, skipped, nil
}

func wayOf(ctx context.Context, tested *oracle.Target, request Request, run jtreg.Run) (w way, err error) {
	w = way{program: request.Program, flags: request.Flags}
	if tested.TakesFlags() {
		w.flags = slices.Concat(target.JoinModuleFlags(run.Flags), request.Flags)
		w.program = w.program.WithOptions(w.flags)
	}
	if len(w.program.Args) == 0 {
		w.program.Args = run.Args
	}
	w.space, err = tested.SpaceUnder(ctx, w.flags)
	return w, err
}

func (w way) load(ctx context.Context, checker *oracle.Checker) (*oracle.Subject, error) {
	subject, err := checker.Load(ctx, w.program, oracle.Options{})
	if badinput.Is(err) && testOf(w.program).HasLibrary {
		err = fmt.Errorf("%w. It has an @library, so run it with coldcall jtreg", err)
	}
	return subject, err
}

// vet returns an InputError unless main has one result in the interpreter.
func (w way) vet(ctx context.Context, checker *oracle.Checker) (oracle.Outcome, error) {
	subject, err := w.load(ctx, checker)
	if err != nil {
		return oracle.Outcome{}, err
	}
	defer subject.Close()
	return subject.Vet(ctx, oracle.Plan{Policy: plan.Default, Trigger: plan.Threshold, Flags: w.flags})
}

// vetted is vet, but lets C1 stand in for the interpreter where that is too slow for a test that checks itself.
func (w way) vetted(ctx context.Context, checker *oracle.Checker) (way, error) {
	_, err := w.vet(ctx, checker)
	others := slices.DeleteFunc(slices.Clone(w.space.Compilers), func(c plan.Compiler) bool { return c == plan.C1 })
	checksItself := len(testOf(w.program).Runs) > 0 || strings.Contains(w.program.Source, "throw new ")
	if !errors.Is(err, target.ErrTooSlow) || !checksItself || w.space.InProcess || len(others) == 0 {
		return w, err
	}
	w.program.ChecksItself, w.space.Compilers = true, others
	if quick, quickErr := w.vet(ctx, checker); quickErr == nil && quick.Exit == 0 || !badinput.Is(quickErr) && quickErr != nil {
		return w, quickErr
	}
	return w, err
}
