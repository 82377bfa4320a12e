package campaign

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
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
			if err := j.drainBacklog(ctx); err != nil {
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
		if err := j.checkThatItCompiles(); err != nil {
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
		if d.mutator != noMutator {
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
	if d, err = j.draw(number, target); err != nil {
		return d, err
	}
	return d, j.runDraft(ctx, j.checkers[targetIndex], target, d, work)
}

// draft is a program and the source of its plans.
type draft struct {
	program oracle.Program
	token   mutate.Token
	// mutator made the program from an earlier one, or is noMutator.
	mutator int
	// fromUser means that only token's Seed and Policy count.
	fromUser bool
	// origin is the source of the user's program, and asWritten marks its first turn, before any mutant.
	origin    string
	asWritten bool
	// firstPlan lets each turn of a user's program go on with the plans where the last one stopped.
	firstPlan int
}

const noMutator = -1

// draw returns the campaign's program with this number. Without feedback, it
// depends on nothing but the seed, the number and the target's dialect.
func (j *job) draw(number uint64, target *oracle.Target) (draft, error) {
	random := rand.New(rand.NewPCG(plan.Hash(j.record.Seed, "campaign"), plan.Hash(number, "program")))
	d := draft{token: mutate.NewToken(random.Uint64()>>(64-seedBits), target.Space().Dialect, j.config.Policy), mutator: noMutator}
	if len(j.config.Corpus) > 0 && number%userShare == 0 {
		return j.drawFromUser(number/userShare, d, random), nil
	}
	if !j.config.NoFeedback {
		d.token, d.mutator = j.feedback.steer(d.token, random)
	}
	var err error
	d.program, err = mutate.Program(d.token)
	return d, err
}

// drawFromUser goes through the user's programs as they are, and then through their mutants.
func (j *job) drawFromUser(n uint64, d draft, random *rand.Rand) draft {
	files := uint64(len(j.config.Corpus))
	d.program, d.fromUser, d.firstPlan = j.config.Corpus[n%files], true, int(n/files)*j.config.Plans
	if d.origin, d.asWritten = d.program.Source, n < files; d.asWritten {
		return d
	}
	for range 1 + random.IntN(maxUserMutations) {
		mutator := random.IntN(len(mutate.Mutators()))
		if source, ok := mutate.MutateSource(d.program.Source, mutator, random.Uint64()); ok {
			d.program.Source, d.mutator = source, mutator
		}
	}
	return d
}

func (d draft) withPlan(n int) mutate.Token {
	token := d.token
	token.PlanSeed += uint64(n)
	return token
}

func (d draft) planOf(n int, space oracle.Space) oracle.Plan {
	if d.fromUser {
		return mutate.FilePlan(d.firstPlan+n, d.token.Seed, d.token.Policy, space)
	}
	return mutate.Plan(d.withPlan(n), space)
}

func (d draft) tokenOf(n int) string {
	if d.fromUser {
		return ""
	}
	return d.withPlan(n).String()
}

// runDraft checks a program under its plans. It stops at the first failure,
// since the remaining plans would mostly meet the same bug.
func (j *job) runDraft(ctx context.Context, checker *oracle.Checker, target *oracle.Target, d draft, work *tally) error {
	options := oracle.Options{Generated: !d.fromUser, Brief: d.mutator != noMutator, Events: !j.config.NoFeedback || target.Space().InProcess}
	subject, err := checker.Load(ctx, d.program, options)
	if err != nil {
		return err
	}
	defer func() {
		work.CompilerCPUSeconds += subject.CompilerCPU().Seconds()
		subject.Close()
	}()
	if _, err := subject.Reference(ctx, j.config.Flags); err != nil {
		return err
	}
	var shown signal
	for n := range j.config.Plans {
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
		shown.cost += costOf(result.Trace)
		if result.Verdict.Failed() {
			c := oracle.Case{Program: d.program, Plan: p, Token: d.tokenOf(n)}
			shown.repeat, err = j.pursue(ctx, target, subject, d, c, result, work)
			if errors.Is(err, oracle.ErrUndecided) {
				work.Dismissed++
				j.config.Log.Debug().Err(err).Msg("not upheld")
				continue // Another plan may still show a bug.
			}
			if err != nil {
				return err
			}
			shown.failed = true
			break
		}
		if !j.config.NoFeedback && j.feedback.observe(p.Compiler, result.Trace.Events) {
			shown.novel = true
		}
	}
	if !j.config.NoFeedback && !d.fromUser {
		j.feedback.learn(d, shown)
	}
	return nil
}
