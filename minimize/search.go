package minimize

import (
	"context"
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// search runs the reducers to a fixed point.
type search struct {
	Options
	gate     *gate
	reader   reader
	original Candidate
	best     *draft
	// generation counts the changes so far.
	generation int
	// rejected holds the generation in which each edit was last tried in vain.
	// Most edits that fail once fail again, so they wait until all else is done.
	rejected map[editKey]int
	// sweep says that a candidate also loses the declarations that its edit leaves unused.
	sweep bool
	// observed holds the values that observedSource was seen to compute.
	observed       map[string][]observation
	observedSource string
}

func newSearch(c Candidate, fails Predicate, options Options) *search {
	return &search{Options: options, gate: newGate(fails, options.Jobs), original: c, best: textDraft(c), rejected: map[editKey]int{}}
}

func (s *search) requireFailure(ctx context.Context) error {
	fails, err := s.gate.fails(ctx, s.best.Case)
	if err == nil && !fails {
		return ErrDoesNotFail
	}
	return err
}

func (s *search) reducePlan(ctx context.Context) error {
	if err := s.requireFailure(ctx); err != nil {
		return err
	}
	return s.fixedPoint(ctx, slices.DeleteFunc(reducers(), func(r reducer) bool { return r.needs != anyProgram }))
}

func (s *search) reduceCase(ctx context.Context) error {
	for _, step := range s.Steps {
		if !slices.ContainsFunc(slices.Concat(reducers(), cosmetics()), func(r reducer) bool { return r.name == step }) {
			return fmt.Errorf("the minimizer has no step %q", step)
		}
	}
	if err := s.adoptTree(ctx); err != nil {
		return err
	}
	if err := s.requireFailure(ctx); err != nil {
		return err
	}
	if err := s.adoptSyntax(ctx); err != nil {
		return err
	}
	s.sweep = true
	if err := s.fixedPoint(ctx, reducers()); err != nil {
		return err
	}
	if err := s.inlineConstructors(ctx); err != nil {
		return err
	}
	// Some failures need code that nothing uses. Where sweeping made no difference, the gate knows the verdict.
	s.sweep = false
	clear(s.rejected)
	if err := s.fixedPoint(ctx, reducers()); err != nil {
		return err
	}
	return s.fixedPoint(ctx, cosmetics())
}

// inlineConstructors lends a program in the subset the one step that only other Java has.
func (s *search) inlineConstructors(ctx context.Context) error {
	step := slices.DeleteFunc(reducers(), func(r reducer) bool { return r.name != "constructors" })
	for s.best.tree != nil {
		typed, generation := s.best, s.generation
		s.best = textDraft(typed.Case)
		err := s.adoptSyntax(ctx)
		if err == nil && s.best.attributed != nil {
			err = s.fixedPoint(ctx, slices.Clone(step))
		}
		if s.generation == generation {
			s.best = typed
			return err
		}
		if err == nil {
			err = s.fixedPoint(ctx, reducers())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// adoptTree goes over to the typed steps if the program is in the subset, and still fails once printed.
func (s *search) adoptTree(ctx context.Context) error {
	if s.best.tree != nil {
		return nil
	}
	t := s.gate.try(ctx, treeDraft(s.best.Case))
	if t.accepted != nil {
		s.best = t.accepted
	}
	return t.err
}

// adoptSyntax goes over to the attributed steps if the program is outside the subset, and javac accepts it.
func (s *search) adoptSyntax(ctx context.Context) error {
	javac, ok := s.Spans.(target.Attributor)
	if !ok || s.best.tree != nil {
		return nil
	}
	s.reader.javac = javac
	if file := s.reader.read(ctx, s.best.Program); file != nil {
		births := make([]int, len(file.Source))
		for i := range births {
			births[i] = i
		}
		s.best = attributedDraft(s.best.Case, file, births)
	}
	return s.reader.err
}

// fixedPoint goes back to the first reducer whenever one has made progress, so that
// the cheap, large steps come first. It ends when every edit has failed on the same draft.
func (s *search) fixedPoint(ctx context.Context, table []reducer) error {
	table = slices.DeleteFunc(table, func(r reducer) bool {
		return s.Steps != nil && r.needs != anyProgram && !slices.Contains(s.Steps, r.name)
	})
	for {
		start := s.generation
		for i := 0; i < len(table); i++ {
			before := s.generation
			if err := s.run(ctx, &table[i]); err != nil {
				return err
			}
			if s.generation != before {
				i = -1
			}
		}
		if s.generation == start {
			return nil
		}
		for key, generation := range s.rejected {
			if generation != s.generation {
				delete(s.rejected, key)
			}
		}
	}
}

// run tries a reducer's edits. The more of them succeed in a row, the more it tries at once.
func (s *search) run(ctx context.Context, r *reducer) error {
	var facts facts
	for streak, started := 0, false; r.needs.metBy(s.best); started = true {
		if err := s.gather(ctx, r, &facts, started); err != nil {
			return err
		}
		pending := s.pending(r, &facts)
		width := (streak + 1) / 2
		if r.likely && !started {
			width = len(pending)
		}
		batches := batchesOf(pending, width)
		trials := s.gate.first(ctx, len(batches), func(i int) *draft { return s.best.edited(r, &facts, batches[i], s.sweep) })
		if s.reader.err != nil {
			return s.reader.err
		}
		for i, t := range trials {
			if !t.decides() && len(batches[i]) == 1 {
				s.rejected[batches[i][0].key] = s.generation
				if t.tested {
					streak = 0
				}
			}
		}
		last := len(trials) - 1
		if last < 0 || !trials[last].decides() {
			return nil
		}
		if err := s.accept(ctx, r, trials[last]); err != nil {
			return err
		}
		streak += len(batches[last])
	}
	return nil
}

func (s *search) accept(ctx context.Context, r *reducer, t trial) error {
	if t.err != nil {
		return t.err
	}
	changedSource := t.accepted.Program.Source != s.best.Program.Source
	s.best = t.accepted
	s.generation++
	if s.Progress != nil {
		s.Progress(Progress{s.best.Case, s.best.size.tokens, s.gate.tests(), r.name})
	}
	if changedSource {
		return s.adoptTree(ctx)
	}
	return nil
}

// pending lists the reducer's edits that are worth a try, the most promising first.
func (s *search) pending(r *reducer, f *facts) []choice {
	return slices.DeleteFunc(s.best.choices(r, f), func(c choice) bool {
		_, rejected := s.rejected[c.key]
		return rejected
	})
}

// batchesOf lists what to try for as long as nothing is accepted: ever fewer of the first edits, and then each alone.
func batchesOf(pending []choice, width int) [][]choice {
	var leading []choice
	for i, c := range pending {
		if len(leading) < width && (i == 0 || !c.isAlternativeTo(pending[i-1])) {
			leading = append(leading, c)
		}
	}
	var batches [][]choice
	for n := len(leading); n > 1; n /= 2 {
		batches = append(batches, leading[:n])
	}
	for i := range pending {
		batches = append(batches, pending[i:i+1])
	}
	return batches
}
