package triage

import (
	"time"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/model"
)

// Mark gives a state to the bug of the finding whose id starts with prefix. The
// note is a tracker's id for Reported, and another finding's id for Duplicate.
func Mark(store *corpus.Store, prefix string, state corpus.State, note string) (corpus.Bug, error) {
	id, err := store.Resolve(prefix)
	if err != nil {
		return corpus.Bug{}, err
	}
	switch {
	case state == corpus.Reported && note == "":
		return corpus.Bug{}, model.BadInput("a reported bug needs its id in the tracker: coldcall triage mark %s reported JDK-1234567", prefix)
	case state == corpus.Duplicate && note == "":
		return corpus.Bug{}, model.BadInput("a duplicate needs the finding that it repeats: coldcall triage mark %s duplicate ID", prefix)
	case state == corpus.Duplicate:
		if note, err = originalOf(store, id, note); err != nil {
			return corpus.Bug{}, err
		}
	}
	if err := store.Mark(id, state, note, time.Now()); err != nil {
		return corpus.Bug{}, err
	}
	return store.BugOf(id)
}

// originalOf resolves what a duplicate repeats. It refuses a chain that could hide all of its bugs.
func originalOf(store *corpus.Store, id, prefix string) (string, error) {
	otherID, err := store.Resolve(prefix)
	if err != nil {
		return "", err
	}
	this, err := store.BugOf(id)
	if err != nil {
		return "", err
	}
	other, err := store.BugOf(otherID)
	switch {
	case err != nil:
		return "", err
	case other.Signature == this.Signature:
		return "", model.BadInput("%s and %s are one bug already", id, otherID)
	case other.State == corpus.Duplicate:
		return "", model.BadInput("%s is itself a duplicate, of %s", otherID, other.Note)
	}
	return otherID, nil
}
