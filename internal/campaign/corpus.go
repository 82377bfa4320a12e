package campaign

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/gen/rewrite"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// maxRewrites bounds the mutations on a JDK. They keep the behaviour, so a mutant can bear many.
	maxRewrites = 8
	// treeAttempts is how often a tree mutator is drawn before a program is taken to have no place for one.
	treeAttempts = 64
	// A slow file takes one turn in slowRounds, since a single check of it can cost as much as a round of the others.
	// The first is the round after its first mutant.
	slowRounds, firstSlowRound = 16, 2
)

// isUsersTurn gives the generator the later turns of a file that is unfit, and most of those of a slow one.
func (c *Campaign) isUsersTurn(number uint64) bool {
	n, files := number/userShare, uint64(len(c.config.Corpus))
	if files == 0 || number%userShare != 0 {
		return false
	}
	use, round := c.files.of(int(n%files)), n/files
	return round == 0 || !use.unfit && (!use.slow || round%slowRounds == firstSlowRound)
}

// drawFromUser goes through the user's programs as they are, and then through their mutants.
// A program that has no mutant still gets new plans.
func (j *job) drawFromUser(ctx context.Context, n uint64, d draft, tested *oracle.Target, random *rand.Rand) (draft, error) {
	files := uint64(len(j.config.Corpus))
	d.file, d.fromUser, d.firstPlan = int(n%files), true, int(n/files)*j.config.Plans
	d.program = j.config.Corpus[d.file]
	if d.origin, d.asWritten = d.program.Source, n < files; d.asWritten {
		return d, nil
	}
	javac, hasJavac := tested.Backend().(target.Attributor)
	if !hasJavac {
		return mutateTree(d, random), nil
	}
	donor := j.config.Corpus[random.Uint64N(files)]
	mutant, err := rewrite.Mutate(ctx, javac, d.program, donor, 1+random.IntN(maxRewrites), random.Uint64())
	for _, complaint := range mutant.Rejected {
		j.config.Log.Debug().Err(complaint).Msg("a mutation was left out")
	}
	if errors.Is(err, rewrite.ErrNoPlace) || errors.Is(err, rewrite.ErrRejected) {
		d.unmutated, err = err, nil
	}
	d.program.Source, d.slow = mutant.Source, j.files.of(d.file).slow
	return d, err
}

func mutateTree(d draft, random *rand.Rand) draft {
	left := 1 + random.IntN(maxUserMutations)
	for attempt := 0; left > 0 && attempt < treeAttempts; attempt++ {
		mutator := random.IntN(len(mutate.Mutators()))
		if source, ok := mutate.MutateSource(d.program.Source, mutator, random.Uint64()); ok {
			d.program.Source, d.mutator = source, mutator
			left--
		}
	}
	if !d.isMutant() {
		d.unmutated = rewrite.ErrNoPlace
	}
	return d
}

// FileUse is what a run has made of one of the user's programs.
type FileUse struct {
	// Used means that the program or a mutant was checked, and Mutated that a mutant was.
	Used, Mutated bool
	// Cause says why not.
	Cause string
	// unfit means that no target could check it as written.
	unfit bool
	// slow means that on a JDK, its first mutant outran the short limits.
	slow bool
}

// The causes for a file that a longer run would get to.
const (
	NoTurn       = "the run ended before its turn"
	NoMutantTurn = "the run ended before its turn to be mutated"
)

// fileUses holds a FileUse for each index of Config.Corpus that has come up.
type fileUses struct {
	mu      sync.Mutex
	byIndex map[int]FileUse
}

// note takes in how the checks of a draft ended.
func (f *fileUses) note(d draft, err error) {
	if !d.fromUser || err != nil && !badinput.Is(err) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	use := f.byIndex[d.file]
	use.Used, use.Mutated = use.Used || err == nil, use.Mutated || err == nil && d.isMutant()
	use.unfit = !use.Used && (use.unfit || d.asWritten)
	outranShortLimit := d.isBrief() && d.mutator == noMutator && errors.Is(err, target.ErrTooSlow)
	use.slow = use.slow || outranShortLimit && !use.Mutated
	switch {
	case use.Mutated:
		use.Cause = ""
	case use.unfit && !d.asWritten:
	case outranShortLimit:
		use.Cause = "it is slow, and the run ended before its next turn"
	case d.isMutant():
		use.Cause = "its mutant cannot be checked: " + err.Error()
	case d.unmutated != nil && err == nil:
		use.Cause = d.unmutated.Error()
	case !use.Used:
		use.Cause = err.Error()
	case err == nil && (use.Cause == "" || !f.byIndex[d.file].Used):
		use.Cause = NoMutantTurn
	}
	if f.byIndex == nil {
		f.byIndex = map[int]FileUse{}
	}
	f.byIndex[d.file] = use
}

func (f *fileUses) of(file int) FileUse {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.byIndex[file]
}

func (c *Campaign) checkThatAFileIsFit() error {
	if len(c.config.Corpus) == 0 {
		return nil
	}
	for file := range c.config.Corpus {
		if !c.files.of(file).unfit {
			return nil
		}
	}
	return badinput.Errorf("no program of the corpus can be checked: %s", c.FileUses()[0].Cause)
}

// FileUses returns what this run has made of each program of Config.Corpus.
func (c *Campaign) FileUses() []FileUse {
	c.files.mu.Lock()
	defer c.files.mu.Unlock()
	uses := make([]FileUse, len(c.config.Corpus))
	for i := range uses {
		var seen bool
		if uses[i], seen = c.files.byIndex[i]; !seen {
			uses[i].Cause = NoTurn
		}
	}
	return uses
}
