package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/command/triage"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/store"
)

// These keep the page of a large store within what a browser shows.
const (
	maxDetailed     = 300
	maxProgramLines = 2000
	maxTreeLines    = 500
	maxReportLines  = 60
	maxLineBytes    = 1000
)

// bug is a row of the table, and what unfolds from it.
type bug struct {
	store.Bug
	// Detail is nil past maxDetailed, and for a damaged finding.
	Detail *detail
}

type detail struct {
	Facts []fact
	// HeaderLines precede Program in the stored Main.java.
	HeaderLines      int
	Program          []string
	Tree             []treeLine
	Expected, Actual []string
	// Reports are the first lines of the VM's own crash reports.
	Reports []fact
}

type fact struct {
	Name  string
	Lines []string
}

type treeLine struct {
	Text string
	// Class is "needed", "refused" or empty.
	Class string
}

// addBugs puts the bugs that nobody has triaged first.
func (p *Page) addBugs(folder *store.Store, bugs []store.Bug) {
	for _, untriaged := range []bool{true, false} {
		for _, b := range bugs {
			if (b.State == store.New) == untriaged {
				p.Bugs = append(p.Bugs, bug{Bug: b})
			}
		}
	}
	p.Undetailed = max(len(p.Bugs)-maxDetailed, 0)
	for i := range len(p.Bugs) - p.Undetailed {
		if details, err := triage.Describe(folder, p.Bugs[i].ID, true); err != nil {
			p.Warnings = append(p.Warnings, err.Error())
		} else {
			// The token's command has the flags that minimizing has dropped too.
			command := details.Public().Command
			details.Finding = details.Finding.Smallest()
			details = details.Public()
			details.Command = command
			p.Bugs[i].Signature, p.Bugs[i].Detail = details.Signature, newDetail(details)
		}
	}
}

func newDetail(details triage.Details) *detail {
	f := details.Finding
	d := &detail{Facts: facts(details), HeaderLines: strings.Count(f.Header, "\n"), Program: clip(lines(f.Case.Program.Source), maxProgramLines)}
	expected, actual := triage.Excerpts(f)
	d.Expected, d.Actual = clip(expected, maxReportLines), clip(actual, maxReportLines)
	for _, text := range clip(triage.TreeLines(f), maxTreeLines) {
		line := treeLine{Text: text}
		if strings.HasPrefix(text, "*") {
			line.Class = "needed"
		} else if strings.Contains(text, ": not inlined") {
			line.Class = "refused"
		}
		d.Tree = append(d.Tree, line)
	}
	if f.Actual.Crash != nil {
		for _, file := range f.Actual.Crash.Files {
			if strings.HasPrefix(file.Name, "hs_err") {
				d.Reports = append(d.Reports, fact{file.Name, clip(lines(string(hserr.Scrub(file.Data))), maxReportLines)})
			}
		}
	}
	return d
}

func facts(d triage.Details) []fact {
	f := d.Finding
	all := []fact{
		{"result", []string{triage.ResultWords(f)}},
		{"plan", []string{triage.PlanWords(f.Case.Plan)}},
		{"reproduces", []string{fmt.Sprintf("%s (%d of %d)", triage.RateWords(f.Rate()), f.Failures, f.Runs)}},
		{"releases", []string{d.Releases.String()}},
		{"blame", triage.BlameLines(f.Blame)},
		{"minimized", []string{triage.ReductionWords(f.Reduction)}},
		{"seen", []string{fmt.Sprintf("first %s, last %s", when(d.FirstSeen), when(d.LastSeen))}},
		{"note", []string{cmp.Or(d.Note, triage.ResemblanceWords(d.Bug))}},
		{"same bug", []string{strings.Join(d.Others, " ")}},
		{"from token", []string{d.Command}},
	}
	return slices.DeleteFunc(all, func(f fact) bool { return strings.Join(f.Lines, "") == "" })
}

func lines(text string) []string { return strings.Split(strings.TrimRight(text, "\r\n"), "\n") }

// clip bounds foreign text, and replaces what is not printable in it.
func clip(all []string, limit int) []string {
	var shown []string
	for _, line := range all[:min(len(all), limit)] {
		if len(line) > maxLineBytes {
			line = line[:maxLineBytes] + "..."
		}
		shown = append(shown, format.Printable(strings.TrimSuffix(line, "\r")))
	}
	if len(all) > limit {
		shown = append(shown, fmt.Sprintf("[%s in the finding's folder]", format.Count(len(all)-limit, "more line")))
	}
	return shown
}
