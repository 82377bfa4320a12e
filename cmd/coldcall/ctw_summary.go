package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/command/ctw"
	"github.com/coldcall/coldcall/internal/format"
)

type ctwSummary struct {
	ctw.Status
	bugSummary
	CPUSeconds float64 `json:"cpu_seconds"`
}

func (a *app) printWorld(w io.Writer, s ctwSummary) {
	fmt.Fprintf(w, "Seed %d: %s in %s. Classes: %d compiled, %d skipped.\n", s.Seed, format.Count(s.Methods, "method"), format.Seconds(s.Seconds), s.Classes, s.Skipped)
	fmt.Fprintf(w, "%s, %s with code; %s inlined; %.1f CPU seconds in the compiler.\n",
		format.Count(s.Compilations, "compilation"), format.Percent(s.Compiled, s.Compilations), format.Count(s.InlinedSites, "site"), s.CompilerCPUSeconds)
	if s.Ignored+s.CutOff > 0 {
		fmt.Fprintf(w, "%s ignored by the VM, %s cut off at the time limit.\n", format.Count(s.Ignored, "plan"), format.Count(s.CutOff, "compilation"))
	}
	printCounts(w, "Calls not inlined", s.Refusals)
	printCounts(w, "Bailouts", s.Bailouts)
	printSkips(w, s.Tally)
	if len(s.Slowest) > 0 {
		fmt.Fprintln(w, "\nSlowest compilations:")
	}
	for _, t := range s.Slowest {
		fmt.Fprintf(w, "%8.3fs  %s %s, %s inlined\n", t.CPUSeconds, t.Compiler, format.Printable(t.Method), format.Count(t.InlinedSites, "site"))
	}
	a.printWorldFindings(w, s)
	if !s.Complete {
		fmt.Fprintf(w, "Not reached: %d of %d classes, counted once for each compiler and round, from %s on. The same command resumes.\n",
			s.Total-s.Done, s.Total, format.Printable(s.Next))
	}
}

func printCounts[K ~string](w io.Writer, title string, counts map[K]int) {
	if len(counts) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, key := range ctw.ByCount(counts) {
		fmt.Fprintf(w, "%9d  %s\n", counts[key], format.Printable(string(key)))
	}
}

func printSkips(w io.Writer, t ctw.Tally) {
	if t.Skipped > 0 {
		fmt.Fprintln(w, "\nClasses skipped (--verbose logs each):")
	}
	for _, reason := range slices.Sorted(maps.Keys(t.Skips)) {
		fmt.Fprintf(w, "%9d  %s, such as %s\n", t.Skips[reason].Count, reason, format.Printable(t.Skips[reason].Examples[0]))
	}
}

func (a *app) printWorldFindings(w io.Writer, s ctwSummary) {
	a.printOldBugs(w, s.Bugs)
	switch {
	case s.Untested() != nil:
		fmt.Fprintln(w, "\nNothing was tested.")
	case len(s.Findings) == 0 && !s.Complete:
		fmt.Fprintf(w, "\nStopped early, with no finding in the %s of the work that is done.\n", format.Percent(s.Done, s.Total))
	case len(s.Findings) == 0:
		fmt.Fprintln(w, "\nNo findings.")
	default:
		a.printNewBugs(w, s.Findings, byID)
	}
}

type worldProgress struct{ ctw.Status }

func (p worldProgress) String() string {
	line := fmt.Sprintf("%s  %d of %d classes  %s  %s", format.Seconds(p.Seconds), p.Done, p.Total,
		format.Count(p.Compilations, "compilation"), format.Count(len(p.Findings), "finding"))
	if p.SecondsLeft > 0 {
		line += fmt.Sprintf("  about %s left", format.Seconds(p.SecondsLeft))
	}
	return line
}

func (p worldProgress) MarshalZerologObject(e *zerolog.Event) {
	e.Uint64("seed", p.Seed).Int("done", p.Done).Int("total", p.Total).Int("compilations", p.Compilations).Int("findings", len(p.Findings))
	if p.SecondsLeft > 0 {
		e.Int("seconds_left", int(p.SecondsLeft))
	}
}
