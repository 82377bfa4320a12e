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

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/cluster"
	"github.com/coldcall/coldcall/internal/command/coverage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// maxCampaigns keeps the table short after a merge of many shards.
const maxCampaigns = 20

// Page is all that a report shows.
type Page struct {
	Folder string
	Made   time.Time
	Totals campaign.Stats
	Tiles  []tile
	// Curves are over time, and Shares are of all checks.
	Curves, Shares []figure
	Maps           []compilerMap
	Bugs           []bug
	// Undetailed counts the bugs at the end of Bugs that have only their row.
	Undetailed    int
	Campaigns     []campaign.Record
	MoreCampaigns int
	// Warnings name what could not be read or checked.
	Warnings []string
	// Live makes the page keep itself up to date.
	Live bool
}

// compilerMap is what was reached of one build, by area.
type compilerMap struct {
	Target oracle.TargetInfo
	Areas  []coverage.Row
}

type tile struct{ Value, Label string }

// Gather reads a page from the store.
func Gather(folder *store.Store, now time.Time) (Page, error) {
	records, err := campaign.Records(folder)
	if err != nil {
		return Page{}, err
	}
	bugs, err := folder.Bugs(store.Query{Sort: "hits"})
	if err != nil {
		return Page{}, err
	}
	dir, err := filepath.Abs(folder.Dir())
	if err != nil {
		return Page{}, err
	}
	p := Page{Folder: filepath.Base(dir), Made: now}
	for _, damage := range folder.Damaged() {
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
	builds, err := campaign.Builds(folder)
	if err != nil {
		return Page{}, err
	}
	for _, build := range builds {
		p.Maps = append(p.Maps, compilerMap{build.Target, coverage.Rows(coverage.Tested(build), coverage.ByArea)})
	}
	p.addBugs(folder, bugs)
	slices.SortStableFunc(records, func(a, b campaign.Record) int {
		return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	p.Campaigns = records[:min(len(records), maxCampaigns)]
	p.MoreCampaigns = len(records) - len(p.Campaigns)
	return p, nil
}

func tiles(totals campaign.Stats, past history, bugs []store.Bug) []tile {
	untriaged := 0
	for _, b := range bugs {
		if b.State == store.New {
			untriaged++
		}
	}
	return []tile{
		{format.Grouped(len(bugs)), fmt.Sprintf("distinct bugs, %s new", format.Grouped(untriaged))},
		{format.Grouped(totals.Programs), fmt.Sprintf("programs, %s invalid", format.Percent(totals.InvalidPrograms, totals.Programs))},
		{format.Grouped(totals.Checks), fmt.Sprintf("checks, %s compiled", format.Percent(totals.CompiledChecks, totals.Checks))},
		{format.Grouped(totals.InlinedSites), "calls inlined"},
		{format.Seconds(past.length), "of running time"},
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
