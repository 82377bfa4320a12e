// Package known tells whether a failure is a bug that was marked in triage.
// A mark covers one bug, so a likeness of cheap signatures is never enough:
// the failure must be the marked program's, or need the same once both are minimized.
package known

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/refine"
	"github.com/coldcall/coldcall/oracle"
)

// unlike ends the signature of a finding that would else be listed with a marked bug that it is not.
const unlike = ", unlike the marked"

// Marks are the marked bugs of a work folder. Several goroutines may use them.
type Marks struct {
	Store *corpus.Store
	// mu lets one finding at a time be minimized for its mark's sake.
	mu sync.Mutex
}

// Match returns the marked bug that a confirmed finding is, or nil. Where it takes
// minimizing to tell, it gives the finding its minimized form, and stores it.
func (k *Marks) Match(ctx context.Context, target *oracle.Target, f *oracle.Finding) (*corpus.Bug, error) {
	if refine.IsSignedExactly(f) {
		samples, err := k.Store.SamplesLike(f.Signature)
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(samples, corpus.Sample.IsMarked); at >= 0 {
			return k.markedBugOf(samples[at].ID)
		}
	}
	examples, err := k.examplesLike(f)
	if len(examples) == 0 || err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(examples, func(e example) bool { return sameProgram(e.Finding, f) }); at >= 0 {
		return k.markedBugOf(examples[at].ID)
	}
	if err := minimize(ctx, target, f); f.Minimized == nil || err != nil {
		return nil, err
	}
	if err := k.File(ctx, target, f); err != nil {
		return nil, err
	}
	return k.markedBugOf(f.ID)
}

func (k *Marks) markedBugOf(id string) (*corpus.Bug, error) {
	bug, err := k.Store.BugOf(id)
	if err != nil || bug.State == corpus.New {
		return nil, err
	}
	return &bug, nil
}

// Resemble reports whether only minimizing can tell the finding from a marked bug.
func (k *Marks) Resemble(f *oracle.Finding) (bool, error) {
	examples, err := k.examplesLike(f)
	return len(examples) > 0, err
}

// File stores a finding that has been minimized: with the marked bug that it is, or else apart from all of them.
func (k *Marks) File(ctx context.Context, target *oracle.Target, f *oracle.Finding) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	examples, err := k.examplesLike(f.Minimized)
	if err != nil {
		return err
	}
	for _, e := range examples {
		if !e.HoldsMark || e.Minimized != nil && e.Minimized.Reduction.Complete || !target.Info().Same(e.Target) {
			continue
		}
		if err := minimize(ctx, target, e.Finding); ctx.Err() != nil {
			break // The work on f is not to be lost.
		} else if err != nil {
			return err
		}
		if e.Minimized != nil {
			if err := k.file(e.Finding); err != nil {
				return err
			}
		}
	}
	return k.file(f)
}

func (k *Marks) file(f *oracle.Finding) (err error) {
	if !f.Minimized.Placed() {
		if f.Minimized.Signature, err = k.signatureOf(f.Minimized); err != nil {
			return err
		}
	}
	return k.Store.Add(f)
}

func (k *Marks) signatureOf(small *oracle.Finding) (string, error) {
	marked, err := k.Store.Marked()
	if err != nil {
		return "", err
	}
	if at := slices.IndexFunc(marked, func(m corpus.Marked) bool { return m.ID == small.ID && m.HoldsMark }); at >= 0 {
		// The mark follows this finding, and the bug's other ones would be left without it.
		if own := marked[at].Signature; slices.ContainsFunc(marked, func(m corpus.Marked) bool { return m.Signature == own && m.ID != small.ID }) {
			return own, nil
		}
		return small.Signature, nil
	}
	examples, err := k.examplesLike(small)
	if err != nil {
		return "", err
	}
	for _, e := range examples {
		if e.Minimized != nil && sameBug(e.Minimized, small) {
			return e.row, nil
		}
	}
	signature := small.Signature
	for _, other := range []string{needs(small, refine.ConstructsOf(small)), needs(small, refine.ConstructsOf(small)) + unlike} {
		if slices.ContainsFunc(marked, func(m corpus.Marked) bool { return m.Signature == signature }) {
			signature = other
		}
	}
	return signature, nil
}

// example is a finding that shows what a marked bug is like.
type example struct {
	*oracle.Finding
	HoldsMark bool
	row       string
}

