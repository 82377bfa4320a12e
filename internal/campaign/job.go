package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// seedBits keeps tokens short, and repeats rare over weeks.
	seedBits = 46
	// With a corpus of the user's, one program in userShare comes from it.
	userShare = 2
	// maxUserMutations bounds the chain of mutations on a user's program.
	maxUserMutations = 4
	// So many invalid programs in a row mean a broken set-up, which must not pass for a clean campaign.
	maxInvalidInARow = 30
	// So do so many checks at the start with no compiled code, where nearly all should have some.
	maxUncompiledChecks = 40
)

// job is one goroutine's share of a campaign, with a checker for each target.
type job struct {
	*Campaign
	checkers      []*oracle.Checker
	invalidInARow []int
}

func newJob(c *Campaign) *job {
	j := &job{Campaign: c, invalidInARow: make([]int, len(c.config.Targets))}
	for _, target := range c.config.Targets {
		j.checkers = append(j.checkers, target.NewChecker())
	}
	return j
}

func (j *job) close() (err error) {
	for _, checker := range j.checkers {
		err = errors.Join(err, checker.Close())
	}
	return err
}

// fuzz runs programs until there are no more, or ctx ends.
func (j *job) fuzz(ctx context.Context) (err error) {
	defer func() { err = errors.Join(err, j.close()) }()
	for ctx.Err() == nil {
		if j.isClosing(ctx) {
			if err := j.drainBacklog(ctx, j.room); err != nil {
				return err
			}
		}
		n, ok := j.reserve()
		if !ok {
			break
		}
		work, err := j.runProgram(ctx, j.config.Shard.program(n))
		if err != nil {
			return err
		}
		j.complete(Range{n, n + 1}, work)
		if err := cmp.Or(j.checkThatItCompiles(), j.checkThatAFileIsFit()); err != nil {
			return err
		}
	}
	return nil
}

// checkThatItCompiles stops a campaign that could go on for days and test nothing.
func (c *Campaign) checkThatItCompiles() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.run.Checks >= maxUncompiledChecks && c.run.CompiledChecks+c.run.Failures == 0 {
		return badinput.Errorf("nothing was tested: none of %d checks had compiled code, so look at the JVM flags", c.run.Checks)
	}
	return nil
}

func (j *job) runProgram(ctx context.Context, number uint64) (tally, error) {
	work := tally{Stats: Stats{Programs: 1}, events: map[string]int{}}
	for i, target := range j.config.Targets {
		d, err := j.drawAndRun(ctx, number, i, &work)
		j.files.note(d, err)
		if d.isMutant() {
			work.Mutants = 1
		}
		switch {
		case err == nil:
			j.invalidInARow[i] = 0
			continue
		case !badinput.Is(err):
			return work, err
		case !d.fromUser:
			j.invalidInARow[i]++
		case d.asWritten:
			j.config.Log.Warn().Err(err).Msg("left out of the corpus")
			continue
		}
		work.InvalidPrograms = 1
		j.config.Log.Debug().Err(err).Str("seed", d.tokenOf(0)).Msg("invalid program")
		if j.invalidInARow[i] == maxInvalidInARow {
			return work, fmt.Errorf("%d generated programs in a row could not be checked on %s, the last because: %v", maxInvalidInARow, target.Info().Home, err)
		}
	}
	return work, nil
}

// drawAndRun counts a program that makes coldcall itself panic as invalid. Otherwise
// that one seed would end the campaign again at every resume, and every worker of a cluster.
func (j *job) drawAndRun(ctx context.Context, number uint64, targetIndex int, work *tally) (d draft, err error) {
	target := j.config.Targets[targetIndex]
	defer func() {
		if cause := recover(); cause != nil {
			j.config.Log.Error().Uint64("program", number).Str("seed", d.tokenOf(0)).Bytes("stack", debug.Stack()).
				Msgf("a bug in coldcall, which skips this program: %v", cause)
			_ = j.checkers[targetIndex].Close() // Its JVMs may be in mid-run.
			j.checkers[targetIndex], err = target.NewChecker(), badinput.Errorf("coldcall panicked: %v", cause)
		}
	}()
	d.mutator = noMutator
	if d, err = j.draw(ctx, number, targetIndex); err != nil {
		return d, err
	}
	return d, j.runDraft(ctx, j.checkers[targetIndex], target, d, work)
}

