package suite

import (
	"cmp"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// narrowingRuns is how many runs of a command the search for its fewest methods and decisions may take, if that is more than a turn.
const narrowingRuns = 80

// watchesCompiler matches the source of a jtreg test that may assert on what a compiler does, which a plan rightly changes.
var watchesCompiler = regexp.MustCompile(`WhiteBox|ir_framework|OutputAnalyzer|ProcessTools|jdk\.jfr|\.management\b|jdk\.vm\.ci|Print(Compilation|Inlining)|LogCompilation|CICrashAt`)

// about returns the command that runs, and watches, one test.
func (t *stressing) about(test string, watch target.Watch) target.Command {
	c := t.command
	if c.Test, c.Watch = test, watch; len(c.JtregTests) > 0 {
		c.JtregTests = []string{cmp.Or(test, c.JtregTests[0])}
	}
	return c
}

func (t *stressing) pursueCrash(ctx context.Context, p plan.Plan, run target.CommandRun, test string, crash target.Crash) error {
	c, name := t.about(test, target.WatchCrash), cmp.Or(test, wholeCommand)
	if crash.InCompiler() {
		c.Watch = target.WatchCompiler
	}
	f, reason, err := t.pursue(ctx, c, p, run, oracle.Crash)
	if f != nil {
		t.blame(name, f.ID)
	} else if err == nil {
		t.setAside(name, "a JVM crashes, but "+reason)
	}
	return err
}

// pursueTests puts the tests that fail under a finding's narrowed plan down to that finding.
func (t *stressing) pursueTests(ctx context.Context, p plan.Plan, run target.CommandRun, failing []string) error {
	for _, test := range failing {
		if t.settled[test] {
			continue
		}
		c := t.about(test, target.WatchTest)
		if len(c.JtregTests) > 0 {
			file, _, _ := strings.Cut(test, "#")
			if source, err := os.ReadFile(file); err != nil || watchesCompiler.Match(source) {
				t.setAside(test, "it may assert on compilation itself, so only a crash counts: "+strings.TrimSpace(run.Outcome(c).Stdout))
				continue
			}
		}
		f, reason, err := t.pursue(ctx, c, p, run, oracle.WrongResult)
		if err != nil {
			return err
		} else if f == nil {
			t.setAside(test, reason)
			continue
		}
		t.blame(test, f.ID)
		if len(c.JtregTests) == 0 && f.Minimized != nil && f.Minimized.Reduction.Complete {
			if err := t.blameAlike(ctx, f.Minimized, failing); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *stressing) blameAlike(ctx context.Context, small *oracle.Finding, failing []string) error {
	if !slices.ContainsFunc(failing, func(test string) bool { return !t.settled[test] }) {
		return nil
	}
	narrowed, err := t.commander.RunCommand(ctx, *small.Case.Program.Command, small.Case.Plan)
	for _, test := range narrowed.Tests {
		if t.settled[test.Name] || test.State != target.Failed || !slices.Contains(failing, test.Name) {
			continue
		}
		// One that is broken or flaky by itself is no hit. The interpreter's runs are those that confirmed the finding.
		err := t.withSubject(ctx, t.about(test.Name, target.WatchTest), func(subject *oracle.Subject) error {
			_, err := subject.Vet(ctx, small.Case.Plan)
			return err
		})
		if err == nil {
			t.blame(test.Name, small.ID)
		} else if !badinput.Is(err) {
			return err
		}
	}
	return err
}

func programOf(c target.Command) oracle.Program {
	what := cmp.Or(c.TestTitle(), wholeCommand)
	return oracle.Program{Name: what, Command: &c, Source: finding.JavaComment([]string{"This case has no program. It runs a command, which finding.json has, and watches " + what + "."})}
}

func (s *suite) withSubject(ctx context.Context, c target.Command, use func(*oracle.Subject) error) (err error) {
	checker := s.Target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	subject, err := checker.Load(ctx, programOf(c), oracle.Options{})
	if err != nil {
		return err
	}
	defer subject.Close()
	return use(subject)
}

// pursue returns the stored finding of a failure, or else why it is none.
func (t *stressing) pursue(ctx context.Context, c target.Command, p plan.Plan, run target.CommandRun, kind oracle.Verdict) (f *oracle.Finding, reason string, err error) {
	t.pursuing.Lock()
	defer t.pursuing.Unlock()
	result := oracle.Result{Verdict: kind, Expected: t.expected, Actual: run.Outcome(c), Trace: run.Trace}
	failed := oracle.Case{Program: programOf(c), Plan: p}
	if suspect := (&oracle.Finding{Kind: kind, Case: failed, Actual: result.Actual}); suspect.Placed() && t.Target.Base() == nil {
		if f, err := t.inHand(oracle.Sign(suspect)); f != nil || err != nil {
			return f, "", err
		}
	}
	t.Log.Info().Str("test", failed.Program.Name).Str("suspected", string(kind)).Msg("looking into a failure")
	err = t.withSubject(ctx, c, func(subject *oracle.Subject) (err error) {
		f, _, err = investigate.Pursue(ctx, investigate.Suspicion{Target: t.Target, Subject: subject, Case: failed, Result: result, AsWritten: true})
		return err
	})
	switch {
	case badinput.Is(err):
		return nil, err.Error(), nil
	case err != nil:
		return nil, "", err
	case f == nil:
		return nil, "it is flaky: it failed once, and not again under the same plan", nil
	}
	if earlier, err := t.inHand(f.Signature); earlier != nil || err != nil {
		return earlier, "", err
	}
	return f, "", t.keep(ctx, f, run.Elapsed/time.Duration(max(len(t.command.JtregTests), 1)))
}

// inHand returns a stored finding with a signature that covers just one bug, or nil.
func (s *suite) inHand(signature string) (*oracle.Finding, error) {
	folder, err := s.Store()
	if err != nil {
		return nil, err
	}
	samples, err := folder.SamplesLike(signature)
	if len(samples) == 0 || err != nil {
		return nil, err
	}
	return folder.Finding(samples[0].ID)
}

func (s *suite) keep(ctx context.Context, f *oracle.Finding, elapsed time.Duration) error {
	folder, err := s.Store()
	if err != nil {
		return err
	}
	if err := folder.Add(f); err != nil {
		return err
	}
	s.Log.Info().Str("id", f.ID).Str("signature", f.Signature).Float64("reproduces", f.Rate()).Msg("found")
	if s.NoMinimize || f.Failures == 0 || s.Known.ReferenceOf(f.Signature) != "" {
		return nil
	}
	if err := investigate.MinimizeFor(ctx, max(investigate.Turn, narrowingRuns*elapsed), s.Target, f); err != nil {
		return err
	}
	return folder.Add(f)
}
