package campaign

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/mutate"
)

const (
	// featureBits is the size of the set of seen features, which is indexed by hash.
	featureBits = 1 << 19
	// maxCorpus keeps the saved state small, and the recent entries likely to be drawn.
	maxCorpus = 2000
	// One program in mutantShare is a mutant, once the corpus has minCorpus entries.
	// Most of a mutant is code that has passed before, so more of them find fewer bugs.
	mutantShare = 12
	minCorpus   = 16
	// Coverage tells better whether mutants pay, so with it their share moves between these.
	minMutantShare, maxMutantShare = 0.03, 0.2
	// A compilation costs about as much as sitesPerCompilation inlined calls, and javac and the interpreter as sitesPerProgram.
	sitesPerCompilation, sitesPerProgram = 8, 100
	// New blocks grow scarce within minutes, so a program's gain is its blocks over those of the last few, up to maxGain.
	recentPrograms, maxGain = 12, 40
	// What a feature can reach runs out, so with coverage each program makes the arms forget this share of their past.
	blockDecay = 1.0 / 300
	// An arm forgets half of what it knows after this many trials, to follow the campaign.
	armMemory = 2000
	// A feature floods a campaign if more than floodRate of its programs repeat a known bug.
	floodRate = 0.02
	// Programs on the library reach the most new blocks. They get at most this share of the cost, since most bugs lie in known blocks.
	maxLibraryShare = 0.35
	// mutatorTries allows for mutators that find nothing to change.
	mutatorTries = 4
)

// feedback keeps the programs that made the compiler do something new, and
// steers the generator's features and the mutators toward more of those.
type feedback struct {
	mu    sync.Mutex
	state feedbackState
}

type feedbackState struct {
	// Generator is the version that the corpus and the arms belong to.
	Generator int `json:"generator"`
	// Seen has a bit for each event with its order of size, and for each pair of events in one check.
	Seen  []byte `json:"seen"`
	Count int    `json:"count"`
	// RecentBlocks is the mean logarithm of the last programs' new blocks.
	RecentBlocks float64 `json:"recent_blocks"`
	// Corpus holds seed tokens, oldest first.
	Corpus  []string `json:"corpus"`
	All     arm      `json:"all"`
	Fresh   arm      `json:"fresh"`
	Mutants arm      `json:"mutants"`
	// RecentCost is that of the last programs, and LibraryShare the part of it that went to those on the JDK's library.
	RecentCost   float64 `json:"recent_cost"`
	LibraryShare float64 `json:"library_share"`
	Features     []arm   `json:"features"`
	Mutators     []arm   `json:"mutators"`
	// Machines is by machineOf.
	Machines map[string]arm `json:"machines"`
	// Operations is by the names of mutate.Generator.Operations.
	Operations map[string]operation `json:"operations"`
}

// arm is the record of one feature or mutator.
type arm struct {
	Trials  float64 `json:"trials"`
	Novel   float64 `json:"novel"`
	Repeats float64 `json:"repeats"`
	// Cost is the compiler's work on the trials. Large programs show the most that is new, but not the most for their time.
	Cost float64 `json:"cost"`
}

// signal is what one program's checks showed.
type signal struct {
	novel bool
	// blocks counts those of the compiler that were new, and gain is what they are worth.
	blocks int
	gain   float64
	// entered means that a check entered the focus.
	entered bool
	failed  bool
	machine string
	// repeat means that the failure was of a bug that is well known.
	repeat bool
	cost   float64
}

// costOf counts work and not time, so that one job's campaign repeats exactly. A forced
// site that ran is what a campaign is after, so it costs nothing, and pays for one other.
func costOf(trace target.Trace) float64 {
	return float64(sitesPerCompilation*trace.Compiled + max(trace.InlinedSites-2*trace.Forced.Run, 0))
}

func newFeedback() *feedback {
	return &feedback{state: feedbackState{
		Generator:  mutate.Version,
		Seen:       make([]byte, featureBits/8),
		Features:   make([]arm, len(mutate.Features())),
		Machines:   map[string]arm{},
		Operations: map[string]operation{},
		Mutators:   make([]arm, len(mutate.Mutators())),
	}}
}

// observe adds a check's features, and reports whether any was new.
func (f *feedback) observe(compiler plan.Compiler, events []target.Event) bool {
	names := make([]uint64, len(events))
	for i, event := range events {
		names[i] = plan.Hash(0, string(compiler), event.Name)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.state.Count
	for i, name := range names {
		f.state.see(name + uint64(bits.Len(uint(events[i].Count))))
		for _, earlier := range names[:i] {
			f.state.see(name ^ bits.RotateLeft64(earlier, 23))
		}
	}
	return f.state.Count > before
}

func (s *feedbackState) see(feature uint64) {
	at, bit := feature%featureBits/8, byte(1)<<(feature%8)
	if s.Seen[at]&bit == 0 {
		s.Seen[at] |= bit
		s.Count++
	}
}

// learn credits a program's features and mutator, and keeps it if it was novel.
func (f *feedback) learn(d draft, l signal) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := &f.state
	if l.gain = 1; d.coverage != nil {
		s.decay()
		// On a log scale, the flood of the first checks is soon forgotten.
		l.gain = min(float64(l.blocks)/math.Exp(s.RecentBlocks), maxGain)
		s.RecentBlocks += (math.Log1p(float64(l.blocks)) - s.RecentBlocks) / min(s.All.Trials+1, recentPrograms)
		if s.All.Trials < recentPrograms {
			l.gain = 1
		}
	}
	s.All.add(l)
	s.credit(d.operations, l.blocks)
	if s.RecentCost, s.LibraryShare = s.RecentCost*(1-blockDecay)+l.cost, s.LibraryShare*(1-blockDecay); d.token.Catalogue != 0 {
		s.LibraryShare += l.cost
	}
	machine := s.Machines[l.machine]
	machine.add(l)
	s.Machines[l.machine] = machine
	for i := range s.Features {
		if d.token.Mix>>i&1 == 1 {
			s.Features[i].add(l)
		}
	}
	if d.mutator != noMutator {
		s.Mutators[d.mutator].add(l)
		s.Mutants.add(l)
	} else {
		s.Fresh.add(l)
	}
	// A failing program's mutants would mostly repeat its bug, and a dear one's would be dear.
	if d.coverage == nil && l.novel && !l.failed && l.cost <= s.All.meanCost() {
		s.keep(d.token.String())
	}
}

