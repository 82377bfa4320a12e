package triage

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/target"
)

var (
	privateValue = regexp.MustCompile(`(?s)^(` + hserr.PrivateOption + `)(.+)`)
	localPath    = regexp.MustCompile(`(?s)^(|.*?[=:,@])(/[^/]+/.+)`)
	// innerSetting is a value within an agent's options or a URL.
	innerSetting = regexp.MustCompile(`=([^=,;&\s]+)`)
	// commonValue would be found all over a report, and tells nothing there.
	commonValue = regexp.MustCompile(`^(.{0,3}|\d{0,5}|true|false)$`)
)

// split parts a flag or an argument into what may be published and what may not: a secret or a local path.
func split(word string) (public, private string) {
	for _, pattern := range []*regexp.Regexp{privateValue, localPath} {
		if parts := pattern.FindStringSubmatch(word); parts != nil {
			return parts[1], parts[2]
		}
	}
	return word, ""
}

// publicWord keeps the last part of a path, and nothing of a secret.
func publicWord(word string) string {
	public, private := split(word)
	switch {
	case privateValue.MatchString(word):
		return public + hserr.Removed
	case private != "":
		return public + filepath.Base(private)
	}
	return word
}

// replacer tries longer texts first.
func replacer(pairs [][2]string) *strings.Replacer {
	slices.SortStableFunc(pairs, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var flat []string
	for _, pair := range pairs {
		flat = append(flat, pair[:]...)
	}
	return strings.NewReplacer(flat...)
}

// hider takes a finding's private values out of what its program or its JVM has printed.
func hider(f *finding.Finding) *strings.Replacer {
	program := f.Case.Program
	var pairs [][2]string
	hide := func(value, shown string) {
		if !commonValue.MatchString(value) && !strings.Contains(program.Source, value) {
			pairs = append(pairs, [2]string{value, shown})
		}
	}
	command := cmp.Or(program.Command, &target.Command{})
	for _, word := range slices.Concat(f.Case.Plan.Flags, program.Args, program.Classpath, command.Argv, command.JtregTests, []string{program.Dir, command.Dir}) {
		if public, private := split(word); private != "" {
			pairs = append(pairs, [2]string{word, publicWord(word)})
			hide(private, publicWord(word)[len(public):])
			for _, setting := range innerSetting.FindAllStringSubmatch(private, -1) {
				hide(setting[1], hserr.Removed)
			}
		}
	}
	if filepath.IsAbs(f.Target.Home) {
		pairs = append(pairs, [2]string{f.Target.Home, "$JAVA_HOME"})
	}
	return replacer(pairs)
}

func mapped(words []string, change func(string) string) (changed []string) {
	for _, word := range words {
		changed = append(changed, change(word))
	}
	return changed
}

// Public returns the details without the private values of the case, wherever they show.
// Its crash reports still need hserr.Scrub, and it has no reproducer.
func (d Details) Public() Details {
	f, hide := *d.Finding, hider(d.Finding).Replace
	f.Case.Plan.Flags, f.Case.Program.Args = mapped(f.Case.Plan.Flags, publicWord), mapped(f.Case.Program.Args, publicWord)
	f.Case.Program.Name, f.Case.Program.Dir = f.Case.Program.Name[strings.LastIndex(f.Case.Program.Name, "/")+1:], ""
	if c := f.Case.Program.Command; c != nil {
		f.Case.Program.Command = &target.Command{Argv: mapped(c.Argv, publicWord), JtregTests: mapped(c.JtregTests, publicWord), Scope: c.Scope, TimeLimit: c.TimeLimit, Watch: c.Watch, Test: publicWord(c.Test)}
	}
	f.Signature, f.Files, f.Minimized = hide(f.Signature), nil, nil
	for _, o := range []*target.Outcome{&f.Expected, &f.Actual} {
		if o.Stdout, o.Stderr = hide(o.Stdout), hide(o.Stderr); o.Crash != nil {
			crash := *o.Crash
			crash.Problem, crash.Files = hide(crash.Problem), nil
			for _, file := range o.Crash.Files {
				crash.Files = append(crash.Files, target.File{Name: file.Name, Data: []byte(hide(string(file.Data)))})
			}
			o.Crash = &crash
		}
	}
	f.Header = withoutResults(d.Finding, f.Header)
	d.Signature = hide(d.Signature)
	return Details{Bug: d.Bug, Others: d.Others, Releases: d.Releases, Command: TokenCommand(&f), Program: f.Header + f.Case.Program.Source, Finding: &f}
}

var resultLine = regexp.MustCompile(`(?m)^((?://|#) (?:Interpreter|Compiled): +).*`)

// withoutResults empties the lines of a reproducer's header that quote the output, if they may hold a piece of a private value.
func withoutResults(f *finding.Finding, text string) string {
	printed := f.Expected.Stdout + f.Expected.Stderr + f.Actual.Stdout + f.Actual.Stderr + f.Signature
	if hider(f).Replace(printed) == printed {
		return text
	}
	return resultLine.ReplaceAllString(text, "${1}see "+reportName)
}
