package triage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// An excerpt of output starts excerptLead lines before the first difference.
	excerptLead  = 2
	excerptLines = 10
	maxTreeLines = 200
	maxLineBytes = 200
)

// Details is all that is shown of one finding.
type Details struct {
	// Bug is the finding's bug, under the finding's own id, seed and rate.
	store.Bug
	// Others are the ids of the bug's other findings.
	Others   []string `json:"others"`
	Folder   string   `json:"folder"`
	Command  string   `json:"command,omitempty"`
	Program  string   `json:"program"`
	Expected string   `json:"expected"`
	Actual   string   `json:"actual"`
	// Releases are from the last recheck or bisection.
	Releases Releases `json:"releases"`
	// Finding is the form that is shown: the minimized one, unless the original was asked for.
	Finding *finding.Finding `json:"finding"`
}

// Describe gathers the details of the finding whose id starts with prefix.
func Describe(store *store.Store, prefix string, original bool) (Details, error) {
	f, err := store.Finding(prefix)
	if err != nil {
		return Details{}, err
	}
	d := Details{Folder: store.Path(f.ID), Command: TokenCommand(f), Finding: f}
	if f.Minimized != nil && !original {
		d.Folder, d.Finding = store.MinimizedPath(f.ID), f.Minimized
	}
	d.Program, d.Expected, d.Actual = d.Finding.Header+d.Finding.Case.Program.Source, d.Finding.Expected.Stdout, d.Finding.Actual.Stdout
	if d.Bug, err = store.BugOf(f.ID); err != nil {
		return Details{}, err
	}
	d.ID, d.Seed, d.Reproduces, d.Release = f.ID, f.Case.Token, d.Finding.Rate(), f.Target.Name()
	if d.Releases, err = releasesOf(store, f); err != nil {
		return Details{}, err
	}
	if d.Resembles, err = resemblanceOf(f); err != nil {
		return Details{}, err
	}
	samples, err := store.Samples(d.Signature)
	d.Others = slices.DeleteFunc(samples, func(id string) bool { return id == f.ID })
	return d, err
}

// Text returns the details for a terminal.
func (d Details) Text() string {
	f := d.Finding
	var out strings.Builder
	fmt.Fprintf(&out, "%s  %s\n\n", d.ID, d.Signature)
	field := func(name string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&out, "%-11s %s\n", name, line)
				name = ""
			}
		}
	}
	field("state", strings.TrimSpace(string(d.State)+" "+d.Note))
	field("seen", fmt.Sprintf("%s, first %s, last %s", format.Count(d.Hits, "hit"), When(d.FirstSeen), When(d.LastSeen)))
	field("same bug", strings.Join(d.Others, " "))
	field("target", f.Target.Title())
	field("releases", d.Releases.String())
	field("note", ResemblanceWords(d.Bug))
	if c := f.Case.Program.Command; c != nil {
		field("command", format.ShellCommand(slices.Concat(c.Argv, c.JtregTests)), "in "+c.Dir)
	}
	field("plan", PlanWords(f.Case.Plan))
	field("result", ResultWords(f))
	field("reproduces", fmt.Sprintf("%s (%d of %d)", RateWords(f.Rate()), f.Failures, f.Runs))
	field("blame", BlameLines(f.Blame)...)
	field("minimized", ReductionWords(f.Reduction))
	field("folder", d.Folder)
	field("from token", d.Command)
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "\n%s:\n%s\n", title, strings.Join(lines, "\n"))
		}
	}
	if f.Case.Program.Command == nil {
		section("Program", numbered(d.Program, strings.Count(f.Header, "\n")))
	}
	expected, actual := Excerpts(f)
	section("Expected, from the interpreter", indented(expected))
	section("Actual", indented(actual))
	section("Inline tree (* marks a decision that the failure needs)", capped(TreeLines(f), maxTreeLines))
	return format.Printable(out.String())
}

// When returns a time as tables show it.
func When(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// ReductionWords says what the minimizer did, or returns "" for nil.
func ReductionWords(r *finding.Reduction) string {
	if r == nil {
		return ""
	}
	text := fmt.Sprintf("from %d to %d tokens in %s", r.TokensBefore, r.TokensAfter, format.Count(r.Tests, "test"))
	if r.TokensAfter == 0 {
		text = "its plan, in " + format.Count(r.Tests, "test")
	}
	if r.Repeats != "" {
		text += ", stopped as a repeat of " + r.Repeats
	} else if !r.Complete {
		text += ", stopped early"
	}
	return text
}

// Excerpts returns both sides' output around the first difference, each with how its run ended.
func Excerpts(f *finding.Finding) (expected, actual []string) {
	expected, actual = splitLines(f.Expected.Stdout), splitLines(f.Actual.Stdout)
	same := format.SharedStart(expected, actual)
	excerpt := func(lines []string, outcome target.Outcome) []string {
		var head []string
		if skipped := same - excerptLead; skipped > 0 {
			head, lines = []string{fmt.Sprintf("[%s]", format.Count(skipped, "equal line"))}, lines[skipped:]
		}
		return slices.Concat(head, capped(lines, excerptLines), endingLines(outcome))
	}
	return excerpt(expected, f.Expected), excerpt(actual, f.Actual)
}

func endingLines(o target.Outcome) []string {
	switch {
	case o.Crash != nil:
		how := "crashed"
		if o.End == target.CompileTimedOut {
			how = "stopped by coldcall"
		}
		lines := []string{fmt.Sprintf("[%s in thread %s: %s]", how, o.Crash.Thread, o.Crash.Problem)}
		for _, frame := range o.Crash.Frames {
			lines = append(lines, "  at "+frame)
		}
		return lines
	case o.End != target.Finished:
		return []string{"[" + strings.ReplaceAll(string(o.End), "-", " ") + "]"}
	case o.Exception != "":
		return []string{"[threw " + o.Exception + "]"}
	}
	return []string{fmt.Sprintf("[exit status %d]", o.Exit)}
}

func splitLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func capped(lines []string, limit int) []string {
	var shown []string
	for _, line := range lines[:min(len(lines), limit)] {
		if len(line) > maxLineBytes {
			line = strings.ToValidUTF8(line[:maxLineBytes], "") + "..."
		}
		shown = append(shown, line)
	}
	if len(lines) > limit {
		shown = append(shown, fmt.Sprintf("[%s]", format.Count(len(lines)-limit, "more line")))
	}
	return shown
}

func numbered(text string, skip int) []string {
	var lines []string
	for i, line := range splitLines(text) {
		if i >= skip {
			lines = append(lines, strings.TrimRight(fmt.Sprintf("%4d  %s", i+1, line), " \r"))
		}
	}
	return lines
}

func indented(lines []string) []string {
	return mapped(lines, func(line string) string { return "  " + line })
}
