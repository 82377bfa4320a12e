package triage

import (
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
)

// NoteResemblances fills Resembles for those bugs of a JDK that look like one of docs/bugs.md.
func NoteResemblances(folder *store.Store, bugs []store.Bug) error {
	for i, bug := range bugs {
		f, err := folder.Finding(bug.ID)
		if err == nil {
			bugs[i].Resembles, err = resemblanceOf(f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func resemblanceOf(f *finding.Finding) (string, error) {
	if f.Target.Build == "" {
		return "", nil
	}
	shipped, err := known.Shipped()
	return investigate.Resembles(shipped, f), err
}

// ResemblanceWords is empty for a bug that resembles none.
func ResemblanceWords(bug store.Bug) string {
	if bug.Resembles == "" {
		return ""
	}
	return "resembles " + bug.Resembles + ", already known"
}
