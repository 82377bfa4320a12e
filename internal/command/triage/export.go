package triage

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

const (
	reportName  = "report.md"
	jtregFolder = "jtreg"
)

// Export is a finding as it can be published: with no host's name, no local path and no private value of a flag.
type Export struct {
	// Files start with the report.
	Files []target.File
	// Notes say what the reader must supply, and what is shared because the bug needs it.
	Notes []string
	// Shown means that the script among Files was run, and showed the bug.
	Shown bool

	details Details
	draft   *draft
}

// NewExport returns the export for a finding that cannot be run here. It asks its reader for all that is private.
func NewExport(d Details) (*Export, error) {
	return newExport(d, share{values: true}, finding.ScriptFile+" was not seen to show the bug when this was exported.")
}

// RunExport returns the export that shares and asks for the least, and whose script shows the bug on the target.
// If there is none, it does as NewExport does.
func RunExport(ctx context.Context, d Details, target *oracle.Target) (*Export, error) {
	var tried [][]string
	for _, s := range []share{{}, {inputs: true}, {values: true}, {inputs: true, values: true}} {
		e, err := newExport(d, s)
		if err != nil {
			return nil, err
		}
		// A flaky failure gets a second chance.
		if s != (share{true, true}) && slices.ContainsFunc(tried, func(notes []string) bool { return slices.Equal(notes, e.Notes) }) {
			continue
		}
		tried = append(tried, e.Notes)
		if e.Shown, err = e.draft.shows(ctx, e.Files, target.Info().Home); e.Shown || err != nil {
			return e, err
		}
	}
	return NewExport(d)
}

func newExport(d Details, s share, notes ...string) (*Export, error) {
	public := d.Public()
	f := public.Finding
	e := &Export{details: d, draft: newDraft(d.Finding, f.Case, s)}
	e.Notes = append(notes, e.draft.notes...)
	if f.Actual.Crash != nil {
		for i, report := range f.Actual.Crash.Files {
			f.Actual.Crash.Files[i].Data = hserr.Scrub(report.Data)
		}
	}
	f.Files = e.draft.files
	e.Files = []target.File{{Name: reportName, Data: []byte(markdown(public, e.Notes))}}
	if f.Target.Build == "" {
		// Its script replays the finding's folder.
		f.Case = e.draft.Case
		folder, err := store.Pack(f)
		e.Files = append(e.Files, folder...)
		return e, err
	}
	e.Files = append(append(e.Files, target.File{Name: "Main.java", Data: []byte(public.Program)}), f.Files...)
	if f.Actual.Crash != nil {
		e.Files = append(e.Files, f.Actual.Crash.Files...)
	}
	return e, nil
}

// AddJtreg adds a jtreg test of the finding, whose plan fits the target, or returns a badinput.Error that says why there is none.
func (e *Export) AddJtreg(ctx context.Context, tested *oracle.Target, fitted *finding.Finding) error {
	reproducer, err := investigate.ReproducerOf(tested, "JVM for jtreg to run")
	if err != nil {
		return err
	}
	d, trackerID := e.details, ""
	if d.Finding = fitted; d.State == store.Reported {
		trackerID = d.Note
	}
	f := d.Public().Finding
	f.Case = newDraft(fitted, f.Case, share{}).Case
	if !slices.Equal(f.Case.Plan.Flags, fitted.Case.Plan.Flags) || !slices.Equal(f.Case.Program.Args, fitted.Case.Program.Args) || !reflect.DeepEqual(f.Expected, fitted.Expected) {
		// The test spells out what the program does without its private values.
		replay, err := Replay(ctx, tested, f.Case, RunsFor(f))
		if err != nil {
			return err
		}
		if replay.Failures == 0 || hider(fitted).Replace(replay.Expected.Stdout+replay.Expected.Stderr) != replay.Expected.Stdout+replay.Expected.Stderr {
			return badinput.Errorf("a jtreg test must be self-contained, and this failure needs a private value or a local path")
		}
		f.Expected, f.Actual = replay.Expected, replay.Actual
	}
	test, err := reproducer.Jtreg(ctx, f, trackerID)
	for _, file := range test {
		e.Files = append(e.Files, target.File{Name: path.Join(jtregFolder, file.Name), Data: file.Data})
	}
	return err
}

func markdown(d Details, notes []string) string {
	f := d.Finding
	var out strings.Builder
	block := func(title, language string, lines ...string) {
		if text := strings.TrimRight(strings.Join(lines, "\n"), "\n"); text != "" {
			fence := "```"
			for strings.Contains(text, fence) {
				fence += "`"
			}
			fmt.Fprintf(&out, "\n## %s\n\n%s%s\n%s\n%s\n", title, fence, language, text, fence)
		}
	}
	fmt.Fprintf(&out, "# %s in %s on %s\n", f.Kind, f.Case.Plan.Compiler, f.Target.Title())
	block("Summary", "", slices.Concat([]string{
		"signature: " + d.Signature,
		"result: " + oracle.Difference(f.Expected, f.Actual),
		fmt.Sprintf("reproduces: %s (%d of %d)", RateWords(f.Rate()), f.Failures, f.Runs),
		"plan: " + PlanWords(f.Case.Plan),
	}, BlameLines(f.Blame))...)
	block("To reproduce it", "", notes...)
	block("java -version", "", f.Target.Version)
	block("Main.java", "java", d.Program)
	expected, actual := Excerpts(f)
	block("Expected, from the interpreter", "", expected...)
	block("Actual", "", actual...)
	block("Inline tree (\\* marks a decision that the failure needs)", "", capped(TreeLines(f), maxTreeLines)...)
	for _, file := range f.Files {
		if file.Name == finding.ScriptFile {
			block("repro.sh (exits 1 if the bug shows)", "sh", string(file.Data))
		}
	}
	return format.Printable(out.String())
}
