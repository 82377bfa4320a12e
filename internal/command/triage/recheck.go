package triage

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// Recheck is one finding on several targets.
type Recheck struct {
	ID        string `json:"id"`
	Signature string `json:"signature"`
	// Release is the one that it was found on.
	Release string `json:"release"`
	Results []Cell `json:"results"`
}

// Cell is one finding on one target.
type Cell struct {
	Target   string         `json:"target"`
	Release  string         `json:"release"`
	Build    string         `json:"build,omitempty"`
	Verdict  oracle.Verdict `json:"verdict"`
	Runs     int            `json:"runs"`
	Failures int            `json:"failures"`
	// Fixed means that a failure which showed in fresh runs shows in neither of the finding's forms.
	Fixed bool `json:"fixed"`
	// Error says why the case is Invalid on this target.
	Error string `json:"error,omitempty"`
}

// RecheckAll replays each finding on each target, and calls progress after each pair.
func RecheckAll(ctx context.Context, findings []*finding.Finding, targets []*oracle.Target, jobs int, progress func(done, total int)) ([]Recheck, error) {
	rows := make([]Recheck, len(findings))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	var mu sync.Mutex
	done := 0
	for i, f := range findings {
		rows[i] = Recheck{f.ID, ownSignature(f), f.Target.Name(), make([]Cell, len(targets))}
		for j, target := range targets {
			group.Go(func() (err error) {
				rows[i].Results[j], err = recheck(ctx, f, target)
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(done, len(findings)*len(targets))
				return err
			})
		}
	}
	return rows, group.Wait()
}

// recheck tries the original too, since a minimized case may lean on one release's accidents.
func recheck(ctx context.Context, f *finding.Finding, target *oracle.Target) (Cell, error) {
	cell := Cell{Target: target.Info().Home, Release: target.Info().Name(), Build: target.Info().Build, Verdict: oracle.Invalid}
	for _, form := range []*finding.Finding{f.Minimized, f} {
		if form == nil {
			continue
		}
		c := form.Case
		c.Plan = target.Adapt(c.Plan)
		replay, err := Replay(ctx, target, c, RunsFor(form))
		if badinput.Is(err) {
			cell.Error = err.Error()
			continue
		}
		if err != nil {
			return cell, err
		}
		cell.Verdict, cell.Runs, cell.Failures = replay.Verdict, replay.Runs, replay.Failures
		if replay.Failures > 0 {
			break
		}
	}
	if cell.Verdict != oracle.Invalid {
		cell.Error = ""
	}
	cell.Fixed = cell.Verdict == oracle.OK && f.Failures > 0
	return cell, nil
}

const recheckPrefix = "recheck/"

// SaveRechecks keeps the latest cell of each finding on each build.
func SaveRechecks(folder *store.Store, rows ...Recheck) error {
	var entries []store.Entry
	for _, row := range rows {
		for _, cell := range row.Results {
			value, err := json.Marshal(cell)
			if err != nil {
				return err
			}
			entries = append(entries, store.Entry{Key: recheckPrefix + row.ID + "/" + cell.Build, Value: value})
		}
	}
	return folder.Save(entries, nil)
}

func storedCells(folder *store.Store, id string) ([]Cell, error) {
	entries, err := folder.Entries(recheckPrefix + id + "/")
	cells := make([]Cell, len(entries))
	for i, entry := range entries {
		if err := json.Unmarshal(entry.Value, &cells[i]); err != nil {
			return nil, fmt.Errorf("the stored recheck %s: %w", entry.Key, err)
		}
	}
	return cells, err
}

// Releases names the builds that a bug was seen to fail and to pass on, each list in order of release.
type Releases struct {
	Fails  []string `json:"fails"`
	Passes []string `json:"passes"`
}

// releasesOf takes a finding's own build as failing, unless a recheck says otherwise.
func releasesOf(folder *store.Store, f *finding.Finding) (Releases, error) {
	r, rechecked := Releases{[]string{}, []string{}}, false
	cells, err := storedCells(folder, f.ID)
	for _, cell := range cells {
		if rechecked = rechecked || cell.Build == f.Target.Build && cell.Failures > 0; cell.Failures > 0 {
			r.Fails = append(r.Fails, cell.Release)
		} else if cell.Fixed && cell.Build != f.Target.Build {
			r.Passes = append(r.Passes, cell.Release)
		}
	}
	if !rechecked {
		r.Fails = append(r.Fails, f.Target.Name())
	}
	collate.New(language.Und, collate.Numeric).SortStrings(r.Fails)
	collate.New(language.Und, collate.Numeric).SortStrings(r.Passes)
	return r, err
}

func (r Releases) String() string {
	switch text := "fails on " + strings.Join(r.Fails, ", "); {
	case len(r.Passes) > 0:
		return text + "; passes on " + strings.Join(r.Passes, ", ")
	case len(r.Fails) > 1:
		return text
	default:
		return text + "; no other was tried"
	}
}
