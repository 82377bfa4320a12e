// Package report shows a work folder as one self-contained HTML page, and
// serves that page and Prometheus metrics while a campaign runs.
package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/fuzz"
	"github.com/coldcall/coldcall/internal/app/cluster"
	"github.com/coldcall/coldcall/internal/words"
)

// maxCampaigns keeps the table short after a merge of many shards.
const maxCampaigns = 20

// Page is all that a report shows.
type Page struct {
	Folder string
	Made   time.Time
	Totals fuzz.Stats
	Tiles  []tile
	// Curves are over time, and Shares are of all checks.
	Curves, Shares []figure
	Bugs           []bug
	// Undetailed counts the bugs at the end of Bugs that have only their row.
	Undetailed    int
	Campaigns     []fuzz.Record
	MoreCampaigns int
	// Warnings name what could not be read or checked.
	Warnings []string
	// Live makes the page keep itself up to date.
	Live bool
}

type tile struct{ Value, Label string }

// Gather reads a page from the store.
func Gather(store *corpus.Store, now time.Time) (Page, error) {
	records, err := fuzz.Records(store)
	if err != nil {
		return Page{}, err
	}
	bugs, err := store.Bugs(corpus.Query{Sort: "hits"})
	if err != nil {
		return Page{}, err
	}
	folder, err := filepath.Abs(store.Dir())
	if err != nil {
		return Page{}, err
	}
	p := Page{Folder: filepath.Base(folder), Made: now}
	for _, damage := range store.Damaged() {
		p.Warnings = append(p.Warnings, damage.Error())
	}
	events := map[string]int{}
	for _, record := range records {
		p.Totals.Add(record.Totals)
		p.Warnings = append(p.Warnings, cluster.Failures(record.Seed, record.Events)...)
		for name, count := range record.Events {
			events[name] += count
		}
	}
	past := newHistory(records)
	p.Tiles = tiles(p.Totals, past, bugs)
	p.Curves = past.curves(bugs)
	p.Shares = []figure{depthShares(group(events, "depth"), p.Totals.Checks), refusalShares(group(events, "refused"), p.Totals.Checks)}
	p.addBugs(store, bugs)
	slices.SortStableFunc(records, func(a, b fuzz.Record) int {
		return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	p.Campaigns = records[:min(len(records), maxCampaigns)]
	p.MoreCampaigns = len(records) - len(p.Campaigns)
	return p, nil
}

func tiles(totals fuzz.Stats, past history, bugs []corpus.Bug) []tile {
	untriaged := 0
	for _, b := range bugs {
		if b.State == corpus.New {
			untriaged++
		}
	}
	return []tile{
		{words.Grouped(len(bugs)), fmt.Sprintf("distinct bugs, %s new", words.Grouped(untriaged))},
		{words.Grouped(totals.Programs), fmt.Sprintf("programs, %s invalid", words.Percent(totals.InvalidPrograms, totals.Programs))},
		{words.Grouped(totals.Checks), fmt.Sprintf("checks, %s compiled", words.Percent(totals.CompiledChecks, totals.Checks))},
		{words.Grouped(totals.InlinedSites), "calls inlined"},
		{words.Seconds(past.length), "of running time"},
	}
}

// group returns the counts of the events named "prefix:what", by what.
func group(events map[string]int, prefix string) map[string]int {
	counts := map[string]int{}
	for name, count := range events {
		if what, ok := strings.CutPrefix(name, prefix+":"); ok {
			counts[what] = count
		}
	}
	return counts
}
