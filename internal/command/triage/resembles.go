package triage

import (
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/store"
)

// NoteResemblances fills Resembles for those bugs of a JDK that look like one of docs/bugs.md.
func NoteResemblances(folder *store.Store, bugs []store.Bug) error {
	shipped, err := known.Shipped()
	if err != nil {
		return err
	}
	for i, bug := range bugs {
		f, err := folder.Finding(bug.ID)
		if err != nil {
			return err
		}
		if f.Target.Build != "" {
			bugs[i].Resembles = investigate.Resembles(shipped, f)
		}
	}
	return nil
}

// ResemblanceWords is empty for a bug that resembles none.
func ResemblanceWords(bug store.Bug) string {
	if bug.Resembles == "" {
		return ""
	}
	return "resembles " + bug.Resembles + ", already known"
}