// examplesLike returns those that f may repeat. They are the findings that were marked, and the
// generated ones of the same bugs, which show in how many ways one bug comes out of the minimizer.
func (k *Marks) examplesLike(f *oracle.Finding) ([]example, error) {
	if f.Placed() {
		return nil, nil
	}
	marked, err := k.Store.Marked()
	var examples []example
	for _, m := range marked {
		if m.ID == f.ID && m.HoldsMark || m.Kind != f.Kind || m.Compiler != string(f.Case.Plan.Compiler) {
			continue
		}
		// A damaged finding is reported when the store is opened, and covers nothing.
		other, err := k.Store.Finding(m.ID)
		if err == nil && (m.HoldsMark || other.Case.Token != "") && (mayRepeat(f, other) || mayRepeat(f, other.Smallest())) {
			examples = append(examples, example{other, m.HoldsMark, m.Signature})
		}
	}
	return examples, err
}

// mayRepeat is false for a failure that stays without the marked one's narrowest optimization.
func mayRepeat(f, marked *oracle.Finding) bool {
	switch {
	case marked.Placed():
		return false
	case f.Blame == nil || marked.Blame == nil || len(marked.Blame.Switches) == 0:
		return true
	}
	return slices.Contains(f.Blame.Switches, marked.Blame.Switches[0])
}

// sameProgram reports whether f is a marked finding's own program, as found or minimized, and needs what that does.
func sameProgram(marked, f *oracle.Finding) bool {
	small, shape := marked.Smallest(), java.Shape(f.Case.Program.Source)
	return (shape == java.Shape(marked.Case.Program.Source) || shape == java.Shape(small.Case.Program.Source)) &&
		f.Blame != nil && small.Blame != nil && slices.Equal(f.Blame.Switches, small.Blame.Switches)
}

// sameBug compares two minimized forms.
func sameBug(marked, f *oracle.Finding) bool {
	if marked.Blame == nil || f.Blame == nil {
		return false
	}
	// Beside a narrow optimization, what is left of a generated program is mostly chance.
	if f.Case.Token != "" && f.Blame.Narrow {
		return needs(marked, nil) == needs(f, nil)
	}
	constructs := f.Blame.Constructs
	if !f.Reduction.Complete {
		constructs = refine.ConstructsOf(f)
	}
	// Not every finding records its constructs, and a reproducer's driver may add to those in its source.
	recorded := marked.Reduction.Complete && needs(marked, marked.Blame.Constructs) == needs(f, constructs)
	return recorded || needs(marked, refine.ConstructsOf(marked)) == needs(f, constructs)
}

// needs is the fullest signature: every optimization that the failure needs, what it throws, and the constructs.
func needs(f *oracle.Finding, constructs []string) string {
	full := *f
	full.Case.Token, full.Blame = "", &model.Blame{Switches: f.Blame.Switches, Constructs: constructs}
	return oracle.Sign(&full)
}

// minimize leaves a finding as it is if it does not reproduce, or if each test would cost a time limit.
func minimize(ctx context.Context, target *oracle.Target, f *oracle.Finding) error {
	if !refine.IsQuickToMinimize(f) {
		return nil
	}
	search, cancel := context.WithTimeout(ctx, refine.Turn)
	defer cancel()
	small, err := refine.Minimize(ctx, target, f.Smallest(), refine.Options{Stop: search.Done()})
	if model.IsBadInput(err) {
		return nil
	}
	if err == nil {
		f.Minimized = small
	}
	return err
}

// Repeats reports whether a program fails under one more plan just as it did in the finding,
// and for the same narrowest optimization. That spares confirming and blaming it again.
func Repeats(ctx context.Context, target *oracle.Target, subject *oracle.Subject, f *oracle.Finding, p oracle.Plan, result oracle.Result) (bool, error) {
	actual := result.Actual
	if f.Expected.Stderr == f.Actual.Stderr {
		actual.Stderr = f.Actual.Stderr // A finding keeps it only if it rests on it.
	}
	switch {
	case p.Compiler != f.Case.Plan.Compiler || !result.SameFailure(f):
		return false, nil
	case f.Placed():
		return true, nil
	case !reflect.DeepEqual(actual, f.Actual):
		return false, nil
	}
	for _, sw := range target.Space().SwitchesOf(p.Compiler) {
		if f.Blame != nil && slices.Contains(f.Blame.Switches, sw.Name) {
			fails, err := subject.Fails(ctx, p.Without(sw), f)
			return !fails, err
		}
	}
	return true, nil
}
