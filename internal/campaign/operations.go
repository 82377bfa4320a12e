package campaign

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/coldcall/coldcall/mutate"
)

const (
	// A program on the library is the most promising of this many. Each costs under a millisecond.
	operationCandidates = 24
	// Under a focus, promise decides only between programs that are about as likely to enter.
	focusedPromise = 0.5
	// The rest of a program costs about as much as this many operations.
	operationsPerProgram = 12
)

// operation is the record of one intrinsic or vector operation. There are over a thousand, and a compiler has code for each,
// which chance alone reaches ever more slowly.
type operation struct {
	Trials float64 `json:"trials"`
	// Blocks is its share of the new blocks of the programs that had it.
	Blocks float64 `json:"blocks"`
}

// promise falls with each trial, and the slower the more those have reached.
func (o operation) promise() float64 {
	return (1 + math.Log1p(o.Blocks)/2) / ((o.Trials + 1) * (o.Trials + 1))
}

func (s *feedbackState) credit(operations []string, blocks int) {
	for _, name := range operations {
		o := s.Operations[name]
		s.Operations[name] = operation{o.Trials + 1, o.Blocks + float64(blocks)/float64(len(operations))}
	}
}

// promiseOfOperations is for a program's cost, which grows with their number.
func (f *feedback) promiseOfOperations(operations []string) (sum float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, name := range operations {
		sum += f.state.Operations[name].promise()
	}
	return sum / float64(len(operations)+operationsPerProgram)
}

// steerOperations gives a fresh program on the library the best of some seeds, with its features and its machine kept.
func (j *job) steerOperations(d *draft, generator mutate.Generator, random *rand.Rand) (err error) {
	*d = likeliest(operationCandidates, func() draft {
		candidate, failure := *d, error(nil)
		candidate.token.Seed = onMachine(random.Uint64()>>(64-seedBits), d.token.Seed)
		candidate.operations, failure = generator.Operations(candidate.token)
		err = cmp.Or(err, failure)
		return candidate
	}, func(candidate draft) float64 {
		promise := j.feedback.promiseOfOperations(candidate.operations)
		if d.goal == nil {
			return promise
		}
		return d.goal.score(candidate.operations, 0) + focusedPromise*promise
	})
	return err
}
