package investigate

import (
	"context"
	"errors"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// Bugs are those that a command has met.
type Bugs struct {
	// Findings are new.
	Findings []store.Bug `json:"findings"`
	// OnBase fail on the base too.
	OnBase []store.Bug `json:"on_base"`
	// Known were marked in triage, or are in the file of known bugs.
	Known []store.Bug `json:"known"`
}

// HasNew reports whether any of the Findings is a bug.
func (b Bugs) HasNew() bool {
	return slices.ContainsFunc(b.Findings, func(bug store.Bug) bool { return bug.Kind.IsBug() })
}

// Sort tells the new bugs from the others.
func Sort(bugs []store.Bug, list known.List) Bugs {
	sorted := Bugs{[]store.Bug{}, []store.Bug{}, []store.Bug{}}
	for _, bug := range bugs {
		switch bug = withReference(bug, list); {
		case IsOnBase(bug.Signature):
			sorted.OnBase = append(sorted.OnBase, bug)
		case bug.State != store.New:
			sorted.Known = append(sorted.Known, bug)
		default:
			sorted.Findings = append(sorted.Findings, bug)
		}
	}
	return sorted
}

// withReference shows a bug of the file as one that is reported. The work folder keeps no such mark, since the next command may have another file.
func withReference(bug store.Bug, list known.List) store.Bug {
	if reference := list.ReferenceOf(bug.Signature); bug.State == store.New && reference != "" {
		bug.State, bug.Note = store.Reported, reference
	}
	return bug
}

// TryKnown runs each bug's reproducers on a target. It adds to the list how they show on this build,
// and returns the references of the bugs that do not fail on it.
func TryKnown(ctx context.Context, target *oracle.Target, list known.List) (passing []string, err error) {
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	for i, bug := range list {
		tried, fails := false, false
		for _, form := range bug.Forms {
			if form.Case.Program.Source == "" || !IsQuickToMinimize(target, form) {
				continue
			}
			// On its own build it shows as the file says.
			isElsewhere := form.Target.Build != target.Info().Build
			if fails && !isElsewhere {
				continue
			}
			here, err := shownOn(ctx, target, checker, form, isElsewhere)
			if err != nil && !badinput.Is(err) {
				return nil, err
			}
			if tried, fails = true, fails || here != nil; here != nil && isElsewhere {
				list[i].Forms = append(slices.Clip(list[i].Forms), here)
			}
		}
		if tried && !fails {
			passing = append(passing, bug.Reference)
		}
	}
	return passing, nil
}

// shownOn returns a form as the target shows it, or nil if it does not fail there.
func shownOn(ctx context.Context, target *oracle.Target, checker *oracle.Checker, form *oracle.Finding, withBlame bool) (*oracle.Finding, error) {
	here := *form
	here.ID, here.Case.Plan, here.Minimized = form.ID+"-"+target.Info().Build, target.Adapt(form.Case.Plan), &here
	for _, options := range []oracle.Options{{}, {Fresh: true}, {Fresh: true}} {
		subject, err := checker.Load(ctx, here.Case.Program, options)
		if err != nil {
			return nil, err
		}
		defer subject.Close()
		result, err := subject.Check(ctx, here.Case.Plan)
		if err != nil {
			return nil, err
		} else if !result.Verdict.IsBug() {
			continue
		}
		if here.Kind, here.Expected, here.Actual = result.Verdict, result.Expected, result.Actual; here.Placed() {
			here.Signature = oracle.Sign(&here)
		} else if withBlame && isBlamable(target, &here) {
			if here.Blame, err = subject.Blame(ctx, &here, true); err != nil {
				return nil, err
			}
			here.Blame.Constructs = form.Blame.Constructs
		}
		return &here, nil
	}
	return nil, nil
}

// Resembles returns the reference of a bug that a finding looks like, or "". It runs nothing, so it is a hint and no verdict.
func Resembles(list known.List, f *oracle.Finding) string {
	small := f.Smallest()
	reference, _ := list.Find(func(form *oracle.Finding) bool {
		switch {
		case small.Placed() || form.Placed():
			return form.Signature == small.Signature
		case small.Blame == nil || form.Kind != small.Kind || form.Case.Plan.Compiler != small.Case.Plan.Compiler:
			return false
		}
		return sameProgram(form, small) || small.Reduction != nil && alike(form, small)
	})
	return reference
}

// alike compares two minimized forms more loosely than sameBug: by the narrowest optimization, and by the constructs of the first.
func alike(form, f *oracle.Finding) bool {
	theirs, ours := Constructs(form.Case.Program.Source, false), Constructs(f.Case.Program.Source, false)
	return narrowestOf(form) == narrowestOf(f) && (narrowestOf(f) != "" || len(theirs) > 0) &&
		!slices.ContainsFunc(theirs, func(construct string) bool { return !slices.Contains(ours, construct) })
}
