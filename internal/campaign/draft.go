package campaign

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// draft is a program and the source of its plans.
type draft struct {
	program oracle.Program
	token   mutate.Token
	// mutator is the one of package mutate that made the program from an earlier one, or noMutator.
	mutator int
	// fromUser means that only token's Seed and Policy count.
	fromUser bool
	// origin is the source of the user's program, and asWritten marks its first turn, before any mutant.
	origin    string
	asWritten bool
	// file is its index in the corpus, and unmutated says why it has no mutant in this turn.
	file      int
	unmutated error
	// slow gives a mutant the limits of the program as it was written.
	slow bool
	// firstPlan lets each turn of a user's program go on with the plans where the last one stopped.
	firstPlan int
	// planSeeds, if there are any, take the place of the token's first plans.
	planSeeds []uint64
	// coverage is that of the target, or nil.
	coverage *coverage
	// goal is what the program is aimed at, or nil.
	goal *goal
	// operations are known of a fresh program on the library that feedback has chosen.
	operations []string
}

const (
	noMutator = -1
	// mutantPlans is fewer than a fresh program gets, since most of a mutant has passed before.
	mutantPlans = 2
	// One fresh program in promotedShare gets the most promising of mixCandidates mixes. More would starve the features whose bugs lie in known blocks.
	promotedShare, mixCandidates = 4, 3
	// maxPlanSeed keeps tokens short.
	maxPlanSeed = 1 << 15
)

// draw returns the campaign's program with this number. Without feedback, it
// depends on nothing but the seed, the number and the target's dialect.
func (j *job) draw(ctx context.Context, number uint64, targetIndex int) (draft, error) {
	target, generator := j.config.Targets[targetIndex], j.generators[targetIndex]
	random := rand.New(rand.NewPCG(plan.Hash(j.record.Seed, "campaign"), plan.Hash(number, "program")))
	d := draft{token: mutate.NewToken(random.Uint64()>>(64-seedBits), target.Space().Dialect, j.config.Policy), mutator: noMutator, coverage: j.coverage[targetIndex]}
	if j.isUsersTurn(number) {
		return j.drawFromUser(ctx, number/userShare, d, target, random)
	}
	j.place(&d, number, target.Space())
	if !j.config.NoFeedback {
		j.steer(&d, generator, target.Space(), random)
	}
	var err error
	if d.mutator == noMutator {
		if d.token, err = generator.Bind(d.token); err != nil {
			return d, err
		}
		if !j.config.NoFeedback && d.token.Catalogue != 0 {
			if err := j.steerOperations(&d, generator, random); err != nil {
				return d, err
			}
		}
	}
	for i := 0; d.goal != nil && i < j.config.Plans; i++ {
		d.planSeeds = append(d.planSeeds, d.goal.steerPlan(d.token, target.Space(), random))
	}
	d.program, err = generator.Program(d.token)
	return d, err
}

// steer makes the draft a mutant of a case that showed something new, or else adjusts its features.
func (j *job) steer(d *draft, generator mutate.Generator, space oracle.Space, random *rand.Rand) {
	var focus *focus
	share := 1.0 / mutantShare
	if d.coverage != nil {
		share, focus = j.feedback.mutantShare(), d.coverage.focus
	}
	if focus != nil {
		share = max(share, 1.0/mutantShare)
	}
	if random.Float64() < share {
		if mutant, mutator, ok := j.feedback.mutant(generator, d.token, j.parents(*d, space), random); ok && (focus != nil || j.feedback.hasRoomFor(mutant.Mix)) {
			d.token, d.mutator = mutant, mutator
			if d.coverage != nil {
				// The parent's plan is a part of what reached its blocks.
				d.planSeeds = []uint64{mutant.PlanSeed, random.Uint64N(maxPlanSeed)}[:min(mutantPlans, j.config.Plans)]
			}
			return
		}
	}
	if focus == nil || random.IntN(exploreShare) == 0 {
		drawMix := func() plan.Mix { return mutate.NewToken(random.Uint64(), d.token.Dialect, d.token.Policy).Mix }
		if random.IntN(promotedShare) == 0 {
			d.token.Mix = likeliest(mixCandidates, drawMix, j.feedback.promiseOf)
		}
		for !j.feedback.hasRoomFor(d.token.Mix) {
			d.token.Mix = drawMix()
		}
		d.token.Mix = j.feedback.damp(d.token.Mix, random)
		return
	}
	d.goal = focus.aim(random)
	d.token = d.goal.steerMix(d.token, random)
}

func (d draft) isMutant() bool {
	return d.mutator != noMutator || d.fromUser && d.program.Source != d.origin
}

// isBrief holds a mutant to the short limits of a generated program.
func (d draft) isBrief() bool { return d.isMutant() && !d.slow }

func (d draft) withPlan(n int) mutate.Token {
	token := d.token
	if token.PlanSeed += uint64(n); n < len(d.planSeeds) {
		token.PlanSeed = d.planSeeds[n]
	}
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

func generatorsOf(targets []*oracle.Target) (generators []mutate.Generator) {
	for _, target := range targets {
		// Both builds can compile calls of the older one's library.
		if base := target.Base(); base != nil && majorOf(base) < majorOf(target) {
			target = base
		}
		generators = append(generators, mutate.NewGenerator(target.Backend()))
	}
	return generators
}

func majorOf(target *oracle.Target) (major int) {
	_, _ = fmt.Sscanf(target.Info().Release, "%d", &major) // The built-in target has no number.
	return major
}
