package campaign

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

const (
	// One program in exploreShare ignores what has been learned, so that other ways into the focus are still found.
	exploreShare = 10
	// A focused program is the likeliest to enter of this many, and so is each of its plans.
	// More would enter more often, and always by the same way.
	programCandidates = 24
	planCandidates    = 5
	// A trait counts as ordinary until it has been tried much more often than this.
	priorTrials  = 6
	nearestNames = 5
)

// FocusItem is one piece of a compiler that a campaign should spend its time in.
type FocusItem struct {
	// Pattern is as for target.Function.Matches.
	Pattern string
	// Wider stands in for a pattern that matches nothing, as when the C++ compiler has inlined a function that a patch touches.
	// An item that has any may match nothing, if another does.
	Wider []string
}

// focus is some of a compiler's blocks, and what is known of the cases that enter them. A nil one holds none.
type focus struct {
	// blocks and entries are sorted.
	blocks, entries []target.Block

	mu      sync.Mutex
	all     tries
	byTrait map[string]tries
}

type tries struct{ count, entered float64 }

func newFocus(items []FocusItem, code target.CodeMap, compilers []plan.Compiler, log zerolog.Logger) (*focus, error) {
	code = slices.DeleteFunc(slices.Clone(code), func(f target.Function) bool { return !slices.Contains(compilers, f.Compiler) })
	matches := func(pattern string) bool {
		return slices.ContainsFunc(code, func(f target.Function) bool { return f.Matches(pattern) })
	}
	var patterns []string
	for _, item := range items {
		switch wider := slices.IndexFunc(item.Wider, matches); {
		case matches(item.Pattern):
			patterns = append(patterns, item.Pattern)
		case wider >= 0:
			log.Warn().Str("function", item.Pattern).Str("instead", item.Wider[wider]).Msg("it has no code of its own in this build, so the focus is wider")
			patterns = append(patterns, item.Wider[wider])
		case item.Wider != nil:
			log.Warn().Str("function", item.Pattern).Msg("left out of the focus, since the compilers under test have no such code")
		default:
			return nil, NoMatch(item.Pattern, code)
		}
	}
	if len(patterns) == 0 {
		return nil, NoMatch(items[0].Pattern, code)
	}
	f := &focus{byTrait: map[string]tries{}}
	for _, function := range code {
		if slices.ContainsFunc(patterns, function.Matches) {
			f.blocks, f.entries = slices.AppendSeq(f.blocks, function.Numbers()), append(f.entries, function.Entry)
		}
	}
	return f, nil
}

// NoMatch returns the InputError for a pattern that names none of the code, with the nearest names.
func NoMatch(pattern string, code target.CodeMap) error {
	distances := map[string]int{}
	for _, f := range code {
		class, own, _ := strings.Cut(f.Name, "::")
		distance := func(name string) int {
			return levenshtein.ComputeDistance(strings.ToLower(pattern), strings.ToLower(name))
		}
		distances[class], distances[f.Name] = distance(class), min(distance(f.Name), distance(cmp.Or(own, class)))
	}
	names := slices.SortedFunc(maps.Keys(distances), func(a, b string) int { return cmp.Or(distances[a]-distances[b], strings.Compare(a, b)) })
	return badinput.Errorf("%q names no function or class of the compilers under test. The nearest are %s", pattern, strings.Join(names[:min(len(names), nearestNames)], ", "))
}

func (f *focus) holds(b target.Block) bool    { return f != nil && contains(f.blocks, b) }
func (f *focus) startsAt(b target.Block) bool { return f != nil && contains(f.entries, b) }

func contains(sorted []target.Block, b target.Block) bool {
	_, found := slices.BinarySearch(sorted, b)
	return found
}

// learn credits the traits of a check's program and plan.
func (f *focus) learn(traits []string, entered bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.all = f.all.with(entered)
	for _, trait := range traits {
		f.byTrait[trait] = f.byTrait[trait].with(entered)
	}
}

func (t tries) with(entered bool) tries {
	if t.count++; entered {
		t.entered++
	}
	return t
}

// score says how much these traits add to the odds of entering, against the checks without them.
func (f *focus) score(traits []string) (score float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	usual := (f.all.entered + 1) / (f.all.count + 2)
	logOdds := func(t tries) float64 {
		return math.Log((t.entered + priorTrials*usual) / (t.count - t.entered + priorTrials*(1-usual)))
	}
	best := 0.0
	for _, trait := range traits {
		with := f.byTrait[trait]
		gain := logOdds(with) - logOdds(tries{f.all.count - with.count, f.all.entered - with.entered})
		score, best = score+min(gain, 0), max(best, gain)
	}
	// Traits that help mostly came together, so only the best counts.
	return score/2 + best
}

func programTraits(token mutate.Token) (traits []string) {
	for i, name := range mutate.Features() {
		if token.Mix>>i&1 == 1 {
			traits = append(traits, name)
		}
	}
	return traits
}

func planTraits(p plan.Plan) []string {
	traits := []string{"compiler " + string(p.Compiler), "profile " + string(p.Profile), "lazy " + strconv.FormatBool(p.LazyInit),
		"osr " + strconv.FormatBool(p.OSR), fmt.Sprint("rates ", p.Rates.Inline, p.Rates.Late, p.Rates.Refuse)}
	for _, s := range p.Settings {
		traits = append(traits, s.Name+"="+s.Value)
	}
	return traits
}

// likeliest returns the best of some candidates.
func likeliest[T any](count int, draw func() T, score func(T) float64) (best T) {
	bestScore := math.Inf(-1)
	for range count {
		candidate := draw()
		if s := score(candidate); s > bestScore {
			best, bestScore = candidate, s
		}
	}
	return best
}

// steerMix draws from the generator's own mixes, and from sparse ones in which a feature has most of the program.
func (f *focus) steerMix(token mutate.Token, random *rand.Rand) mutate.Token {
	return likeliest(programCandidates, func() mutate.Token {
		if token.Mix = mutate.NewToken(random.Uint64(), token.Dialect, token.Policy).Mix; random.IntN(2) == 0 {
			token.Mix &= plan.Mix(random.Uint64())
		}
		return token
	}, func(candidate mutate.Token) float64 {
		traits := programTraits(candidate)
		return f.score(traits) - float64(len(traits))/10 // Each feature takes room from the others.
	})
}

// steerPlan returns the PlanSeed of a plan that is likely to enter.
func (f *focus) steerPlan(token mutate.Token, space plan.Space, random *rand.Rand) uint64 {
	return likeliest(planCandidates, func() uint64 { return random.Uint64N(maxPlanSeed) }, func(seed uint64) float64 {
		token.PlanSeed = seed
		return f.score(planTraits(mutate.Plan(token, space)))
	})
}