func (s *feedbackState) decay() {
	fade := func(a *arm) { a.Novel, a.Cost = a.Novel*(1-blockDecay), a.Cost*(1-blockDecay) }
	fade(&s.Fresh)
	fade(&s.Mutants)
	for _, arms := range [][]arm{s.Features, s.Mutators} {
		for i := range arms {
			fade(&arms[i])
		}
	}
}

func (s *feedbackState) keep(token string) {
	if s.Corpus = append(s.Corpus, token); len(s.Corpus) > maxCorpus {
		s.Corpus = slices.Delete(s.Corpus, 0, 1)
	}
}

func (a *arm) add(l signal) {
	a.Cost += l.cost
	if a.Trials++; l.repeat {
		a.Repeats++
	} else if l.novel || l.failed {
		a.Novel += l.gain
	}
	if a.Trials > armMemory {
		*a = arm{a.Trials / 2, a.Novel / 2, a.Repeats / 2, a.Cost / 2}
	}
}

// promise is novelty for its cost. It starts high, so that every arm gets its trials.
func (a arm) promise() float64 { return (a.Novel + 1) / (a.Cost + 1) }

func (a arm) meanCost() float64 { return a.Cost / max(a.Trials, 1) }

func (a arm) repeatRate() float64 { return a.Repeats / (a.Trials + 1) }

// mutant returns a mutant of a case that pick chooses, with the mutator that made it.
func (f *feedback) mutant(generator mutate.Generator, fresh mutate.Token, pick func(*rand.Rand) (mutate.Token, bool), random *rand.Rand) (_ mutate.Token, mutator int, ok bool) {
	for range mutatorTries {
		parent, ok := pick(random)
		if !ok || parent.Dialect > fresh.Dialect {
			break
		}
		f.mu.Lock()
		parent.Policy, mutator = fresh.Policy, tournament(f.state.Mutators, random)
		f.mu.Unlock()
		if mutant, ok := generator.Mutate(parent, mutator, random.Uint64()); ok {
			return mutant, mutator, true
		}
	}
	return fresh, noMutator, false
}

// pickParent leans to recent entries, whose features were the hardest to reach.
func (f *feedback) pickParent(random *rand.Rand) (parent mutate.Token, ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	n := len(f.state.Corpus)
	if n < minCorpus {
		return parent, false
	}
	parent, err := mutate.ParseToken(f.state.Corpus[max(random.IntN(n), random.IntN(n))])
	return parent, err == nil
}

// mutantShare returns the share of programs that should be mutants, by how many
// new blocks those and the fresh ones have lately reached for their cost.
func (f *feedback) mutantShare() float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.state.Mutants.Trials < minCorpus {
		return minMutantShare
	}
	// A mutant fails some twenty times less often than a fresh program, so it must come close in blocks to get more than the least.
	odds := math.Pow(f.state.Mutants.promise()/f.state.Fresh.promise(), 4)
	return min(max(odds/(1+odds), minMutantShare), maxMutantShare)
}

// promiseOf returns that of a mix's best feature.
func (f *feedback) promiseOf(mix plan.Mix) (best float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, feature := range f.state.Features {
		if mix>>i&1 == 1 {
			best = max(best, feature.promise())
		}
	}
	return best
}

func (f *feedback) promiseOfMachine(machine string) float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state.Machines[machine].promise()
}

// hasRoomFor reports whether a program with this mix keeps the library within its share.
func (f *feedback) hasRoomFor(mix plan.Mix) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := &f.state
	return !gen.NeedsLibrary(mix) || s.LibraryShare <= maxLibraryShare*s.RecentCost
}

// damp mostly drops the features that flood the campaign with a known bug.
func (f *feedback) damp(mix plan.Mix, random *rand.Rand) plan.Mix {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, feature := range f.state.Features {
		if rate := feature.repeatRate(); rate > floodRate && rate > 2*f.state.All.repeatRate() && random.Float64() > floodRate/rate {
			mix &^= 1 << i
		}
	}
	return mix
}

// tournament returns the more promising of two arms drawn at random.
func tournament(arms []arm, random *rand.Rand) int {
	a, b := random.IntN(len(arms)), random.IntN(len(arms))
	if arms[b].promise() > arms[a].promise() {
		return b
	}
	return a
}

func (f *feedback) size() (features, entries int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state.Count, len(f.state.Corpus)
}

func (f *feedback) entry(key string) store.Entry {
	f.mu.Lock()
	defer f.mu.Unlock()
	return jsonEntry(key, f.state)
}
