package investigate

import (
	"context"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// unlike ends the signature of a finding that would else be listed with a marked bug that it is not.
const unlike = ", unlike the marked"

// Marks are the marked bugs of a work folder, and those of a file of known bugs. Several goroutines may use them.
type Marks struct {
	Store *store.Store
	Known known.List
	// mu lets one finding at a time be minimized for its mark's sake.
	mu sync.Mutex
	// elsewhere holds, by id, the minimized forms of findings that were made on another build.
	elsewhere map[string]*oracle.Finding
}

// Match returns the marked bug that a confirmed finding is, or nil. Where it takes
// minimizing to tell, it gives the finding its minimized form, and stores it.
func (k *Marks) Match(ctx context.Context, target *oracle.Target, f *oracle.Finding) (*store.Bug, error) {
	if IsOnBase(f.Signature) || IsSignedExactly(f) && k.Known.ReferenceOf(f.Signature) != "" {
		return k.stored(f)
	}
	if IsSignedExactly(f) {
		samples, err := k.Store.SamplesLike(f.Signature)
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(samples, store.Sample.IsMarked); at >= 0 {
			return k.markedBugOf(samples[at].ID)
		}
	}
	examples, err := k.examplesLike(f)
	if len(examples) == 0 || err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(examples, func(e example) bool { return sameProgram(e.Finding, f) }); at >= 0 {
		if _, form := k.Known.Find(hasID(examples[at].ID)); form == nil {
			return k.markedBugOf(examples[at].ID)
		}
		f.Signature = examples[at].Signature
		return k.stored(f)
	}
	if err := MinimizeFor(ctx, Turn, target, f); f.Minimized == nil || err != nil {
		return nil, err
	}
	if err := k.File(ctx, target, f); err != nil {
		return nil, err
	}
	return k.markedBugOf(f.ID)
}

func hasID(id string) func(*oracle.Finding) bool {
	return func(f *oracle.Finding) bool { return f.ID == id }
}

// stored gives a finding that is not new a place in the work folder, so that its bug has an id.
func (k *Marks) stored(f *oracle.Finding) (*store.Bug, error) {
	if err := k.Store.Add(f); err != nil {
		return nil, err
	}
	return k.markedBugOf(f.ID)
}

func (k *Marks) markedBugOf(id string) (*store.Bug, error) {
	bug, err := k.Store.BugOf(id)
	if bug = withReference(bug, k.Known); err != nil || bug.State == store.New && !IsOnBase(bug.Signature) {
		return nil, err
	}
	return &bug, nil
}

// IsMarked reports whether the bug of a stored finding is not new.
func (k *Marks) IsMarked(id string) (bool, error) {
	bug, err := k.markedBugOf(id)
	return bug != nil, err
}

// Marked returns the findings of the marked bugs, and then the forms of the known ones.
func (k *Marks) Marked() ([]store.Marked, error) {
	marked, err := k.Store.Marked()
	for _, bug := range k.Known {
		for _, f := range bug.Forms {
			marked = append(marked, store.Marked{ID: f.ID, Kind: f.Kind, Signature: f.Signature, Compiler: string(f.Case.Plan.Compiler), HoldsMark: true})
		}
	}
	return marked, err
}

func (k *Marks) finding(id string) (*oracle.Finding, error) {
	if _, form := k.Known.Find(hasID(id)); form != nil {
		return form, nil
	}
	return k.Store.Finding(id)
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
		if err := k.complete(ctx, target, e); ctx.Err() != nil {
			break // The work on f is not to be lost.
		} else if err != nil {
			return err
		}
	}
	return k.file(f, examples)
}

// complete minimizes the finding that was marked, if nobody has.
func (k *Marks) complete(ctx context.Context, target *oracle.Target, e example) error {
	if !e.HoldsMark || e.Minimized != nil && e.Minimized.Reduction.Complete {
		return nil
	}
	if target.Info().Same(e.Target) {
		if err := MinimizeFor(ctx, Turn, target, e.Finding); err != nil || e.Minimized == nil {
			return err
		}
		return k.file(e.Finding, nil)
	}
	// A mark outlasts its build. What another target makes of the finding is no form of the stored one.
	if small, tried := k.elsewhere[e.ID]; tried {
		e.Minimized = small
		return nil
	}
	if err := MinimizeFor(ctx, Turn, target, e.Finding); err != nil {
		return err
	}
	if e.Minimized != nil && !mayRepeat(e.Minimized, e.Finding) {
		e.Minimized = nil
	}
	if k.elsewhere == nil {
		k.elsewhere = map[string]*oracle.Finding{}
	}
	k.elsewhere[e.ID] = e.Minimized
	return nil
}

func (k *Marks) file(f *oracle.Finding, examples []example) error {
	marked, err := k.Marked()
	if err != nil {
		return err
	}
	if !f.Minimized.Placed() && f.Case.Program.Command == nil {
		f.Minimized.Signature = signatureOf(f.Minimized, marked, examples)
	}
	return k.Store.Add(f)
}

// signatureOf returns that of the marked bug that a minimized form is, or else one that no marked bug has.
func signatureOf(small *oracle.Finding, marked []store.Marked, examples []example) string {
	markedAs := func(signature string) bool {
		return slices.ContainsFunc(marked, func(m store.Marked) bool { return m.Signature == signature && m.ID != small.ID })
	}
	if at := slices.IndexFunc(marked, func(m store.Marked) bool { return m.ID == small.ID && m.HoldsMark }); at >= 0 {
		// The mark follows this finding, and the bug's other ones would be left without it.
		if markedAs(marked[at].Signature) {
			return marked[at].Signature
		}
		return small.Signature
	}
	for _, e := range examples {
		at := slices.IndexFunc(marked, func(m store.Marked) bool { return m.ID == e.ID })
		if at >= 0 && e.Minimized != nil && sameBug(e.Minimized, small) {
			return marked[at].Signature
		}
	}
	if !markedAs(small.Signature) {
		return small.Signature
	}
	if full := needs(small, ConstructsOf(small)); !markedAs(full) {
		return full
	}
	return needs(small, ConstructsOf(small)) + unlike
}

// example is a finding that shows what a marked bug is like.
type example struct {
	*oracle.Finding
	HoldsMark bool
}

// examplesLike returns those that f may repeat. They are the findings that were marked, and the
// generated ones of the same bugs, which show in how many ways one bug comes out of the minimizer.
func (k *Marks) examplesLike(f *oracle.Finding) ([]example, error) {
	if f.Placed() || f.Case.Program.Command != nil {
		return nil, nil
	}
	marked, err := k.Marked()
	var examples []example
	for _, m := range marked {
		if m.ID == f.ID && m.HoldsMark || m.Kind != f.Kind || m.Compiler != string(f.Case.Plan.Compiler) {
			continue
		}
		// A damaged finding is reported when the store is opened, and covers nothing.
		other, err := k.finding(m.ID)
		if err == nil && other.Case.Program.HasSource() && other.Case.Program.Source != "" && (m.HoldsMark || other.Case.Token != "") && (mayRepeat(f, other) || mayRepeat(f, other.Smallest())) {
			examples = append(examples, example{other, m.HoldsMark})
		}
	}
	return examples, err
}
