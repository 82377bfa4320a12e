package triage

import (
	"cmp"
	"slices"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
)

// Marks returns the marked bugs as entries of a file, but for the forms that are in it already. A duplicate is
// a form of its original. minimize is given each marked finding that has no minimized form.
func Marks(folder *store.Store, have known.List, minimize func(*finding.Finding) error) (list known.List, err error) {
	marked, err := folder.Marked()
	if err != nil {
		return nil, err
	}
	for _, m := range marked {
		f, err := folder.Finding(m.ID)
		if err == nil && m.HoldsMark && f.Minimized == nil && have.ReferenceOf(m.Signature) == "" {
			err = minimize(f)
		}
		if err != nil {
			return nil, err
		}
		bug, err := folder.BugOf(m.ID)
		if err != nil {
			return nil, err
		}
		if have.ReferenceOf(bug.Signature) != "" || !m.HoldsMark && (f.Minimized == nil || f.Case.Token == "" || f.Placed()) {
			continue
		}
		reference, err := referenceOf(folder, bug)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(list, func(b known.Bug) bool { return b.Reference == reference })
		if at < 0 {
			list, at = append(list, known.Bug{Reference: reference}), len(list)
		}
		for _, form := range formsOf(f, bug.Signature) {
			if !slices.ContainsFunc(list[at].Forms, func(other *finding.Finding) bool { return sameForm(form, other) }) {
				list[at].Forms = append(list[at].Forms, form)
			}
		}
	}
	return list, nil
}

func referenceOf(folder *store.Store, bug store.Bug) (_ string, err error) {
	if bug.State == store.Duplicate {
		if bug, err = folder.BugOf(bug.Note); err != nil {
			return "", err
		}
	}
	if bug.State == store.Reported {
		return bug.Note, nil
	}
	return cmp.Or(bug.Note, string(bug.State)) + " (" + bug.ID + ")", nil
}

// formsOf leaves private values out, since the file is for a repository.
func formsOf(f *finding.Finding, signature string) []*finding.Finding {
	small := Details{Finding: f.Smallest()}.Public().Finding
	small.Signature, small.Case.Program.Classpath = signature, f.Smallest().Case.Program.Classpath
	if !investigate.IsSignedExactly(f) || f.Signature == signature {
		return []*finding.Finding{small}
	}
	// A user's own program is known by its signature, and is not given away.
	original := Details{Finding: f}.Public().Finding
	original.Case.Program.Source, original.Case.Plan.Roots, original.Case.Plan.Decisions = "", nil, nil
	return []*finding.Finding{small, original}
}

func sameForm(a, b *finding.Finding) bool {
	x, y := cmp.Or(a.Blame, &finding.Blame{}), cmp.Or(b.Blame, &finding.Blame{})
	return a.Signature == b.Signature && slices.Equal(x.Switches, y.Switches) && slices.Equal(x.Constructs, y.Constructs)
}