// runDraft checks a program under its plans. It stops at the first failure,
// since the remaining plans would mostly meet the same bug.
func (j *job) runDraft(ctx context.Context, checker *oracle.Checker, target *oracle.Target, d draft, work *tally) error {
	options := oracle.Options{Generated: !d.fromUser, Brief: d.isBrief(), Events: !j.config.NoFeedback || target.Space().InProcess, Coverage: d.coverage != nil}
	options.Forced, options.Hasty = j.config.Policy != plan.Default, !d.fromUser
	subject, err := checker.Load(ctx, d.program, options)
	if err != nil {
		return err
	}
	defer func() {
		work.CompilerCPUSeconds += subject.CompilerCPU().Seconds()
		subject.Close()
	}()
	if d.asWritten {
		_, err = subject.Vet(ctx, oracle.Plan{Policy: plan.Default, Trigger: plan.Threshold, Flags: j.config.Flags})
	} else {
		_, err = subject.Reference(ctx, j.config.Flags)
	}
	if err != nil {
		return err
	}
	shown := signal{cost: sitesPerProgram}
	for n := range cmp.Or(len(d.planSeeds), j.config.Plans) {
		if n > 0 && j.hasHadEnough(d, target.Space(), n, shown) {
			break
		}
		p := d.planOf(n, target.Space())
		p.Flags = j.config.Flags
		result, err := subject.Check(ctx, p)
		if err != nil {
			return err
		}
		if result.Verdict == oracle.Invalid {
			continue
		}
		work.addCheck(result.Trace)
		shown.cost, shown.machine = shown.cost+costOf(result.Trace), machineOf(p, target.Space())
		if err := j.observe(d, n, p, target.Space(), result, work, &shown); err != nil {
			return err
		}
		if result.Verdict.Failed() {
			c := oracle.Case{Program: d.program, Plan: p, Token: d.tokenOf(n)}
			shown.repeat, err = j.pursue(ctx, target, subject, d, c, result, work)
			if errors.Is(err, oracle.ErrUndecided) {
				work.Dismissed++
				j.config.Log.Debug().Err(err).Str("seed", c.Token).Str("suspected", string(result.Verdict)).Msg("dismissed")
				continue // Another plan may still show a bug.
			}
			if err != nil {
				return err
			}
			shown.failed = true
			break
		}
	}
	if !j.config.NoFeedback && !d.fromUser {
		j.feedback.learn(d, shown)
	}
	return nil
}

// observe takes in what a check made the compiler do, and notes whether any of it was new:
// by its blocks where those are measured, and else by its log.
func (j *job) observe(d draft, n int, p oracle.Plan, space oracle.Space, result oracle.Result, work *tally, shown *signal) error {
	// A failing case's mutants would mostly repeat its bug.
	learns := !j.config.NoFeedback && !result.Verdict.Failed()
	novel := learns && j.feedback.observe(p.Compiler, result.Trace.Events)
	if d.coverage == nil || p.Compiler == plan.Graal {
		shown.novel = shown.novel || novel
		return nil
	}
	fresh, err := d.coverage.observe(result.Trace.Blocks)
	work.blocks = append(work.blocks, fresh...)
	shown.novel, shown.blocks = shown.novel || len(fresh) > 0, shown.blocks+len(fresh)
	if learns && !d.fromUser {
		d.coverage.keep(d.withPlan(n), jvmOf(p, space), result.Trace, fresh)
	}
	if focus := d.coverage.focus; focus != nil {
		if slices.ContainsFunc(result.Trace.Blocks, focus.holds) {
			work.FocusChecks++
		}
		shown.entered = shown.entered || focus.isMetBy(result.Trace.Blocks)
		if d.mutator == noMutator && !d.fromUser { // A mutant enters because its parent did.
			focus.learn(slices.Concat(programTraits(d.token), d.operations, planTraits(p)), result.Trace.Blocks)
		}
	}
	return err
}
