package campaign

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

const (
	// A block that this many checks have reached is no longer rare, and its probe is taken out.
	// Each hit of a probe costs a signal, so a campaign pays for a bounded number.
	commonCount = 10
	// What a campaign reaches in so few checks is common, and is not worth the signals to count it.
	firstChecks = 10
	// A focused block counts as this many others when a case is chosen for mutation.
	focusWeight = 20
)

// Reach is how many blocks of a compiler there are, and how many of them were reached.
type Reach struct {
	Blocks  int `json:"blocks"`
	Reached int `json:"reached"`
}

// coverage is what a campaign has reached of one build's compilers, with the cases that reach what is rare.
type coverage struct {
	build  string
	probes target.Probes
	// focus is nil without one.
	focus *focus
	// common is the count at which a block is no longer watched.
	common uint8

	mu    sync.Mutex
	state coverageState
	// measured has the blocks of the compilers under test.
	measured []target.Block
}

type coverageState struct {
	Checks int `json:"checks"`
	// Counts has, for each block, the checks that reached it, up to commonCount.
	Counts []byte     `json:"counts"`
	Corpus []seedCase `json:"corpus"`
}

// seedCase is a case that is kept for mutation. Its token has its plan too.
type seedCase struct {
	Token string `json:"token"`
	// JVM is by jvmOf.
	JVM string `json:"jvm"`
	// Rare are the blocks that it reached and few others have.
	Rare  []target.Block `json:"rare"`
	Cost  float64        `json:"cost"`
	Tries int            `json:"tries"`
}

var errNotInstrumented = errors.New("it has no code that probes can be put in")

// newCoverage returns an error that says why the target cannot be measured.
func newCoverage(ctx context.Context, tested *oracle.Target) (*coverage, error) {
	instrumented, ok := tested.Backend().(target.Instrumented)
	if !ok {
		return nil, errNotInstrumented
	}
	probes, err := instrumented.Probes(ctx)
	if err != nil {
		return nil, err
	}
	c := &coverage{build: tested.Info().Build, probes: probes, common: commonCount, state: coverageState{Counts: make([]byte, probes.Code().Size())}}
	for _, f := range probes.Code() {
		if slices.Contains(tested.Space().Compilers, f.Compiler) {
			c.measured = slices.AppendSeq(c.measured, f.Numbers())
		}
	}
	if len(c.measured) == 0 {
		return nil, errors.New("only C1 and C2 can be measured")
	}
	return c, nil
}

// start sets the probes that the state still calls for.
func (c *coverage) start() error {
	if size := c.probes.Code().Size(); len(c.state.Counts) != size {
		c.state = coverageState{Counts: make([]byte, size)} // Another coldcall has numbered the blocks otherwise.
	}
	return c.probes.Watch(slices.DeleteFunc(slices.Clone(c.measured), c.isDone), true)
}

// isDone is false for the entries of a focus, which have to be seen in every check.
func (c *coverage) isDone(b target.Block) bool {
	return c.state.Counts[b] >= c.common && !c.focus.startsAt(b)
}

// observe counts the blocks of a check, and returns those that are new.
func (c *coverage) observe(blocks []target.Block) (fresh []target.Block, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var done []target.Block
	c.state.Checks++
	for _, b := range blocks {
		if int(b) >= len(c.state.Counts) || c.state.Counts[b] >= c.common {
			continue
		}
		if c.state.Counts[b]++; c.state.Counts[b] == 1 {
			fresh = append(fresh, b)
		}
		if c.state.Checks <= firstChecks && !c.focus.holds(b) {
			c.state.Counts[b] = c.common
		}
		if c.isDone(b) {
			done = append(done, b)
		}
	}
	return fresh, c.probes.Watch(done, false)
}

// keep adds a case that has reached something new, or under a focus something rare within it.
func (c *coverage) keep(token mutate.Token, jvm string, trace target.Trace, fresh []target.Block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	rare := fresh
	if c.focus != nil {
		if !slices.ContainsFunc(trace.Blocks, c.focus.holds) {
			return
		}
		rare = slices.DeleteFunc(slices.Clone(trace.Blocks), func(b target.Block) bool { return !c.focus.holds(b) || c.state.Counts[b] >= c.common })
		rare = append(rare, fresh...)
	}
	if len(rare) > 0 {
		c.state.Corpus = append(c.state.Corpus, seedCase{Token: token.String(), JVM: jvm, Rare: rare, Cost: costOf(trace)})
		c.state.Corpus = c.state.Corpus[max(len(c.state.Corpus)-maxCorpus, 0):]
	}
}

// pick draws a case by how rare its blocks are, for its cost and for the mutants that it has had. Without a focus, it is one of this JVM's.
func (c *coverage) pick(jvm string, random *rand.Rand) (parent mutate.Token, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	chosen, total := -1, 0.0
	for i := range c.state.Corpus {
		s, rarity := &c.state.Corpus[i], 0.0
		s.Rare = slices.DeleteFunc(s.Rare, func(b target.Block) bool { return int(b) >= len(c.state.Counts) || c.state.Counts[b] >= c.common })
		if s.JVM != jvm && c.focus == nil {
			continue
		}
		for _, b := range s.Rare {
			share := 1 / float64(max(c.state.Counts[b], 1))
			if c.focus.holds(b) {
				share *= focusWeight
			}
			rarity += share * share
		}
		// The root keeps one long stretch of new code from outweighing many short ones.
		weight := math.Sqrt(rarity) / (s.Cost + 100) / float64(s.Tries+2)
		if total += weight; random.Float64()*total < weight {
			chosen = i
		}
	}
	if chosen >= 0 {
		c.state.Corpus[chosen].Tries++
		token, err := mutate.ParseToken(c.state.Corpus[chosen].Token)
		parent, ok = token, err == nil
	}
	c.state.Corpus = slices.DeleteFunc(c.state.Corpus, func(s seedCase) bool { return len(s.Rare) == 0 })
	return parent, ok
}

// add adds to r what has been reached of some blocks.
func (c *coverage) add(r *Reach, blocks []target.Block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r.Blocks += len(blocks)
	for _, b := range blocks {
		r.Reached += int(min(c.state.Counts[b], 1))
	}
}

func (c *coverage) entry(campaign string) store.Entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	return jsonEntry(coverageKey(c.build, campaign), c.state)
}

func (c *coverage) corpusSize() int {
	if c == nil {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.state.Corpus)
}
