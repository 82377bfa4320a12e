package triage

import (
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/store"
)

// Mark gives a state to the bug of the finding whose id starts with prefix. The
// note is a tracker's id for Reported, and another finding's id for Duplicate.
func Mark(folder *store.Store, prefix string, state store.State, note string) (store.Bug, error) {
	id, err := folder.Resolve(prefix)
	if err != nil {
		return store.Bug{}, err
	}
	switch {
	case state == store.Reported && note == "":
		return store.Bug{}, badinput.Errorf("a reported bug needs its id in the tracker: coldcall triage mark %s reported JDK-1234567", prefix)
	case state == store.Duplicate && note == "":
		return store.Bug{}, badinput.Errorf("a duplicate needs the finding that it repeats: coldcall triage mark %s duplicate ID", prefix)
	case state == store.Duplicate:
		if note, err = originalOf(folder, id, note); err != nil {
			return store.Bug{}, err
		}
	}
	if err := folder.Mark(id, state, note, time.Now()); err != nil {
		return store.Bug{}, err
	}
	return folder.BugOf(id)
}

// originalOf resolves what a duplicate repeats. It refuses a chain that could hide all of its bugs.
func originalOf(folder *store.Store, id, prefix string) (string, error) {
	otherID, err := folder.Resolve(prefix)
	if err != nil {
		return "", err
	}
	this, err := folder.BugOf(id)
	if err != nil {
		return "", err
	}
	other, err := folder.BugOf(otherID)
	switch {
	case err != nil:
		return "", err
	case other.Signature == this.Signature:
		return "", badinput.Errorf("%s and %s are one bug already", id, otherID)
	case other.State == store.Duplicate:
		return "", badinput.Errorf("%s is itself a duplicate, of %s", otherID, other.Note)
	}
	return otherID, nil
}
