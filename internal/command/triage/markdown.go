package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
)

// page is a report that is being written.
type page struct{ strings.Builder }

func (p *page) block(lead, language string, lines ...string) {
	if text := strings.Trim(strings.Join(lines, "\n"), "\n"); text != "" {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		fmt.Fprintf(p, "\n%s%s%s\n%s\n%s\n", strings.TrimPrefix(lead+"\n\n", "\n\n"), fence, language, text, fence)
	}
}

// markdown has all that a maintainer needs first, and the rest as attachments. commands may be empty.
func markdown(d Details, commands, notes []string) string {
	f := d.Finding
	var p page
	fmt.Fprintf(&p, "# %s on %s\n", titleOf(f), f.Target.Title())
	if f.Case.Program.HasSource() {
		p.block("", "java", f.Case.Program.Source)
	}
	if len(commands) == 0 {
		commands = []string{"sh " + finding.ScriptFile + "    # attached; exits 1 if the bug shows"}
	}
	p.block("", "sh", commands...)
	expected, actual := f.Results()
	facts := [][2]string{
		{"expected", expected + ", as with -Xint"}, {"actual", actual},
		{"how often", fmt.Sprintf("%s (%d of %d)", RateWords(f.Rate()), f.Failures, f.Runs)},
		{"releases", d.Releases.String()}, {"gone with", strings.Join(f.Remedies, ", or ")}, {"machine", f.Machine}, {"java -version", f.Target.Version},
		{"note", strings.Join(append([]string{ResemblanceWords(d.Bug)}, notes...), "\n")},
	}
	var lines []string
	for _, fact := range facts {
		name := fact[0] + ":"
		for _, line := range splitLines(strings.TrimSpace(fact[1])) {
			lines, name = append(lines, fmt.Sprintf("%-15s%s", name, line)), ""
		}
	}
	p.block("", "", lines...)
	p.WriteString("\n## Attachments\n")
	p.attach(d)
	return format.Printable(p.String())
}

func (p *page) attach(d Details) {
	f := d.Finding
	p.block("What coldcall found:", "", slices.Concat([]string{"signature: " + d.Signature, "result: " + ResultWords(f), "plan: " + PlanWords(f.Case.Plan)}, BlameLines(f.Blame))...)
	expected, actual := Excerpts(f)
	p.block("Expected, from the interpreter:", "", expected...)
	p.block("Actual:", "", actual...)
	p.block("The inline tree, in which \\* marks a decision that the failure needs:", "", capped(TreeLines(f), maxTreeLines)...)
	for _, file := range f.Files {
		if file.Name == finding.ScriptFile {
			p.block("repro.sh, which exits 1 if the bug shows:", "sh", string(file.Data))
		}
	}
}

// titleOf words a failure as a tracker's titles do. It has no text of the user's but in code marks.
func titleOf(f *finding.Finding) string {
	compiler := strings.ToUpper(string(f.Case.Plan.Compiler[:min(len(f.Case.Plan.Compiler), 1)])) + string(f.Case.Plan.Compiler[min(len(f.Case.Plan.Compiler), 1):])
	what := strings.ReplaceAll(string(f.Kind), "-", " ")
	if crash := f.Actual.Crash; crash != nil {
		place := ""
		if crash.InCompiler() && len(crash.Frames) > 0 {
			place = " in " + crash.Frames[0]
		}
		what = "`" + strings.NewReplacer("`", "'", "\n", " ").Replace(crash.Problem+place) + "`"
	}
	if switches := cmp.Or(f.Blame, &finding.Blame{}).Switches; len(switches) > 0 {
		what += " with " + strings.ReplaceAll(switches[0], "-", " ")
	}
	return compiler + ": " + what
}
