// Package known reads and writes files of known bugs.
package known

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Bug is one entry of a file.
type Bug struct {
	// Reference is its id in a tracker, or whatever else the team calls it.
	Reference string
	// Forms are the ways in which it has been seen to show. Each is its own minimized form.
	Forms []*finding.Finding
}

// List is a file's bugs.
type List []Bug

// entry and form are a Bug and a finding as a file has them.
type entry struct {
	Bug   string `yaml:"bug"`
	Forms []form `yaml:"forms"`
}

type form struct {
	Signature  string          `yaml:"signature"`
	Kind       finding.Verdict `yaml:"kind"`
	Needs      []string        `yaml:"needs,flow,omitempty"`
	Constructs []string        `yaml:"constructs,flow,omitempty"`
	Release    string          `yaml:"release,omitempty"`
	Build      string          `yaml:"build,omitempty"`
	// Expected, Actual and Plan are JSON, as in finding.json.
	Expected string `yaml:"expected"`
	Actual   string `yaml:"actual"`
	Plan     string `yaml:"plan"`
	// File is empty for a generated program.
	File       string   `yaml:"file,omitempty"`
	Args       []string `yaml:"args,flow,omitempty"`
	Assertions bool     `yaml:"assertions,omitempty"`
	Program    string   `yaml:"program,omitempty"`
}

// Parse returns an InputError that names the file and the entry.
func Parse(name, text string) (List, error) {
	var entries []entry
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&entries); err != nil && !errors.Is(err, io.EOF) {
		return nil, badinput.Errorf("%s is no file of known bugs: %w", name, err)
	}
	list := List{}
	for i, e := range entries {
		if e.Bug == "" || len(e.Forms) == 0 {
			return nil, badinput.Errorf("%s: entry %d needs a bug and its forms", name, i+1)
		}
		bug := Bug{Reference: e.Bug}
		for j, form := range e.Forms {
			f, err := form.finding(fmt.Sprintf("known-%d-%d", i+1, j+1))
			if err != nil {
				return nil, badinput.Errorf("%s: form %d of %s: %w", name, j+1, e.Bug, err)
			}
			bug.Forms = append(bug.Forms, f)
		}
		list = append(list, bug)
	}
	return list, nil
}

func (form form) finding(id string) (*finding.Finding, error) {
	f := &finding.Finding{
		ID: id, Kind: form.Kind, Signature: form.Signature, Target: target.Info{Release: form.Release, Build: form.Build}, Runs: 1, Failures: 1,
		Case:      target.Case{Program: target.Program{Name: form.File, Source: form.Program, Args: form.Args, Assertions: form.Assertions}},
		Blame:     &finding.Blame{Switches: form.Needs, Constructs: form.Constructs},
		Reduction: &finding.Reduction{Complete: true},
	}
	f.Minimized = f
	err := errors.Join(fromJSON("expected", form.Expected, &f.Expected), fromJSON("actual", form.Actual, &f.Actual), fromJSON("plan", form.Plan, &f.Case.Plan))
	if err == nil && (f.Signature == "" || !f.Kind.Failed() || f.Kind == finding.Crash && f.Actual.Crash == nil) {
		err = errors.New("it needs a signature and a kind of failure, and a crash needs its problem")
	}
	return f, err
}

func fromJSON[T target.Outcome | plan.Plan](field, text string, value *T) error {
	if err := json.Unmarshal([]byte(text), value); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

func toJSON[T target.Outcome | plan.Plan](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Plain data always encodes.
	return strings.TrimSpace(text.String())
}

func formOf(f *finding.Finding) form {
	program, blame := f.Case.Program, cmp.Or(f.Blame, &finding.Blame{})
	expected, actual := f.Expected, f.Actual
	expected.Stderr, actual.Stderr = "", ""
	form := form{
		Signature: f.Signature, Kind: f.Kind, Needs: blame.Switches, Constructs: blame.Constructs, Release: f.Target.Release, Build: f.Target.Build,
		Expected: toJSON(expected), Actual: toJSON(actual), Plan: toJSON(f.Case.Plan),
	}
	// What needs a jar or a command has no reproducer that a text file can hold.
	if program.HasSource() && len(program.Classpath) == 0 {
		form.File, form.Args, form.Assertions, form.Program = program.Name, program.Args, program.Assertions, program.Source
	}
	return form
}

// Text returns the entries. The text of two lists, one after the other, is that of both.
func (l List) Text() ([]byte, error) {
	var text bytes.Buffer
	for _, bug := range l {
		e := entry{Bug: bug.Reference}
		for _, f := range bug.Forms {
			e.Forms = append(e.Forms, formOf(f))
		}
		text.WriteString("\n")
		encoder := yaml.NewEncoder(&text)
		encoder.SetIndent(2)
		if err := errors.Join(encoder.Encode([]entry{e}), encoder.Close()); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

// Find returns the first form that suits, with the reference of its bug, or nil.
func (l List) Find(suits func(*finding.Finding) bool) (reference string, _ *finding.Finding) {
	for _, bug := range l {
		if at := slices.IndexFunc(bug.Forms, suits); at >= 0 {
			return bug.Reference, bug.Forms[at]
		}
	}
	return "", nil
}

// ReferenceOf returns that of the bug with a signature, or "".
func (l List) ReferenceOf(signature string) string {
	reference, _ := l.Find(func(f *finding.Finding) bool { return f.Signature == signature })
	return reference
}
