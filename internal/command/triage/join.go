package triage

import (
	"cmp"
	"slices"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/store"
)

// Move is a finding that is now listed with another bug, or on its own again.
type Move struct {
	ID string `json:"id"`
	// Joins is a finding of the other bug, or empty.
	Joins string `json:"joins"`
}

func ownSignature(f *finding.Finding) string {
	return cmp.Or(f.Smallest().OwnSignature, f.Smallest().Signature)
}

// Delegates returns each bug's best finding, and one more for each signature that has been joined to it.
// It passes those that it cannot read to damaged.
func Delegates(folder *store.Store, damaged func(error)) (delegates []*finding.Finding, _ error) {
	bugs, err := folder.Bugs(store.Query{})
	if err != nil {
		return nil, err
	}
	for _, bug := range bugs {
		ids, err := folder.Samples(bug.Signature)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for _, id := range slices.Insert(slices.DeleteFunc(ids, func(id string) bool { return id == bug.ID }), 0, bug.ID) {
			f, err := folder.Finding(id)
			if err != nil {
				damaged(err)
				continue
			}
			if own := cmp.Or(f.Smallest().OwnSignature, bug.Signature); !seen[own] {
				seen[own], delegates = true, append(delegates, f)
			}
		}
	}
	return delegates, nil
}

// Join lists as one bug the delegates that the stored rechecks, their blame and their programs show to be one, and
// parts those that no longer are. It moves nothing to or from a marked bug, so that no mark comes to hide another.
func Join(folder *store.Store, delegates []*finding.Finding) ([]Move, error) {
	marked, err := folder.Marked()
	if err != nil {
		return nil, err
	}
	var all, leaders []investigate.Evidence
	for _, f := range delegates {
		isMarked := slices.ContainsFunc(marked, func(m store.Marked) bool { return m.ID == f.ID || m.Signature == ownSignature(f) })
		if isMarked || f.Minimized == nil || !f.Case.Program.HasSource() || investigate.IsOnBase(f.Signature) {
			continue
		}
		builds, err := buildsOf(folder, f)
		if err != nil {
			return nil, err
		}
		all = append(all, investigate.Evidence{Finding: f.Minimized, Builds: builds})
	}
	slices.SortFunc(all, func(a, b investigate.Evidence) int {
		return cmp.Or(cmp.Compare(len(a.Constructs()), len(b.Constructs())), cmp.Compare(ownSignature(a.Finding), ownSignature(b.Finding)))
	})
	moves := []Move{}
	for _, e := range all {
		move, signature := Move{ID: e.ID}, ownSignature(e.Finding)
		if at := slices.IndexFunc(leaders, func(leader investigate.Evidence) bool { return leader.Covers(e) }); at >= 0 {
			move.Joins, signature = leaders[at].ID, ownSignature(leaders[at].Finding)
		} else {
			leaders = append(leaders, e)
		}
		if signature != e.Signature {
			if err := relist(folder, e.Finding, signature); err != nil {
				return moves, err
			}
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// relist gives a signature to a delegate, and to the minimized findings that it stands for.
func relist(folder *store.Store, delegate *finding.Finding, signature string) error {
	ids, err := folder.Samples(delegate.Signature)
	if err != nil {
		return err
	}
	for _, id := range ids {
		f, err := folder.Finding(id)
		if err != nil || f.Minimized == nil || ownSignature(f) != ownSignature(delegate) {
			continue // Delegates has told of one that is damaged.
		}
		if f.Minimized.Signature, f.Minimized.OwnSignature = signature, ownSignature(f); f.Minimized.OwnSignature == signature {
			f.Minimized.OwnSignature = ""
		}
		if err := folder.Add(f); err != nil {
			return err
		}
	}
	return nil
}

func buildsOf(folder *store.Store, f *finding.Finding) (investigate.Builds, error) {
	cells, err := storedCells(folder, f.ID)
	builds := investigate.Builds{f.Target.Build: true}
	for _, cell := range cells {
		if cell.Failures > 0 || cell.Fixed && cell.Build != f.Target.Build {
			builds[cell.Build] = !cell.Fixed
		}
	}
	return builds, err
}
