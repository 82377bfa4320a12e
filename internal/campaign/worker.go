package campaign

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Worker runs ranges of programs for a Ledger that is elsewhere. It stores
// nothing, and keeps its JVMs from one range to the next. Use it from one goroutine.
type Worker struct {
	job    *job
	outbox *outbox
	// unsent are the blocks that no whole batch has had yet.
	unsent []target.Block
}

// NewWorker takes the campaign's Targets, Policy, Flags, Seed, Plans and NoFeedback from config.
func NewWorker(ctx context.Context, config Config) (*Worker, error) {
	config.Jobs = 1
	if err := config.normalize(); err != nil {
		return nil, err
	}
	box := &outbox{}
	c := &Campaign{config: config, generators: generatorsOf(config.Targets), keeper: box, feedback: newFeedback(), backlog: &backlog{}, started: time.Now(), record: Record{Seed: config.Seed}}
	if err := c.measure(ctx); err != nil {
		return nil, err
	}
	return &Worker{job: newJob(c), outbox: box}, nil
}

// Learn takes in what the other workers have found.
func (w *Worker) Learn(advice Advice) {
	w.outbox.known = map[string][]store.Sample{}
	for _, sample := range advice.Samples {
		w.outbox.known[sample.Signature] = append(w.outbox.known[sample.Signature], sample)
	}
	state := &w.job.feedback.state
	for at, seen := range advice.Seen[:min(len(advice.Seen), len(state.Seen))] {
		state.Count += bits.OnesCount8(seen &^ state.Seen[at])
		state.Seen[at] |= seen
	}
	state.Corpus = slices.Clone(advice.Corpus)
}

// Run runs a range of programs. After an error the batch still has the findings that were made.
func (w *Worker) Run(ctx context.Context, r Range) (Batch, error) {
	state := &w.job.feedback.state
	seen, tokens := slices.Clone(state.Seen), slices.Clone(state.Corpus)
	b := Batch{Range: r, Events: map[string]int{}, Repeats: map[string]int{}}
	w.outbox.batch = &b
	for n := r.From; n < r.To; n++ {
		work, err := w.job.runProgram(ctx, w.job.config.Shard.program(n))
		if w.unsent = append(w.unsent, work.blocks...); err == nil {
			err = context.Cause(ctx)
		}
		if err != nil {
			return Batch{Findings: b.Findings}, err
		}
		b.Stats.Add(work.Stats)
		for name, count := range work.events {
			b.Events[name] += count
		}
	}
	for at, now := range state.Seen {
		for fresh := now &^ seen[at]; fresh != 0; fresh &= fresh - 1 {
			b.Features = append(b.Features, uint32(8*at+bits.TrailingZeros8(fresh)))
		}
	}
	// New entries are at the end.
	kept := len(state.Corpus)
	for kept > 0 && !slices.Contains(tokens, state.Corpus[kept-1]) {
		kept--
	}
	b.Corpus = slices.Clone(state.Corpus[kept:])
	b.Blocks, w.unsent = w.unsent, nil
	return b, nil
}

// Close ends the worker's processes.
func (w *Worker) Close() error { return w.job.close() }

// outbox is a worker's keeper. It trusts only the ledger's word and its own
// batch, so that no batch counts repeats of a finding that was lost with another.
type outbox struct {
	known map[string][]store.Sample
	batch *Batch
}

// samplesLike adds the batch's own findings to those that the ledger has.
func (o *outbox) samplesLike(signature string) []store.Sample {
	samples := slices.Clone(o.known[signature])
	for _, f := range o.batch.Findings {
		if f.Signature == signature {
			samples = append(samples, store.Sample{Hits: 1, State: store.New})
		}
	}
	return samples
}

func (o *outbox) absorb(f *oracle.Finding, _ *tally) (bool, error) {
	samples := o.samplesLike(f.Signature)
	// The ledger will share the repeats among the samples too.
	for i := range samples {
		samples[i].Hits += (o.batch.Repeats[f.Signature] + i) / len(samples)
	}
	if wantsSample(f, candidates(f, samples)) {
		return false, nil
	}
	o.batch.Repeats[f.Signature]++
	return true, nil
}

func (o *outbox) keep(f *oracle.Finding, _ *tally) (first bool, err error) {
	first = len(o.samplesLike(f.Signature)) == 0
	o.batch.Findings = append(o.batch.Findings, f)
	return first, nil
}
